/* Making a rope, from a description or a snapshot. */
#include "physics/ropes/rope.h"

#include "physics/bodies/rigid.h"

/* A level rod of weight W and length L droops by 0.295 L when W L^2 / EI is this. */
#define DROOPING_LOAD 2.55
#define LIMP 0.003
/* A rod is never quite rigid, or one that is held at both ends would have no one answer. */
#define LEAST_SOFTNESS 1e-8
#define LEAST_FLEXIBILITY 1e-5
#define MOST_UNEVENNESS 1e6     /* With a twist that gives more times than this, rounding swamps the bend. */
#define UNSEEN_FLEXIBILITY 1e-3 /* It droops by about a ten-thousandth of its length. */
#define TREMBLE 1e-6            /* Metres a second. */
#define LEAST_DIAL 1e-4

enum { USUAL_SEGMENTS = 24, FEW_STRANDS = 100, SEGMENTS_IN_SHIFT = 2048, MOST_SHIFTS = 64 };

static bool dials_are_sound(const char *call, BrnRopeDials desc) {
    return BRN_NEED_AMOUNT(call, desc.stiffness, LEAST_DIAL, 1) && BRN_NEED_AMOUNT(call, desc.bend, LEAST_DIAL, 1) &&
           BRN_NEED_AMOUNT(call, desc.twist, LEAST_DIAL, 1) &&
           (desc.max_stretch == 0 || BRN_NEED_AMOUNT(call, desc.max_stretch, 1, 1e3)) &&
           BRN_NEED_AMOUNT(call, desc.damping, -BRN_MOST_AMOUNT, 1e6) &&
           BRN_NEED_AMOUNT(call, desc.air, -BRN_MOST_AMOUNT, 1e6) && BRN_NEED_AMOUNT(call, desc.gusts, 0, 1) &&
           BRN_NEED_AMOUNT(call, desc.sides, 2, BRN_MOST_ROPE_SIDES);
}

static bool allocate(const char *call, BrnRope *rope) {
    size_t rods = (size_t)rope->strand_count * (size_t)rope->segments, shifts = rods / SEGMENTS_IN_SHIFT;
    shifts = shifts < rope->strand_count / BRN_ROD_LANES ? shifts : rope->strand_count / BRN_ROD_LANES;
    rope->shifts = shifts < 1 ? 1 : shifts < MOST_SHIFTS ? (uint32_t)shifts : MOST_SHIFTS;
    rope->strands = calloc(rope->strand_count, sizeof *rope->strands);
    rope->rods = calloc(rods, sizeof *rope->rods);
    rope->room = aligned_alloc(BRN_ROD_ROOM_ALIGNMENT, rope->shifts * brn_rods_room(rope->segments));
    return BRN_HAD_MEMORY_IN(call,
                             rope->strands && rope->rods && rope->room && BRN_RESERVE(rope->soft.segments, 2 * rods));
}

/* Curvature over torque, times the strand's weight and the square of its length. */
static double flexibility(double dial) {
    return brn_max(DROOPING_LOAD * (1 / dial - 1) * (1 / dial - 1), LEAST_FLEXIBILITY);
}

