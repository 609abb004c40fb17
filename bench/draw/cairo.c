/* Cairo's image backend, and its recording surface. */
#include "scenes.h"

#include <cairo-ft.h>
#include <stdlib.h>

static void draw(cairo_surface_t *surface, const Scene *scene, cairo_font_face_t *font, int frame) {
    cairo_t *cairo = cairo_create(surface);
    cairo_paint(cairo);
    cairo_set_line_width(cairo, scene->size);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_font_face(cairo, font);
    if (scene->kind >= TEXT)
        cairo_set_font_size(cairo, scene->size);
    const BrnVec2 *points = scene->points;
    for (int i = 0; i < scene->count; i++, points += scene->points_each) {
        char line[LINE_BYTES];
        cairo_set_source_rgba(cairo, scene->colors[i].r, scene->colors[i].g, scene->colors[i].b, scene->colors[i].a);
        if (scene->kind == CIRCLES)
            cairo_arc(cairo, points[0].x, points[0].y, points[1].x, 0, BRN_TAU);
        for (int k = 0; scene->kind != CIRCLES && k < scene->points_each; k++)
            cairo_line_to(cairo, points[k].x, points[k].y);
        if (scene->kind == STROKES) {
            cairo_stroke(cairo);
        } else if (scene->kind < TEXT) {
            cairo_fill(cairo);
        } else {
            scene_line(scene, i, frame, line);
            cairo_show_text(cairo, line);
            cairo_new_path(cairo);
        }
    }
    cairo_destroy(cairo);
}

Times cairo_times(const Scene *scene, const char *font, const char *picture) {
    FcInit();
    FcPattern *pattern = FcPatternBuild(NULL, FC_FILE, FcTypeString, font, FC_INDEX, FcTypeInteger, 0, NULL);
    cairo_font_face_t *face = cairo_ft_font_face_create_for_pattern(pattern);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, CANVAS_SIDE, CANVAS_SIDE);
    Times least = {INFINITY, INFINITY};
    for (int frame = 0; frame < FRAMES; frame++) {
        cairo_surface_t *recording = cairo_recording_surface_create(
            CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){0, 0, CANVAS_SIDE, CANVAS_SIDE});
        double start = thread_ms();
        draw(recording, scene, face, frame);
        double recorded = thread_ms();
        draw(image, scene, face, frame);
        least = (Times){fmin(least.record, recorded - start), fmin(least.frame, thread_ms() - recorded)};
        cairo_surface_destroy(recording);
    }
    if (picture)
        cairo_surface_write_to_png(image, picture);
    cairo_surface_destroy(image);
    cairo_font_face_destroy(face);
    FcPatternDestroy(pattern);
    return least;
}
