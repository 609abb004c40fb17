/* Loose particles: their lives, their links and their box. */
#include "physics/soft/particles.h"

#include "base/trig.h"
#include "geometry/lists/lists.h"
#include "geometry/meshes/trimesh.h"
#include "physics/soft/work.h"

enum { ROD_SIDES = 8 };

#define LINK_WIDTH 0.5 /* In the particles' usual radius. */

typedef struct Label {
    uint64_t tag;
    double life; /* What is left of it. 0: it has no end. */
} Label;

typedef struct Particles {
    BrnSoft soft;
    double radius;
    BrnDVec3 low, high;
    BRN_ARRAY(Label) labels;
    double slowest_bounce;
    BrnPath lines; /* These two are for showing links. */
    BrnTriMesh rods;
} Particles;

static const BrnSoftLink *link_at(const BrnSoft *soft, uint32_t index) {
    return index < soft->links.count ? &soft->links.items[index] : &soft->tethers.items[index - soft->links.count];
}

static void show_lines(Particles *particles, const BrnDVec3 *shown, const BrnEasel *easel) {
    const BrnSoft *soft = &particles->soft;
    brn_path_clear(&particles->lines);
    for (uint32_t i = 0; i < soft->links.count + soft->tethers.count; i++) {
        const BrnSoftLink *link = link_at(soft, i);
        brn_path_move(&particles->lines, (float)shown[link->a].x, (float)shown[link->a].y);
        brn_path_line(&particles->lines, (float)shown[link->b].x, (float)shown[link->b].y);
    }
    if (particles->lines.count)
        easel->lines(easel->context, &particles->lines, LINK_WIDTH * particles->radius);
}

/* Its ends are open, since they are inside particles. */
static void add_rod(BrnTriMesh *mesh, const BrnDVec3 ends[2], double radius, const BrnVec2 *circle) {
    BrnDVec3 y = brn_d3_unit(brn_d3_sub(ends[1], ends[0]));
    if (brn_d3_is_zero(y))
        return;
    BrnDVec3 x = brn_d3_unit(brn_d3_across(y)), z = brn_d3_cross(x, y);
    int first = mesh->positions.count;
    for (int end = 0; end < 2; end++)
        for (int k = 0; k <= ROD_SIDES; k++) {
            BrnDVec3 out = brn_d3_step(brn_d3_scale(x, circle[k].x), z, circle[k].y);
            brn_trimesh_add_vertex(mesh, brn_v3_from(brn_d3_step(ends[end], out, radius)), brn_v3_from(out),
                                   (BrnVec2){(float)k / ROD_SIDES, (float)end});
        }
    brn_trimesh_add_grid(mesh, first, ROD_SIDES, 1);
}

static void show_rods(Particles *particles, const BrnDVec3 *shown, const BrnEasel *easel) {
    const BrnSoft *soft = &particles->soft;
    BrnVec2 circle[ROD_SIDES + 1];
    for (int k = 0; k <= ROD_SIDES; k++)
        circle[k] = (BrnVec2){(float)brn_cos_turns((double)k / ROD_SIDES), (float)brn_sin_turns((double)k / ROD_SIDES)};
    brn_trimesh_clear(&particles->rods);
    for (uint32_t i = 0; i < soft->links.count + soft->tethers.count; i++) {
        const BrnSoftLink *link = link_at(soft, i);
        add_rod(&particles->rods, (BrnDVec3[]){shown[link->a], shown[link->b]}, LINK_WIDTH * particles->radius / 2,
                circle);
    }
    if (brn_trimesh_filled("brn_body_draw", &particles->rods, true) && particles->rods.indices.count)
        easel->mesh(easel->context, &particles->rods.data);
}

static void show(BrnSimulation *sim, BrnSoft *soft, const BrnEasel *easel) {
    BrnDVec3 *shown = soft->before; /* It is spare between steps. */
    for (uint32_t i = 0; i < soft->count; i++)
        shown[i] = brn_soft_shown(sim, soft, i);
    (sim->flat ? show_lines : show_rods)((Particles *)soft, shown, easel);
    if (soft->count)
        easel->balls(easel->context, shown, soft->radius, (int)soft->count);
}

static void begin(BrnSimulation *sim, BrnSoft *soft) {
    ((Particles *)soft)->slowest_bounce = BRN_BOUNCE_SPEED * sim->meter;
}

