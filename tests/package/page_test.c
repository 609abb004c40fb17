#include "support/test.h"

#include "base/random.h"
#include "base/vector.h"
#include "package/bits.h"
#include "package/page.h"

#include <string.h>

#define GRID 0.3F
enum { SIDE = 40, WEDGES = SIDE * SIDE, WORDS = 20, LAYERS = 5, POINTS = WEDGES / LAYERS };
typedef enum Kind { SHEET, SOUP, SNAPPED, WILD, KINDS } Kind;
enum { SEAMED = KINDS };

/* Clusters over a pool of wedges. A wedge's UV1 holds its number, by which it is known again. */
typedef struct Sample {
    BrnPageSource source;
    bool seamed; /* Many wedges share each position. */
    float pool[WEDGES][WORDS];
    uint32_t vertex_counts[BRN_PAGE_CLUSTERS], triangle_counts[BRN_PAGE_CLUSTERS];
    uint32_t wedges[BRN_PAGE_VERTICES], parts[BRN_PAGE_TRIANGLES], objects[BRN_PAGE_TRIANGLES];
    uint32_t triangles[BRN_PAGE_TRIANGLES][3];
    uint8_t corners[3 * BRN_PAGE_TRIANGLES];
    float arrays[BRN_ATTRIBUTE_COUNT + 1][4 * BRN_PAGE_VERTICES];
} Sample;

static const size_t column[BRN_ATTRIBUTE_COUNT + 1] = {3, 6, 10, 14, 16, 18, 0};
static Sample sample;
static void *encoder, *decoder;

static bool is_sheet(Kind kind) { return kind == SHEET || kind == SNAPPED; }

static float any_float(BrnRandom *random) {
    static const uint32_t awkward[] = {0, 0x80000000, 1, 0x807fffff, 0x7f7fffff, 0xff7fffff};
    uint32_t bits = (uint32_t)brn_random_bits(random) & 0xff7fffff;
    float value = 0;
    memcpy(&value, bits % 3 ? &bits : &awkward[bits / 3 % 6], sizeof value);
    return value;
}

static void fill_pool(BrnRandom *random, Kind kind) {
    for (uint32_t w = 0; w < WEDGES; w++) {
        float *wedge = sample.pool[w];
        uint32_t row = w / SIDE;
        for (int k = 0; k < WORDS; k++)
            wedge[k] = (float)brn_random_range(random, k < 10 ? -1 : 0, 1);
        for (int k = 0; k < 3; k++) {
            wedge[k] += k == 0 ? (float)(w % SIDE) - 7 : k == 1 ? (float)row : 0;
            wedge[k] = kind == WILD ? any_float(random) : kind == SNAPPED ? roundf(wedge[k] / GRID) * GRID : wedge[k];
        }
        uint32_t twin = !sample.seamed   ? w - (w % 29 == 3 ? 3 : 0)
                        : is_sheet(kind) ? w % POINTS
                                         : w - w % (kind == SOUP ? 22 : 6);
        memmove(wedge, sample.pool[twin], 3 * sizeof(float));
        for (int first = 3; first <= 6; first += 3) {
            BrnVec3 unit = brn_v3_unit(brn_v3_load(wedge + first));
            memcpy(wedge + first, &unit, sizeof unit);
        }
        wedge[9] = copysignf(1, wedge[9]);
        wedge[14] = wedge[14] * 1000 - 500;
        wedge[16] = wedge[18] = (float)w;
        wedge[19] = (float)brn_random_below(random, 1 << 24);
    }
}

/* A sheet is a grid, with holes, and a seamed one changes its layer of wedges every few triangles. The others have any
 * corners at all: repeated, reversed and non-manifold. */
static void make_triangle(BrnRandom *random, Kind kind, uint32_t *cell, uint32_t *corners) {
    *cell += 1 + (brn_random_below(random, 30) == 0);
    uint32_t quad = *cell / 2 % ((SIDE - 1) * (SIDE - 1)), base = quad / (SIDE - 1) * SIDE + quad % (SIDE - 1);
    const uint32_t halves[2][3] = {{0, 1, SIDE}, {1, SIDE + 1, SIDE}};
    uint32_t layer = brn_random_below(&(BrnRandom){*cell / 5}, LAYERS);
    for (int k = 0; k < 3; k++) {
        corners[k] = is_sheet(kind)
                         ? base + halves[*cell % 2][k]
                         : base / 64 * 16 + brn_random_below(random, kind == SOUP && !sample.seamed ? 9 : 200);
        corners[k] = sample.seamed && is_sheet(kind) ? corners[k] % POINTS + layer * POINTS : corners[k];
    }
}