/* All that follows from the dials, the particles and the rods. */
static void tune(BrnSimulation *sim, BrnRope *rope) {
    const BrnRopeDials *dials = &rope->dials;
    BrnSoft *soft = &rope->soft;
    double bend = flexibility(dials->bend);
    double twist = brn_min(flexibility(dials->twist), MOST_UNEVENNESS * brn_max(bend, UNSEEN_FLEXIBILITY));
    bend = brn_max(bend, twist / MOST_UNEVENNESS);
    for (uint32_t s = 0; s < rope->strand_count; s++) {
        uint32_t first = brn_first_particle(rope, s);
        double length = 0, mass = soft->mass[first];
        for (uint32_t i = 0; i < (uint32_t)rope->segments; i++) {
            length += brn_rods_of(rope, s)[i].length, mass += soft->mass[first + i + 1];
            BRN_PUSH(soft->segments, first + i);
            BRN_PUSH(soft->segments, first + i + 1);
        }
        BrnStrand *strand = &rope->strands[s];
        double weight = mass * dials->pull; /* On average a hanging strand bears half of it. */
        strand->least_give = 2 * LEAST_SOFTNESS / weight;
        strand->stretch_give = 2 * brn_max(brn_softness(dials->stiffness), LEAST_SOFTNESS) / weight;
        strand->bend_give = bend / (weight * length * length);
        strand->twist_give = twist / (weight * length * length);
        strand->unit_mass = mass / length;
    }
    rope->sim = sim;
    soft->density = dials->density;
    soft->coarse = dials->quick;
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    BrnRope *rope = (BrnRope *)thing;
    brn_soft_destroy(sim, &rope->soft);
    free(rope->strands);
    free(rope->rods);
    free(rope->room);
    brn_trimesh_free(&rope->tubes);
    brn_path_free(&rope->lines);
}

static void archive_rotation(BrnArchive *archive, BrnQuat *q) {
    brn_archive_vector(archive, &q->v);
    brn_archive_double(archive, &q->w);
    brn_archive_check(archive,
                      fabs(brn_d3_dot(q->v, q->v) + q->w * q->w - 1) < 1e-6 &&
                          (!archive->sim->flat || (q->v.x == 0 && q->v.y == 0)),
                      "a rope's frame is no rotation");
}

static bool archive_dials(BrnArchive *archive, BrnRopeDials *dials) {
    double *numbers[] = {&dials->stiffness, &dials->bend,  &dials->twist,   &dials->max_stretch, &dials->damping,
                         &dials->air,       &dials->gusts, &dials->density, &dials->pull};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        brn_archive_double(archive, numbers[i]);
    brn_archive_bool(archive, &dials->quick);
    brn_archive_int(archive, &dials->sides, 2, BRN_MOST_ROPE_SIDES);
    return brn_archive_check(archive, dials->density > 0 && dials->pull > 0, "a rope has no weight") &&
           brn_archive_passed(archive, dials_are_sound(archive->call, *dials));
}

static void archive_strand(BrnArchive *archive, BrnRope *rope, uint32_t strand) {
    for (BrnRod *rod = brn_rods_of(rope, strand); rod < brn_rods_of(rope, strand + 1); rod++) {
        archive_rotation(archive, &rod->frame);
        archive_rotation(archive, &rod->rest);
        brn_archive_double(archive, &rod->length);
        brn_archive_double(archive, &rod->tension);
        brn_archive_double(archive, &rod->load);
        brn_archive_check(archive, rod->length > 0 && rod->load >= 0,
                          "a rope's segment has no length, or a negative load");
    }
    for (int end = 0; end < 2; end++) {
        BrnClamp *clamp = &rope->strands[strand].clamps[end];
        brn_archive_bool(archive, &clamp->holds);
        if (!clamp->holds)
            continue;
        brn_archive_handle(archive, &clamp->body.slot, &clamp->body.generation);
        archive_rotation(archive, &clamp->frame);
    }
}

static void archive_rope(BrnArchive *archive, BrnThing *thing) {
    BrnRope *rope = (BrnRope *)thing;
    if (!brn_soft_archive(archive, &rope->soft, &brn_rope_soft_kind) || !archive_dials(archive, &rope->dials))
        return;
    brn_archive_vector(archive, &rope->blown);
    brn_archive_int(archive, &rope->segments, 1, BRN_MAX_ROPE_SEGMENTS);
    uint32_t particles = (uint32_t)rope->segments + 1;
    rope->strand_count = rope->soft.count / particles;
    bool is_whole = rope->strand_count > 0 && rope->strand_count * particles == rope->soft.count;
    if (!brn_archive_check(archive, is_whole, "a rope's particles do not make whole strands") || !is_whole)
        return;
    if (archive->reading && !brn_archive_passed(archive, allocate(archive->call, rope)))
        return;
    for (uint32_t s = 0; s < rope->strand_count && !archive->failed; s++)
        archive_strand(archive, rope, s);
    if (archive->reading && !archive->failed)
        tune(archive->sim, rope);
}

