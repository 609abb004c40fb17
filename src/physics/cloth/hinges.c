/* Bending, as the angle between each two triangles that share an edge.
 *
 * Where the two are flat at rest, and do not stretch, one fixed sum of their four corners has the length of twice the
 * sine of half that angle (Bergou et al., "A Quadratic Bending Model for Inextensible Surfaces", 2006), so the
 * constraint is linear. Otherwise it is the angle itself, with the gradients of Bridson et al., "Simulation of Clothing
 * with Folds and Wrinkles", 2003. */
#include "physics/cloth/cloth.h"

#define FLAT_SINE 1e-4
#define THINNEST 1e-4     /* A triangle's height over its edge. */
#define PASS_SOFTNESS 3.4 /* Fitted to the droop of squares of 6 to 32 cells a side. */
#define LEAST_ASKED 0.2   /* Of the softness that is wanted. */

typedef struct Fold {
    double cosine, sine;
    BrnDVec3 turning[2]; /* The angle's gradient at each tip. */
    double along[2];     /* How far along the edge each tip is. */
} Fold;

static inline bool fold_of(Fold *fold, const BrnDVec3 *at, const uint32_t particles[4]) {
    BrnDVec3 origin = at[particles[0]], edge = brn_d3_sub(at[particles[1]], origin);
    BrnDVec3 one = brn_d3_sub(at[particles[2]], origin), other = brn_d3_sub(at[particles[3]], origin);
    BrnDVec3 first = brn_d3_cross(edge, one), second = brn_d3_cross(other, edge);
    double squared = brn_d3_dot(edge, edge), least = THINNEST * THINNEST * squared * squared;
    double first_squared = brn_d3_dot(first, first), second_squared = brn_d3_dot(second, second);
    if (!(first_squared > least && second_squared > least))
        return false;
    double length = sqrt(squared), per_square = 1 / squared, scale = 1 / sqrt(first_squared * second_squared);
    fold->cosine = brn_d3_dot(first, second) * scale;
    fold->sine = brn_d3_dot(first, other) * length * scale;
    fold->turning[0] = brn_d3_scale(first, length * scale * scale * second_squared);
    fold->turning[1] = brn_d3_scale(second, length * scale * scale * first_squared);
    fold->along[0] = brn_d3_dot(one, edge) * per_square, fold->along[1] = brn_d3_dot(other, edge) * per_square;
    return true;
}

bool brn_cloth_hinge(BrnClothHinge *hinge, const BrnDVec3 *rest, bool *is_flat) {
    Fold fold;
    if (!fold_of(&fold, rest, hinge->particles))
        return false;
    double first = brn_d3_length(fold.turning[0]), second = brn_d3_length(fold.turning[1]); /* 1 over the heights. */
    hinge->give = (1 / first + 1 / second) / 2 / brn_d3_distance(rest[hinge->particles[0]], rest[hinge->particles[1]]);
    *is_flat = fold.cosine > 0 && fabs(fold.sine) < FLAT_SINE;
    if (*is_flat) {
        double far = first * fold.along[0] + second * fold.along[1];
        hinge->weights[0] = far - first - second, hinge->weights[1] = -far;
        hinge->weights[2] = first, hinge->weights[3] = second;
    } else {
        hinge->cosine = fold.cosine, hinge->sine = fold.sine;
    }
    return true;
}

static inline void flatten(BrnSoft *soft, const BrnClothHinge *hinge, double softening) {
    BrnDVec3 *at = soft->at, origin = at[hinge->particles[0]], error = {0};
    double gives[4], divisor = hinge->give * softening;
    for (int i = 0; i < 4; i++) {
        gives[i] = soft->inverse_mass[hinge->particles[i]] * hinge->weights[i];
        divisor += gives[i] * hinge->weights[i];
    }
    for (int i = 1; i < 4; i++)
        error = brn_d3_step(error, brn_d3_sub(at[hinge->particles[i]], origin), hinge->weights[i]);
    error = brn_d3_scale(error, -1 / divisor);
    for (int i = 0; i < 4; i++)
        at[hinge->particles[i]] = brn_d3_step(at[hinge->particles[i]], error, gives[i]);
}

static inline void unfold(BrnSoft *soft, const BrnClothHinge *hinge, double softening) {
    Fold fold;
    if (!fold_of(&fold, soft->at, hinge->particles))
        return;
    /* The sine of the angle from rest, made to go on rising past a quarter turn. */
    double error = fold.sine * hinge->cosine - fold.cosine * hinge->sine;
    if (fold.cosine * hinge->cosine + fold.sine * hinge->sine < 0)
        error = copysign(2, error) - error;
    BrnDVec3 far = brn_d3_step(brn_d3_scale(fold.turning[0], -fold.along[0]), fold.turning[1], -fold.along[1]);
    BrnDVec3 near = brn_d3_negated(brn_d3_add(far, brn_d3_add(fold.turning[0], fold.turning[1])));
    BrnDVec3 gradients[4] = {near, far, fold.turning[0], fold.turning[1]};
    double gives[4], divisor = hinge->give * softening;
    for (int i = 0; i < 4; i++) {
        gives[i] = soft->inverse_mass[hinge->particles[i]];
        divisor += gives[i] * brn_d3_dot(gradients[i], gradients[i]);
    }
    double push = -error / divisor;
    for (int i = 0; i < 4; i++)
        soft->at[hinge->particles[i]] = brn_d3_step(soft->at[hinge->particles[i]], gradients[i], push * gives[i]);
}

/* One pass over the hinges leaves them softer than they are asked to be: by this, in place of 1 / (rigidity dt^2). */
static double own_softening(const BrnCloth *cloth) {
    double cells = cloth->soft.triangles.count / 6.0;
    return PASS_SOFTNESS * cells * cells / (cloth->mass * cloth->area);
}

double brn_cloth_fineness_to_bend(const BrnCloth *cloth) {
    return sqrt(own_softening(cloth) * cloth->rigidity / (1 - LEAST_ASKED)) / BRN_SUBSTEP_RATE;
}

void brn_cloth_bend(BrnCloth *cloth, double dt) {
    double wanted = 1 / (cloth->rigidity * dt * dt);
    double softening = brn_max(wanted - own_softening(cloth), LEAST_ASKED * wanted);
    for (uint32_t i = 0; i < cloth->flat_count; i++)
        flatten(&cloth->soft, &cloth->hinges[i], softening);
    for (uint32_t i = cloth->flat_count; i < cloth->hinge_count; i++)
        unfold(&cloth->soft, &cloth->hinges[i], softening);
}
