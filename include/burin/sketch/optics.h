/* What is worked out from a scene's picture and depth, and over time. Each lasts until it is set again, and none
 * touches 2D drawing. */
#ifndef BURIN_SKETCH_OPTICS_H
#define BURIN_SKETCH_OPTICS_H

#include <burin/sketch/space.h>

/* How many samples shadows, occlusion, reflections, beams and blurs take. It never changes geometry. */
typedef enum BrnQuality { BRN_QUALITY_AUTOMATIC, BRN_QUALITY_FAST, BRN_QUALITY_USUAL, BRN_QUALITY_FINE } BrnQuality;

void brn_quality(BrnSketch *s, BrnQuality quality); /* At first, usual in a window and fine in an export. */

/* What is within `radius` of a surface keeps the surroundings' light from it. A strength of 1 is true to life. */
void brn_occlusion(BrnSketch *s, float radius, float strength);
/* Smooth surfaces reflect what is in the picture, up to that far away. 0: none. */
void brn_reflections(BrnSketch *s, float reach);

typedef struct BrnLens {
    float aperture; /* Its radius, in the scene's units. 0: all is sharp. */
    float focus;    /* How far away. 0: the camera's target. */
    int blades;     /* From 3. 0: round. */
    float angle;    /* Of the blades. */
    float cats_eye; /* Up to 0.9: highlights narrow toward the corners. */
} BrnLens;

void brn_lens(BrnSketch *s, BrnLens lens); /* For a perspective camera. */

typedef struct BrnTemporal {
    bool antialias;  /* A window blends each frame with those before. An export draws each 4, 9 or 16 times. */
    float upscale;   /* A window draws this share of the pixels each way, from 0.5, and builds up the rest. 0: 1. */
    float shutter;   /* Motion blur, over this share of a frame. */
    int made_frames; /* This many after each shaded frame are made by moving its pixels. Up to 7. */
    float specular;  /* Highlights widen where the normal turns within a pixel. 1 is usual. */
} BrnTemporal;

enum { BRN_MAX_MADE_FRAMES = 7 };

void brn_temporal(BrnSketch *s, BrnTemporal temporal);
/* Each solid that follows is taken for the one that had the same place after the same id in the last frame, so that its
 * motion is known. A mesh may change its vertices. It lasts until brn_pop or the end of the frame. 0: they are still.
 */
void brn_track(BrnSketch *s, uint32_t id);

typedef enum BrnBufferKind {
    BRN_SHOW_LIGHT,
    BRN_SHOW_DEPTH,   /* Black at the eye, the middle grey at the target and white far away. */
    BRN_SHOW_NORMALS, /* As light, about 0.5, with x right, y up and z toward the camera. */
    BRN_SHOW_MOTION,  /* As light: red and green are the units of the canvas that it has moved. */
} BrnBufferKind;

/* Scenes show this of their opaque solids. In a layer, that is an image for effects to read. */
void brn_show_buffer(BrnSketch *s, BrnBufferKind buffer);

#endif
