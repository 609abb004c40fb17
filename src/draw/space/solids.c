/* The 3D transform and material, and the way of a solid into the recording. */
#include "base/trig.h"
#include "color/spaces.h"
#include "draw/images.h"
#include "draw/ink.h"
#include "draw/record.h"

void brn_space_start(BrnCanvas *canvas) {
    canvas->space.camera = (BrnCamera){.eye = {2, 1.5, 3}};
    canvas->space.lighting = (BrnLighting){0};
    canvas->tables[0].space = (BrnSpacePen){BRN_MATRIX_IDENTITY, .surface.roughness = 0.5F};
    canvas->pen.space = &canvas->tables[0].space;
}

void brn_space_end_frame(BrnCanvas *canvas) {
    BrnSpacePen *pen = brn_space_pen(canvas);
    pen->transform = BRN_MATRIX_IDENTITY;
    pen->section = (BrnPlane){0};
    canvas->space.shot_open = false;
}

void brn_space_free(BrnSpace *space) {
    for (int i = 0; i < BRN_KEPT_PRIMITIVES && space->primitives[i].mesh; i++)
        brn_resource_release(&space->primitives[i].mesh->resource);
    for (uint32_t i = 0; i < space->named_models.count; i++)
        free(space->named_models.items[i].location);
    free(space->named_models.items);
}

BrnSpacePen *brn_space_pen(BrnCanvas *canvas) {
    BrnSpacePen *own = &canvas->tables[canvas->depth].space;
    if (canvas->pen.space != own)
        *own = *canvas->pen.space;
    canvas->pen.space = own;
    return own;
}

static bool matrix_sound(const BrnMatrix *m) {
    return brn_point_sound(m->x) && brn_point_sound(m->y) && brn_point_sound(m->z) && brn_point_sound(m->translation);
}

static void apply(BrnSketch *s, const char *call, BrnMatrix inner) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnMatrix both = brn_matrix_multiply(&canvas->pen.space->transform, &inner);
    if (matrix_sound(&both))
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
    double half_turns = radians / (4 * M_PI);
    BrnDVec3 part = brn_d3_scale(brn_d3_unit(axis), brn_sin_turns(half_turns));
    apply(s, __func__,
          brn_matrix_compose((double[3]){0}, (double[]){part.x, part.y, part.z, brn_cos_turns(half_turns)},
                             (double[]){1, 1, 1}));
}

void brn_section(BrnSketch *s, BrnPlane plane) {
    if (BRN_CHECK(brn_canvas(s), brn_point_sound(plane.point) && brn_point_sound(plane.normal), BRN_UNSOUND))
        brn_space_pen(brn_canvas(s))->section = (BrnPlane){plane.point, brn_d3_unit(plane.normal)};
}

void brn_material(BrnSketch *s, float metallic, float roughness) {
    if (!BRN_CHECK_NUMBERS(brn_canvas(s), metallic, roughness))
        return;
    BrnSurfaceFinish *surface = &brn_space_pen(brn_canvas(s))->surface;
    surface->metallic = brn_minf(brn_maxf(metallic, 0), 1);
    surface->roughness = brn_minf(brn_maxf(roughness, 0), 1);
}

void brn_emissive(BrnSketch *s, BrnColor light) {
    if (BRN_CHECK(brn_canvas(s), brn_color_sound(light), BRN_UNSOUND))
        brn_space_pen(brn_canvas(s))->surface.emissive = brn_color_light(light);
}

void brn_unlit(BrnSketch *s, bool unlit) { brn_space_pen(brn_canvas(s))->surface.unlit = unlit; }

void brn_texture(BrnSketch *s, BrnMap map, BrnImage image) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK_CHOICE(canvas, map, BRN_MAP_COUNT - 1) &&
        BRN_CHECK(canvas, !image.generation || brn_find_picture(canvas, image), "the image has been freed"))
        brn_space_pen(canvas)->maps[map] = image;
}

/* Returns why it could not, or NULL. */
static const char *record_finish(BrnCanvas *canvas, bool with_maps) {
    BrnRecording *recording = &canvas->recording;
    const BrnSpacePen *pen = canvas->pen.space;
    BrnFinish finish = {pen->section, pen->surface, canvas->pen.stroke_width, canvas->pen.pixelated,
                        .whole_words = {0}};
    for (int map = 0; with_maps && map < BRN_MAP_COUNT; map++) {
        if (!pen->maps[map].generation)
            continue;
        finish.maps[map] = brn_find_picture(canvas, pen->maps[map]);
        if (!finish.maps[map])
            return "an image of brn_texture has been freed";
        if (finish.maps[map]->node && finish.maps[map]->node->of_frame)
            return BRN_ONLY_FOR_POST;
    }
    /* NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): equal values with other bits only cost a copy. */
    if (recording->finishes.count && !memcmp(&BRN_LAST(recording->finishes), &finish, sizeof finish))
        return NULL;
    bool held = BRN_RESERVE(recording->finishes, 1);
    for (int map = 0; map < BRN_MAP_COUNT; map++)
        held = held && (!finish.maps[map] || brn_recording_hold(recording, &finish.maps[map]->resource));
    if (held)
        recording->finishes.items[recording->finishes.count++] = finish;
    return held ? NULL : "memory ran out";
}

static bool open_shot(BrnCanvas *canvas) {
    BrnRecording *recording = &canvas->recording;
    if (!canvas->space.shot_open && BRN_RESERVE(recording->shots, 1)) {
        brn_record_bare(canvas, (BrnCommand){.kind = BRN_COMMAND_SHOT, .shot = recording->shots.count});
        recording->shots.items[recording->shots.count++] =
            (BrnShot){brn_camera_filled(canvas), canvas->space.lighting, recording->solids.count, 0};
        canvas->space.shot_open = true;
    }
    return canvas->space.shot_open;
}

bool brn_record_solid(BrnCanvas *canvas, const char *call, BrnSolid solid, BrnResource *shape) {
    BrnRecording *recording = &canvas->recording;
    const char *problem = brn_canvas_gathers(canvas)     ? BRN_GATHERING
                          : !matrix_sound(&solid.matrix) ? BRN_UNSOUND
                                                         : record_finish(canvas, solid.mesh);
    if (!problem &&
        !(shape && BRN_RESERVE(recording->solids, 1) && brn_recording_hold(recording, shape) && open_shot(canvas)))
        problem = "memory ran out";
    if (problem) {
        brn_report(canvas, call, problem);
        return false;
    }
    solid.finish = recording->finishes.count - 1;
    recording->solids.items[recording->solids.count++] = solid;
    BRN_LAST(recording->shots).solid_count++;
    return true;
}

void brn_record_mesh(BrnCanvas *canvas, const char *call, BrnPagedMesh *mesh, BrnMatrix matrix, const BrnInk *ink) {
    if (ink->kind == BRN_INK_NONE)
        return;
    BrnInk plain = ink->kind == BRN_INK_COLOR ? *ink : brn_ink_of(brn_gray(1));
    brn_record_solid(canvas, call, (BrnSolid){matrix, mesh, .ink = {plain.color[0], plain.color[1]}},
                     (BrnResource *)mesh);
}

uint64_t brn_drawn_triangles(const BrnSketch *s) { return ((const BrnCanvas *)s)->space.drawn_triangles; }
