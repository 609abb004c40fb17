/* Casts a ray at what a view draws. */
#include "stream/ray.h"
#include "stream/runtime/cut.h"
#include "stream/runtime/pages.h"

#include <burin/contents.h>

typedef struct Picker {
    BrnCutSearch search;
    BrnStream *stream;
    BrnRayFrame ray;
    double start, end; /* The stretch of the ray that is not cut away. */
    bool has_section;  /* Which shows the back of everything. */
    BrnStreamHit hit;
} Picker;

static bool is_entered(const BrnCutSearch *search, BrnSphere sphere) {
    const Picker *picker = (const Picker *)search;
    return brn_ray_enters(&picker->ray, sphere.centre, sphere.radius) < picker->hit.distance &&
           brn_d3_dot(sphere.centre, picker->ray.direction) + sphere.radius >= picker->start;
}

static uint32_t face_of(const BrnStream *stream, const BrnCutRun *run, uint32_t triangle) {
    BrnStreamPart part;
    if (!brn_reader_count(&stream->runtime.reader, BRN_TABLE_CAD_MESHES) ||
        (brn_stream_part(stream, run->run.part, &part) && !(part.attributes >> BRN_ROWS & 1)))
        return UINT32_MAX;
    return brn_page_face(run->page, triangle);
}

static bool shows_its_back(const Picker *picker, uint32_t part) {
    BrnStreamPart known;
    BrnMaterial material;
    return picker->has_section || !brn_stream_part(picker->stream, part, &known) ||
           !brn_stream_material(picker->stream, known.material, &material) || material.double_sided;
}

static void try_run(BrnCutSearch *search, const BrnCutRun *run) {
    Picker *picker = (Picker *)search;
    for (uint32_t t = run->run.first_triangle; t < run->run.first_triangle + run->run.triangle_count; t++) {
        BrnDVec3 at[3] = {brn_cut_corner(run, t, 0), brn_cut_corner(run, t, 1), brn_cut_corner(run, t, 2)};
        double distance = brn_ray_meets(&picker->ray, at);
        if (!(distance < picker->hit.distance && distance >= picker->start && distance <= picker->end))
            continue;
        BrnDVec3 front = brn_d3_scale(brn_d3_unit(brn_d3_face(at[0], at[1], at[2])),
                                      brn_matrix_determinant(run->matrix) < 0 ? -1 : 1);
        if (brn_d3_dot(front, picker->ray.direction) < 0 || shows_its_back(picker, run->run.part))
            picker->hit = (BrnStreamHit){run->run.object, face_of(picker->stream, run, t),
                                         distance,        brn_ray_at(&picker->ray, distance),
                                         front,           .error = run->error};
    }
}

/* How often the contour winds around the ray. */
static int winding(const BrnRayFrame *ray, const BrnDVec3 *points, uint32_t count) {
    int turns = 0;
    BrnDVec3 from = brn_d3_sub(points[count - 1], ray->origin);
    for (uint32_t i = 0; i < count; i++) {
        BrnDVec3 to = brn_d3_sub(points[i], ray->origin);
        double y0 = brn_d3_dot(from, ray->up), y1 = brn_d3_dot(to, ray->up);
        if ((y0 > 0) != (y1 > 0) && (brn_d3_dot(from, ray->across) * y1 > brn_d3_dot(to, ray->across) * y0) == (y1 > 0))
            turns += y1 > 0 ? 1 : -1;
        from = to;
    }
    return turns;
}

/* Where objects overlap, the last is on top, as it is when their caps are drawn in order. */
static void try_caps(Picker *picker, uint32_t view, BrnDVec3 normal, double distance) {
    BrnSection section = brn_stream_section(picker->stream, view);
    int turns = 0;
    float error = 0;
    for (uint32_t i = 0; i < section.contour_count; i++) {
        const BrnContour *contour = &section.contours[i];
        if (contour->closed) {
            turns += winding(&picker->ray, section.points + contour->first_point, contour->point_count);
            error = brn_maxf(error, picker->stream->sections.items[view].errors.items[i]);
        }
        if (i + 1 < section.contour_count && contour[1].object == contour->object)
            continue;
        if (turns && !brn_stream_hidden(picker->stream, contour->object))
            picker->hit = (BrnStreamHit){contour->object, UINT32_MAX, distance,      brn_ray_at(&picker->ray, distance),
                                         normal,          error,      .on_cap = true};
        turns = 0, error = 0;
    }
}

BrnStreamHit brn_stream_pick(BrnStream *stream, uint32_t view, const BrnRay *ray) {
    Picker picker = {.search = {.touches = is_entered, .take = try_run},
                     .stream = stream,
                     .ray = brn_ray_frame(ray),
                     .end = INFINITY,
                     .hit = {BRN_NO_OBJECT, UINT32_MAX, .distance = INFINITY}};
    const BrnViewLens *lens = brn_lens_of_cut(&stream->runtime, view);
    if (!lens || !isfinite(brn_d3_length(picker.ray.origin) + brn_d3_length(picker.ray.direction)))
        return picker.hit;
    double height = brn_plane_height(&lens->section, picker.ray.origin);
    double climb = brn_d3_dot(picker.ray.direction, lens->section.normal), to_plane = climb != 0 ? -height / climb : -1;
    if (height > 0 && !(climb < 0))
        return picker.hit;
    if (climb != 0)
        *(climb < 0 ? &picker.start : &picker.end) = to_plane;
    picker.has_section = lens->has_section;
    picker.search.origin = picker.ray.origin;
    brn_search_cut(&stream->runtime, view, &picker.search);
    /* A cap is on top of a face that lies in its plane. */
    if (to_plane >= 0 && to_plane <= picker.hit.distance * (1 + 1e-12))
        try_caps(&picker, view, lens->section.normal, to_plane);
    return picker.hit;
}
