/* The edges of cloth. They are links, except that one which is pushed past Euler's load buckles, as the cloth along it
 * would, and is then a weak spring (after Choi and Ko, "Stable but Responsive Cloth", 2002). Without that, triangles
 * lock: a sheet folds only along its mesh, and an empty ball stands like an egg. */
#include "physics/cloth/cloth.h"

#define LEAST_BEND 0.02 /* The thinnest that it counts as, when it buckles. */

/* A square of side s and weight w that hangs by an edge grows by w / (2 s modulus) of its length. */
void brn_cloth_tune_threads(BrnCloth *cloth, double stiffness, double shear) {
    double per_modulus = 2 * cloth->size / cloth->weight, stretchy = per_modulus * brn_softness(stiffness) / 4;
    double skewy = 4 * stretchy + per_modulus * 4 * brn_softness(shear > 0 ? shear : 1e-9);
    double rigidity = brn_max(cloth->rigidity, cloth->weight * cloth->size * LEAST_BEND * LEAST_BEND * LEAST_BEND);
    for (uint32_t i = 0; i < cloth->thread_count; i++) {
        BrnClothThread *thread = &cloth->threads[i];
        thread->compliance = (thread->is_diagonal ? skewy : stretchy) / thread->breadth;
        thread->buckling = M_PI * M_PI * rigidity * thread->breadth / thread->rest;
    }
    cloth->buckled_modulus = cloth->weight / cloth->size;
}

void brn_cloth_pull_threads(BrnCloth *cloth, double dt) {
    BrnDVec3 *at = cloth->soft.at;
    const double *gives = cloth->soft.inverse_mass;
    double squared_dt = dt * dt, stiffen = 1 / squared_dt, modulus = cloth->buckled_modulus;
    for (const BrnClothThread *thread = cloth->threads, *end = thread + cloth->thread_count; thread < end; thread++) {
        BrnDVec3 *a = &at[thread->a], *b = &at[thread->b], span = brn_d3_sub(*b, *a);
        double give_a = gives[thread->a], give_b = gives[thread->b];
        double length = brn_d3_length(span), excess = length - thread->rest;
        double give = give_a + give_b + thread->compliance * stiffen;
        if (!(give * length > 0))
            continue;
        double buckled = (modulus * thread->breadth * brn_min(excess, 0) - thread->buckling) * squared_dt * give;
        double pull = brn_max(excess, buckled) / (give * length);
        *a = brn_d3_step(*a, span, pull * give_a);
        *b = brn_d3_step(*b, span, -pull * give_b);
    }
}