static void add_cluster(BrnRandom *random, Kind kind, uint32_t index, uint32_t *cell, size_t *vertices,
                        size_t *triangles) {
    uint32_t count = index % 2 ? BRN_PAGE_CLUSTER_TRIANGLES : 1 + brn_random_below(random, BRN_PAGE_CLUSTER_TRIANGLES);
    size_t first = *vertices;
    for (uint32_t i = 0; i < count; i++, ++*triangles) {
        make_triangle(random, kind, cell, sample.triangles[*triangles]);
        for (size_t k = 0; k < 3; k++) {
            size_t v = first;
            while (v < *vertices && sample.wedges[v] != sample.triangles[*triangles][k])
                v++;
            sample.wedges[v] = sample.triangles[*triangles][k];
            *vertices += v == *vertices;
            sample.corners[3 * *triangles + k] = (uint8_t)(v - first);
        }
        uint32_t layer = sample.seamed && is_sheet(kind) ? sample.triangles[*triangles][0] / POINTS : 0;
        sample.parts[*triangles] = index / 3 * 0x0c000001U + (layer == 1);
        sample.objects[*triangles] = index / 2 + (layer == 2);
    }
    sample.vertex_counts[index] = (uint32_t)(*vertices - first);
    sample.triangle_counts[index] = count;
}

/* The seed's lowest bits choose the kind, and the next one seams. */
static void make_sample(uint64_t seed, uint32_t clusters) {
    BrnRandom random = {seed & ~(uint64_t)SEAMED};
    sample.seamed = seed & SEAMED;
    Kind kind = (Kind)(seed % KINDS);
    fill_pool(&random, kind);
    size_t vertices = 0, triangles = 0;
    for (uint32_t i = 0, cell = 0; i < clusters; i++)
        add_cluster(&random, kind, i, &cell, &vertices, &triangles);
    sample.source = (BrnPageSource){clusters,
                                    sample.vertex_counts,
                                    sample.triangle_counts,
                                    sample.wedges,
                                    sample.arrays[BRN_ATTRIBUTE_COUNT],
                                    {0},
                                    sample.corners,
                                    sample.parts,
                                    seed % 3 ? sample.objects : NULL,
                                    {12, 10, {-15, -15}, seed % 5 ? GRID : 0}};
    for (int a = 0; a <= BRN_ATTRIBUTE_COUNT; a++) {
        size_t width = a < BRN_ATTRIBUTE_COUNT ? brn_attribute_width(a) : 3;
        for (size_t v = 0; v < vertices; v++)
            memcpy(sample.arrays[a] + v * width, sample.pool[sample.wedges[v]] + column[a], width * sizeof(float));
        if (a < BRN_ATTRIBUTE_COUNT)
            sample.source.attributes[a] = sample.arrays[a];
    }
}

/* A rough sheet of this size, with normals that are exactly those of its triangles, as its kind of page weighs them. */
static void make_shaded_sheet(uint64_t seed, float size, uint32_t clusters) {
    make_sample(seed, clusters);
    static BrnVec3 sums[WEDGES];
    memset(sums, 0, sizeof sums);
    size_t triangles = 0, vertices = 0;
    for (uint32_t i = 0; i < sample.source.cluster_count; i++) {
        triangles += sample.triangle_counts[i];
        vertices += sample.vertex_counts[i];
    }
    for (size_t t = 0; t < triangles; t++) {
        const uint32_t *corners = sample.triangles[t];
        BrnVec3 a = brn_v3_load(sample.pool[corners[0]]);
        BrnVec3 cross = brn_v3_cross(brn_v3_sub(brn_v3_load(sample.pool[corners[1]]), a),
                                     brn_v3_sub(brn_v3_load(sample.pool[corners[2]]), a));
        for (int k = 0; k < 3; k++) {
            BrnVec3 at = brn_v3_load(sample.pool[corners[k]]);
            float cosine = brn_v3_dot(brn_v3_sub(brn_v3_load(sample.pool[corners[(k + 1) % 3]]), at),
                                      brn_v3_sub(brn_v3_load(sample.pool[corners[(k + 2) % 3]]), at));
            float angle = sample.seamed ? 1 - cosine / (fabsf(cosine) + brn_v3_length(cross)) : 1;
            sums[corners[k]] = brn_v3_add(sums[corners[k]], brn_v3_scale(cross, angle));
        }
    }
    for (size_t v = 0; v < vertices; v++) {
        BrnVec3 normal = brn_v3_unit(sums[sample.wedges[v]]);
        memcpy(sample.arrays[BRN_NORMAL] + 3 * v, &normal, sizeof normal);
        for (size_t k = 0; k < 3; k++)
            sample.arrays[BRN_ATTRIBUTE_COUNT][3 * v + k] *= size;
    }
}

