/* The shapes that USD gives by their sizes, as faces. A round one is an outline, turned about its axis. */
#include "base/trig.h"
#include "formats/usd/read/mesh.h"

#include <float.h>

enum { SIDES = 64, ARC_STEPS = SIDES / 4 };

typedef struct Builder {
    BrnUsd *usd;
    int axis;
    BrnList points, normals, counts, corners;
} Builder;

/* The solid's own z becomes its axis. */
static void add_vector(Builder *b, BrnList *list, BrnDVec3 v) {
    float *out = BRN_LIST_ADD(b->usd->job->worker, list, float, 3);
    out[b->axis] = (float)v.z + 0.0F;
    out[(b->axis + 1) % 3] = (float)v.x + 0.0F;
    out[(b->axis + 2) % 3] = (float)v.y + 0.0F;
}

static void add_face(Builder *b, const int32_t *corners, int32_t count) {
    *BRN_LIST_ADD(b->usd->job->worker, &b->counts, int32_t, 1) = count;
    memcpy(BRN_LIST_ADD(b->usd->job->worker, &b->corners, int32_t, (size_t)count), corners,
           (size_t)count * sizeof *corners);
}

static void add_square(Builder *b, BrnDVec3 centre, BrnDVec3 right, BrnDVec3 up, BrnDVec3 normal) {
    int32_t first = (int32_t)(b->points.count / 3);
    for (int i = 0; i < 4; i++) {
        BrnDVec3 offset =
            brn_d3_add(brn_d3_scale(right, i == 1 || i == 2 ? 0.5 : -0.5), brn_d3_scale(up, i < 2 ? -0.5 : 0.5));
        add_vector(b, &b->points, brn_d3_add(centre, offset));
        add_vector(b, &b->normals, normal);
    }
    add_face(b, (int32_t[]){first, first + 1, first + 2, first + 3}, 4);
}

static void add_cube(Builder *b, double side) {
    for (int face = 0; face < 6; face++) {
        b->axis = face / 2;
        double sign = face % 2 ? -1 : 1;
        add_square(b, (BrnDVec3){0, 0, sign * side / 2}, (BrnDVec3){sign * side, 0, 0}, (BrnDVec3){0, side, 0},
                   (BrnDVec3){0, 0, sign});
    }
}

/* A point of the outline. `slope` is its normal's angle above the horizontal, in turns. */
typedef struct Ring {
    double radius, z, slope;
} Ring;

/* From the bottom up. */
static void add_band(Builder *b, const Ring *rings, int count) {
    int32_t first = (int32_t)(b->points.count / 3);
    for (const Ring *ring = rings; ring < rings + count; ring++)
        for (int side = 0; side < SIDES; side++) {
            double x = brn_cos_turns((double)side / SIDES), y = brn_sin_turns((double)side / SIDES);
            double out = brn_cos_turns(ring->slope);
            add_vector(b, &b->points, (BrnDVec3){ring->radius * x, ring->radius * y, ring->z});
            add_vector(b, &b->normals, (BrnDVec3){out * x, out * y, brn_sin_turns(ring->slope)});
        }
    for (int i = 0; i + 1 < count; i++)
        for (int side = 0; side < SIDES && (rings[i].radius != rings[i + 1].radius || rings[i].z != rings[i + 1].z);
             side++) {
            int32_t here = first + i * SIDES + side, next = first + i * SIDES + (side + 1) % SIDES;
            if (rings[i].radius != 0)
                add_face(b, (int32_t[]){here, next, next + SIDES}, 3);
            if (rings[i + 1].radius != 0)
                add_face(b, (int32_t[]){here, next + SIDES, here + SIDES}, 3);
        }
}

static void add_frustum(Builder *b, const BrnUsdSolid *s) {
    double z = s->height / 2, slope = atan2(s->bottom - s->top, s->height) / (2 * M_PI);
    add_band(b, (Ring[]){{0, -z, -0.25}, {s->bottom, -z, -0.25}}, 2);
    add_band(b, (Ring[]){{s->bottom, -z, slope}, {s->top, z, slope}}, 2);
    add_band(b, (Ring[]){{s->top, z, 0.25}, {0, z, 0.25}}, 2);
}

/* The hull of two spheres, which is one sphere when the height is 0. */
static void add_capsule(Builder *b, const BrnUsdSolid *s) {
    double sine = s->height > 0 ? (s->bottom - s->top) / s->height : 0;
    double meeting = asin(brn_min(brn_max(sine, -1), 1)) / (2 * M_PI);
    Ring rings[2 * (ARC_STEPS + 1)];
    for (int i = 0; i < 2 * (ARC_STEPS + 1); i++) {
        bool is_top = i > ARC_STEPS;
        double share = (double)(i % (ARC_STEPS + 1)) / ARC_STEPS, radius = is_top ? s->top : s->bottom;
        double slope = is_top ? meeting * (1 - share) + 0.25 * share : -0.25 * (1 - share) + meeting * share;
        rings[i] = (Ring){fabs(slope) == 0.25 ? 0 : radius * brn_cos_turns(slope),
                          (is_top ? s->height : -s->height) / 2 + radius * brn_sin_turns(slope), slope};
    }
    add_band(b, rings, 2 * (ARC_STEPS + 1));
}

