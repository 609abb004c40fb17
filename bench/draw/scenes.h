/* The scenes of bench_draw, as plain data, so that every library draws the same thing. */
#ifndef BRN_BENCH_DRAW_SCENES_H
#define BRN_BENCH_DRAW_SCENES_H

#include "support/thread_time.h"

#include <burin/sketch.h>

enum { CANVAS_SIDE = 1080, LINE_BYTES = 160, FRAMES = 7 };

typedef enum SceneKind { CIRCLES, STROKES, FILLS, TEXT, NEW_TEXT, SCENE_KINDS } SceneKind;

/* Each item is a colour and `points_each` points. A circle has its centre and then its radius, and a line of text the
 * start of its baseline. `size` is the strokes' width, or the text's size. */
typedef struct Scene {
    SceneKind kind;
    const char *name;
    int count, points_each;
    float size;
    BrnColor *colors;
    BrnVec2 *points;
} Scene;

Scene scene_make(SceneKind kind);
void scene_free(Scene *scene);
/* The text of NEW_TEXT differs in every frame. */
void scene_line(const Scene *scene, int item, int frame, char line[LINE_BYTES]);

/* The least of FRAMES frames, in milliseconds of the calling thread. NaN: not measured. */
typedef struct Times {
    double record, frame;
} Times;

/* `picture` is where to save the last frame as a PNG, or NULL. */
Times cairo_times(const Scene *scene, const char *font, const char *picture);
Times skia_times(const Scene *scene, const char *font, const char *picture);

#endif
