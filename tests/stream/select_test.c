/* A directory made by hand: one mesh, as a binary tree of groups whose error halves at each step down. */
#include "support/test.h"

#include "stream/select.h"

#include <math.h>
#include <string.h>

enum { DEPTH = 12, MESH_GROUPS = (1 << DEPTH) - 1, GROUPS = MESH_GROUPS + 1, CLUSTERS = 2 * GROUPS, TRIANGLES = 100 };

static BrnGroupRecord groups[GROUPS];
static BrnClusterRecord clusters[CLUSTERS];
static uint8_t payload[1 << 19];
static size_t bytes_read;

static BrnStatus read_payload(void *context, uint64_t offset, size_t size, void *out, BrnError *err) {
    (void)context, (void)err;
    memcpy(out, payload + offset, size);
    bytes_read += size;
    return BRN_OK;
}

/* Group 0 is the scene's. Group g of the mesh has two members, made by groups 2g and 2g + 1. */
static void make_directory(void) {
    groups[0] = (BrnGroupRecord){.bounds = {.error = INFINITY}, .cluster_count = 1};
    clusters[0] = (BrnClusterRecord){.kind = BRN_CLUSTER_INSTANCE};
    for (uint32_t g = 1; g < GROUPS; g++) {
        groups[g] = (BrnGroupRecord){.bounds = {.radius = 1, .error = g == 1 ? INFINITY : ldexpf(1, -ilogb(g))},
                                     .first_cluster = 2 * g,
                                     .cluster_count = 2,
                                     .product_count = g > 1};
        for (uint32_t c = 2 * g; c < 2 * g + 2; c++)
            clusters[c] = c < GROUPS ? (BrnClusterRecord){c, BRN_CLUSTER_SIMPLIFIED, TRIANGLES, 0, 0}
                                     : (BrnClusterRecord){BRN_PACKAGE_NONE, BRN_CLUSTER_FINEST, TRIANGLES, 0, 0};
    }
    clusters[1] = clusters[0];
}

static void write_payload(void) {
    BrnHierarchyRecord mesh = {.first_group = 1, .group_count = MESH_GROUPS, .root_count = 1, .stretch = 4};
    BrnInstanceRecord instance = {.matrix = {4, 0, 0, 0, 4, 0, 0, 0, 4}, .stretch = 4};
    BrnDirectory directory = {groups, clusters, &mesh, &instance, .parts = NULL};
    BrnRoot root = {.version = 1,
                    .low = {-4, -4, -4},
                    .high = {4, 4, 4},
                    .payload_bytes = sizeof payload,
                    .scene = {.group_count = 1, .root_count = 1, .stretch = 1}};
    memcpy(root.magic, BRN_PACKAGE_MAGIC, sizeof root.magic);
    const uint32_t counts[] = {GROUPS, CLUSTERS, 1, 1};
    uint64_t offset = sizeof root;
    for (int kind = 0; kind < BRN_TABLE_PARTS; kind++) {
        BrnTable *table = &root.tables[kind];
        *table = (BrnTable){offset, 0, counts[kind], (uint16_t)brn_table_record_size(kind), 16};
        table->rest_offset = offset + brn_table_slice(table, 0).bytes;
        for (uint32_t i = 0; i < brn_table_slice_count(table); i++) {
            BrnSlice slice = brn_table_slice(table, i);
            brn_slice_encode(&root, kind, slice, brn_directory_table(&directory, kind), payload + slice.offset);
            offset += slice.bytes;
        }
    }
    root.digest = brn_digest(&root, offsetof(BrnRoot, digest), 0);
    memcpy(payload, &root, sizeof root);
}

typedef struct Call {
    BrnReader reader;
    BrnSelectOptions options;
    BrnSelection selection;
    BrnStatus status;
} Call;

static void select_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Call *call = context;
    call->status = brn_select_cut(worker, &call->reader, &call->options, &call->selection, NULL);
}

static BrnSelection select_cut(BrnSelectOptions options, BrnStatus expected) {
    Call call = {.options = options};
    write_payload();
    bytes_read = 0;
    assert_int_equal(brn_reader_open(&call.reader, (BrnByteSource){read_payload, NULL, sizeof payload, "tree"}, NULL),
                     BRN_OK);
    assert_true(brn_job_run(1, select_task, &call));
    brn_reader_close(&call.reader);
    assert_int_equal(call.status, expected);
    return call.selection;
}

static void a_coarse_cut_reads_little_of_the_directory(void **state) {
    (void)state;
    make_directory();
    BrnSelection cut = select_cut((BrnSelectOptions){.error = 0.6}, BRN_OK);
    assert_true(cut.triangles == 8 * TRIANGLES && cut.error == 0.5);
    assert_true(bytes_read < 2304);
    cut = select_cut((BrnSelectOptions){0}, BRN_OK);
    assert_true(cut.triangles == (uint64_t)GROUPS * TRIANGLES && cut.error == 0 && bytes_read > sizeof groups);
}

static void groups_of_equal_error_fill_a_triangle_limit(void **state) {
    (void)state;
    make_directory();
    BrnSelection cut = select_cut((BrnSelectOptions){.goal = BRN_CUT_BY_TRIANGLES, .triangles = 4750}, BRN_OK);
    assert_true(cut.triangles == 4700 && cut.error == 4.0 / 32);
}

static void pixels_follow_the_distance_to_the_placed_sphere(void **state) {
    (void)state;
    make_directory();
    /* The sphere is 935.4 away, where a unit is just under a pixel. */
    BrnSelectOptions options = {.goal = BRN_CUT_BY_CAMERA, .camera = {0, 939.4, 0}, .pixels = 0.25};
    assert_true(select_cut(options, BRN_OK).error == 0.25);
    options.camera[1] = 939.2;
    assert_true(select_cut(options, BRN_OK).error == 0.125);
    for (uint32_t g = 2; g < GROUPS; g++)
        groups[g].bounds.appearance = 4 * groups[g].bounds.error;
    assert_true(select_cut(options, BRN_OK).error == 0.125 / 4);
}

static void a_group_stays_closed_until_all_its_products_are_in_the_cut(void **state) {
    (void)state;
    make_directory();
    /* Groups 2 and 3 both hold a product of group 4, whose error is 1 as placed. Only group 2 needs to open. */
    clusters[6].link = 4;
    groups[4].product_count = 2;
    groups[3].bounds.error = 0.01F;
    assert_true(select_cut((BrnSelectOptions){.error = 0.6}, BRN_OK).error == 1);
}

static void wrong_links_are_refused(void **state) {
    (void)state;
    const BrnClusterRecord wrong[] = {{2, BRN_CLUSTER_SIMPLIFIED, 1, 0, 0},      {0, BRN_CLUSTER_SIMPLIFIED, 1, 0, 0},
                                      {9, BRN_CLUSTER_SIMPLIFIED, 1, 0, 0},      {0, BRN_CLUSTER_INSTANCE, 0, 0, 0},
                                      {GROUPS, BRN_CLUSTER_SIMPLIFIED, 1, 0, 0}, {8, 9, 1, 0, 0}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        make_directory();
        clusters[8] = wrong[i];
        select_cut((BrnSelectOptions){0}, BRN_CORRUPT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_coarse_cut_reads_little_of_the_directory),
        cmocka_unit_test(groups_of_equal_error_fill_a_triangle_limit),
        cmocka_unit_test(pixels_follow_the_distance_to_the_placed_sphere),
        cmocka_unit_test(a_group_stays_closed_until_all_its_products_are_in_the_cut),
        cmocka_unit_test(wrong_links_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