const BrnThingKind brn_rope_kind = {
    .name = "rope", .size = sizeof(BrnRope), .destroy = destroy, .archive = archive_rope, .body = &brn_soft_body_kind};

static bool end_is_sound(const char *call, const BrnPhysics *world, BrnRopeEnd end) {
    return brn_same_body(end.body, (BrnBody){0}) ||
           brn_thing_find(call, world, end.body.slot, end.body.generation, &brn_rigid_kind);
}

static bool desc_is_sound(const char *call, const BrnPhysics *world, const BrnSimulation *sim, BrnRopeDesc desc) {
    return BRN_NEED_IN(call, desc.points, "points is NULL") &&
           BRN_NEED_AMOUNT(call, desc.count, 2, BRN_MAX_PARTICLES) &&
           BRN_NEED_AMOUNT(call, desc.strands, 1, BRN_MAX_PARTICLES) &&
           BRN_NEED_AMOUNT(call, desc.segments, 0, BRN_MAX_ROPE_SEGMENTS) &&
           BRN_NEED_IN(call, desc.segments || desc.count <= BRN_MAX_ROPE_SEGMENTS + 1,
                       "a strand has over %d segments; set segments", BRN_MAX_ROPE_SEGMENTS) &&
           BRN_NEED_AMOUNT(call, desc.slack, 0, 100) &&
           BRN_NEED_IN(call, desc.slack == 0 || desc.segments != 1, "slack needs two segments or more") &&
           BRN_NEED_AMOUNT(call, desc.radius, 1e-6 * sim->meter, 1e6 * sim->meter) &&
           BRN_NEED_AMOUNT(call, desc.tip_radius, 1e-6 * sim->meter, 1e6 * sim->meter) &&
           BRN_NEED_AMOUNT(call, desc.density, 1e-6, 1e6) &&
           (desc.mass == 0 || BRN_NEED_AMOUNT(call, desc.mass, 1e-12, BRN_MOST_AMOUNT)) &&
           end_is_sound(call, world, desc.start) && end_is_sound(call, world, desc.end);
}

/* Without it, a limp rope that is dropped upright would stand on its end. */
static BrnDVec3 tremble(const BrnSimulation *sim, const BrnRod *rod, int along) {
    BrnDVec3 across = {along * 5 % 7 - 3, 0, sim->flat ? 0 : along * 4 % 11 - 5};
    return brn_quat_apply(rod->frame, brn_d3_scale(across, TREMBLE / 5 * sim->meter));
}

/* Each particle is first given its share of the length as its mass. */
static bool lay(const char *call, BrnSimulation *sim, BrnRope *rope, const BrnRopeDesc *desc) {
    BrnSoft *soft = &rope->soft;
    int n = rope->segments;
    BrnDVec3 *at = malloc((size_t)(n + 1) * sizeof *at);
    bool laid = BRN_HAD_MEMORY_IN(call, at);
    for (int s = 0; laid && s < desc->strands; s++) {
        laid = brn_strand_lay(call, sim, desc, s, at);
        BrnRod *rods = brn_rods_of(rope, (uint32_t)s);
        if (laid)
            brn_rods_lay(rods, at, n, sim->flat);
        for (int i = 0; laid && i <= n; i++)
            brn_soft_append(soft, at[i], i && i < n ? tremble(sim, &rods[i], i) : (BrnDVec3){0},
                            ((i ? rods[i - 1].length : 0) + (i < n ? rods[i].length : 0)) / 2,
                            desc->radius + (desc->tip_radius - desc->radius) * i / n);
    }
    free(at);
    return laid;
}

