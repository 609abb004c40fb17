/* Checks a collider, and flattens it to a list of parts. */
#include "geometry/meshes/trimesh.h"
#include "geometry/terrain/heights.h"
#include "physics/colliders/pieces.h"
#include "physics/snapshots/archive.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MAX_NESTING = 16 };
#define LEAST_SIZE 1e-9
#define MOST_SIZE 1e12

static const char *const kind_names[] = {"",     "box",  "sphere",       "capsule", "cylinder", "cone",
                                         "hull", "mesh", "height field", "region",  "chain"};

static bool has_mesh(BrnColliderKind kind) { return kind == BRN_COLLIDER_HULL || kind == BRN_COLLIDER_MESH; }
static bool has_path(BrnColliderKind kind) { return kind == BRN_COLLIDER_REGION || kind == BRN_COLLIDER_CHAIN; }
static const BrnMeshData *mesh_of(const BrnFormPart *part) {
    return part->source ? part->source->mesh : &part->mesh.data;
}
static const BrnRaster *heights_of(const BrnFormPart *part) {
    return part->source ? part->source->heights : &part->heights;
}
static const BrnPath *path_of(const BrnFormPart *part) { return part->source ? part->source->path : &part->path; }

static bool is_size(const char *call, const BrnFormPart *part, double size, const char *name) {
    return BRN_NEED_IN(call, size >= LEAST_SIZE && size <= MOST_SIZE,
                       "the %s of a %s collider must be from 1e-9 to 1e12, and is %g", name, kind_names[part->kind],
                       size);
}

static bool is_size_or_zero(const char *call, const BrnFormPart *part, double size, const char *name) {
    return size == 0 || is_size(call, part, size, name);
}

static bool sizes_are_sound(const char *call, bool flat, const BrnFormPart *part) {
    BrnDVec3 size = part->size;
    switch (part->kind) {
    case BRN_COLLIDER_BOX:
        return is_size(call, part, size.x, "width") && is_size(call, part, size.y, "height") &&
               (flat || is_size(call, part, size.z, "depth"));
    case BRN_COLLIDER_SPHERE:
        return is_size(call, part, part->radius, "radius");
    case BRN_COLLIDER_CAPSULE:
    case BRN_COLLIDER_CYLINDER:
    case BRN_COLLIDER_CONE:
        return is_size_or_zero(call, part, part->top_radius, "top radius") &&
               (part->top_radius > 0 ? is_size_or_zero : is_size)(call, part, part->radius, "radius") &&
               (part->kind == BRN_COLLIDER_CAPSULE ? is_size_or_zero(call, part, size.y, "length")
                                                   : is_size(call, part, size.y, "height"));
    case BRN_COLLIDER_HEIGHTS:
        return is_size_or_zero(call, part, size.x, "width") && is_size_or_zero(call, part, size.y, "height") &&
               is_size_or_zero(call, part, size.z, "depth");
    case BRN_COLLIDER_CHAIN:
        return is_size_or_zero(call, part, part->radius, "radius");
    default:
        return true;
    }
}

static bool content_is_sound(const char *call, const BrnFormPart *part) {
    if (has_mesh(part->kind)) {
        const BrnMeshData *mesh = mesh_of(part);
        if (!BRN_NEED_IN(call, mesh, "a %s collider needs a mesh", kind_names[part->kind]))
            return false;
        BrnMeshData used = {.vertex_count = mesh->vertex_count, .positions = mesh->positions};
        if (part->kind == BRN_COLLIDER_MESH)
            used = *mesh;
        return brn_mesh_is_sound(call, &used) &&
               BRN_NEED_IN(call, used.triangle_count || part->kind == BRN_COLLIDER_HULL,
                           "a mesh collider needs at least one triangle");
    }
    if (has_path(part->kind)) {
        const BrnPath *path = path_of(part);
        return BRN_NEED_IN(call, path && path->count && path->items, "a %s collider needs a path that is not empty",
                           kind_names[part->kind]) &&
               BRN_HAD_MEMORY_IN(call, !path->failed);
    }
    const BrnRaster *heights = heights_of(part);
    return part->kind != BRN_COLLIDER_HEIGHTS ||
           (BRN_NEED_IN(call, !heights || (double)heights->width * heights->height <= BRN_MAX_COLLIDER_HEIGHTS,
                        "a height field collider has at most 2,049 by 2,049 heights") &&
            brn_heights_are_sound(call, heights));
}