static BrnPage round_trip(void) {
    size_t size = 0;
    const uint8_t *bytes = brn_page_encode(&sample.source, encoder, &size);
    BrnPage page;
    assert_true(brn_page_decode(bytes, size, decoder, &page));
    assert_int_equal(brn_page_required_features(bytes), sample.seamed);
    return page;
}

static uint32_t wedge_of(const BrnPage *page, size_t vertex) {
    return (uint32_t)page->mesh.attributes[BRN_UV1][2 * vertex];
}

/* The same for each rotation of the corners, and different for the other winding. */
static uint64_t triangle_key(uint64_t a, uint64_t b, uint64_t c) {
    return brn_random_bits(&(BrnRandom){a << 32 | b << 16 | c}) + brn_random_bits(&(BrnRandom){b << 32 | c << 16 | a}) +
           brn_random_bits(&(BrnRandom){c << 32 | a << 16 | b});
}

static uint64_t label_key(uint64_t part, uint64_t object) {
    return brn_random_bits(&(BrnRandom){part << 32 | object}) | 1;
}

static void each_cluster_keeps_its_triangles_winding_and_labels(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 64; seed++) {
        make_sample(seed, (uint32_t)(seed + 1));
        BrnPage page = round_trip();
        assert_int_equal(page.cluster_count, seed + 1);
        assert_int_equal(page.objects != NULL, sample.source.objects != NULL);
        for (uint32_t i = 0; i < page.cluster_count; i++) {
            assert_int_equal(page.first_triangle[i + 1] - page.first_triangle[i], sample.triangle_counts[i]);
            uint64_t difference = 0;
            for (size_t t = page.first_triangle[i]; t < page.first_triangle[i + 1]; t++) {
                const uint32_t *was = sample.triangles[t], *is = page.mesh.indices + 3 * t;
                difference += triangle_key(was[0], was[1], was[2]) *
                              label_key(sample.parts[t], page.objects ? sample.objects[t] : 0);
                difference -= triangle_key(wedge_of(&page, is[0]), wedge_of(&page, is[1]), wedge_of(&page, is[2])) *
                              label_key(page.mesh.parts[t], page.objects ? page.objects[t] : 0);
            }
            assert_int_equal(difference, 0);
        }
    }
}

static void positions_are_exact_and_attributes_close(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 16; seed++) {
        make_sample(seed, 40);
        BrnPage page = round_trip();
        const float *const *got = page.mesh.attributes;
        for (size_t v = 0; v < page.mesh.vertex_count; v++) {
            const float *wedge = sample.pool[wedge_of(&page, v)];
            assert_memory_equal(page.mesh.positions + 3 * v, wedge, 3 * sizeof(float));
            const float limit = 0.061F * 3.14159F / 180;
            assert_true(brn_v3_distance(brn_v3_load(got[BRN_NORMAL] + 3 * v), brn_v3_load(wedge + 3)) < limit);
            assert_true(brn_v3_distance(brn_v3_load(got[BRN_TANGENT] + 4 * v), brn_v3_load(wedge + 6)) < limit);
            assert_true(got[BRN_TANGENT][4 * v + 3] == wedge[9]);
            for (size_t k = 0; k < 4; k++)
                assert_true(fabsf(got[BRN_COLOR][4 * v + k] - wedge[10 + k]) < 0.001F);
            for (size_t k = 0; k < 2; k++)
                assert_true(fabsf(got[BRN_UV0][2 * v + k] - wedge[14 + k]) <= 0x1p-16F);
        }
    }
}

