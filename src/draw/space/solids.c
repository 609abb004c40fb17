/* The 3D state from frame to frame, and the 3D transform. */
#include "draw/canvas.h"

static void forget_light(BrnSpace *space) {
    brn_lighting_free(&space->lighting);
    brn_forget_panorama(&space->panoramas[0]), brn_forget_panorama(&space->panoramas[1]);
}

void brn_space_start(BrnCanvas *canvas) {
    canvas->space.camera = (BrnCamera){.eye = {2, 1.5, 3}};
    forget_light(&canvas->space);
    brn_tracks_free(&canvas->space.tracks);
    canvas->space.frame_number++;
    canvas->tables[0].space = (BrnSpacePen){BRN_MATRIX_IDENTITY, .surface.roughness = 0.5F};
    canvas->pen.space = &canvas->tables[0].space;
}

void brn_space_begin_frame(BrnCanvas *canvas) {
    canvas->space.frame_number++;
    brn_lighting_begin_frame(&canvas->space.lighting);
    brn_tracks_begin_frame(&canvas->space.tracks);
}

void brn_space_end_frame(BrnCanvas *canvas) {
    BrnSpacePen *pen = brn_space_pen(canvas);
    pen->transform = BRN_MATRIX_IDENTITY;
    pen->section = (BrnPlane){0};
    pen->track = pen->repeat = 0;
    brn_repeats_end(&canvas->space);
    brn_close_shot(canvas);
}

void brn_space_free(BrnSpace *space) {
    for (int i = 0; i < BRN_KEPT_PRIMITIVES && space->primitives[i].mesh; i++)
        brn_resource_release(&space->primitives[i].mesh->resource);
    for (uint32_t i = 0; i < space->named_models.count; i++)
        free(space->named_models.items[i].location);
    free(space->named_models.items);
    forget_light(space);
    brn_tracks_free(&space->tracks);
    brn_repeats_end(space);
    free(space->repeats.items);
    free(space->sculptor.words.items);
    free(space->files.items);
}

BrnSpacePen *brn_space_pen(BrnCanvas *canvas) {
    BrnSpacePen *own = &canvas->tables[canvas->depth].space;
    if (canvas->pen.space != own)
        *own = *canvas->pen.space;
    canvas->pen.space = own;
    return own;
}

static void apply(BrnSketch *s, const char *call, BrnMatrix inner) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnMatrix both = brn_matrix_multiply(&canvas->pen.space->transform, &inner);
    if (brn_matrix_sound(&both))
        brn_space_pen(canvas)->transform = both;
    else
        brn_report(canvas, call, BRN_UNSOUND);
}

void brn_transform3(BrnSketch *s, BrnMatrix transform) { apply(s, __func__, transform); }

void brn_translate3(BrnSketch *s, double x, double y, double z) {
    apply(s, __func__, (BrnMatrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, y, z}});
}

void brn_scale3(BrnSketch *s, double x, double y, double z) {
    apply(s, __func__, (BrnMatrix){.x.x = x, .y.y = y, .z.z = z});
}

void brn_rotate3(BrnSketch *s, BrnDVec3 axis, double radians) {
    if (!BRN_CHECK(brn_canvas(s), brn_point_sound(axis) && fabs(radians) < BRN_MOST_COORDINATE, BRN_UNSOUND) ||
        !BRN_CHECK(brn_canvas(s), brn_d3_length(axis) > 0, "the axis is zero"))
        return;
    apply(s, __func__, brn_matrix_turning(axis, radians));
}

void brn_section(BrnSketch *s, BrnPlane plane) {
    if (BRN_CHECK(brn_canvas(s), brn_point_sound(plane.point) && brn_point_sound(plane.normal), BRN_UNSOUND))
        brn_space_pen(brn_canvas(s))->section = (BrnPlane){plane.point, brn_d3_unit(plane.normal)};
}

uint64_t brn_drawn_triangles(const BrnSketch *s) { return ((const BrnCanvas *)s)->space.drawn_triangles; }