static bool part_is_sound(const char *call, bool flat, const BrnFormPart *part) {
    const char *name = kind_names[part->kind];
    const BrnMatrix *frame = &part->frame;
    return BRN_NEED_IN(call, !flat || !(has_mesh(part->kind) || part->kind == BRN_COLLIDER_HEIGHTS),
                       "a %s collider is for a space; a flat world has regions and chains", name) &&
           BRN_NEED_IN(call, flat || !has_path(part->kind),
                       "a %s collider is for a flat world; a space has hulls and meshes", name) &&
           BRN_NEED_IN(call, part->density >= 1e-9 && part->density <= 1e9,
                       "a collider's density must be from 1e-9 to 1e9") &&
           BRN_NEED_IN(call, brn_d3_length(frame->translation) <= MOST_SIZE, "a collider is placed beyond 1e12") &&
           BRN_NEED_IN(call, !flat || (frame->z.z > 1 - 1e-9 && frame->translation.z == 0),
                       "a flat world's collider must lie in its plane") &&
           sizes_are_sound(call, flat, part) && content_is_sound(call, part);
}

/* With only the sizes that its kind has, so that colliders which mean the same are the same. */
static BrnFormPart part_of(const BrnCollider *collider, bool flat, BrnMatrix frame, double density) {
    BrnColliderKind kind = collider->kind;
    BrnFormPart part = {.kind = kind, .frame = frame, .density = density, .source = collider};
    bool is_turned = kind >= BRN_COLLIDER_CAPSULE && kind <= BRN_COLLIDER_CONE;
    if (kind == BRN_COLLIDER_BOX || kind == BRN_COLLIDER_HEIGHTS)
        part.size = (BrnDVec3){collider->size.x, collider->size.y, flat ? 0 : collider->size.z};
    if (is_turned || kind == BRN_COLLIDER_SPHERE || kind == BRN_COLLIDER_CHAIN)
        part.radius = collider->radius;
    if (is_turned)
        part.size.y = collider->size.y, part.top_radius = kind == BRN_COLLIDER_CONE ? 0 : collider->top_radius;
    return part;
}

static bool list(const char *call, const BrnSimulation *sim, const BrnCollider *collider, const BrnMatrix *outer,
                 double density, int depth, BrnFormParts *out) {
    if (!BRN_NEED_IN(call, collider->kind != BRN_COLLIDER_NONE, "a collider is required") ||
        !BRN_NEED_IN(call, (unsigned)collider->kind <= BRN_COLLIDER_COMPOUND, "a collider is of no known kind") ||
        !brn_vector_is_sound(call, sim, collider->at, false, "collider.at") ||
        !brn_vector_is_sound(call, sim, collider->turn, true, "collider.turn") ||
        !brn_amount_is_sound(call, collider->density, 0, 1e9, "collider.density") ||
        !BRN_NEED_IN(call, !collider->asset || strlen(collider->asset) <= BRN_MAX_PHYSICS_NAME,
                     "an asset's name is over 255 bytes"))
        return false;
    BrnMatrix inner = brn_frame_at(collider->at, collider->turn), frame = brn_matrix_multiply(outer, &inner);
    density *= collider->density > 0 ? collider->density : 1;
    if (collider->kind != BRN_COLLIDER_COMPOUND) {
        BrnFormPart part = part_of(collider, sim->flat, frame, density);
        if (!part_is_sound(call, sim->flat, &part) ||
            !BRN_NEED_IN(call, out->count < BRN_MAX_COLLIDER_PARTS, "a compound collider has at most 65,536 parts"))
            return false;
        BRN_PUSH(*out, part);
        return BRN_HAD_MEMORY_IN(call, !out->failed);
    }
    if (!BRN_NEED_IN(call, collider->parts && collider->part_count > 0,
                     "a compound collider needs at least one part") ||
        !BRN_NEED_IN(call, depth < MAX_NESTING, "compound colliders are nested over 16 deep, or one holds itself"))
        return false;
    for (int i = 0; i < collider->part_count; i++)
        if (!list(call, sim, &collider->parts[i], &frame, density, depth + 1, out))
            return false;
    return true;
}

bool brn_parts_list(const char *call, const BrnSimulation *sim, const BrnCollider *collider, BrnFormParts *out) {
    return list(call, sim, collider, &BRN_MATRIX_IDENTITY, 1, 0, out);
}

static uint64_t mesh_digest(const BrnMeshData *mesh, bool is_hull, uint64_t digest) {
    digest = XXH3_64bits_withSeed(mesh->positions, sizeof(float[3]) * mesh->vertex_count, digest);
    if (is_hull)
        return digest;
    for (int a = BRN_NORMAL; a <= BRN_UV0; a++)
        if (mesh->attributes[a] && a != BRN_TANGENT)
            digest = XXH3_64bits_withSeed(mesh->attributes[a],
                                          sizeof(float) * brn_attribute_width(a) * mesh->vertex_count, digest);
    return XXH3_64bits_withSeed(mesh->indices, sizeof(uint32_t[3]) * mesh->triangle_count, digest);
}

