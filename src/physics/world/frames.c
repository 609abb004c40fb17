#include "physics/world/frames.h"

#include "base/trig.h"

BrnQuat brn_quat_of_turn(BrnDVec3 turn) {
    double angle = brn_d3_length(turn), half = angle / (4 * M_PI);
    return angle > 0 ? (BrnQuat){brn_d3_scale(turn, brn_sin_turns(half) / angle), brn_cos_turns(half)}
                     : BRN_QUAT_IDENTITY;
}

BrnDVec3 brn_quat_turn(BrnQuat q) {
    double sine = brn_d3_length(q.v);
    return sine > 0 ? brn_d3_scale(q.v, copysign(4 * M_PI * brn_atan2_turns(sine, fabs(q.w)) / sine, q.w)) : q.v;
}

/* Each case is the quaternion times its largest component, which keeps them well conditioned. */
BrnQuat brn_quat_of_frame(const BrnMatrix *frame) {
    BrnDVec3 x = frame->x, y = frame->y, z = frame->z;
    if (x.x + y.y + z.z > 0)
        return brn_quat_unit((BrnQuat){{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return brn_quat_unit((BrnQuat){{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z - z.y});
    if (y.y >= z.z)
        return brn_quat_unit((BrnQuat){{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z});
    return brn_quat_unit((BrnQuat){{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x});
}

BrnDVec3 brn_d3_across(BrnDVec3 unit) {
    return brn_d3_unit(fabs(unit.z) < 0.7 ? (BrnDVec3){-unit.y, unit.x, 0} : (BrnDVec3){0, -unit.z, unit.y});
}

BrnQuat brn_quat_between(BrnDVec3 from, BrnDVec3 to) {
    double w = 1 + brn_d3_dot(from, to);
    return w > 1e-12 ? brn_quat_unit((BrnQuat){brn_d3_cross(from, to), w}) : (BrnQuat){brn_d3_across(from), 0};
}

BrnMatrix brn_frame_of_quat(BrnDVec3 at, BrnQuat q) {
    return brn_matrix_compose((double[]){at.x, at.y, at.z}, (double[]){q.v.x, q.v.y, q.v.z, q.w}, (double[]){1, 1, 1});
}

BrnMatrix brn_frame_inverse(const BrnMatrix *frame) {
    BrnDVec3 x = frame->x, y = frame->y, z = frame->z;
    return (BrnMatrix){{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, brn_frame_local(frame, (BrnDVec3){0})};
}

BrnDVec3 brn_frame_turn_to(const BrnMatrix *from, const BrnMatrix *to) {
    return brn_quat_turn(brn_quat_multiply(brn_quat_of_frame(to), brn_quat_inverse(brn_quat_of_frame(from))));
}

BrnMatrix brn_frame_moved(const BrnMatrix *frame, BrnDVec3 shift, BrnDVec3 turn) {
    BrnDVec3 at = brn_d3_add(frame->translation, shift);
    if (brn_d3_is_zero(turn))
        return (BrnMatrix){frame->x, frame->y, frame->z, at};
    return brn_frame_of_quat(at, brn_quat_multiply(brn_quat_of_turn(turn), brn_quat_of_frame(frame)));
}

BrnMatrix brn_frame_blend(const BrnMatrix *from, const BrnMatrix *to, double share) {
    if (share >= 1)
        return *to;
    return brn_frame_moved(from, brn_d3_scale(brn_d3_sub(to->translation, from->translation), share),
                           brn_d3_scale(brn_frame_turn_to(from, to), share));
}
