/* Solids that merge. Between the two calls, each primitive joins one distance field, which is marched for each pixel
 * and shares depth, light and shadows with meshes. It has the material that was set at the beginning, and the colours
 * of its shapes. A sculpture within a sculpture is one shape of it. There, brn_plane is the top of a deep slab. */
#ifndef BURIN_SKETCH_SCULPTURE_H
#define BURIN_SKETCH_SCULPTURE_H

#include <burin/sketch/space.h>

enum { BRN_MAX_SCULPTURE_DEPTH = 8, BRN_MAX_SCULPTURE_SHAPES = 256 };

/* What is done to the whole, in this order, about the origin where it begins. The zero value does nothing. */
typedef struct BrnSculpture {
    float grow;
    float shell;               /* It is hollow, with a wall this thick. */
    float ripple, ripple_size; /* How far sines move its surface, and their wavelength. */
    float noise, noise_size;
    BrnVec3 stretch;                   /* Parts it along each axis, and fills a gap of that width. */
    bool mirror_x, mirror_y, mirror_z; /* What lies on the positive side is on the other too. */
    int folds;                         /* The wedge about the positive x axis is repeated around y. */
    int repeats[3];                    /* The cell about the origin is repeated in a grid, whose middle is there, */
    BrnVec3 spacing;                   /* this far apart. */
    float twist;                       /* Radians about y, for each unit of it. */
    float bend;                        /* Radians about z, for each unit of x. */
} BrnSculpture;

void brn_begin_sculpture(BrnSketch *s, BrnSculpture sculpture);
void brn_end_sculpture(BrnSketch *s);

typedef enum BrnSculptWay {
    BRN_SCULPT_ADD,
    BRN_SCULPT_CARVE,
    BRN_SCULPT_INTERSECT,
    BRN_SCULPT_MORPH,   /* It turns into the shape by `size`, from 0 to 1. */
    BRN_SCULPT_ENGRAVE, /* The shape is not seen. Where its surface crosses, these four leave a V, */
    BRN_SCULPT_GROOVE,  /* a square channel, */
    BRN_SCULPT_TONGUE,  /* a square ridge, */
    BRN_SCULPT_PIPE,    /* or nothing but a tube. */
} BrnSculptWay;

typedef enum BrnSeam { BRN_SEAM_SMOOTH, BRN_SEAM_CHAMFER, BRN_SEAM_STAIRS, BRN_SEAM_COLUMNS } BrnSeam;

typedef struct BrnSculpt {
    BrnSculptWay way;
    float size;   /* Of the seam or the mark. 0: a sharp crease. */
    BrnSeam seam; /* For the first three ways. */
    int steps;    /* Stairs or columns. 0: 4. */
} BrnSculpt;

/* How the shapes that follow meet what it has so far. A sculpture starts with the zero value. */
void brn_sculpt(BrnSketch *s, BrnSculpt sculpt);

/* These are always fields. Outside a sculpture, each is one by itself. They stand along y. */
void brn_rounded_box(BrnSketch *s, float width, float height, float depth, float radius);
void brn_ellipsoid(BrnSketch *s, float x_radius, float y_radius, float z_radius);
void brn_capsule(BrnSketch *s, float radius, float length); /* Between the centres of its ends. */
void brn_rod(BrnSketch *s, BrnDVec3 from, BrnDVec3 to, float radius);
void brn_octahedron(BrnSketch *s, float radius);
void brn_hex_prism(BrnSketch *s, float radius, float height); /* To the middle of a side. */
void brn_pyramid(BrnSketch *s, float side, float height);
void brn_torus_arc(BrnSketch *s, float radius, float tube_radius, float radians); /* Its middle is toward +x. */
void brn_link(BrnSketch *s, float radius, float tube_radius, float length);       /* Of its straight sides. */

#endif
