/* The section plane. Nothing that is left lies in front of it as seen from the side that is cut away, so from there its
 * caps are simply drawn over the model, and from the other side they are hidden by their own objects. */
#include "studio/projector.h"
#include "studio/viewer.h"

enum { SLIDER_STEPS = 500 }; /* At least. */

BrnPlane brn_studio_section_plane(const BrnViewing *viewing) {
    BrnCutting section = viewing->view.section;
    if (!section.on)
        return (BrnPlane){0};
    return (BrnPlane){brn_with_along(brn_d3_lerp(viewing->low, viewing->high, 0.5), section.axis, section.position),
                      brn_with_along((BrnDVec3){0}, section.axis, section.flipped ? -1 : 1)};
}

/* To a round number, which reads well and is short in a link. */
void brn_studio_slide_section(BrnViewing *viewing, float share) {
    BrnCutting *section = &viewing->view.section;
    double low = brn_along(viewing->low, section->axis), extent = brn_along(viewing->high, section->axis) - low;
    double steps = extent > 0 ? pow(10, ceil(log10(SLIDER_STEPS / extent))) : 1;
    section->position = (share <= 0 ? floor : share >= 1 ? ceil : rint)((low + share * extent) * steps) / steps;
}

void brn_studio_section_across(BrnViewing *viewing, int axis) {
    BrnCamera camera = brn_orbit_camera(&viewing->view.orbit);
    viewing->view.section =
        (BrnCutting){true, brn_along(brn_d3_sub(camera.eye, camera.target), axis) < 0, .axis = axis};
    brn_studio_slide_section(viewing, 0.5F);
}

void brn_studio_describe_section(BrnStudio *studio) {
    const BrnViewing *viewing = &studio->viewing;
    BrnCutting section = viewing->view.section;
    if (!section.on)
        return;
    for (int axis = 0; axis < 3; axis++)
        brn_studio_add_button(studio, BRN_REGION_TOOL, BRN_ID_SECTION_X + axis, BRN_JOINED);
    double low = brn_along(viewing->low, section.axis), extent = brn_along(viewing->high, section.axis) - low;
    brn_panel_add(&studio->panel,
                  (BrnWidget){BRN_ID_SECTION_POSITION, BRN_REGION_TOOL, BRN_WIDGET_SLIDER,
                              .value = extent > 0 ? (float)fmin(fmax((section.position - low) / extent, 0), 1) : 0,
                              .detail = brn_length_words(section.position, viewing->contents.in_metres, 7).text,
                              .tip = "Where the section is"});
    brn_studio_add_button(studio, BRN_REGION_TOOL, BRN_ID_FLIP, 0);
}

void brn_studio_draw_section(const BrnViewing *viewing, BrnSketch *s) {
    BrnCutting section = viewing->view.section;
    if (!section.on)
        return;
    double margin = 0.008 * brn_d3_distance(viewing->low, viewing->high);
    int across = (section.axis + 1) % 3;
    BrnDVec3 low =
        brn_with_along(brn_d3_sub(viewing->low, brn_xyz(margin, margin, margin)), section.axis, section.position);
    BrnDVec3 high =
        brn_with_along(brn_d3_add(viewing->high, brn_xyz(margin, margin, margin)), section.axis, section.position);
    BrnDVec3 corners[] = {low, brn_with_along(low, across, brn_along(high, across)), high,
                          brn_with_along(high, across, brn_along(low, across))};
    brn_stroke(s, brn_alpha(brn_shade(BRN_SHADE_ACCENT), 0.3F));
    brn_stroke_width(s, 1);
    for (int i = 0; i < 4; i++)
        brn_line3(s, corners[i], corners[(i + 1) % 4]);
}

static BrnColor cap_color(BrnStudio *studio, const BrnContour *contour) {
    const BrnViewState *view = &studio->viewing.view;
    BrnStream *stream = studio->viewing.model.stream;
    BrnColor color = brn_gray(0.7F);
    BrnStreamPart part;
    BrnMaterial material;
    if (view->coloring == BRN_COLOR_BY_OBJECT)
        color = brn_coloring_color(BRN_COLOR_BY_OBJECT, contour->object);
    else if (brn_stream_part(stream, contour->part, &part) && !(part.attributes >> BRN_COLOR & 1) &&
             brn_studio_has(studio, brn_stream_material(stream, part.material, &material)) &&
             material.maps[BRN_MAP_COLOR].image == UINT32_MAX) /* A painted surface does not say what is inside. */
        color = brn_linear_rgb(material.color[0], material.color[1], material.color[2]);
    return contour->object - view->selection.first < view->selection.count ? brn_mix(color, BRN_MARK_COLOR, 0.7F)
                                                                           : color;
}

/* Hatched, so that it reads as a cut. Neighbours mostly slant opposite ways, as in a drawing. */
static void fill_cap(BrnStudio *studio, BrnSketch *s, const BrnContour *contour) {
    BrnColor ground = brn_brighten(cap_color(studio, contour), 0.8F), line = brn_brighten(ground, 0.5F);
    BrnGradient hatch = brn_linear_gradient(0, 0, contour->object % 2 ? 2 : -2, 2, line, ground);
    hatch.spread = BRN_REFLECT;
    brn_add_stop(&hatch, 0.4F, ground);
    brn_fill_gradient(s, hatch);
}

void brn_studio_draw_caps(BrnStudio *studio, BrnSketch *s) {
    const BrnViewing *viewing = &studio->viewing;
    BrnCutting cutting = viewing->view.section;
    BrnPlane plane = brn_studio_section_plane(viewing);
    BrnProjector projector = brn_projector(studio->camera);
    BrnDVec3 toward_eye =
        studio->camera.ortho_height > 0 ? projector.back : brn_d3_unit(brn_d3_sub(studio->camera.eye, plane.point));
    if (!viewing->drawn || brn_d3_dot(toward_eye, plane.normal) < 1e-9)
        return;
    BrnSection section = brn_stream_section(viewing->model.stream, 0);
    brn_push(s);
    brn_stroke(s, brn_hex(0x0e1013));
    brn_stroke_width(s, 1.25F);
    brn_stroke_join(s, BRN_JOIN_BEVEL);
    for (uint32_t first = 0, end = 0; first < section.contour_count; first = end) {
        const BrnContour *leader = &section.contours[first];
        BrnPath *path = brn_begin_path(s);
        for (; end < section.contour_count && section.contours[end].object == leader->object &&
               section.contours[end].closed == leader->closed;
             end++) {
            const BrnContour *contour = &section.contours[end];
            brn_projector_begin(&projector, path);
            /* They are of the frame before, so while the plane slides they go along with it. */
            for (uint32_t i = 0; i < contour->point_count; i++)
                brn_projector_add(&projector, brn_with_along(section.points[contour->first_point + i], cutting.axis,
                                                             cutting.position));
            if (contour->closed)
                brn_projector_close(&projector);
        }
        if (leader->closed)
            fill_cap(studio, s, leader);
        else
            brn_no_fill(s);
        brn_path(s, path);
    }
    brn_pop(s);
}