static const BrnUsdValue *adopt(BrnUsd *usd, BrnList *list, BrnUsdType type) {
    size_t count = list->count / BRN_USD_TYPES[type].width;
    BrnUsdValue value = brn_usd_array(type, brn_usd_adopt(usd, list, 4), count);
    return brn_usd_copy(usd, &value, sizeof value);
}

static BrnUsdShape *build(BrnUsd *usd, const BrnUsdSolid *s) {
    Builder b = {usd, .axis = s->axis};
    bool is_across = s->axis != 2; /* A plane's width lies along x, or along z if x is its axis. */
    if (s->kind == BRN_USD_CUBE)
        add_cube(&b, s->bottom);
    else if (s->kind == BRN_USD_PLANE)
        add_square(&b, (BrnDVec3){0}, (BrnDVec3){is_across ? s->top : s->bottom, 0, 0},
                   (BrnDVec3){0, is_across ? s->bottom : s->top, 0}, (BrnDVec3){0, 0, 1});
    else if (s->kind == BRN_USD_CYLINDER || s->kind == BRN_USD_CONE)
        add_frustum(&b, s);
    else
        add_capsule(&b, s);
    if (s->kind > BRN_USD_PLANE)
        brn_scene_note(usd->job->scene, "USD: round solids are read with %d sides, and errors are measured from those",
                       SIDES);
    BrnUsdShape *shape = BRN_USD_NEW(usd, BrnUsdShape, 1);
    shape->points = adopt(usd, &b.points, BRN_USD_FLOAT3);
    shape->counts = adopt(usd, &b.counts, BRN_USD_INT);
    shape->corners = adopt(usd, &b.corners, BRN_USD_INT);
    shape->normals = (BrnUsdPrimvar){adopt(usd, &b.normals, BRN_USD_FLOAT3), NULL, BRN_USD_PER_POINT, 1};
    return shape;
}

static double read_size(BrnUsdReader *r, const BrnUsdPrim *prim, const char *name, double usual) {
    if (!name)
        return 0;
    if (brn_usd_sample_count(brn_usd_attribute(r->stage, prim, name)) > 1)
        brn_usd_note(r->usd, prim->path, "the size of a solid is animated, and was read at the start");
    double size = fabs(brn_usd_get_number(r->stage, prim, name, usual));
    if (!(size < FLT_MAX / 2))
        brn_usd_fail(r->usd, prim->path, "its %s is NaN or past 1e38; correct it", name);
    return size;
}

bool brn_usd_measure_solid(BrnUsdReader *r, const BrnUsdPrim *prim, const char *type, BrnUsdSolid *out) {
    static const struct {
        const char *type;
        BrnUsdSolidKind kind;
        const char *bottom, *top, *height;
        double usual_across, usual_height;
    } types[] = {{"Cube", BRN_USD_CUBE, "size", NULL, NULL, 2, 0},
                 {"Plane", BRN_USD_PLANE, "width", "length", NULL, 2, 0},
                 {"Sphere", BRN_USD_SPHERE, "radius", "radius", NULL, 1, 0},
                 {"Cylinder", BRN_USD_CYLINDER, "radius", "radius", "height", 1, 2},
                 {"Cylinder_1", BRN_USD_CYLINDER, "radiusBottom", "radiusTop", "height", 1, 2},
                 {"Cone", BRN_USD_CONE, "radius", NULL, "height", 1, 2},
                 {"Capsule", BRN_USD_CAPSULE, "radius", "radius", "height", 0.5, 1},
                 {"Capsule_1", BRN_USD_CAPSULE, "radiusBottom", "radiusTop", "height", 0.5, 1}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (strcmp(type, types[i].type) != 0)
            continue;
        char axis = *brn_usd_get_text(r->stage, prim, "axis", "Z");
        *out = (BrnUsdSolid){read_size(r, prim, types[i].bottom, types[i].usual_across),
                             read_size(r, prim, types[i].top, types[i].usual_across),
                             read_size(r, prim, types[i].height, types[i].usual_height), types[i].kind,
                             axis == 'X' || axis == 'Y' ? axis - 'X' : 2};
        return true;
    }
    return false;
}

const BrnUsdShape *brn_usd_solid(BrnUsdReader *r, const BrnUsdPrim *prim, const char *type) {
    static const char solids = 0;
    BrnUsdSolid solid;
    if (!brn_usd_measure_solid(r, prim, type, &solid))
        return NULL;
    void **slot = brn_usd_slot(r->usd, &solids, &solid, sizeof solid);
    return *slot = *slot ? *slot : build(r->usd, &solid);
}
