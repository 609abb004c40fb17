#include "scenes.h"

#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

static float between(BrnRandom *random, float low, float high) { return (float)brn_random_range(random, low, high); }

static void make_item(const Scene *scene, int item, BrnRandom *random, BrnVec2 *points) {
    BrnVec2 at = {between(random, 0, CANVAS_SIDE), between(random, 0, CANVAS_SIDE)};
    float size = between(random, 0, 1);
    for (int i = 0; i < scene->points_each; i++) {
        if (scene->kind == CIRCLES) {
            points[i] = i ? (BrnVec2){1 + 3 * size, 0} : at;
        } else if (scene->kind == STROKES) { /* Along a flow that leans toward the middle, so that it stays in view. */
            float angle = 5 * brn_noise(&(BrnSketch){0}, at.x / 400, at.y / 400, (float)i / 200 + size);
            points[i] = at = (BrnVec2){at.x + 3 * brn_cos(angle) + (540 - at.x) / 400,
                                       at.y + 3 * brn_sin(angle) + (540 - at.y) / 400};
        } else if (scene->kind == FILLS) {
            float angle = BRN_TAU * (float)i / (float)scene->points_each,
                  reach = (15 + 45 * size) * between(random, 0.5F, 1);
            points[i] = (BrnVec2){at.x + reach * brn_cos(angle), at.y + reach * brn_sin(angle)};
        } else {
            points[i] = (BrnVec2){10, 16 + 14.5F * (float)item};
        }
    }
}

Scene scene_make(SceneKind kind) {
    static const Scene outlines[] = {{CIRCLES, "150,000 circles", 150000, 2, .size = 0},
                                     {STROKES, "200 strokes of 500 points", 200, 500, .size = 2},
                                     {FILLS, "2,000 concave 16-gons", 2000, 16, .size = 0},
                                     {TEXT, "72 lines of text", 72, 1, .size = 14},
                                     {NEW_TEXT, "72 lines, new each frame", 72, 1, .size = 14}};
    Scene scene = outlines[kind];
    scene.colors = malloc((size_t)scene.count * sizeof *scene.colors);
    scene.points = malloc((size_t)scene.count * (size_t)scene.points_each * sizeof *scene.points);
    if (!scene.colors || !scene.points)
        abort();
    BrnRandom random = {kind};
    for (int i = 0; i < scene.count; i++) {
        scene.colors[i] = brn_alpha(brn_hsb(between(&random, 0, 1), 0.6F, 1), kind >= TEXT ? 1 : 0.6F);
        make_item(&scene, i, &random, scene.points + (size_t)i * (size_t)scene.points_each);
    }
    return scene;
}

void scene_free(Scene *scene) {
    free(scene->colors);
    free(scene->points);
}

void scene_line(const Scene *scene, int item, int frame, char line[LINE_BYTES]) {
    (void)snprintf(
        line, LINE_BYTES,
        "%04d A burin cuts a clean line in copper, and the width of that line follows the weight of the hand that pushes it along.",
        item + (scene->kind == NEW_TEXT ? 100 * (frame + 1) : 0));
}
