/* A world takes its time and its hand from a sketch. */
#include "draw/canvas.h"
#include "geometry/path/plane.h"
#include "physics/world/matter.h"

#include <burin/sketch.h>

#define LONGEST_LIVE_FRAME (1.0 / 15)
/* In canvas units. What is thinner than the pointer can still be caught. */
#define POINTER_RADIUS 8.0F

bool brn_physics_update(BrnSketch *s, BrnPhysics *world) {
    double seconds = brn_min(s->dt, s->time); /* The first frame has a length, but shows the start. */
    return brn_physics_advance(__func__, world,
                               brn_canvas(s)->never_stalls ? seconds : brn_min(seconds, LONGEST_LIVE_FRAME));
}

/* The points that the pointer covers, in the world: `origin` plus a depth times `direction`. */
typedef struct Sight {
    BrnDVec3 origin, direction;
} Sight;

static Sight sight_at(BrnSketch *s, bool flat, float x, float y) {
    if (flat) {
        BrnVec2 point = brn_affine_apply(brn_affine_inverse(brn_current_transform(s)), (BrnVec2){x, y});
        return (Sight){.origin = brn_xy(point.x, point.y)};
    }
    BrnRay ray = brn_ray(s, x, y);
    BrnCamera camera = brn_camera_filled(brn_canvas(s));
    BrnDVec3 forward = brn_d3_unit(brn_d3_sub(camera.target, camera.eye));
    BrnDVec3 direction = brn_xyz(ray.direction[0], ray.direction[1], ray.direction[2]);
    BrnMatrix seen = {.x = brn_d3_scale(direction, 1 / brn_d3_dot(direction, forward)),
                      .translation = {ray.origin[0], ray.origin[1], ray.origin[2]}};
    const BrnMatrix *transform = &brn_canvas(s)->pen.space->transform;
    if (brn_matrix_determinant(transform) != 0)
        seen = brn_matrix_relative(transform, seen);
    return (Sight){seen.translation, seen.x};
}

static BrnDVec3 point_at(Sight sight, double depth) { return brn_d3_step(sight.origin, sight.direction, depth); }

static bool take(BrnPhysics *world, BrnBody body, BrnDVec3 point) {
    BrnMatter *found = (BrnMatter *)brn_thing_at(world->inside, body.slot, body.generation);
    return found && brn_hand_take(world->inside, found, point);
}

/* The youngest is drawn on top. */
static void take_flat(BrnPhysics *world, Sight sight, Sight beside) {
    BrnBodies under = {0};
    double radius = brn_d3_distance(sight.origin, beside.origin);
    bool taken = false;
    for (int wide = 0; !taken && wide <= (radius > 0); wide++) {
        brn_physics_overlaps(&under, world,
                             (BrnQuery){.from = sight.origin,
                                        .collider = wide ? brn_circle_collider(radius) : (BrnCollider){0},
                                        .sees_all_groups = true});
        for (int i = under.count; !taken && i-- > 0;)
            taken = take(world, under.items[i], sight.origin);
    }
    brn_bodies_free(&under);
}

static void take_in_space(BrnSketch *s, BrnPhysics *world, Sight sight, Sight beside) {
    BrnCamera camera = brn_camera_filled(brn_canvas(s));
    double middle = brn_d3_distance(camera.eye, camera.target), length = brn_d3_length(sight.direction);
    double start = camera.ortho_height > 0 ? -100 * middle : camera.near;
    double radius = brn_d3_distance(point_at(sight, middle), point_at(beside, middle));
    BrnBodyHits hits = {0};
    bool taken = false;
    for (int wide = 0; !taken && wide < 2; wide++) {
        brn_physics_cast_all(&hits, world,
                             (BrnQuery){.from = point_at(sight, start),
                                        .to = point_at(sight, 100 * middle),
                                        .collider = wide ? brn_sphere_collider(radius) : (BrnCollider){0},
                                        .sees_all_groups = true});
        for (int i = 0; !taken && i < hits.count; i++) {
            BrnBodyHit hit = hits.items[i];
            taken = take(world, hit.body, hit.point);
            if (taken)
                world->inside->hand.depth =
                    brn_d3_dot(brn_d3_sub(hit.point, sight.origin), sight.direction) / (length * length);
            else if (!brn_body_traits(world, hit.body).hidden)
                break;
        }
    }
    brn_body_hits_free(&hits);
}

BrnBody brn_physics_grab(BrnSketch *s, BrnPhysics *world) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim)
        return (BrnBody){0};
    if (brn_pressed(s, BRN_MOUSE_LEFT)) {
        BrnPointer at = s->pressed_at;
        Sight sight = sight_at(s, sim->flat, at.x, at.y), beside = sight_at(s, sim->flat, at.x + POINTER_RADIUS, at.y);
        brn_hand_release(world);
        if (sim->flat)
            take_flat(world, sight, beside);
        else
            take_in_space(s, world, sight, beside);
        sim->hand.is_mouse = sim->hand.body.generation != 0;
    }
    if (sim->hand.is_mouse && !brn_down(s, BRN_MOUSE_LEFT))
        brn_hand_release(world);
    if (sim->hand.is_mouse)
        sim->hand.target = point_at(sight_at(s, sim->flat, s->mouse.x, s->mouse.y), sim->hand.depth);
    return sim->hand.is_mouse ? sim->hand.body : (BrnBody){0};
}
