/* From a prim's own geometry to a collider. Its scale goes into its sizes. A solid that is scaled into a shape that
 * colliders lack, such as an ellipsoid, becomes the hull of its points. */
#include "physics/usd/import.h"

#define ALIKE 1e-4
#define PLANE_REACH 1000.0 /* Metres, as are the next two. */
#define PLANE_DEPTH 10.0
#define THINNEST 1e-3

static bool alike(double a, double b) { return fabs(a - b) <= ALIKE * brn_max(a, b); }

static bool is_square(const BrnMatrix *m) {
    BrnDVec3 x = brn_d3_unit(m->x), y = brn_d3_unit(m->y), z = brn_d3_unit(m->z);
    return fabs(brn_d3_dot(x, y)) + fabs(brn_d3_dot(y, z)) + fabs(brn_d3_dot(z, x)) < ALIKE;
}

/* The matrix with its axes renamed, so that y is that one. */
static BrnMatrix standing(const BrnMatrix *m, int axis) {
    const BrnDVec3 axes[] = {m->x, m->y, m->z};
    return (BrnMatrix){axes[(axis + 2) % 3], axes[axis], axes[(axis + 1) % 3], m->translation};
}

static BrnCollider along_axes(BrnCollider collider, const BrnMatrix *m) {
    BrnDVec3 y = brn_d3_unit(m->y), z = brn_d3_unit(brn_d3_cross(m->x, y));
    BrnMatrix frame = {brn_d3_cross(y, z), y, z, m->translation};
    return brn_placed_collider(collider, m->translation, brn_quat_turn(brn_quat_of_frame(&frame)));
}

static bool has_own_collider(const BrnUsdSolid *solid, const BrnMatrix *world) {
    BrnMatrix m = standing(world, solid->axis);
    double x = brn_d3_length(m.x), y = brn_d3_length(m.y), z = brn_d3_length(m.z);
    bool has_flat_ends = solid->kind == BRN_USD_CYLINDER || solid->kind == BRN_USD_CONE;
    return solid->kind == BRN_USD_PLANE ||
           (is_square(&m) && (solid->kind == BRN_USD_CUBE || (alike(x, z) && (has_flat_ends || alike(x, y)))));
}

/* A plane has no end, and all that is behind it is solid. */
static BrnCollider plane_collider(const BrnMatrix *m, double meter) {
    BrnDVec3 normal = brn_d3_unit(brn_d3_cross(m->z, m->x));
    normal = brn_d3_dot(normal, m->y) < 0 ? brn_d3_negated(normal) : normal;
    BrnMatrix slab = {m->x, normal, m->z, brn_d3_step(m->translation, normal, -PLANE_DEPTH / 2 * meter)};
    return along_axes(brn_box_collider(2 * PLANE_REACH * meter, PLANE_DEPTH * meter, 2 * PLANE_REACH * meter), &slab);
}

static BrnCollider solid_collider(const BrnUsdSolid *solid, const BrnMatrix *local, double meter) {
    BrnMatrix m = solid->kind == BRN_USD_CUBE ? *local : standing(local, solid->axis);
    double x = brn_d3_length(m.x), y = brn_d3_length(m.y), z = brn_d3_length(m.z);
    double bottom = solid->bottom * x, top = solid->top * x, height = solid->height * y;
    switch (solid->kind) {
    case BRN_USD_PLANE:
        return plane_collider(&m, meter);
    case BRN_USD_CUBE:
        return along_axes(brn_box_collider(bottom, solid->bottom * y, solid->bottom * z), &m);
    case BRN_USD_SPHERE:
        return along_axes(brn_sphere_collider(bottom), &m);
    case BRN_USD_CONE:
        return along_axes(brn_cone_collider(bottom, height), &m);
    case BRN_USD_CYLINDER:
        return along_axes(bottom == top ? brn_cylinder_collider(top, height)
                                        : brn_tapered_cylinder_collider(bottom, top, height),
                          &m);
    default:
        return along_axes(height == 0     ? brn_sphere_collider(brn_max(bottom, top))
                          : bottom == top ? brn_capsule_collider(top, height)
                                          : brn_tapered_capsule_collider(bottom, top, height),
                          &m);
    }
}

static uint32_t mesh_of(BrnUsdImport *in, BrnUsdSite *part) {
    BrnUsdReader *r = &in->reader;
    BrnUsdLook look = {.material = BRN_SCENE_NONE};
    BrnUsdMesh mesh = {.prim = part->place.prim, .looks = {&look, 1, 1}};
    const BrnUsdShape *solid = brn_usd_solid(r, mesh.prim, part->type);
    if (solid)
        mesh.shape = *solid;
    else if (!brn_usd_read_shape(r, &part->place, &mesh))
        return BRN_SCENE_NONE;
    mesh.shape.normals = (BrnUsdPrimvar){0};
    uint32_t *known = brn_usd_index_slot(r->usd, &in->job.drafts, &mesh.shape, sizeof mesh.shape);
    if (*known == BRN_SCENE_NONE)
        *known = brn_usd_add_mesh(r, &mesh);
    return *known;
}

