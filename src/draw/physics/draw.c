/* Bodies draw themselves on an easel, which makes ordinary drawing calls. */
#include "draw/ink.h"
#include "draw/record.h"
#include "physics/bodies/rigid.h"

#include <burin/sketch.h>

static void move_to(BrnSketch *s, bool flat, const BrnMatrix *frame) {
    if (flat)
        brn_transform(s, (BrnAffine){(float)frame->x.x, (float)frame->x.y, (float)frame->y.x, (float)frame->y.y,
                                     (float)frame->translation.x, (float)frame->translation.y});
    else
        brn_transform3(s, *frame);
}

static BrnInk shaded(BrnInk ink, float shade) {
    if (shade == 1 || ink.kind != BRN_INK_COLOR)
        return ink;
    BrnColor color = brn_ink_color(ink.color);
    return brn_ink_of(brn_rgba(color.r * shade, color.g * shade, color.b * shade, color.a));
}

static void draw_outline(void *context, BrnForm *form, const BrnMatrix *origin, float shade) {
    BrnSketch *s = context;
    const BrnPath *outline = brn_form_outline(form);
    if (!BRN_HAD_MEMORY_IN("brn_body_draw", outline))
        return;
    brn_push(s);
    brn_canvas(s)->pen.fill = shaded(brn_canvas(s)->pen.fill, shade);
    move_to(s, true, origin);
    brn_fill_rule(s, BRN_NON_ZERO);
    brn_path(s, outline);
    brn_pop(s);
}

static void draw_surface(void *context, BrnForm *form, const BrnMatrix *origin, float shade) {
    BrnCanvas *canvas = context;
    BrnPagedMesh **kept = brn_kept_mesh(&canvas->kept_meshes, form->digest, canvas->space.frame_number);
    const BrnMeshData *surface = kept && !*kept ? brn_form_surface(form) : NULL;
    if (surface) {
        *kept = brn_paged_mesh(surface);
        if (*kept)
            (*kept)->closed = !form->is_scenery;
    }
    BrnInk ink = shaded(canvas->pen.fill, shade);
    brn_record_mesh(canvas, "brn_body_draw", kept ? *kept : NULL,
                    brn_matrix_multiply(&canvas->pen.space->transform, origin), &ink, (BrnDrawn){0});
}

static void draw_mesh(void *context, const BrnMeshData *data) {
    BrnCanvas *canvas = context;
    BrnPagedMesh *mesh = brn_paged_mesh(data);
    brn_record_mesh(canvas, "brn_body_draw", mesh, canvas->pen.space->transform, &canvas->pen.fill, (BrnDrawn){0});
    if (mesh)
        brn_resource_release(&mesh->resource);
}

static void draw_region(void *context, const BrnPath *path) { brn_path(context, path); }

static void draw_lines(void *context, const BrnPath *path, double width) {
    BrnSketch *s = context;
    brn_push(s);
    BrnPen *pen = &brn_canvas(s)->pen;
    if (pen->fill.kind != BRN_INK_NONE)
        pen->stroke = pen->fill;
    brn_no_fill(s);
    brn_stroke_width(s, (float)width);
    brn_stroke_cap(s, BRN_CAP_ROUND);
    brn_stroke_join(s, BRN_JOIN_ROUND);
    brn_path(s, path);
    brn_pop(s);
}

static void draw_discs(void *context, const BrnDVec3 *centers, const double *radii, int count) {
    for (int i = 0; i < count; i++)
        brn_circle(context, (float)centers[i].x, (float)centers[i].y, (float)radii[i]);
}

static void draw_balls(void *context, const BrnDVec3 *centers, const double *radii, int count) {
    BrnSketch *s = context;
    BrnCopy *copies = count > 0 ? malloc((size_t)count * sizeof *copies) : NULL;
    if (count <= 0 || !BRN_HAD_MEMORY_IN("brn_body_draw", copies))
        return;
    /* Copies are placed in floats, so they count from the first. */
    for (int i = 0; i < count; i++) {
        float radius = (float)radii[i];
        copies[i] =
            (BrnCopy){.place = brn_v3_from(brn_d3_sub(centers[i], centers[0])), .scale = {radius, radius, radius}};
    }
    brn_push(s);
    brn_translate3(s, centers[0].x, centers[0].y, centers[0].z);
    brn_repeat(s, copies, count);
    brn_sphere(s, 1);
    brn_pop(s);
    free(copies);
}

static void draw_body(BrnSketch *s, BrnSimulation *sim, BrnMatter *body) {
    BrnPen *pen = &brn_canvas(s)->pen;
    BrnInk fill = pen->fill;
    if (body->traits.color.a > 0)
        brn_fill(s, body->traits.color);
    body->thing.kind->body->show(sim, body,
                                 &(BrnEasel){.context = s,
                                             .form = sim->flat ? draw_outline : draw_surface,
                                             .mesh = draw_mesh,
                                             .region = draw_region,
                                             .lines = draw_lines,
                                             .balls = sim->flat ? draw_discs : draw_balls});
    pen->fill = fill;
}

void brn_body_draw(BrnSketch *s, const BrnPhysics *world, BrnBody body) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    if (found)
        draw_body(s, world->inside, found);
}

void brn_physics_draw(BrnSketch *s, const BrnPhysics *world) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim)
        return;
    const BrnThingList *things = brn_things(sim);
    for (uint32_t i = 0; i < things->count; i++) {
        BrnMatter *body = (BrnMatter *)things->items[i];
        if (body->thing.kind->body && !body->traits.hidden && !body->is_sensor)
            draw_body(s, sim, body);
    }
}

void brn_body_transform(BrnSketch *s, const BrnPhysics *world, BrnBody body) {
    const BrnMatter *found = brn_matter_find(__func__, world, body);
    if (!found)
        return;
    BrnBodyState state = found->thing.kind->body->state(world->inside, found);
    move_to(s, world->inside->flat, &state.transform);
}