static void keep_in_box(BrnSoft *soft, double dt, double share) {
    (void)share;
    const Particles *particles = (const Particles *)soft;
    for (int axis = 0; axis < 3; axis++) {
        double low = brn_along(particles->low, axis), high = brn_along(particles->high, axis);
        for (uint32_t i = 0; low < high && i < soft->count; i++) {
            double at = brn_along(soft->at[i], axis), radius = brn_min(soft->radius[i], (high - low) / 2);
            double kept = brn_clamped(at, low + radius, high - radius);
            if (kept == at || soft->inverse_mass[i] == 0)
                continue;
            BrnDVec3 inward = brn_with_along((BrnDVec3){0}, axis, kept > at ? 1 : -1);
            double speed = brn_max(-brn_d3_dot(soft->velocity[i], inward), 0);
            double back = speed > particles->slowest_bounce ? soft->matter.traits.bounce * speed : 0;
            BrnDVec3 rubbed = brn_slide_undone(soft->velocity[i], inward, soft->matter.friction * speed);
            soft->at[i] = brn_with_along(brn_d3_step(soft->at[i], rubbed, dt), axis, kept);
            soft->velocity[i] = brn_d3_step(brn_d3_add(soft->velocity[i], rubbed), inward, speed + back);
        }
    }
}

static void drop(Particles *particles, uint32_t particle) {
    brn_soft_drop(&particles->soft, particle);
    particles->labels.items[particle] = particles->labels.items[--particles->labels.count];
}

static void age(BrnSimulation *sim, BrnSoft *soft) {
    Particles *particles = (Particles *)soft;
    for (uint32_t i = soft->count; i-- > 0;) {
        double *life = &particles->labels.items[i].life;
        if (*life > 0)
            brn_soft_wake(soft);
        if (*life > 1.000001 * sim->h)
            *life -= sim->h;
        else if (*life > 0)
            drop(particles, i);
    }
}

static const BrnSoftKind KIND = {.show = show, .begin = begin, .derive = keep_in_box, .end = age, .loose = true};

static bool is_sound(const char *call, const BrnSimulation *sim, BrnParticlesDesc desc) {
    return BRN_NEED_AMOUNT(call, desc.radius, 1e-6 * sim->meter, 1e6 * sim->meter) &&
           BRN_NEED_AMOUNT(call, desc.density, 1e-6, 1e6) && BRN_NEED_XYZ(call, sim, desc.low) &&
           BRN_NEED_XYZ(call, sim, desc.high) &&
           BRN_NEED_IN(call, desc.low.x <= desc.high.x && desc.low.y <= desc.high.y && desc.low.z <= desc.high.z,
                       "low is above high");
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    Particles *particles = (Particles *)thing;
    free(particles->labels.items);
    brn_path_free(&particles->lines);
    brn_trimesh_free(&particles->rods);
    brn_soft_destroy(sim, &particles->soft);
}

static void archive_particles(BrnArchive *archive, BrnThing *thing) {
    Particles *particles = (Particles *)thing;
    BrnSoft *soft = &particles->soft;
    if (!brn_soft_archive(archive, soft, &KIND))
        return;
    brn_archive_double(archive, &particles->radius);
    brn_archive_double(archive, &soft->density);
    brn_archive_vector(archive, &particles->low);
    brn_archive_vector(archive, &particles->high);
    brn_archive_bool(archive, &soft->mingles);
    brn_soft_archive_links(archive, soft, &soft->links);
    brn_soft_archive_links(archive, soft, &soft->tethers);
    BRN_ARCHIVE_COUNT(archive, particles->labels, sizeof(double));
    if (!brn_archive_check(archive, particles->labels.count == soft->count,
                           "particles and their tags differ in number"))
        return;
    for (uint32_t i = 0; i < soft->count; i++) {
        Label *label = &particles->labels.items[i];
        brn_archive_u64(archive, &label->tag);
        brn_archive_double(archive, &label->life);
        brn_archive_check(archive, label->life >= 0 && soft->radius[i] > 0, "a particle has a wrong life or radius");
    }
    BrnParticlesDesc desc = {
        .radius = particles->radius, .density = soft->density, .low = particles->low, .high = particles->high};
    if (!archive->failed)
        brn_archive_passed(archive, is_sound(archive->call, archive->sim, desc));
}

const BrnThingKind brn_particles_kind = {.name = "particles",
                                         .size = sizeof(Particles),
                                         .destroy = destroy,
                                         .archive = archive_particles,
                                         .body = &brn_soft_body_kind};

BrnBody brn_particles_add(BrnPhysics *world, BrnParticlesDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim)
        return (BrnBody){0};
    BRN_DEFAULT(desc.radius, 0.05 * sim->meter);
    BRN_DEFAULT(desc.density, 1);
    Particles *particles =
        is_sound(__func__, sim, desc) ? brn_soft_add(__func__, sim, &brn_particles_kind, &KIND, desc.traits) : NULL;
    if (!particles)
        return (BrnBody){0};
    particles->radius = desc.radius;
    particles->low = desc.low;
    particles->high = desc.high;
    particles->soft.density = desc.density;
    particles->soft.mingles = desc.mingle;
    return brn_body_of(&particles->soft.matter);
}

