/* Boxes, spheres and the like. Each is a mesh of unit size, made on first use with as many sides as its size on the
 * canvas needs, and placed by a matrix. */
#include "base/trig.h"
#include "draw/record.h"

#include <string.h>

enum { LEAST_SIDES = 8, MOST_SIDES = 256 };

typedef struct Draft {
    BRN_ARRAY(BrnVec3) positions, normals;
    BRN_ARRAY(BrnVec2) uvs;
    BRN_ARRAY(uint32_t) indices;
} Draft;

static void add_vertex(Draft *draft, BrnVec3 position, BrnVec3 normal, BrnVec2 uv) {
    BRN_PUSH(draft->positions, position);
    BRN_PUSH(draft->normals, normal);
    BRN_PUSH(draft->uvs, uv);
}

static void add_triangle(Draft *draft, uint32_t a, uint32_t b, uint32_t c) {
    BRN_PUSH(draft->indices, a);
    BRN_PUSH(draft->indices, b);
    BRN_PUSH(draft->indices, c);
}

/* A square of side 1 that lies `out` along its normal. Seen from there, `right` is the way of u. */
static void add_square(Draft *draft, BrnVec3 normal, BrnVec3 right, float out) {
    BrnVec3 down = brn_v3_cross(right, normal);
    uint32_t first = draft->positions.count;
    for (int corner = 0; corner < 4; corner++) {
        BrnVec2 uv = {(float)(corner & 1), (float)(corner >> 1)};
        BrnVec3 aside = brn_v3_add(brn_v3_scale(right, uv.x - 0.5F), brn_v3_scale(down, uv.y - 0.5F));
        add_vertex(draft, brn_v3_add(brn_v3_scale(normal, out), aside), normal, uv);
    }
    add_triangle(draft, first, first + 2, first + 1);
    add_triangle(draft, first + 1, first + 2, first + 3);
}

/* A point of an outline that is turned about y. Each pair is a distance from the axis and a height. */
typedef struct Ring {
    BrnVec2 at, normal;
    float v;
} Ring;

/* Rings run down the outside. u is 0.5 toward +z, and grows to the right. */
static void add_ring(Draft *draft, Ring ring, uint32_t sides, bool joined) {
    uint32_t first = draft->positions.count;
    for (uint32_t i = 0; i <= sides; i++) {
        double turns = (double)(i % sides) / sides - 0.5;
        float x = (float)brn_sin_turns(turns), z = (float)brn_cos_turns(turns);
        add_vertex(draft, (BrnVec3){x * ring.at.x, ring.at.y, z * ring.at.x},
                   brn_v3_unit((BrnVec3){x * ring.normal.x, ring.normal.y, z * ring.normal.x}),
                   (BrnVec2){(float)i / (float)sides, ring.v});
    }
    for (uint32_t below = first; joined && below < first + sides; below++) {
        uint32_t above = below - sides - 1;
        add_triangle(draft, above, below, above + 1);
        add_triangle(draft, above + 1, below, below + 1);
    }
}

/* Its image lies flat on it. */
static void add_cap(Draft *draft, float side, uint32_t sides) {
    uint32_t first = draft->positions.count;
    add_ring(draft, (Ring){{1, side / 2}, {0, side}, 0}, sides, false);
    for (uint32_t i = first; i < draft->positions.count && i < draft->uvs.count; i++)
        draft->uvs.items[i] =
            (BrnVec2){(1 + draft->positions.items[i].x) / 2, (1 + side * draft->positions.items[i].z) / 2};
    for (uint32_t i = first + 1; i + 1 < first + sides; i++)
        add_triangle(draft, first, side > 0 ? i : i + 1, side > 0 ? i + 1 : i);
}

/* Part of a circle about `centre`, from its top and outward. */
static void add_arc(Draft *draft, float centre, float radius, double turns, uint32_t steps, uint32_t sides) {
    for (uint32_t i = 0; i <= steps; i++) {
        BrnVec2 normal = {(float)brn_sin_turns(turns * i / steps), (float)brn_cos_turns(turns * i / steps)};
        add_ring(draft, (Ring){{centre + radius * normal.x, radius * normal.y}, normal, (float)i / (float)steps}, sides,
                 i > 0);
    }
}

