/* Keeps each particle of a garment within a ball about its seat, and in front of a plane behind it. One that may not
 * sway is a pin that moves, so that tethers can hang from it. */
#include "physics/cloth/garment.h"

#include "physics/skins/skins.h"

#include <string.h>

static bool make_garment(BrnCloth *cloth) {
    BrnGarment *garment = cloth->garment = calloc(1, sizeof *garment);
    if (!garment)
        return false;
    garment->ties = BRN_TEMP(&garment->memory, BrnGarmentTie, cloth->soft.count);
    garment->seats = BRN_TEMP(&garment->memory, BrnDVec3, cloth->soft.count);
    garment->old_seats = BRN_TEMP(&garment->memory, BrnDVec3, cloth->soft.count);
    garment->outward = BRN_TEMP(&garment->memory, BrnDVec3, cloth->soft.count);
    return !garment->memory.failed;
}

void brn_garment_free(BrnCloth *cloth) {
    if (!cloth->garment)
        return;
    brn_temps_free(&cloth->garment->memory);
    free(cloth->garment->joints.items);
    free(cloth->garment);
    cloth->garment = NULL;
}

static BrnDVec3 seat_of(const BrnCloth *cloth, uint32_t particle, bool at_goal) {
    const BrnGarmentTie *tie = &cloth->garment->ties[particle];
    BrnDVec3 sum = {0};
    double weight = 0;
    for (int k = 0; k < BRN_GARMENT_INFLUENCES && tie->weights[k] > 0; k++) {
        const BrnGarmentJoint *joint = &cloth->garment->joints.items[tie->joints[k]];
        sum = brn_d3_step(sum, brn_matrix_point(at_goal ? &joint->goal : &joint->now, cloth->rest[particle]),
                          tie->weights[k]);
        weight += tie->weights[k];
    }
    return brn_d3_scale(sum, 1 / weight);
}

static void find_seats(BrnCloth *cloth) {
    const BrnSoft *soft = &cloth->soft;
    BrnGarment *garment = cloth->garment;
    BrnDVec3 *seats = garment->seats, *outward = garment->outward;
    for (uint32_t p = 0; p < soft->count; p++)
        seats[p] = seat_of(cloth, p, false);
    if (garment->back_stop == 0)
        return;
    brn_cloth_faces(soft, seats, outward);
    for (uint32_t p = 0; p < soft->count; p++)
        outward[p] = brn_d3_scale(brn_d3_unit(outward[p]), garment->faces_figure ? -1 : 1);
}

/* Sends those that are held fast toward the goal. False if memory ran out. */
static bool move_pins(BrnCloth *cloth) {
    bool had_memory = true;
    for (uint32_t p = 0; p < cloth->soft.count; p++)
        if (cloth->garment->ties[p].sway == 0)
            had_memory &= brn_soft_pin_to(&cloth->soft, p, seat_of(cloth, p, true));
    return had_memory;
}

bool brn_garment_add(const char *call, BrnCloth *cloth, const BrnClothDesc *desc, const BrnMatrix *frame) {
    double sway = desc->garment.sway, back_stop = desc->garment.back_stop;
    if (!BRN_NEED_AMOUNT(call, sway, 0, BRN_MOST_AMOUNT) || !BRN_NEED_AMOUNT(call, back_stop, 0, BRN_MOST_AMOUNT) ||
        !BRN_HAD_MEMORY_IN(call, make_garment(cloth)) || !brn_garment_fit(call, cloth, desc, frame))
        return false;
    cloth->garment->back_stop = back_stop;
    find_seats(cloth);
    return BRN_HAD_MEMORY_IN(call, move_pins(cloth));
}

/* The matrices blend number by number, so that each seat travels in a straight line, as a pin does. */
void brn_garment_begin(const BrnSimulation *sim, BrnCloth *cloth) {
    BrnGarment *garment = cloth->garment;
    memcpy(garment->old_seats, garment->seats, cloth->soft.count * sizeof *garment->seats);
    double behind = 1 - 1.0 / (sim->steps_left > 1 ? sim->steps_left : 1);
    bool moved = false;
    for (uint32_t j = 0; j < garment->joints.count; j++) {
        BrnMatrix *now = &garment->joints.items[j].now, goal = garment->joints.items[j].goal;
        moved |= !brn_frames_are_equal(now, &goal);
        *now =
            (BrnMatrix){brn_d3_lerp(goal.x, now->x, behind), brn_d3_lerp(goal.y, now->y, behind),
                        brn_d3_lerp(goal.z, now->z, behind), brn_d3_lerp(goal.translation, now->translation, behind)};
    }
    if (moved)
        find_seats(cloth), brn_soft_wake(&cloth->soft);
}

void brn_garment_hold(BrnCloth *cloth, double share) {
    BrnSoft *soft = &cloth->soft;
    const BrnGarment *garment = cloth->garment;
    for (uint32_t p = 0; p < soft->count; p++) {
        double sway = garment->ties[p].sway;
        if (soft->inverse_mass[p] == 0 || (sway < 0 && garment->back_stop == 0))
            continue;
        BrnDVec3 seat = brn_d3_lerp(garment->old_seats[p], garment->seats[p], share);
        BrnDVec3 offset = brn_d3_sub(soft->at[p], seat);
        double sunk = -brn_d3_dot(offset, garment->outward[p]) - garment->back_stop;
        if (sunk > 0)
            offset = brn_d3_step(offset, garment->outward[p], sunk);
        double squared = brn_d3_dot(offset, offset);
        bool strays = sway >= 0 && squared > sway * sway;
        if (sunk > 0 || strays)
            soft->at[p] = brn_d3_step(seat, offset, strays ? sway / sqrt(squared) : 1);
    }
}