static void a_wedge_has_the_same_bytes_in_every_page(void **state) {
    (void)state;
    static float seen[WEDGES][BRN_ATTRIBUTE_COUNT][4];
    size_t compared = 0;
    for (uint32_t clusters = 64; clusters >= 4; clusters /= 4) {
        make_sample(SHEET, clusters);
        BrnPage page = round_trip();
        for (size_t v = 0; v < page.mesh.vertex_count; v++) {
            for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++) {
                size_t width = brn_attribute_width(a);
                if (clusters == 64)
                    memcpy(seen[wedge_of(&page, v)][a], page.mesh.attributes[a] + v * width, width * sizeof(float));
                assert_memory_equal(seen[wedge_of(&page, v)][a], page.mesh.attributes[a] + v * width,
                                    width * sizeof(float));
                compared += clusters < 64;
            }
        }
    }
    assert_true(compared > 1000);
}

/* The bytes are given a block of their own, so that a sanitizer sees any read past them. */
static bool decodes_safely(const uint8_t *bytes, size_t size, size_t damaged, uint8_t mask) {
    uint8_t *copy = malloc(size + (size == 0));
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    if (damaged < size)
        copy[damaged] ^= mask;
    BrnPage page;
    bool decoded = brn_page_decode(copy, size, decoder, &page);
    free(copy);
    bool valid = true;
    for (size_t i = 0; decoded && i < 3 * (size_t)page.mesh.triangle_count; i++)
        valid &= page.mesh.indices[i] < page.mesh.vertex_count;
    for (int a = 0; decoded && a <= BRN_ATTRIBUTE_COUNT; a++) {
        const float *values = a < BRN_ATTRIBUTE_COUNT ? page.mesh.attributes[a] : page.mesh.positions;
        size_t width = a < BRN_ATTRIBUTE_COUNT ? brn_attribute_width(a) : 3;
        for (size_t i = 0; values && i < width * page.mesh.vertex_count; i++)
            valid &= isfinite(values[i]) != 0;
    }
    assert_true(valid);
    return decoded;
}

static void truncation_is_refused_and_damage_is_harmless(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 2 * KINDS + 2; seed++) {
        if (seed < 2 * KINDS)
            make_sample(seed, 2);
        else
            make_shaded_sheet(seed % 2 * SEAMED, 1, 2);
        size_t size = 0;
        const uint8_t *bytes = brn_page_encode(&sample.source, encoder, &size);
        for (size_t i = 0; i < size; i++) {
            assert_false(decodes_safely(bytes, i, size, 0));
            decodes_safely(bytes, size, i, (uint8_t)(1U << i % 8));
            if (i < 200)
                decodes_safely(bytes, size, i, bytes[i] ^ 0xff);
        }
    }
}

static size_t page_bytes(void) {
    size_t size = 0;
    brn_page_encode(&sample.source, encoder, &size);
    return size;
}

static void positions_on_any_grid_take_fewer_bytes(void **state) {
    (void)state;
    make_sample(SNAPPED, 20);
    size_t vertices = round_trip().mesh.vertex_count, with_grid = page_bytes();
    sample.source.quality.grid = 0;
    assert_true(page_bytes() > with_grid + 3 * vertices);
}

static void normals_that_follow_the_triangles_take_few_bytes_at_any_scale(void **state) {
    (void)state;
    const float sizes[] = {1e-20F, 1, 1e20F};
    for (int i = 0; i < 6; i++) {
        make_shaded_sheet(i < 3 ? SHEET : SEAMED, sizes[i % 3], i < 3 ? 20 : 4);
        BrnPage page = round_trip();
        static BrnVec3 got[WEDGES];
        for (size_t v = 0; v < page.mesh.vertex_count; v++)
            got[wedge_of(&page, v)] = brn_v3_load(page.mesh.attributes[BRN_NORMAL] + 3 * v);
        for (size_t v = 0; v < page.mesh.vertex_count; v++)
            assert_true(brn_v3_distance(got[sample.wedges[v]], brn_v3_load(sample.arrays[BRN_NORMAL] + 3 * v)) <
                        0.0011F);
        size_t with_normals = page_bytes();
        sample.source.attributes[BRN_NORMAL] = NULL;
        assert_true(with_normals < page_bytes() + page.mesh.vertex_count); /* Of the 3 bytes that each one has. */
    }
}

