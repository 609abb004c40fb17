/* Each check against a candidate that is wrong in its way alone. The source is a cube from -1 to 1. */
#include "compile/reduced/checks.h"
#include "compile/reduced/faces.h"
#include "support/test.h"

#include <string.h>

enum { CELLS = 8, MOST_VERTICES = 1024, TOP = 5 }; /* Face 2 * axis + 1 looks along the axis. */
static const double LIMIT = 0.05;

typedef struct Part {
    BrnSceneMesh mesh;
    float positions[MOST_VERTICES][3], rows[MOST_VERTICES][2], edge_points[2][3];
    uint32_t indices[2 * MOST_VERTICES][3], parts[2 * MOST_VERTICES], edge_end;
    BrnCadFace faces[12];
} Part;

static Part source, candidate;

static void add_face(Part *part, const float center[3], float half, int side, uint32_t cells) {
    BrnMeshData *data = &part->mesh.data;
    uint32_t face = part->mesh.cad.face_count++;
    int axis = side / 2, u = (axis + 2 - side % 2) % 3, v = (axis + 1 + side % 2) % 3;
    part->faces[face] = (BrnCadFace){.kind = BRN_FACE_PLANE};
    part->faces[face].axis[axis] = 1;
    part->faces[face].origin[axis] = center[axis] + (side % 2 ? half : -half);
    for (uint32_t j = 0; j <= cells; j++)
        for (uint32_t i = 0; i <= cells; i++) {
            uint32_t vertex = data->vertex_count++, next_row = vertex + cells + 1;
            part->positions[vertex][axis] = part->faces[face].origin[axis];
            part->positions[vertex][u] = center[u] + half * (2 * (float)i / (float)cells - 1);
            part->positions[vertex][v] = center[v] + half * (2 * (float)j / (float)cells - 1);
            part->rows[vertex][1] = (float)face;
            const uint32_t quad[2][3] = {{vertex, vertex + 1, next_row + 1}, {vertex, next_row + 1, next_row}};
            if (i < cells && j < cells) {
                memcpy(part->indices[data->triangle_count], quad, sizeof quad);
                data->triangle_count += 2;
            }
        }
}

static void add_cube(Part *part, float x, float y, float z, float half, uint32_t cells) {
    for (int side = 0; side < 6; side++)
        add_face(part, (const float[]){x, y, z}, half, side, cells);
}

/* With one CAD edge, across the top from (0.5, 0.25) to (0.5, 0.75). */
static void make_cube(Part *part, uint32_t cells) {
    *part = (Part){.edge_points = {{0.5F, 0.25F, 1}, {0.5F, 0.75F, 1}}, .edge_end = 2};
    part->mesh.data = (BrnMeshData){.positions = part->positions[0],
                                    .attributes[BRN_ROWS] = part->rows[0],
                                    .indices = part->indices[0],
                                    .parts = part->parts};
    part->mesh.cad = (BrnCadMesh){part->faces, 0, 1, &part->edge_end, part->edge_points[0], 0.001};
    add_cube(part, 0, 0, 0, 1, cells);
}

static int two_cubes(void **state) {
    (void)state;
    make_cube(&source, CELLS);
    make_cube(&candidate, CELLS);
    return 0;
}

/* Away from the central planes, and out of sight of every view. */
static void dent(Part *part, float x, float y, double depth) {
    for (uint32_t v = 0; v < part->mesh.data.vertex_count; v++)
        if (part->positions[v][0] == x && part->positions[v][1] == y && part->positions[v][2] == 1)
            part->positions[v][2] -= (float)depth;
}

static void check_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    BrnStandard standard = brn_standard_of(worker, &source.mesh, LIMIT);
    for (int scrutiny = BRN_TO_DECIDE; scrutiny <= BRN_TO_REPORT; scrutiny++)
        ((BrnFindings *)context)[scrutiny] =
            brn_check_candidate(worker, &standard, &candidate.mesh.data, INFINITY, scrutiny);
}

/* `failing` has a bit for each check that must fail. No other may. */
static BrnFindings expect_failures(unsigned failing) {
    BrnFindings findings[2];
    assert_true(brn_job_run(1, check_task, findings));
    for (int check = 0; check < BRN_CHECK_COUNT; check++) {
        BrnCheckResult result = findings[BRN_TO_REPORT].checks[check];
        if (result.verdict == BRN_VERDICT_NONE || (result.verdict == BRN_VERDICT_FAILED) != (failing >> check & 1))
            fail_msg("%s is %g: %s", brn_check_name(check), result.value, brn_verdict_name(result.verdict));
    }
    assert_int_equal(findings[BRN_TO_DECIDE].passed, failing == 0);
    assert_int_equal(findings[BRN_TO_REPORT].passed, failing == 0);
    return findings[BRN_TO_REPORT];
}