void brn_usd_gather_meshes(BrnUsdImport *in) {
    for (size_t i = 0; i < in->sites.count; i++) {
        BrnUsdSite *part = brn_usd_site(&in->sites, i);
        BrnUsdSolid solid;
        part->mesh = BRN_SCENE_NONE;
        if (!part->is_collider)
            continue;
        (void)brn_usd_site_frame(in, part); /* It refuses a transform that has none. */
        if (brn_usd_measure_solid(&in->reader, part->place.prim, part->type, &solid) &&
            has_own_collider(&solid, &part->place.world))
            continue;
        part->mesh = mesh_of(in, part);
        if (part->mesh == BRN_SCENE_NONE)
            brn_usd_fail(in->reader.usd, part->path, "it is a collider, but has no faces; give it some");
    }
    brn_drafts_finish(&in->job);
}

static const BrnMeshData *transformed(BrnUsdImport *in, const BrnUsdSite *part, const BrnMatrix *m) {
    const BrnMeshData *mesh = &in->job.scene->meshes[part->mesh].data;
    BrnUsd *usd = in->reader.usd;
    BrnVec3 *points = BRN_USD_NEW(usd, BrnVec3, mesh->vertex_count);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        BrnDVec3 point = brn_matrix_point(m, brn_d3_load(mesh->positions + 3 * v));
        if (!(brn_d3_length(point) < BRN_MOST_AMOUNT))
            brn_usd_fail(usd, part->path, "it reaches beyond 1e15; correct its points or its scale");
        points[v] = brn_v3_from(point);
    }
    uint32_t *corners = BRN_USD_NEW(usd, uint32_t, 3 * (uint64_t)mesh->triangle_count);
    bool mirrors = brn_matrix_determinant(m) < 0;
    for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++)
        corners[c] = mesh->indices[mirrors ? c + 2 - 2 * (c % 3) : c];
    BrnMeshData *out = BRN_USD_NEW(usd, BrnMeshData, 1);
    *out = (BrnMeshData){mesh->vertex_count, mesh->triangle_count, (const float *)points, .indices = corners};
    return out;
}

/* Each is about the middle of the mesh's box along its own axes. */
static BrnCollider bounding(BrnUsdImport *in, const BrnUsdSite *part, const BrnMatrix *frame, bool is_sphere) {
    BrnMatrix own = brn_usd_site_frame(in, part), scaling = brn_matrix_relative(&own, part->place.world);
    const BrnMeshData *mesh = transformed(in, part, &scaling);
    BrnBox3 box = BRN_BOX3_EMPTY;
    for (size_t v = 0; v < mesh->vertex_count; v++)
        box = brn_box3_add(box, brn_d3_load(mesh->positions + 3 * v));
    BrnDVec3 middle = brn_d3_lerp(box.low, box.high, 0.5);
    double thinnest = THINNEST * in->sim->meter, radius = thinnest;
    for (size_t v = 0; v < mesh->vertex_count; v++)
        radius = brn_max(radius, brn_d3_distance(middle, brn_d3_load(mesh->positions + 3 * v)));
    BrnDVec3 size = brn_d3_max(brn_d3_sub(box.high, box.low), (BrnDVec3){thinnest, thinnest, thinnest});
    own.translation = brn_matrix_point(&own, middle);
    own = brn_matrix_relative(frame, own);
    return along_axes(is_sphere ? brn_sphere_collider(radius) : brn_box_collider(size.x, size.y, size.z), &own);
}

BrnUsdBulk brn_usd_bulk(BrnUsdImport *in, const BrnUsdSite *site, const BrnCollider *collider) {
    BrnForm *form = brn_form_get(brn_usd_site_call(in, site), in->sim, collider, (BrnBalance){0});
    brn_usd_import_check(in, form != NULL);
    BrnUsdBulk bulk = {form->volume, form->weighted * in->sim->water_density, form->mass_frame.translation,
                       !form->immovable};
    brn_form_release(in->sim, form);
    return bulk;
}

BrnCollider brn_usd_collider(BrnUsdImport *in, const BrnUsdSite *part, const BrnMatrix *frame, bool moves) {
    BrnMatrix local = brn_matrix_relative(frame, part->place.world);
    BrnUsdSolid solid;
    if (brn_usd_measure_solid(&in->reader, part->place.prim, part->type, &solid)) {
        if (moves && solid.kind == BRN_USD_PLANE)
            brn_usd_fail(in->reader.usd, part->path, "a plane has no end, so it cannot be dynamic; use a Cube");
        return part->mesh == BRN_SCENE_NONE ? solid_collider(&solid, &local, in->sim->meter)
                                            : brn_hull_collider(transformed(in, part, &local));
    }
    const char *way = brn_usd_site_has(in, part, "PhysicsMeshCollisionAPI")
                          ? brn_usd_get_text(in->reader.stage, part->place.prim, "physics:approximation", "none")
                          : "none";
    if (!strcmp(way, "boundingSphere") || !strcmp(way, "boundingCube"))
        return bounding(in, part, frame, !strcmp(way, "boundingSphere"));
    const BrnMeshData *mesh = transformed(in, part, &local);
    if (!strcmp(way, "convexHull"))
        return brn_hull_collider(mesh);
    BrnCollider exact = brn_mesh_collider(mesh);
    if (!moves || brn_usd_bulk(in, part, &exact).can_move)
        return exact;
    brn_usd_site_note(in, part, "this mesh cannot be dynamic as it is, so its hull was used");
    return brn_hull_collider(mesh);
}