/* The wedges of a shaded sheet, with some normals that the triangles do not predict. */
static void bend_normals(BrnRandom *random, uint32_t one_in, BrnVec3 *normals) {
    const BrnVec3 repeated = brn_v3_unit((BrnVec3){1, -2, -3});
    for (size_t w = 0; w < WEDGES; w++) {
        BrnVec3 any = brn_v3_load(sample.pool[w] + 3);
        const BrnVec3 odd[] = {any, any, repeated, {0, 0, -1}, {-1, 0, 0}, brn_v3_unit((BrnVec3){any.x, any.y, 0})};
        if (brn_random_below(random, one_in) == 0)
            normals[w] = odd[brn_random_below(random, 6)];
    }
}

static void a_normal_has_the_same_bytes_in_both_kinds_of_page(void **state) {
    (void)state;
    static BrnVec3 normals[WEDGES], seen[WEDGES];
    for (uint32_t round = 0; round < 12; round++) {
        make_shaded_sheet(SEAMED, 1, 4);
        size_t vertices = sample.vertex_counts[0] + sample.vertex_counts[1];
        vertices += sample.vertex_counts[2] + sample.vertex_counts[3];
        BrnVec3 *given = (BrnVec3 *)sample.arrays[BRN_NORMAL];
        for (size_t v = 0; v < vertices; v++)
            normals[sample.wedges[v]] = given[v];
        bend_normals(&(BrnRandom){round}, round % 3 ? 6 : 1, normals);
        for (size_t v = 0; v < vertices; v++)
            given[v] = normals[sample.wedges[v]];
        sample.source.quality.direction_bits = (const uint8_t[]){2, 12, 13, 16}[round % 4];
        BrnPage page = round_trip();
        for (size_t v = 0; v < page.mesh.vertex_count; v++)
            seen[wedge_of(&page, v)] = brn_v3_load(page.mesh.attributes[BRN_NORMAL] + 3 * v);
        for (size_t v = 0; v < vertices; v++)
            sample.arrays[BRN_ATTRIBUTE_COUNT][3 * v] = (float)sample.wedges[v];
        sample.seamed = false;
        page = round_trip();
        for (size_t v = 0; v < page.mesh.vertex_count; v++)
            assert_memory_equal(&seen[wedge_of(&page, v)], page.mesh.attributes[BRN_NORMAL] + 3 * v, sizeof(BrnVec3));
    }
}

/* Each point takes its coordinates from a few dozen levels, as on a stepped part. */
static void coordinates_that_repeat_take_fewer_bytes(void **state) {
    (void)state;
    make_sample(SEAMED, 4);
    memset(sample.source.attributes, 0, sizeof sample.source.attributes);
    size_t distinct = page_bytes(), vertices = 0;
    for (uint32_t i = 0; i < 4; i++)
        vertices += sample.vertex_counts[i];
    for (size_t v = 0; v < vertices; v++) {
        BrnRandom random = {sample.wedges[v] % POINTS};
        for (size_t k = 0; k < 3; k++)
            sample.arrays[BRN_ATTRIBUTE_COUNT][3 * v + k] = sample.pool[brn_random_below(&random, 30)][k];
    }
    assert_true(page_bytes() < distinct - 3 * POINTS);
}

