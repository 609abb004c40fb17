/* What follows from where a vehicle's wheels are: its axles, its pivot and the weight on each. */
#include "physics/vehicles/machine.h"

BrnDVec3 brn_fork_of(const BrnWheel *wheel) {
    return wheel->rake > 0 ? (BrnDVec3){0, brn_cosine_of(wheel->rake), -brn_sine_of(wheel->rake)} : (BrnDVec3){0, 1, 0};
}

BrnDVec3 brn_axle_of(const BrnWheel *wheel, double steer) {
    BrnDVec3 left = {1, 0, 0};
    return steer == 0 ? left : brn_quat_apply(brn_quat_of_turn(brn_d3_scale(brn_fork_of(wheel), -steer)), left);
}

/* From the front: an axle takes the wheels that are within a radius of its first. Gives their number. */
static int find_axles(BrnMachine *machine) {
    for (int i = 0; i < machine->count; i++)
        machine->corners[i].axle = machine->corners[i].partner = -1;
    for (int axle = 0;; axle++) {
        const BrnWheelCorner *first = NULL;
        for (int i = 0; i < machine->count; i++) {
            const BrnWheelCorner *corner = &machine->corners[i];
            if (corner->axle < 0 && (!first || corner->wheel.at.z > first->wheel.at.z))
                first = corner;
        }
        if (!first)
            return axle;
        int left = -1, right = -1;
        for (int i = 0; i < machine->count; i++) {
            BrnWheelCorner *corner = &machine->corners[i];
            if (corner->axle >= 0 || corner->wheel.at.z < first->wheel.at.z - first->wheel.radius)
                continue;
            corner->axle = axle;
            left = left < 0 || corner->wheel.at.x > machine->corners[left].wheel.at.x ? i : left;
            right = right < 0 || corner->wheel.at.x < machine->corners[right].wheel.at.x ? i : right;
        }
        if (left != right) {
            machine->corners[left].partner = right;
            machine->corners[right].partner = left;
        }
    }
}

/* The most even shares that balance it, so that springs which are made for them hold it level. */
static void share_weight(BrnMachine *machine) {
    BrnDVec3 mean = {0};
    for (int i = 0; i < machine->count; i++)
        mean = brn_d3_step(mean, machine->corners[i].wheel.at, 1.0 / machine->count);
    double slack = 1e-9 * machine->wheelbase * machine->wheelbase, xx = slack, xz = 0, zz = slack;
    for (int i = 0; i < machine->count; i++) {
        BrnDVec3 arm = brn_d3_sub(machine->corners[i].wheel.at, mean);
        xx += arm.x * arm.x;
        xz += arm.x * arm.z;
        zz += arm.z * arm.z;
    }
    BrnDVec3 center = brn_d3_sub(machine->body->form->mass_frame.translation, mean);
    double determinant = brn_max(xx * zz - xz * xz, slack * slack), total = 0;
    BrnDVec3 slope = {(center.x * zz - center.z * xz) / determinant, 0, (center.z * xx - center.x * xz) / determinant};
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        double share = 1.0 / machine->count + brn_d3_dot(slope, brn_d3_sub(corner->wheel.at, mean));
        corner->share = brn_max(0.2 / machine->count, brn_min(share, 1));
        total += corner->share;
    }
    for (int i = 0; i < machine->count; i++)
        machine->corners[i].share /= total;
}

bool brn_machine_lay_out(BrnMachine *machine) {
    int axles = find_axles(machine), fixed = 0;
    BrnBox3 box = BRN_BOX3_EMPTY;
    bool any_driven = false, any_hand_brake = false;
    double fixed_z = 0;
    for (int i = 0; i < machine->count; i++) {
        const BrnWheel *wheel = &machine->corners[i].wheel;
        box = brn_box3_add(box, wheel->at);
        any_driven |= wheel->driven;
        any_hand_brake |= wheel->hand_brake;
        fixed += wheel->steer == 0;
        fixed_z += wheel->steer == 0 ? wheel->at.z : 0;
    }
    machine->middle_x = (box.low.x + box.high.x) / 2;
    machine->width = box.high.x - box.low.x;
    machine->wheelbase = brn_max(box.high.z - box.low.z, machine->corners[0].wheel.radius);
    machine->pivot_z = fixed ? fixed_z / fixed : (box.low.z + box.high.z) / 2;
    bool tracked = machine->kind == BRN_VEHICLE_TRACKED;
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        bool rearmost = corner->axle == axles - 1;
        corner->driven = tracked || (any_driven ? corner->wheel.driven : rearmost);
        corner->has_hand_brake = tracked || (any_hand_brake ? corner->wheel.hand_brake : rearmost);
    }
    share_weight(machine);
    return !tracked || machine->width > machine->corners[0].wheel.radius / 100;
}
