/* The measure tool. Each end is within its level's certified distance of the source's surface, so the distance between
 * those two places of the source is within the sum. */
#include "studio/projector.h"
#include "studio/viewer.h"

#include <string.h>

void brn_ruler_touch(BrnRuler *ruler, BrnStreamHit hit) {
    if (hit.object == BRN_NO_OBJECT)
        return;
    ruler->pending.ends[ruler->pending_ends > 0] = hit;
    ruler->pending_ends = !ruler->pending_ends;
    if (ruler->pending_ends)
        return;
    if (ruler->count == BRN_MOST_MEASUREMENTS)
        memmove(ruler->taken, ruler->taken + 1, (size_t)--ruler->count * sizeof *ruler->taken);
    ruler->taken[ruler->count++] = ruler->pending;
}

/* Those that were taken, and then the one that follows the pointer. */
static int shown_count(const BrnRuler *ruler) { return ruler->count + (ruler->pending_ends == 2); }
static const BrnStreamHit *ends_of(const BrnRuler *ruler, int i) {
    return (i < ruler->count ? &ruler->taken[i] : &ruler->pending)->ends;
}

static BrnMeasured measure(const BrnViewing *viewing, const BrnStreamHit *ends) {
    return (BrnMeasured){brn_d3_distance(ends[0].position, ends[1].position), ends[0].error + ends[1].error,
                         viewing->contents.in_metres};
}

static void describe_tolerance(BrnStudio *studio, BrnRegion region) {
    const BrnViewing *viewing = &studio->viewing;
    const BrnStreamHit *ends = ends_of(&viewing->ruler, viewing->ruler.count - 1);
    double tolerance = 0;
    for (int i = 0; i < 2; i++) {
        BrnObjectInfo object;
        if (brn_studio_has(studio, brn_stream_object(viewing->model.stream, ends[i].object, &object)))
            tolerance += object.cad_tolerance;
    }
    BrnPhrase length = brn_length_words(brn_rounded_bound(tolerance), viewing->contents.in_metres, 2);
    if (tolerance > 0)
        brn_panel_add(
            &studio->panel,
            (BrnWidget){
                BRN_ID_TOLERANCE, region, BRN_WIDGET_VALUE, .text = "CAD tolerance",
                .detail = brn_words("± %s more", length.text).text,
                .tip =
                    "For both ends: how near the true surfaces the CAD kernel was asked to keep the source's triangles. It is no proof."});
}

void brn_studio_describe_ruler(BrnStudio *studio, const BrnSketch *s) {
    const BrnViewing *viewing = &studio->viewing;
    const BrnRuler *ruler = &viewing->ruler;
    for (int i = 0; i < shown_count(ruler); i++) {
        const BrnStreamHit *ends = ends_of(ruler, i);
        BrnVec2 at;
        BrnMeasured measured = measure(viewing, ends);
        if (brn_project(s, brn_d3_lerp(ends[0].position, ends[1].position, 0.5), &at))
            brn_panel_add(&studio->panel,
                          (BrnWidget){BRN_ID_MEASUREMENT + (uint32_t)i, BRN_REGION_CANVAS, BRN_WIDGET_TAG, .x = at.x,
                                      .y = at.y - 22, .text = brn_measured_words(measured.distance, measured).text,
                                      .detail = brn_deviation_words(measured).text});
    }
    if (!viewing->measuring)
        return;
    if (viewing->view.section.on)
        brn_panel_add(&studio->panel, (BrnWidget){0, BRN_REGION_TOOL, .kind = BRN_WIDGET_SEPARATOR});
    brn_panel_add(&studio->panel,
                  (BrnWidget){0, BRN_REGION_TOOL, BRN_WIDGET_LABEL, BRN_OPTIONAL, BRN_ICON_RULER,
                              .text = ruler->pending_ends ? "Click the other end" : "Click a point to measure from"});
    if (ruler->count && !studio->inspector_open)
        describe_tolerance(studio, BRN_REGION_TOOL);
    brn_studio_add_button(studio, BRN_REGION_TOOL, BRN_ID_CLEAR_MEASUREMENTS, 0);
}

static void add_value(BrnStudio *studio, const char *name, BrnPhrase value, const char *tip) {
    brn_panel_add(&studio->panel,
                  (BrnWidget){0, BRN_REGION_RIGHT, BRN_WIDGET_VALUE, .text = name, .detail = value.text, .tip = tip});
}

void brn_studio_describe_measurement(BrnStudio *studio) {
    const BrnViewing *viewing = &studio->viewing;
    if (!viewing->measuring || !viewing->ruler.count)
        return;
    const BrnStreamHit *ends = ends_of(&viewing->ruler, viewing->ruler.count - 1);
    BrnMeasured measured = measure(viewing, ends);
    brn_panel_add(&studio->panel, (BrnWidget){0, BRN_REGION_RIGHT, BRN_WIDGET_HEADING, .text = "Measurement"});
    add_value(studio, "Distance", brn_measured_words(measured.distance, measured), NULL);
    add_value(studio, "Declared deviation", brn_deviation_words(measured),
              "Certified: the sum of how far each end may be from the source's triangles");
    describe_tolerance(studio, BRN_REGION_RIGHT);
    BrnDVec3 span = brn_d3_sub(ends[1].position, ends[0].position);
    for (int axis = 0; axis < 3; axis++)
        add_value(studio, brn_words("Along %c", 'x' + axis).text,
                  brn_measured_words(fabs(brn_along(span, axis)), measured), NULL);
    brn_panel_add(&studio->panel, (BrnWidget){0, BRN_REGION_RIGHT, .kind = BRN_WIDGET_SEPARATOR});
}

static void draw_end(BrnSketch *s, BrnDVec3 end) {
    BrnVec2 at;
    if (!brn_project(s, end, &at) || !(fabsf(at.x) + fabsf(at.y) < 1e6F))
        return;
    brn_fill(s, brn_shade(BRN_SHADE_WARNING));
    brn_stroke(s, brn_shade(BRN_SHADE_WELL));
    brn_stroke_width(s, 1.5F);
    brn_circle(s, at.x, at.y, 4.25F);
}

void brn_studio_draw_ruler(const BrnStudio *studio, BrnSketch *s) {
    const BrnRuler *ruler = &studio->viewing.ruler;
    BrnProjector projector = brn_projector(studio->camera);
    brn_push(s);
    for (int i = 0; i < shown_count(ruler); i++) {
        const BrnStreamHit *ends = ends_of(ruler, i);
        brn_projector_begin(&projector, brn_begin_path(s));
        brn_projector_add(&projector, ends[0].position);
        brn_projector_add(&projector, ends[1].position);
        brn_no_fill(s);
        for (int inner = 0; inner < 2; inner++) {
            brn_stroke(s, brn_shade(inner ? BRN_SHADE_WARNING : BRN_SHADE_WELL));
            brn_stroke_width(s, inner ? 1.5F : 3.5F);
            brn_path(s, projector.path);
        }
        draw_end(s, ends[0].position);
        draw_end(s, ends[1].position);
    }
    if (ruler->pending_ends == 1)
        draw_end(s, ruler->pending.ends[0].position);
    brn_pop(s);
}
