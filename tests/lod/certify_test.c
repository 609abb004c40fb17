/* The certificate alone, on surfaces that no simplifier made and with no useful hints. */
#include "base/random.h"
#include "geometry/distance.h"
#include "lod/certify/certify.h"
#include "support/test.h"

enum { MOST = 40 };

typedef struct Soup {
    BrnVec3 corners[3 * MOST];
    uint32_t count;
} Soup;

typedef struct Pair {
    const Soup *reference, *surface;
    BrnRadii radii;
    float error;
} Pair;

static uint32_t in_order[3 * MOST];

static BrnFaces faces_of(BrnWorker *worker, const Soup *soup) {
    BrnRow *points = BRN_SCRATCH(worker, BrnRow, 3 * soup->count);
    for (uint32_t c = 0; c < 3 * soup->count; c++) {
        points[c] = brn_row(soup->corners[c], 0);
        in_order[c] = c;
    }
    return (BrnFaces){points, in_order, 3 * soup->count, soup->count};
}

static void certify_pair(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Pair *pair = context;
    BrnRadii radii[MOST];
    BrnClaim claims[MOST];
    for (uint32_t t = 0; t < MOST; t++) {
        radii[t] = pair->radii;
        claims[t] = (BrnClaim){t, 0};
    }
    BrnFaces faces = faces_of(worker, pair->reference);
    BrnReference reference = brn_reference_build(worker, brn_isa(), &faces, radii);
    BrnCertifyDesc desc = {.surface = faces_of(worker, pair->surface),
                           .claims = {.whole = claims, .whole_count = faces.count},
                           .tolerance = 0.01F};
    pair->error = brn_certify(worker, &reference, &desc).error;
}

static float certified(const Soup *reference, const Soup *surface, BrnRadii radii) {
    Pair pair = {reference, surface, radii, 0};
    assert_true(brn_job_run(1, certify_pair, &pair));
    return pair.error;
}

static void assert_distance(const Soup *a, const Soup *b, double distance) {
    const float errors[2] = {certified(a, b, (BrnRadii){0}), certified(b, a, (BrnRadii){0})};
    for (int i = 0; i < 2; i++)
        if (!(errors[i] >= distance && errors[i] <= 1.011 * distance + 3e-5))
            fail_msg("certified %.9g for a distance of %.9g", errors[i], distance);
}

static const Soup SQUARE = {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}}, 2};

/* Every vertex is on both surfaces, so vertices alone would say 0. */
static void crossed_diagonals_are_measured_where_they_cross(void **state) {
    (void)state;
    const Soup a = {{{1, 0, 0.1F}, {-1, 0, 0.1F}, {0, -1, 0}, {-1, 0, 0.1F}, {1, 0, 0.1F}, {0, 1, 0}}, 2};
    const Soup b = {{{0, 1, 0}, {0, -1, 0}, {1, 0, 0.1F}, {0, -1, 0}, {0, 1, 0}, {-1, 0, 0.1F}}, 2};
    assert_distance(&a, &b, 0.1 / sqrt(1.01));
}

static void a_filled_hole_counts_by_its_middle(void **state) {
    (void)state;
    const Soup rim = {
        {{0, 0, 0}, {4, 0, 0}, {4, 0, 0}, {4, 0, 0}, {0, 3, 0}, {0, 3, 0}, {0, 3, 0}, {0, 0, 0}, {0, 0, 0}}, 3};
    assert_distance(&rim, &(Soup){{{0, 0, 0}, {4, 0, 0}, {0, 3, 0}}, 1}, 1); /* The inscribed circle's radius. */
}

static void a_removed_part_counts_by_its_distance_to_the_rest(void **state) {
    (void)state;
    Soup with_part = SQUARE;
    for (int k = 0; k < 3; k++)
        with_part.corners[6 + k] = (BrnVec3){4, 0.5F, 4 - 0.25F * (float)k};
    with_part.count = 3;
    assert_distance(&with_part, &SQUARE, 5);
}

static void the_references_own_radii_are_added(void **state) {
    (void)state;
    Soup lifted = SQUARE;
    for (int c = 0; c < 6; c++)
        lifted.corners[c].z = 0.5F;
    assert_true(fabsf(certified(&SQUARE, &lifted, (BrnRadii){0.25F, 0}) - 0.7501F) < 1e-4F);
    assert_true(fabsf(certified(&SQUARE, &lifted, (BrnRadii){0, 0.125F}) - 0.6251F) < 1e-4F);
}

static BrnVec3 random_point(BrnRandom *random, float size) {
    BrnVec3 p;
    p.x = (float)brn_random_range(random, -size, size);
    p.y = (float)brn_random_range(random, -size, size);
    p.z = (float)brn_random_range(random, -size, size);
    return p;
}