static void add_shape(Draft *draft, BrnPrimitiveKey key) {
    static const BrnVec3 faces[6][2] = {{{0, 1, 0}, {1, 0, 0}},   {{0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {1, 0, 0}},
                                        {{0, 0, -1}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, -1}}, {{-1, 0, 0}, {0, 0, 1}}};
    switch (key.kind) {
    case BRN_PRIMITIVE_BOX:
        for (int i = 0; i < 6; i++)
            add_square(draft, faces[i][0], faces[i][1], 0.5F);
        break;
    case BRN_PRIMITIVE_SPHERE:
        add_arc(draft, 0, 1, 0.5, key.sides / 2, key.sides);
        break;
    case BRN_PRIMITIVE_TORUS:
        add_arc(draft, 1, key.tube, 1, key.sides / (key.tube < 0.3F && key.sides > LEAST_SIDES ? 2 : 1), key.sides);
        break;
    case BRN_PRIMITIVE_CYLINDER:
        for (int i = 0; i < 2; i++) {
            add_ring(draft, (Ring){{1, 0.5F - (float)i}, {1, 0}, (float)i}, key.sides, i > 0);
        }
        add_cap(draft, 1, key.sides);
        add_cap(draft, -1, key.sides);
        break;
    case BRN_PRIMITIVE_CONE: /* Rings crowd toward the tip, or its light and its image would zigzag. */
        for (int i = 0; i <= 8; i++) {
            float down = (float)(i * i) / 64;
            add_ring(draft, (Ring){{down, 0.5F - down}, {1, 1}, down}, key.sides, i > 0);
        }
        add_cap(draft, -1, key.sides);
        break;
    default:
        add_square(draft, faces[0][0], faces[0][1], 0);
    }
}

static BrnPagedMesh *make(BrnPrimitiveKey key) {
    if (key.kind == BRN_PRIMITIVE_SEGMENT)
        return brn_paged_segment();
    Draft draft = {0};
    add_shape(&draft, key);
    BrnMeshData data = {draft.positions.count,
                        draft.indices.count / 3,
                        (const float *)draft.positions.items,
                        {[BRN_NORMAL] = (const float *)draft.normals.items, [BRN_UV0] = (const float *)draft.uvs.items},
                        .indices = draft.indices.items};
    bool failed = draft.positions.failed || draft.normals.failed || draft.uvs.failed || draft.indices.failed;
    BrnPagedMesh *mesh = failed ? NULL : brn_paged_mesh(&data);
    if (mesh)
        mesh->closed = key.kind != BRN_PRIMITIVE_PLANE;
    free(draft.positions.items);
    free(draft.normals.items);
    free(draft.uvs.items);
    free(draft.indices.items);
    return mesh;
}

BrnPagedMesh *brn_primitive(BrnSpace *space, BrnPrimitiveKey key) {
    BrnKeptPrimitive *kept = space->primitives;
    size_t i = 0;
    while (i < BRN_KEPT_PRIMITIVES && kept[i].mesh &&
           (kept[i].key.kind != key.kind || kept[i].key.sides != key.sides || kept[i].key.tube != key.tube))
        i++;
    BrnPagedMesh *mesh = i < BRN_KEPT_PRIMITIVES && kept[i].mesh ? kept[i].mesh : make(key);
    if (!mesh)
        return NULL;
    if (i == BRN_KEPT_PRIMITIVES)
        brn_resource_release(&kept[--i].mesh->resource);
    memmove(kept + 1, kept, i * sizeof *kept);
    kept[0] = (BrnKeptPrimitive){key, mesh};
    return mesh;
}

/* A polygon of n sides falls short of its circle by 5 r / n², which is to stay under a third of a pixel. */
static uint32_t sides_for(const BrnCanvas *canvas, const BrnMatrix *matrix, BrnPrimitiveKey key) {
    BrnCamera camera = canvas->space.shot_open && !canvas->in_batch ? BRN_LAST(canvas->recording.shots).camera
                                                                    : brn_camera_filled(canvas);
    double upright =
        key.kind == BRN_PRIMITIVE_SPHERE ? 1 : key.tube; /* The radius of the circles that stand along y. */
    double radius = brn_max((1 + key.tube) * brn_max(brn_d3_length(matrix->x), brn_d3_length(matrix->z)),
                            upright * brn_d3_length(matrix->y));
    double distance = brn_d3_distance(camera.eye, matrix->translation) - brn_max(radius, brn_d3_length(matrix->y) / 2);
    double pixels =
        radius * canvas->sketch.pixel_scale * camera.height /
        (camera.ortho_height > 0 ? camera.ortho_height : camera.field_of_view * brn_max(distance, camera.near));
    uint32_t sides = LEAST_SIDES;
    while (sides < MOST_SIDES && sides * sides < 15 * pixels)
        sides *= 2;
    return sides;
}

/* As the largest would have at the camera's target, but few enough that the whole crowd has some millions of triangles.
 */
static uint32_t sides_in_crowd(const BrnCanvas *canvas, BrnMatrix matrix, BrnPrimitiveKey key) {
    enum { MOST_TRIANGLES = 1 << 23 };
    const BrnRepeat *repeat = brn_pen_repeat(canvas);
    double scale = repeat->set->most_scale * brn_matrix_stretch(&repeat->outer);
    matrix = brn_matrix_multiply(&(BrnMatrix){.x.x = scale, .y.y = scale, .z.z = scale}, &matrix);
    matrix.translation = canvas->space.camera.target;
    uint32_t sides = sides_for(canvas, &matrix, key);
    while (sides > LEAST_SIDES && (uint64_t)repeat->set->count * sides * sides > MOST_TRIANGLES)
        sides /= 2;
    return sides;
}

