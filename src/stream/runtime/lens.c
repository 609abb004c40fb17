#include "stream/runtime/lens.h"

#include "base/status.h"
#include "stream/select.h"

static BrnDVec3 vector_of(const double v[3]) { return (BrnDVec3){v[0], v[1], v[2]}; }

static const char *fault_of(const BrnStreamView *view, const BrnLens *lens) {
    if (!view->width || !view->height)
        return "a width and a height";
    if (!(brn_d3_length(lens->axes[2]) > 0.5) ||
        !isfinite(brn_d3_length(lens->eye) + brn_d3_length(vector_of(view->up))))
        return "a finite eye, target and up, with the target apart from the eye";
    if (!(view->field_of_view >= 0 && view->field_of_view < M_PI && view->ortho_height >= 0 && view->near >= 0) ||
        !isfinite(view->ortho_height + view->near))
        return "a field of view below half a turn, and a height and a near distance that are finite and not negative";
    if (view->admit_px != BRN_FINEST && !(lens->admit_px > 0 && lens->replace_px >= lens->admit_px))
        return "an admit_px above 0, and a replace_px that is no smaller";
    return NULL;
}

BrnStatus brn_lens_make(const BrnStreamView *view, const BrnRoot *root, BrnLens *out, BrnError *err) {
    BrnLens lens = {.eye = vector_of(view->eye), .orthographic = view->ortho_height > 0};
    BrnDVec3 forward = brn_d3_unit(brn_d3_sub(vector_of(view->target), lens.eye)),
             up = brn_d3_unit(vector_of(view->up));
    BrnDVec3 right = brn_d3_cross(forward, brn_d3_length(up) > 0 ? up : (BrnDVec3){0, 1, 0});
    if (brn_d3_length(right) < 1e-9) /* Straight up or down, where any turn will do. */
        right = brn_d3_cross(forward, fabs(forward.z) < 0.5 ? (BrnDVec3){0, 0, -1} : (BrnDVec3){0, 1, 0});
    lens.axes[0] = brn_d3_unit(right);
    lens.axes[1] = brn_d3_cross(lens.axes[0], forward);
    lens.axes[2] = forward;
    lens.admit_px = view->admit_px != 0 ? view->admit_px : 1;
    lens.replace_px = view->replace_px != 0 && view->admit_px != BRN_FINEST ? view->replace_px : 1.5 * lens.admit_px;
    const char *fault = fault_of(view, &lens);
    if (fault)
        return brn_fail(err, BRN_BAD_ARGUMENT, "a view needs %s", fault);

    lens.half[1] = lens.orthographic ? view->ortho_height / 2
                                     : tan((view->field_of_view > 0 ? view->field_of_view : M_PI / 3) / 2);
    lens.half[0] = lens.half[1] * view->width / view->height;
    for (int i = 0; i < 2; i++)
        lens.secant[i] = lens.orthographic ? 1 : hypot(1, lens.half[i]);
    lens.corner = hypot(lens.half[0], lens.half[1]);
    lens.pixels = view->height / (2 * lens.half[1]);
    lens.near = view->near > 0 ? view->near
                               : brn_max(1e-5 * brn_d3_distance(vector_of(root->low), vector_of(root->high)), 1e-30);
    lens.box_distance = brn_distance_to_source_box(view->eye, root);
    *out = lens;
    return BRN_OK;
}

/* In doubles and from the eye, so that a site far from the origin loses nothing. */
BrnPose brn_lens_pose(const BrnLens *lens, const double matrix[12], double stretch) {
    BrnPose pose = {.stretch = stretch};
    BrnDVec3 offset = brn_d3_sub(vector_of(matrix + 9), lens->eye);
    for (int i = 0; i < 3; i++)
        pose.rows[i] =
            (BrnDVec3){brn_d3_dot(lens->axes[i], vector_of(matrix)), brn_d3_dot(lens->axes[i], vector_of(matrix + 3)),
                       brn_d3_dot(lens->axes[i], vector_of(matrix + 6))};
    pose.origin = (BrnDVec3){brn_d3_dot(lens->axes[0], offset), brn_d3_dot(lens->axes[1], offset),
                             brn_d3_dot(lens->axes[2], offset)};
    return pose;
}