uint64_t brn_parts_digest(const BrnFormParts *parts, BrnBalance balance) {
    uint64_t digest = XXH3_64bits_withSeed(&balance, sizeof balance, 0);
    for (const BrnFormPart *part = parts->items; part < parts->items + parts->count; part++) {
        double numbers[] = {part->kind,   part->density, part->radius, part->top_radius,
                            part->size.x, part->size.y,  part->size.z};
        digest = XXH3_64bits_withSeed(&part->frame, sizeof part->frame,
                                      XXH3_64bits_withSeed(numbers, sizeof numbers, digest));
        const char *asset = part->source ? part->source->asset : part->asset;
        if (asset)
            digest = XXH3_64bits_withSeed(asset, strlen(asset), digest);
        if (has_mesh(part->kind))
            digest = mesh_digest(mesh_of(part), part->kind == BRN_COLLIDER_HULL, digest);
        if (has_path(part->kind))
            digest = XXH3_64bits_withSeed(path_of(part)->items, sizeof(BrnSegment) * path_of(part)->count, digest);
        if (part->kind == BRN_COLLIDER_HEIGHTS) {
            const BrnRaster *heights = heights_of(part);
            size_t width = (size_t)heights->width;
            digest =
                XXH3_64bits_withSeed(heights->values, sizeof(float) * width * (size_t)heights->height, digest + width);
        }
    }
    return digest;
}

bool brn_part_keep(const char *call, BrnFormPart *part) {
    const BrnCollider *source = part->source;
    part->source = NULL;
    if (!source)
        return true;
    if (part->kind == BRN_COLLIDER_HULL)
        return brn_hull_corners(call, &part->mesh, source->mesh);
    if (has_path(part->kind)) {
        brn_path_append(&part->path, source->path, (BrnAffine){.a = 1, .d = 1});
        return BRN_HAD_MEMORY_IN(call, !part->path.failed);
    }
    if (part->kind != BRN_COLLIDER_MESH && part->kind != BRN_COLLIDER_HEIGHTS)
        return true;
    part->asset = source->asset ? strdup(source->asset) : NULL;
    bool copied = part->kind == BRN_COLLIDER_MESH ? brn_trimesh_copy(&part->mesh, source->mesh)
                                                  : brn_heights_copy(&part->heights, source->heights);
    return BRN_HAD_MEMORY_IN(call, copied && (part->asset || !source->asset));
}

static void archive_corners(BrnArchive *archive, BrnTriMesh *mesh) {
    int count = mesh->positions.count;
    brn_archive_int(archive, &count, 1, BRN_MAX_HULL_CORNERS);
    for (int i = 0; i < count && !archive->failed; i++) {
        BrnVec3 at = archive->reading ? (BrnVec3){0} : mesh->positions.items[i];
        float numbers[3] = {at.x, at.y, at.z};
        brn_archive_floats(archive, numbers, 3);
        if (archive->reading)
            BRN_PUSH(mesh->positions, brn_v3_load(numbers));
    }
    if (archive->reading && !archive->failed)
        brn_archive_passed(archive, brn_trimesh_filled(archive->call, mesh, true));
}

static void archive_part(BrnArchive *archive, BrnFormPart *part) {
    BRN_ARCHIVE_CHOICE(archive, part->kind, BRN_COLLIDER_CHAIN);
    brn_archive_check(archive, part->kind != BRN_COLLIDER_NONE, "a collider is of no known kind");
    brn_archive_frame(archive, &part->frame);
    brn_archive_double(archive, &part->density);
    brn_archive_vector(archive, &part->size);
    brn_archive_double(archive, &part->radius);
    brn_archive_double(archive, &part->top_radius);
    if (part->kind == BRN_COLLIDER_HULL)
        archive_corners(archive, &part->mesh);
    else if (part->kind == BRN_COLLIDER_MESH)
        brn_archive_mesh(archive, &part->mesh, &part->asset);
    else if (part->kind == BRN_COLLIDER_HEIGHTS)
        brn_archive_raster(archive, &part->heights, &part->asset);
    else if (has_path(part->kind))
        brn_archive_path(archive, &part->path);
    if (archive->reading && !archive->failed)
        brn_archive_passed(archive, part_is_sound(archive->call, archive->sim->flat, part));
}

void brn_parts_archive(BrnArchive *archive, BrnFormParts *parts) {
    BRN_ARCHIVE_COUNT(archive, *parts, sizeof(double[6]));
    brn_archive_check(archive, parts->count > 0 && parts->count <= BRN_MAX_COLLIDER_PARTS,
                      "a collider has no parts, or too many");
    for (uint32_t i = 0; i < parts->count && !archive->failed; i++)
        archive_part(archive, &parts->items[i]);
}

void brn_parts_free(BrnFormParts *parts) {
    for (uint32_t i = 0; i < parts->count; i++) {
        BrnFormPart *part = &parts->items[i];
        free(part->asset);
        brn_trimesh_free(&part->mesh);
        brn_raster_free(&part->heights);
        brn_path_free(&part->path);
    }
    free(parts->items);
    *parts = (BrnFormParts){0};
}