int brn_particles_emit(BrnPhysics *world, BrnBody particles, BrnParticleDesc desc) {
    Particles *found = brn_soft_find(__func__, world, particles, &KIND);
    if (!found)
        return -1;
    const BrnSimulation *sim = world->inside;
    BRN_DEFAULT(desc.radius, found->radius);
    if (!BRN_NEED_XYZ(__func__, sim, desc.at) || !BRN_NEED_XYZ(__func__, sim, desc.velocity) ||
        !BRN_NEED_AMOUNT(__func__, desc.radius, 1e-6 * sim->meter, 1e6 * sim->meter) ||
        (desc.mass != 0 && !BRN_NEED_AMOUNT(__func__, desc.mass, 1e-15, BRN_MOST_AMOUNT)) ||
        !BRN_NEED_AMOUNT(__func__, desc.life, 0, BRN_MOST_AMOUNT) || !brn_soft_reserve(__func__, &found->soft, 1) ||
        !BRN_HAD_MEMORY(BRN_RESERVE(found->labels, 1)))
        return -1;
    double volume = M_PI * desc.radius * desc.radius * (sim->flat ? 1 : 4 * desc.radius / 3);
    BRN_DEFAULT(desc.mass, volume * found->soft.density * sim->water_density);
    BRN_PUSH(found->labels, (Label){desc.tag, desc.life});
    return (int)brn_soft_append(&found->soft, desc.at, desc.velocity, desc.mass, desc.radius);
}

bool brn_particles_remove(BrnPhysics *world, BrnBody particles, int particle) {
    BrnSoft *soft = brn_soft_find(__func__, world, particles, &KIND);
    if (!brn_soft_has(__func__, soft, particle))
        return false;
    drop((Particles *)soft, (uint32_t)particle);
    return true;
}

uint64_t brn_particles_tag(const BrnPhysics *world, BrnBody particles, int particle) {
    const BrnSoft *soft = brn_soft_find(__func__, world, particles, &KIND);
    return brn_soft_has(__func__, soft, particle) ? ((const Particles *)soft)->labels.items[particle].tag : 0;
}

bool brn_particles_link(BrnPhysics *world, BrnBody particles, BrnLinkDesc desc) {
    BrnSoft *soft = brn_soft_find(__func__, world, particles, &KIND);
    if (!brn_soft_has(__func__, soft, desc.a) || !brn_soft_has(__func__, soft, desc.b) ||
        !BRN_NEED(desc.a != desc.b, "a and b are the same particle") ||
        !BRN_NEED_AMOUNT(__func__, desc.length, 0, BRN_MOST_AMOUNT) ||
        (desc.stiffness != 0 && !BRN_NEED_AMOUNT(__func__, desc.stiffness, 1e-15, BRN_MOST_AMOUNT)))
        return false;
    BrnSoftLinks *links = desc.slack ? &soft->tethers : &soft->links;
    if (!BRN_HAD_MEMORY(BRN_RESERVE(*links, 1)))
        return false;
    BRN_DEFAULT(desc.length, brn_d3_distance(soft->at[desc.a], soft->at[desc.b]));
    BRN_PUSH(*links, (BrnSoftLink){(uint32_t)desc.a, (uint32_t)desc.b, desc.length,
                                   desc.stiffness > 0 ? 1 / desc.stiffness : 0});
    brn_soft_wake(soft);
    return true;
}

static void cut(BrnSoftLinks *links, uint32_t a, uint32_t b) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < links->count; i++) {
        BrnSoftLink link = links->items[i];
        if ((link.a != a || link.b != b) && (link.a != b || link.b != a))
            links->items[kept++] = link;
    }
    links->count = kept;
}

bool brn_particles_unlink(BrnPhysics *world, BrnBody particles, int a, int b) {
    BrnSoft *soft = brn_soft_find(__func__, world, particles, &KIND);
    if (!brn_soft_has(__func__, soft, a) || !brn_soft_has(__func__, soft, b))
        return false;
    cut(&soft->links, (uint32_t)a, (uint32_t)b);
    cut(&soft->tethers, (uint32_t)a, (uint32_t)b);
    brn_soft_wake(soft);
    return true;
}

static void list_ends(BrnInts *out, const BrnSoftLinks *links) {
    for (uint32_t i = 0; i < links->count; i++) {
        BRN_PUSH(*out, (int)links->items[i].a);
        BRN_PUSH(*out, (int)links->items[i].b);
    }
}

bool brn_particles_links(BrnInts *out, const BrnPhysics *world, BrnBody particles) {
    if (!BRN_NEED(out, "out is NULL"))
        return false;
    BRN_EMPTY(*out);
    const BrnSoft *soft = brn_soft_find(__func__, world, particles, &KIND);
    if (!soft)
        return false;
    list_ends(out, &soft->links);
    list_ends(out, &soft->tethers);
    return BRN_FILLED(*out, true);
}