/* A proven distance may be 2% above the true one. */
static void expect_alone(BrnCheck check, double value) {
    double measured = expect_failures(1U << check).checks[check].value;
    if (!(measured >= value * 0.9999 && measured <= value * 1.021))
        fail_msg("%s is %g, not %g", brn_check_name(check), measured, value);
}

static void twelve_triangles_pass_all_nine(void **state) {
    (void)state;
    make_cube(&candidate, 1);
    BrnFindings findings = expect_failures(0);
    for (int check = 0; check < BRN_CHECK_COUNT; check++) {
        assert_int_equal(findings.checks[check].verdict, BRN_VERDICT_PASSED);
        assert_true(findings.checks[check].value < 1e-9);
    }
}

static void without_cad_data_three_checks_do_not_apply(void **state) {
    (void)state;
    source.mesh.cad = (BrnCadMesh){0};
    source.mesh.data.attributes[BRN_ROWS] = candidate.mesh.data.attributes[BRN_ROWS] = NULL;
    BrnFindings findings = expect_failures(0);
    for (int check = 0; check < BRN_CHECK_COUNT; check++)
        assert_int_equal(findings.checks[check].verdict == BRN_VERDICT_NOT_APPLICABLE,
                         check == BRN_CHECK_ANALYTIC || check == BRN_CHECK_CAD_EDGES || check == BRN_CHECK_IDENTITY);
}

static void the_maximum_alone_rejects_a_small_dent(void **state) {
    (void)state;
    source.faces[TOP].kind = BRN_FACE_OTHER;
    dent(&candidate, -0.5F, -0.5F, 0.98 * LIMIT);
    expect_failures(0);
    make_cube(&candidate, CELLS);
    dent(&candidate, -0.5F, -0.5F, 1.02 * LIMIT);
    expect_alone(BRN_CHECK_MAXIMUM, 1.02 * LIMIT);
}

static void the_maximum_also_looks_from_the_source(void **state) {
    (void)state;
    dent(&source, -0.5F, -0.5F, 1.005 * LIMIT); /* Its slopes are nearer the flat top than its tip is. */
    expect_alone(BRN_CHECK_MAXIMUM, 1.005 * LIMIT);
}

/* No sample is beyond the maximum, so this check never fails without that one. */
static void the_95th_percentile_joins_the_maximum_against_wide_dents(void **state) {
    (void)state;
    source.mesh.cad = (BrnCadMesh){0};
    for (uint32_t v = 0; v < candidate.mesh.data.vertex_count; v++) {
        float *p = candidate.positions[v];
        if (fabsf(p[0]) < 1 && fabsf(p[1]) < 1 && p[0] != 0 && p[1] != 0 && fabsf(p[2]) == 1)
            p[2] *= 0.9F;
    }
    double p95 = expect_failures(1U << BRN_CHECK_P95 | 1U << BRN_CHECK_MAXIMUM).checks[BRN_CHECK_P95].value;
    assert_true(fabs(p95 - 0.1) < 1e-3);
}

static void the_analytic_face_alone_rejects_a_dent_that_adds_to_the_tessellations(void **state) {
    (void)state;
    source.faces[TOP].origin[2] += (float)(0.6 * LIMIT);
    expect_failures(0);
    dent(&candidate, -0.5F, -0.5F, 0.6 * LIMIT);
    expect_alone(BRN_CHECK_ANALYTIC, 1.2 * LIMIT);
}

static void curved_faces_are_measured_between_the_corners(void **state) {
    (void)state;
    const float positions[] = {2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 5}, rows[8] = {0};
    const uint32_t indices[] = {0, 1, 2, 0, 1, 3};
    BrnMeshData mesh = {4, 2, positions, .attributes[BRN_ROWS] = rows, .indices = indices};
    BrnCadFace face = {BRN_FACE_SPHERE, .axis = {0, 0, 1}, .radius = 2};
    BrnCadMesh cad = {.faces = &face, .face_count = 1};
    assert_true(fabs(brn_analytic_distance(&cad, &mesh, 0) - (2 - 2 / sqrt(3))) < 1e-12);
    assert_true(fabs(brn_analytic_distance(&cad, &mesh, 1) - (sqrt(29) - 2)) < 1e-12);
    face.kind = BRN_FACE_CYLINDER;
    assert_true(fabs(brn_analytic_distance(&cad, &mesh, 0) - 2) < 1e-12);
    assert_true(fabs(brn_analytic_distance(&cad, &mesh, 1) - (2 - sqrt(2))) < 1e-12);
}