/* The sheet's rows become strips that share positions and no wedges, as if every one were a crease. */
static void a_crease_repeats_no_position_and_names_few(void **state) {
    (void)state;
    enum { STRIPS = 20, STRIP_VERTICES = 2 * SIDE, STRIP_TRIANGLES = STRIP_VERTICES - 2 };
    make_sample(SHEET, STRIPS);
    memset(sample.source.attributes, 0, sizeof sample.source.attributes);
    sample.source.parts = NULL;
    float *positions = sample.arrays[BRN_ATTRIBUTE_COUNT];
    size_t bytes[2];
    for (uint32_t creased = 0; creased < 2; creased++) {
        uint8_t *corners = sample.corners;
        for (size_t v = 0; v < (size_t)STRIPS * STRIP_VERTICES; v++) {
            size_t strip = v / STRIP_VERTICES, i = v % STRIP_VERTICES, point = (strip + i % 2) * SIDE + i / 2;
            sample.vertex_counts[strip] = STRIP_VERTICES;
            sample.triangle_counts[strip] = STRIP_TRIANGLES;
            sample.wedges[v] = (uint32_t)(creased ? v : point);
            memcpy(positions + 3 * v, sample.pool[point], 3 * sizeof(float));
            for (size_t k = 0; k < 3 && i < STRIP_TRIANGLES; k++)
                *corners++ = (uint8_t)(i + (i % 2 ? 2 - k : k));
        }
        assert_int_equal(round_trip().mesh.vertex_count, creased ? STRIPS * STRIP_VERTICES : (STRIPS + 1) * SIDE);
        bytes[creased] = page_bytes();
    }
    assert_true(bytes[1] < bytes[0] + (size_t)STRIPS * SIDE); /* Naming a twin takes more than a byte. */
}

/* Worked by hand from docs/package-format.md, so that the format cannot drift. */
static void a_page_written_from_the_specification_decodes(void **state) {
    (void)state;
    /* One triangle: (0, 0, 0), (1.5, 0, 0), (0, 6, 0). In steps of 1.5, x has the residuals 0, 1, -1 and y has 0, 0, 4.
     * Their codes are 0 2 1 and 0 0 8. The normal is predicted as (0, 0), and x has the residuals 0, 0, -1. */
    static const uint32_t fields[][2] = {
        {0, 1},           {0, 1},           {0, 1},  {0, 1}, /* The same labels, two new corners and no twins. */
        {0x3fc00000, 31}, {0x3fc00000, 31}, {0, 31}, {0, 2}, /* Steps and damping. */
        {2, 5},           {0, 1},           {0, 1},  {1, 1}, /* x: n is 0, 1, 0. */
        {1, 5},           {3, 2},                            /* y: n is 0, 0, 4, whose base is 5. */
        {0, 5},                                              /* z */
        {130, 8},         {1, 5},           {0, 5},          /* The normals' x: n is 0, 0, 1. */
    };
    static const uint32_t numbers[] = {5, 0, 1, 0, 0, 0, 4, 0, 0, 1}; /* First, a new corner that grows nowhere. */
    enum { HEAD = 13, FIELD_BYTES = 18 };
    uint8_t bytes[HEAD + FIELD_BYTES + 16] = {FIELD_BYTES, 0, 0, 0, 3, 0, 1, 1, 0, 2, 10, 0, 1};
    BrnBitWriter writer = {.at = bytes + HEAD};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        brn_bits_put(&writer, fields[i][0], fields[i][1]);
    writer = (BrnBitWriter){.at = bytes + HEAD + FIELD_BYTES};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        brn_unary_put(&writer, numbers[i]);
    BrnPage page;
    assert_true(brn_page_decode(bytes, HEAD + FIELD_BYTES + 8, decoder, &page));
    assert_memory_equal(page.mesh.indices, ((uint32_t[]){0, 1, 2}), 12);
    assert_memory_equal(page.mesh.positions, ((float[]){0, 0, 0, 1.5F, 0, 0, 0, 6, 0}), 36);
    assert_memory_equal(page.mesh.attributes[BRN_NORMAL], ((float[]){0, 0, 1, 0, 0, 1, -1, 0, 0}), 36);
}

/* Entries are a value and its width in the field stream, or a unary number and UNARY. */
enum { UNARY = 99 };
#define NUMBER(n) {n, UNARY}
#define STRANDS(width, a, b, c, d)                                                                                     \
    {a, width}, {b, width}, {c, width}, { d, width }