void brn_garment_placed(BrnCloth *cloth, const BrnMatrix *by) {
    for (uint32_t j = 0; j < cloth->garment->joints.count; j++) {
        BrnGarmentJoint *joint = &cloth->garment->joints.items[j];
        joint->now = brn_matrix_multiply(by, &joint->now), joint->goal = brn_matrix_multiply(by, &joint->goal);
    }
    find_seats(cloth);
}

static void archive_matrix(BrnArchive *archive, BrnMatrix *matrix) {
    BrnDVec3 *parts[] = {&matrix->x, &matrix->y, &matrix->z, &matrix->translation};
    for (int i = 0; i < 4; i++) {
        brn_archive_vector(archive, parts[i]);
        brn_archive_check(archive, brn_d3_length(*parts[i]) < 1e60, "a garment's joint is out of range");
    }
}

void brn_garment_archive(BrnArchive *archive, BrnCloth *cloth) {
    if (archive->reading && !brn_archive_passed(archive, BRN_HAD_MEMORY_IN(archive->call, make_garment(cloth))))
        return;
    BrnGarment *garment = cloth->garment;
    brn_archive_int(archive, &garment->skin_joint_count, 1, BRN_MAX_SKIN_JOINTS);
    brn_archive_double(archive, &garment->back_stop);
    brn_archive_check(archive, garment->back_stop >= 0, "a garment's back stop is negative");
    brn_archive_bool(archive, &garment->faces_figure);
    BRN_ARCHIVE_COUNT(archive, garment->joints, 3 * sizeof(BrnMatrix));
    for (uint32_t j = 0; j < garment->joints.count; j++) {
        BrnGarmentJoint *joint = &garment->joints.items[j];
        brn_archive_int(archive, &joint->number, 0, garment->skin_joint_count - 1);
        archive_matrix(archive, &joint->bind), archive_matrix(archive, &joint->now);
        archive_matrix(archive, &joint->goal);
    }
    for (uint32_t p = 0; p < cloth->soft.count && !archive->failed; p++) {
        BrnGarmentTie *tie = &garment->ties[p];
        int count = 0;
        while (count < BRN_GARMENT_INFLUENCES && tie->weights[count] > 0)
            count++;
        brn_archive_int(archive, &count, 1, BRN_GARMENT_INFLUENCES);
        brn_archive_indices(archive, tie->joints, (size_t)count, garment->joints.count);
        brn_archive_floats(archive, tie->weights, (size_t)count);
        brn_archive_floats(archive, &tie->sway, 1);
        for (int k = 0; k < count; k++)
            brn_archive_check(archive, tie->weights[k] > 0, "a garment's weight is not above 0");
    }
    if (archive->reading && !archive->failed)
        find_seats(cloth);
}

static BrnCloth *find_garment(const char *call, const BrnPhysics *world, BrnBody body) {
    BrnCloth *cloth = brn_thing_find(call, world, body.slot, body.generation, &brn_cloth_kind);
    return cloth && BRN_NEED_IN(call, cloth->garment, "no skeleton carries this cloth") ? cloth : NULL;
}

/* Only a change wakes it, so that a garment on a still figure sleeps. */
static bool head_for(const char *call, BrnCloth *cloth, const BrnSkin *skin) {
    BrnGarment *garment = cloth->garment;
    if (!brn_skeleton_is_sound(call, skin) || !BRN_NEED_IN(call, skin->joint_count == garment->skin_joint_count,
                                                           "the skin has %d joints, and the garment was made for %d",
                                                           skin->joint_count, garment->skin_joint_count))
        return false;
    bool changed = false;
    for (uint32_t j = 0; j < garment->joints.count; j++) {
        BrnGarmentJoint *joint = &garment->joints.items[j];
        BrnMatrix goal = brn_matrix_multiply(&skin->joints[joint->number].world, &joint->bind);
        changed |= !brn_frames_are_equal(&goal, &joint->goal);
        joint->goal = goal;
    }
    if (changed)
        brn_soft_wake(&cloth->soft);
    return !changed || BRN_HAD_MEMORY_IN(call, move_pins(cloth));
}

bool brn_cloth_follow(BrnPhysics *world, BrnBody cloth, const BrnSkin *skin) {
    BrnCloth *found = find_garment(__func__, world, cloth);
    return found && head_for(__func__, found, skin);
}

bool brn_cloth_snap(BrnPhysics *world, BrnBody cloth, const BrnSkin *skin) {
    BrnCloth *found = find_garment(__func__, world, cloth);
    if (!found || !head_for(__func__, found, skin))
        return false;
    BrnSoft *soft = &found->soft;
    for (uint32_t j = 0; j < found->garment->joints.count; j++)
        found->garment->joints.items[j].now = found->garment->joints.items[j].goal;
    find_seats(found);
    for (uint32_t p = 0; p < soft->count; p++)
        if (!soft->pin_of[p] || found->garment->ties[p].sway == 0)
            soft->at[p] = soft->previous[p] = found->garment->seats[p], soft->velocity[p] = (BrnDVec3){0};
    brn_soft_wake(soft);
    return true;
}

bool brn_cloth_take_off(BrnPhysics *world, BrnBody cloth) {
    BrnCloth *found = find_garment(__func__, world, cloth);
    if (!found)
        return false;
    for (uint32_t p = 0; p < found->soft.count; p++)
        if (found->garment->ties[p].sway == 0 && found->soft.pin_of[p])
            brn_soft_free_pin(&found->soft, p);
    brn_garment_free(found);
    brn_soft_wake(&found->soft);
    return true;
}