static void open_edges_alone_reject_a_simpler_rim(void **state) {
    (void)state;
    make_cube(&candidate, 1);
    source.mesh.data.triangle_count -= 2 * CELLS * CELLS; /* Neither has a top. */
    candidate.mesh.data.triangle_count -= 2;
    source.mesh.cad.edge_count = 0;
    expect_alone(BRN_CHECK_OPEN_EDGES, 4 * CELLS - 4);
}

/* An edge that lies on the tessellation is within the maximum, so this one is off it. */
static void cad_edges_alone_reject_a_dent_between_an_edges_ends(void **state) {
    (void)state;
    source.edge_points[0][2] = source.edge_points[1][2] = (float)(1 + 0.7 * LIMIT);
    expect_failures(0);
    dent(&candidate, 0.5F, 0.5F, 0.7 * LIMIT);
    assert_true(expect_failures(1U << BRN_CHECK_CAD_EDGES).checks[BRN_CHECK_CAD_EDGES].value > 1.35 * LIMIT);
}

static void sections_alone_reject_a_cavity_that_crosses_or_leaves_any_of_the_planes(void **state) {
    for (int axis = 0; axis < 3; axis++)
        for (int leaves = 0; leaves < 2; leaves++) {
            two_cubes(state);
            float at[3] = {0.5F, 0.5F, 0.5F};
            at[axis] = 0.26F;
            add_cube(leaves ? &candidate : &source, at[0], at[1], at[2], 0.25F, 1);
            at[axis] = 0.24F;
            add_cube(leaves ? &source : &candidate, at[0], at[1], at[2], 0.25F, 1);
            expect_alone(BRN_CHECK_SECTIONS, 0.75);
        }
}

static void scale_candidate(int axis, float scale) {
    make_cube(&candidate, CELLS);
    for (uint32_t v = 0; v < candidate.mesh.data.vertex_count; v++)
        candidate.positions[v][axis] = (candidate.positions[v][axis] + 1) * scale - 1;
}

static void silhouettes_alone_reject_two_rows_of_pixels_and_take_one(void **state) {
    (void)state;
    for (int axis = 0; axis < 3; axis++) {
        scale_candidate(axis, 255.0F / 256);
        BrnFindings findings = expect_failures(0);
        assert_true(findings.views[axis] == 0 && findings.views[(axis + 1) % 3] == 1.0 / 256);
        scale_candidate(axis, 254.0F / 256);
        expect_alone(BRN_CHECK_SILHOUETTES, 2.0 / 256);
        scale_candidate(axis, 256.0F / 254); /* Past the source's frame. */
        expect_alone(BRN_CHECK_SILHOUETTES, 2.0 / 254);
    }
}

static void euler_alone_rejects_the_loss_of_a_bubble_under_the_surface(void **state) {
    (void)state;
    add_cube(&source, 0.5F, 0.5F, 0.98F, 0.01F, 1);
    expect_alone(BRN_CHECK_EULER, 2);
}

static void identity_alone_rejects_two_faces_an_unknown_face_or_another_material(void **state) {
    (void)state;
    make_cube(&candidate, 1);
    candidate.rows[1][1] = 1; /* One triangle has this vertex. */
    expect_alone(BRN_CHECK_IDENTITY, 1);
    for (int v = 0; v < 4; v++)
        candidate.rows[v][1] = 6;
    expect_alone(BRN_CHECK_IDENTITY, 2);
    make_cube(&candidate, 1);
    candidate.parts[3] = 1;
    expect_alone(BRN_CHECK_IDENTITY, 1);
}

#define TEST(name) cmocka_unit_test_setup(name, two_cubes)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(twelve_triangles_pass_all_nine),
        TEST(without_cad_data_three_checks_do_not_apply),
        TEST(the_maximum_alone_rejects_a_small_dent),
        TEST(the_maximum_also_looks_from_the_source),
        TEST(the_95th_percentile_joins_the_maximum_against_wide_dents),
        TEST(the_analytic_face_alone_rejects_a_dent_that_adds_to_the_tessellations),
        TEST(curved_faces_are_measured_between_the_corners),
        TEST(open_edges_alone_reject_a_simpler_rim),
        TEST(cad_edges_alone_reject_a_dent_between_an_edges_ends),
        TEST(sections_alone_reject_a_cavity_that_crosses_or_leaves_any_of_the_planes),
        TEST(silhouettes_alone_reject_two_rows_of_pixels_and_take_one),
        TEST(euler_alone_rejects_the_loss_of_a_bubble_under_the_surface),
        TEST(identity_alone_rejects_two_faces_an_unknown_face_or_another_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