static void a_seamed_page_written_from_the_specification_decodes(void **state) {
    (void)state;
    /* A floor and a wall that meet along the x axis: points A (0, 0, 0), B (2, 0, 0), C (2, 6, 0) and D (0, 0, 6), in
     * steps of 2, as the triangles A B C and B A D. The second starts on the border, from B to A. */
    // clang-format off
    static const uint32_t stream[][2] = {
        {0, 1}, {0, 1}, {0, 1}, NUMBER(5),
        {0, 1}, {1, 1}, {0, 1}, {1, 6}, {1, 1}, {0, 1}, {2, 6}, NUMBER(5),
        /* Both triangles reach a new point. Their symbols are 0 and 5, with the words 1 and 0. */
        NUMBER(0), NUMBER(2), NUMBER(2), {1, 2}, NUMBER(0), STRANDS(4, 1, 1, 0, 0), {1, 1}, {0, 1},
        {0x40000000, 31}, {0x40000000, 31}, {0x40000000, 31},
        /* A misses no lane (0), B x (1), C y from `to` (34) and D z from `to` (36). Their words are 3, 2, 1 and 0. */
        NUMBER(0), NUMBER(4), NUMBER(0), NUMBER(0), NUMBER(5), {1, 5}, NUMBER(0), NUMBER(1), {0, 1}, NUMBER(0),
        STRANDS(4, 2, 2, 2, 2), {3, 2}, {2, 2}, {1, 2}, {0, 2},
        /* The residuals 1, 3 and 3 fold to 2, 6 and 6, whose widths are 1, 2 and 2. */
        NUMBER(1), {0, 1}, NUMBER(2), NUMBER(0), NUMBER(0), STRANDS(4, 1, 1, 1, 0), {1, 1}, {0, 1}, {0, 1},
        {1, 1}, {3, 2}, {3, 2},
        /* Four normals are as predicted (0, word 1). The fifth copies the fourth (14, word 2), and the sixth has 1 in
         * its second lane (16, word 0). */
        {127, 8}, NUMBER(0), NUMBER(2), NUMBER(3), {6, 3}, NUMBER(2), NUMBER(1), {0, 1}, NUMBER(0),
        STRANDS(5, 3, 3, 1, 1), {1, 1}, {2, 2}, {1, 1}, {0, 2}, {1, 1}, {1, 1},
        {1, 1},
    };
    // clang-format on
    enum { HEAD = 13, FIELD_BYTES = 32 };
    uint8_t bytes[HEAD + FIELD_BYTES + 32] = {FIELD_BYTES, 0, 0, 0, 6, 0, 1, 1, 2, 2, 10, 0, 2}, numbers[32] = {0};
    BrnBitWriter fields = {.at = bytes + HEAD}, unary = {.at = numbers};
    for (size_t i = 0; i < sizeof stream / sizeof *stream; i++) {
        if (stream[i][1] == UNARY)
            brn_unary_put(&unary, stream[i][0]);
        else
            brn_bits_put(&fields, stream[i][0], stream[i][1]);
    }
    memcpy(bytes + HEAD + FIELD_BYTES, numbers, sizeof numbers);
    BrnPage page;
    assert_true(brn_page_decode(bytes, sizeof bytes, decoder, &page));
    assert_memory_equal(page.mesh.indices, ((uint32_t[]){0, 1, 2, 3, 4, 5}), 24);
    assert_memory_equal(page.mesh.positions, ((float[]){0, 0, 0, 2, 0, 0, 2, 6, 0, 2, 0, 0, 0, 0, 0, 0, 0, 6}), 72);
    assert_memory_equal(page.mesh.attributes[BRN_NORMAL],
                        ((float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 1}), 72);
}

int main(void) {
    encoder = malloc(brn_page_encoder_bytes());
    decoder = malloc(brn_page_decoder_bytes());
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cluster_keeps_its_triangles_winding_and_labels),
        cmocka_unit_test(positions_are_exact_and_attributes_close),
        cmocka_unit_test(a_wedge_has_the_same_bytes_in_every_page),
        cmocka_unit_test(positions_on_any_grid_take_fewer_bytes),
        cmocka_unit_test(normals_that_follow_the_triangles_take_few_bytes_at_any_scale),
        cmocka_unit_test(a_normal_has_the_same_bytes_in_both_kinds_of_page),
        cmocka_unit_test(coordinates_that_repeat_take_fewer_bytes),
        cmocka_unit_test(a_crease_repeats_no_position_and_names_few),
        cmocka_unit_test(truncation_is_refused_and_damage_is_harmless),
        cmocka_unit_test(a_page_written_from_the_specification_decodes),
        cmocka_unit_test(a_seamed_page_written_from_the_specification_decodes),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(encoder);
    free(decoder);
    return failed;
}
