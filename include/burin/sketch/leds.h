/* Colours from the canvas, for LED strips, matrices and stage lights. */
#ifndef BURIN_SKETCH_LEDS_H
#define BURIN_SKETCH_LEDS_H

#include <burin/sketch/frame.h>
#include <burin/sketch/path.h>

enum { BRN_MAX_SAMPLE_RADIUS = 256 };

/* What the last frame showed at each point: the mean light of the square that reaches `radius` from it. A point beyond
 * the canvas has the nearest edge's. The first frame that asks gets black. */
void brn_sample(BrnSketch *s, const BrnVec2 *points, int count, float radius, BrnColor *colors);

/* These fill in the points, and return a radius for them: half their spacing, from 1 to 32. */
float brn_strip_points(BrnVec2 *points, int count, BrnVec2 first, BrnVec2 last);
/* The middles of a rectangle's cells, row by row. In a serpentine matrix every other row runs backward. */
float brn_matrix_points(BrnVec2 *points, int columns, int rows, BrnVec2 corner, BrnVec2 size, bool serpentine);

typedef enum BrnDmxProtocol { BRN_DMX_ART_NET, BRN_DMX_SACN } BrnDmxProtocol;

typedef struct BrnDmxDesc {
    const char *address; /* The controller's, as numbers or a name. NULL: this machine. */
    int port;            /* 0: the protocol's. */
    BrnDmxProtocol protocol;
    int universe;      /* The first. Each holds as many whole LEDs as fit. For sACN, 0 is 1. */
    const char *order; /* The channels of an LED, such as "GRB" or "RGBW". NULL: "RGB". */
    bool linear;       /* Levels in proportion to the light, for a controller that has no gamma curve of its own. */
} BrnDmxDesc;

/* Sends the colours by UDP, from a window. An export or a page sends nothing. */
void brn_dmx(BrnSketch *s, BrnDmxDesc desc, const BrnColor *colors, int count);

#endif