/* The second soup is the first, shaken by anything from a few roundings to its whole size. Some faces are needles. */
static void random_soups_agree_with_the_independent_measure(void **state) {
    (void)state;
    BrnRandom random = {3};
    for (int trial = 0; trial < 400; trial++) {
        Soup a = {.count = 1 + brn_random_below(&random, trial % 2 ? MOST : 3)}, b = a;
        float shake = ldexpf(1, -(int)brn_random_below(&random, 25));
        for (uint32_t c = 0; c < 3 * a.count; c++) {
            a.corners[c] = random_point(&random, 1);
            if (c % 3 == 2 && brn_random_below(&random, 4) == 0)
                a.corners[c] = brn_v3_lerp(a.corners[c - 1], a.corners[c - 2], 0.3F);
            b.corners[c] = brn_v3_add(a.corners[c], random_point(&random, shake));
        }
        float error = certified(&a, &b, (BrnRadii){0});
        BrnTriangles first = {.positions = &a.corners[0].x, .indices = in_order, .triangle_count = a.count},
                     second = first;
        second.positions = &b.corners[0].x;
        BrnDistanceBounds real;
        assert_true(brn_hausdorff(&first, &second, 1e-8, &real));
        assert_true(error >= real.low);
        assert_true(error <= 1.02 * real.high + 3e-5);
    }
}

static void divide_square(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    double *areas = context;
    const Soup halves = {{{0, 0, 0},
                          {0.25F, 0, 0},
                          {0.25F, 1, 0},
                          {0, 0, 0},
                          {0.25F, 1, 0},
                          {0, 1, 0},
                          {0.25F, 0, 0},
                          {1, 0, 0},
                          {1, 1, 0},
                          {0.25F, 0, 0},
                          {1, 1, 0},
                          {0.25F, 1, 0}},
                         4};
    const uint32_t successors[4] = {0, 0, 1, 1};
    BrnFaces faces = faces_of(worker, &SQUARE);
    BrnReference reference = brn_reference_build(worker, brn_isa(), &faces, (BrnRadii[2]){0});
    BrnCertifyDesc desc = {.surface = faces_of(worker, &halves),
                           .claims = {.whole = (BrnClaim[2]){{0, 0}, {1, 0}}, .whole_count = 2},
                           .floor = 1e-3F,
                           .successors = successors};
    BrnClaims claims = brn_certify(worker, &reference, &desc).claims;
    areas[2] = claims.whole_count;
    for (const BrnPiece *piece = claims.fragments; piece < claims.fragments + claims.fragment_count; piece++) {
        const BrnVec3 *c = piece->corners;
        areas[successors[piece->target]] +=
            (brn_v3_length(brn_v3_face(c[0], c[1], c[2])) + brn_v3_length(brn_v3_face(c[0], c[2], c[3]))) /
            (2 * reference.scale * reference.scale);
    }
}

static void a_claim_that_two_groups_share_is_divided_without_loss(void **state) {
    (void)state;
    double areas[3] = {0}; /* Of each successor's fragments, and then the claims left whole. */
    assert_true(brn_job_run(1, divide_square, areas));
    assert_true(fabs(areas[0] - 0.25) < 2e-3 && fabs(areas[0] + areas[1] - 1) < 1e-5 && areas[2] == 0);
}

/* Every box holds the speck, which lies on the last sliver. */
static void certify_speck_among_slivers(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    enum { COUNT = 20000 };
    BrnRow *points = BRN_SCRATCH(worker, BrnRow, 3 * COUNT);
    uint32_t *corners = BRN_SCRATCH(worker, uint32_t, 3 * COUNT);
    for (uint32_t c = 0; c < 3 * COUNT; c++) {
        uint32_t sliver = c / 3;
        float along = c % 3 ? 1 : 0;
        points[c] = (BrnRow){0.4F * (float)sliver / (COUNT - 1) + along, along, along, 0};
        corners[c] = c;
    }
    BrnReference reference = brn_reference_build(worker, brn_isa(), &(BrnFaces){points, corners, 3 * COUNT, COUNT},
                                                 BRN_SCRATCH_ZERO(worker, BrnRadii, COUNT));
    const BrnRow speck = {0.9F, 0.5F, 0.5F, 0};
    BrnCertifyDesc desc = {.surface = {&speck, (const uint32_t[3]){0}, 1, 1}, .tolerance = 0.01F};
    *(float *)context = brn_certify(worker, &reference, &desc).error;
}

static void long_slivers_do_not_hide_the_nearest(void **state) {
    (void)state;
    float error = 1;
    assert_true(brn_job_run(1, certify_speck_among_slivers, &error));
    assert_true(error < 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossed_diagonals_are_measured_where_they_cross),
        cmocka_unit_test(a_filled_hole_counts_by_its_middle),
        cmocka_unit_test(a_removed_part_counts_by_its_distance_to_the_rest),
        cmocka_unit_test(the_references_own_radii_are_added),
        cmocka_unit_test(long_slivers_do_not_hide_the_nearest),
        cmocka_unit_test(random_soups_agree_with_the_independent_measure),
        cmocka_unit_test(a_claim_that_two_groups_share_is_divided_without_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