static void sculpt(BrnCanvas *canvas, const char *call, BrnPrimitiveKey key, BrnVec3 size) {
    BrnVec3 half = brn_v3_scale(size, 0.5F);
    float tube = key.tube * size.x;
    BrnMatrix lowered = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -half.y, 0}};
    const BrnFieldShape shapes[] = {
        [BRN_PRIMITIVE_BOX] = {BRN_STEP_BOX, {half.x, half.y, half.z, 0}, brn_d3_from(half), NULL},
        [BRN_PRIMITIVE_SPHERE] = {BRN_STEP_BOX, {size.x, size.x, size.x, size.x}, brn_d3_from(size), NULL},
        [BRN_PRIMITIVE_CYLINDER] = {BRN_STEP_CYLINDER, {size.x, half.y, 0, 0}, {size.x, half.y, size.x}, NULL},
        [BRN_PRIMITIVE_CONE] = {BRN_STEP_CONE, {size.x, half.y, 0, 0}, {size.x, half.y, size.x}, NULL},
        [BRN_PRIMITIVE_TORUS] = {BRN_STEP_TORUS, {size.x, tube, BRN_PI, 0}, {size.x + tube, tube, size.x + tube}, NULL},
        [BRN_PRIMITIVE_PLANE] = {BRN_STEP_BOX, {half.x, half.y, half.z, 0}, brn_d3_from(half), &lowered}};
    brn_sculpt_shape(canvas, call, shapes[key.kind]);
}

static void draw(BrnSketch *s, const char *call, BrnPrimitiveKey key, BrnVec3 size) {
    BrnCanvas *canvas = brn_canvas(s);
    bool sound = brn_all_sound(BRN_FLOATS(size.x, size.y, size.z, key.tube));
    if (!sound || !brn_none_negative(BRN_FLOATS(size.x, size.y, size.z, key.tube))) {
        brn_report(canvas, call, sound ? "a size is negative" : BRN_UNSOUND);
        return;
    }
    if (canvas->space.sculptor.depth || canvas->space.sculptor.refused) {
        sculpt(canvas, call, key, size);
        return;
    }
    BrnMatrix matrix =
        brn_matrix_multiply(&canvas->pen.space->transform, &(BrnMatrix){.x.x = size.x, .y.y = size.y, .z.z = size.z});
    if (key.kind != BRN_PRIMITIVE_BOX && key.kind != BRN_PRIMITIVE_PLANE)
        key.sides = brn_pen_repeat(canvas) ? sides_in_crowd(canvas, matrix, key) : sides_for(canvas, &matrix, key);
    brn_record_mesh(canvas, call, brn_primitive(&canvas->space, key), matrix, &canvas->pen.fill, (BrnDrawn){0});
}

void brn_box(BrnSketch *s, float width, float height, float depth) {
    draw(s, __func__, (BrnPrimitiveKey){.kind = BRN_PRIMITIVE_BOX}, (BrnVec3){width, height, depth});
}

void brn_sphere(BrnSketch *s, float radius) {
    draw(s, __func__, (BrnPrimitiveKey){.kind = BRN_PRIMITIVE_SPHERE}, (BrnVec3){radius, radius, radius});
}

void brn_cylinder(BrnSketch *s, float radius, float height) {
    draw(s, __func__, (BrnPrimitiveKey){.kind = BRN_PRIMITIVE_CYLINDER}, (BrnVec3){radius, height, radius});
}

void brn_cone(BrnSketch *s, float radius, float height) {
    draw(s, __func__, (BrnPrimitiveKey){.kind = BRN_PRIMITIVE_CONE}, (BrnVec3){radius, height, radius});
}

void brn_torus(BrnSketch *s, float radius, float tube_radius) {
    if (radius == 0) {
        draw(s, __func__, (BrnPrimitiveKey){.kind = BRN_PRIMITIVE_SPHERE},
             (BrnVec3){tube_radius, tube_radius, tube_radius});
        return;
    }
    /* Rounded to 12 bits, so that tori of one proportion share a mesh whatever their size. */
    int exponent = 0;
    float fraction = rintf(frexpf(tube_radius / radius, &exponent) * 4096) / 4096;
    draw(s, __func__, (BrnPrimitiveKey){BRN_PRIMITIVE_TORUS, .tube = ldexpf(fraction, exponent)},
         (BrnVec3){radius, radius, radius});
}

void brn_plane(BrnSketch *s, float width, float depth) {
    draw(s, __func__, (BrnPrimitiveKey){.kind = BRN_PRIMITIVE_PLANE}, (BrnVec3){width, brn_maxf(width, depth), depth});
}

void brn_line3(BrnSketch *s, BrnDVec3 from, BrnDVec3 to) {
    BrnCanvas *canvas = brn_canvas(s);
    if (brn_pen_strokes(&canvas->pen))
        brn_record_mesh(canvas, __func__,
                        brn_primitive(&canvas->space, (BrnPrimitiveKey){.kind = BRN_PRIMITIVE_SEGMENT}),
                        brn_matrix_multiply(&canvas->pen.space->transform,
                                            &(BrnMatrix){.x = brn_d3_sub(to, from), .translation = from}),
                        &canvas->pen.stroke, (BrnDrawn){0});
}
