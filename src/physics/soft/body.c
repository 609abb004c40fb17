/* A soft body as one body: where it is, and pushing it whole. */
#include "physics/soft/work.h"

static BrnBodyState state(const BrnSimulation *sim, const BrnMatter *body) {
    const BrnSoft *soft = (const BrnSoft *)body;
    BrnBulk bulk = brn_soft_bulk(soft);
    BrnBox3 box = soft->count ? BRN_BOX3_EMPTY : (BrnBox3){0};
    BrnDVec3 center = {0};
    for (uint32_t i = 0; i < soft->count; i++) {
        BrnDVec3 shown = brn_soft_shown(sim, soft, i);
        box = brn_box3_join(box, brn_ball_box(shown, soft->radius[i]));
        center = brn_d3_step(center, shown, soft->mass[i] / bulk.mass);
    }
    double density = sim->water_density * (soft->density > 0 ? soft->density : 1);
    BrnMatrix transform = BRN_MATRIX_IDENTITY;
    transform.translation = center;
    return (BrnBodyState){.at = center,
                          .transform = transform,
                          .center = center,
                          .velocity = bulk.velocity,
                          .spin = bulk.spin,
                          .low = box.low,
                          .high = box.high,
                          .mass = bulk.mass,
                          .volume = soft->kind->volume ? soft->kind->volume(soft) : bulk.mass / density,
                          .awake = !soft->asleep,
                          .soft = true};
}

static void show(BrnSimulation *sim, BrnMatter *body, const BrnEasel *easel) {
    BrnSoft *soft = (BrnSoft *)body;
    soft->kind->show(sim, soft, easel);
}

/* Its pins in the world go with it. */
static void place(BrnSimulation *sim, BrnMatter *body, BrnDVec3 at, BrnDVec3 turn) {
    (void)sim;
    BrnSoft *soft = (BrnSoft *)body;
    BrnMatrix by = brn_frame_at((BrnDVec3){0}, turn);
    by.translation = brn_d3_sub(at, brn_matrix_direction(&by, brn_soft_bulk(soft).center));
    for (uint32_t i = 0; i < soft->count; i++)
        soft->at[i] = soft->previous[i] = brn_matrix_point(&by, soft->at[i]);
    for (uint32_t i = 0; i < soft->pins.count; i++)
        if (!soft->pins.items[i].body.generation)
            soft->pins.items[i].at = brn_matrix_point(&by, soft->pins.items[i].at);
    if (soft->kind->placed)
        soft->kind->placed(soft, &by);
    brn_soft_wake(soft);
}

static void set_velocity(BrnSimulation *sim, BrnMatter *body, BrnDVec3 velocity, BrnDVec3 spin) {
    (void)sim;
    BrnSoft *soft = (BrnSoft *)body;
    BrnDVec3 center = brn_soft_bulk(soft).center;
    for (uint32_t i = 0; i < soft->count; i++)
        soft->velocity[i] = brn_d3_add(velocity, brn_d3_cross(spin, brn_d3_sub(soft->at[i], center)));
    if (soft->kind->spun)
        soft->kind->spun(soft, spin);
    brn_soft_wake(soft);
}

static void push(BrnSimulation *sim, BrnMatter *body, BrnDVec3 impulse, BrnDVec3 twist) {
    (void)sim;
    BrnSoft *soft = (BrnSoft *)body;
    BrnBulk bulk = brn_soft_bulk(soft);
    BrnDVec3 spin = brn_matrix_direction(&bulk.inverse_inertia, twist);
    for (uint32_t i = 0; i < soft->count; i++) {
        BrnDVec3 turning = brn_d3_cross(spin, brn_d3_sub(soft->at[i], bulk.center));
        soft->velocity[i] = brn_d3_add(soft->velocity[i], brn_d3_step(turning, impulse, 1 / bulk.mass));
    }
    brn_soft_wake(soft);
}

static void retune(BrnSimulation *sim, BrnMatter *body) {
    (void)sim;
    brn_soft_wake((BrnSoft *)body);
}

/* By the nearest particle that is not pinned fast. */
static bool hold(BrnSimulation *sim, BrnMatter *body, BrnDVec3 point) {
    (void)sim;
    BrnSoft *soft = (BrnSoft *)body;
    double least = INFINITY;
    soft->held = 0;
    for (uint32_t i = 0; i < soft->count; i++) {
        double gap = brn_d3_distance(soft->at[i], point) - soft->radius[i];
        if (gap < least && soft->inverse_mass[i] > 0) {
            least = gap;
            soft->held = i + 1;
            soft->grip = brn_d3_sub(soft->at[i], point);
        }
    }
    brn_soft_wake(soft);
    return soft->held;
}

static void release(BrnSimulation *sim, BrnMatter *body) {
    (void)sim;
    ((BrnSoft *)body)->held = 0;
}

const BrnBodyKind brn_soft_body_kind = {
    .soft = true,
    .state = state,
    .show = show,
    .cast = brn_soft_cast,
    .overlaps = brn_soft_overlaps,
    .place = place,
    .set_velocity = set_velocity,
    .push = push,
    .retune = retune,
    .hold = hold,
    .release = release,
};
