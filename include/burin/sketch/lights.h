/* Lamps, surroundings, shadows and air. A scene has them as they are when it ends. Any lamp or environment takes the
 * place of the default light. For a colour brighter than white, use brn_brighten. */
#ifndef BURIN_SKETCH_LIGHTS_H
#define BURIN_SKETCH_LIGHTS_H

#include <burin/sketch/space.h>

enum { BRN_MAX_LAMPS = 32, BRN_MAX_CASTERS = 4 };

typedef enum BrnLampKind {
    BRN_POINT_LAMP, /* A matt white surface that faces one of these two from 1 away takes its colour, */
    BRN_SPOT_LAMP,
    BRN_SUN_LAMP,  /* and at any distance from this. */
    BRN_RECT_LAMP, /* The colour of these four is that of the lamp itself, so a larger one gives more light. */
    BRN_DISK_LAMP,
    BRN_TUBE_LAMP,
    BRN_BALL_LAMP,
} BrnLampKind;

typedef struct BrnLamp {
    BrnLampKind kind;
    BrnDVec3 place, target; /* It faces the second from the first. */
    BrnColor color;         /* Zero: white. */
    float roll;             /* About the way it faces. Without any, its width is level. */
    float width, height;    /* Of a rectangle. A tube's length is its width. */
    float radius;           /* Of a disk, tube or ball. Of the rest it softens shadows, and a sun's is in radians. */
    float cone, inner_cone; /* From a spot's axis to where it is dark (0: 30 degrees), and to where it starts to dim. */
    float range;            /* It has faded out by there. 0: never. */
    bool steady;            /* A point or a spot is as bright at any distance. */
    bool two_sided, no_shadow;
    BrnImage cookie;     /* A spot projects it. */
    const char *profile; /* An IES file, for a point or a spot. Its nadir is toward the target, and its peak is 1. */
} BrnLamp;

/* Adds one, under the 3D transform. Those of brn_setup last, and others until the frame ends. It is not itself seen. */
void brn_lamp(BrnSketch *s, BrnLamp lamp);
void brn_no_lamps(BrnSketch *s); /* For the rest of the frame. It also takes away the decals. */
void brn_ambient(BrnSketch *s, BrnColor light);

typedef enum BrnRig { BRN_THREE_POINT, BRN_DRAMATIC, BRN_GOLDEN_HOUR, BRN_MOONLIGHT } BrnRig;

/* Adds a key, a fill and a rim light, about the camera as it is now. Only the key casts shadows. */
void brn_rig(BrnSketch *s, BrnRig rig);

typedef struct BrnEnvironment {
    const char *file; /* A panorama of 360 by 180 degrees, as .hdr or .exr. It is exposed for a mean of a half. */
    BrnImage image;   /* Or this, as it is. With neither: a studio of soft boxes. */
    float stops;      /* Each doubles it. */
    float turn;       /* About y. */
    float blur;       /* Of what shows behind the solids, from 0 to 1. */
    bool hidden;      /* It only lights them. */
    bool as_stored;   /* The file is not exposed. */
} BrnEnvironment;

/* Light from all around, until another call or brn_default_light. */
void brn_environment(BrnSketch *s, BrnEnvironment environment);

typedef struct BrnSky {
    BrnDVec3 toward_sun; /* Zero: 35 degrees up, to the left of +z. */
    float haze;          /* From 0, for clear air, to 1. */
    float clouds;        /* The share of the sky that they cover. */
    float drift;         /* How far the wind has moved them, in kilometres. */
    BrnColor ground;     /* Zero: a dull brown. */
    float stops;
    bool hidden;
} BrnSky;

/* An environment of sunlit air, with y up, and a sun of the colour that gets through it. */
void brn_sky(BrnSketch *s, BrnSky sky);

typedef struct BrnShadows {
    float softness; /* From 0 to 1, for lamps without a radius or a size. */
    float contact;  /* The length of the small shadows that are traced on the screen. 0: none. */
} BrnShadows;

/* The first four lights that allow it cast shadows, until brn_no_shadows. */
void brn_shadows(BrnSketch *s, BrnShadows shadows);
void brn_no_shadows(BrnSketch *s);

/* Each density is the share of the light that it takes in one unit. The zero value is clear. */
typedef struct BrnAir {
    float fog;
    BrnColor fog_color; /* Zero: that of the background, or of the horizon. */
    float aerial;       /* Distance turns blue, and bright toward the first sun. */
    float beams;        /* Suns, spots and points light it, and their shadows show in it. */
    float forward;      /* From -0.9 to 0.9: how much brighter a beam is toward its lamp. */
    float level;        /* The y at which it has those densities, */
    float height;       /* and the rise over which they fall to 1/e. 0: they are the same everywhere. */
} BrnAir;

void brn_air(BrnSketch *s, BrnAir air); /* Until the next call. */

#endif