static void weigh(const BrnSimulation *sim, BrnRope *rope, const BrnRopeDesc *desc) {
    BrnSoft *soft = &rope->soft;
    double a = desc->radius, b = desc->tip_radius, length = brn_soft_mass(soft);
    double water = (sim->flat ? a + b : M_PI * (a * a + a * b + b * b) / 3) * sim->water_density;
    double unit_mass = desc->mass > 0 ? desc->mass / length : desc->density * water;
    rope->dials.density = unit_mass / water;
    for (uint32_t i = 0; i < soft->count; i++) {
        soft->mass[i] *= unit_mass;
        soft->inverse_mass[i] = 1 / soft->mass[i];
    }
}

static bool hold_ends(const char *call, BrnRope *rope, int end, BrnRopeEnd how) {
    BrnSoft *soft = &rope->soft;
    const BrnRigid *body = (BrnRigid *)brn_thing_at(rope->sim, how.body.slot, how.body.generation);
    BrnMatrix origin = body ? brn_rigid_origin(body) : BRN_MATRIX_IDENTITY;
    for (uint32_t s = 0; (body || how.pinned || how.clamped) && s < rope->strand_count; s++) {
        uint32_t particle = brn_end_particle(rope, s, end);
        BrnSoftPin pin = {.particle = particle, .body = how.body, .at = brn_frame_local(&origin, soft->at[particle])};
        if (!BRN_HAD_MEMORY_IN(call, brn_soft_tie(soft, pin)))
            return false;
        if (how.clamped)
            brn_strand_clamp(rope, s, end, (BrnDVec3){0});
    }
    return true;
}

BrnBody brn_rope_add(BrnPhysics *world, BrnRopeDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim)
        return (BrnBody){0};
    BRN_DEFAULT(desc.strands, 1);
    BRN_DEFAULT(desc.segments, desc.count == 2 ? USUAL_SEGMENTS : 0);
    BRN_DEFAULT(desc.radius, (sim->flat ? 0.03 : 0.01) * sim->meter);
    BRN_DEFAULT(desc.tip_radius, desc.radius);
    BRN_DEFAULT(desc.density, 1);
    BRN_DEFAULT(desc.stiffness, 1);
    BRN_DEFAULT(desc.bend, LIMP);
    BRN_DEFAULT(desc.twist, desc.bend);
    BRN_DEFAULT(desc.damping, 1);
    BRN_DEFAULT(desc.air, 1);
    BRN_DEFAULT(desc.sides, desc.strands > FEW_STRANDS ? 3 : 10);
    BrnRopeDials dials = {desc.stiffness, desc.bend,    desc.twist, desc.max_stretch, desc.damping, desc.air,
                          desc.gusts,     desc.density, sim->pull,  desc.quick,       desc.sides};
    if (!desc_is_sound(__func__, world, sim, desc) || !dials_are_sound(__func__, dials))
        return (BrnBody){0};
    BrnRope *rope = brn_soft_add(__func__, sim, &brn_rope_kind, &brn_rope_soft_kind, desc.traits);
    if (!rope)
        return (BrnBody){0};
    rope->dials = dials;
    rope->segments = desc.segments ? desc.segments : desc.count - 1;
    rope->strand_count = (uint32_t)desc.strands;
    if (brn_soft_reserve(__func__, &rope->soft, (size_t)desc.strands * (size_t)(rope->segments + 1)) &&
        allocate(__func__, rope) && lay(__func__, sim, rope, &desc)) {
        weigh(sim, rope, &desc);
        tune(sim, rope);
        if (hold_ends(__func__, rope, 0, desc.start) && hold_ends(__func__, rope, 1, desc.end))
            return brn_body_of(&rope->soft.matter);
    }
    brn_thing_remove(sim, &rope->soft.matter.thing);
    return (BrnBody){0};
}
