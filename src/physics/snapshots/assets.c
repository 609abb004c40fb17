/* Meshes, heights and paths in an archive. One that has a name is left out, and the fingerprint of its shape stands in
 * for it: counts and bounds alone cannot tell two terrains apart. */
#include "physics/snapshots/stream.h"

#include "geometry/meshes/trimesh.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { HAS_TRIANGLES = 1, HAS_NORMALS = 2, HAS_UVS = 4, HAS_COLORS = 8, HAS_ALL = 15 };

/* Words of 4 bytes, in rows. Each is stored as its step from the one above, with the sign in the lowest bit, and like
 * bytes of a column are stored together. Smooth geometry then has long runs for the compressor. */
static void archive_planes(BrnArchive *archive, void *words, size_t count, size_t row_words) {
    uint8_t *planes = count ? brn_archive_span(archive, 4 * count) : NULL;
    size_t rows = count / row_words;
    for (size_t column = 0; planes && column < row_words; column++, planes += 4 * rows) {
        uint32_t above = 0;
        for (size_t row = 0; row < rows; row++) {
            uint8_t *place = (uint8_t *)words + 4 * (row * row_words + column);
            uint32_t word = 0, folded = 0;
            if (archive->reading) {
                for (size_t byte = 0; byte < 4; byte++)
                    folded |= (uint32_t)planes[byte * rows + row] << 8 * byte;
                word = above + (folded >> 1 ^ (0 - (folded & 1)));
                memcpy(place, &word, sizeof word);
            } else {
                memcpy(&word, place, sizeof word);
                folded = (word - above) << 1 ^ (0 - ((word - above) >> 31));
                for (size_t byte = 0; byte < 4; byte++)
                    planes[byte * rows + row] = (uint8_t)(folded >> 8 * byte);
            }
            above = word;
        }
    }
}

/* `asset` may be NULL, for what cannot have a name. */
static const char *archive_name(BrnArchive *archive, char **asset) {
    char *none = NULL;
    brn_archive_string(archive, asset ? asset : &none);
    brn_archive_check(archive, !none, "an asset is named where none can be");
    free(none);
    return asset && !archive->failed ? *asset : NULL;
}

static BrnPhysicsAsset resolve(const BrnArchive *archive, const char *name) {
    BrnAssetResolver assets = archive->inside->assets;
    return assets.find && !archive->failed ? assets.find(assets.context, name) : (BrnPhysicsAsset){0};
}

static bool is_the_one(BrnArchive *archive, const char *name, const char *what, bool given, bool same) {
    if (!given)
        brn_archive_fail(archive, BRN_BAD_ARGUMENT, "the asset \"%s\" is missing: the resolver must give its %s", name,
                         what);
    else if (!same)
        brn_archive_fail(archive, BRN_BAD_ARGUMENT, "the asset \"%s\" has changed since the snapshot was captured",
                         name);
    return !archive->failed;
}

static uint64_t mesh_fingerprint(const void *positions, size_t vertices, const void *indices, size_t corners) {
    uint64_t digest = XXH3_64bits(positions, vertices * sizeof(BrnVec3));
    return XXH3_64bits_withSeed(indices, corners * sizeof(uint32_t), digest);
}

static int arrays_of(const BrnTriMesh *mesh) {
    return (mesh->indices.count ? HAS_TRIANGLES : 0) | (mesh->normals.count ? HAS_NORMALS : 0) |
           (mesh->uvs.count ? HAS_UVS : 0) | (mesh->colors.count ? HAS_COLORS : 0);
}

static void archive_named_mesh(BrnArchive *archive, BrnTriMesh *mesh, const char *name, int arrays) {
    uint64_t fingerprint = mesh_fingerprint(mesh->positions.items, (size_t)mesh->positions.count, mesh->indices.items,
                                            (size_t)mesh->indices.count);
    brn_archive_u64(archive, &fingerprint);
    if (!archive->reading)
        return;
    const BrnMeshData *found = resolve(archive, name).mesh;
    BrnMeshData kept = found ? *found : (BrnMeshData){0};
    kept.triangle_count = arrays & HAS_TRIANGLES ? kept.triangle_count : 0;
    kept.attributes[BRN_NORMAL] = arrays & HAS_NORMALS ? kept.attributes[BRN_NORMAL] : NULL;
    kept.attributes[BRN_UV0] = arrays & HAS_UVS ? kept.attributes[BRN_UV0] : NULL;
    kept.attributes[BRN_COLOR] = arrays & HAS_COLORS ? kept.attributes[BRN_COLOR] : NULL;
    bool same = kept.positions && !brn_mesh_fault(&kept) &&
                fingerprint ==
                    mesh_fingerprint(kept.positions, kept.vertex_count, kept.indices, 3 * (size_t)kept.triangle_count);
    if (is_the_one(archive, name, "mesh", found, same))
        brn_archive_passed(archive, brn_trimesh_copy(mesh, &kept));
}

/* Reading makes the list that long. */
#define ARCHIVE_LIST(archive, list, length, row_words)                                                                 \
    do {                                                                                                               \
        size_t size = (size_t)(length) * sizeof *(list).items;                                                         \
        if ((archive)->reading && size && brn_archive_has_room(archive, size, 1))                                      \
            brn_archive_had_memory(archive, BRN_ADD(list, length));                                                    \
        if (brn_archive_check(archive, (list).count == (length), "a mesh's arrays differ in length"))                  \
            archive_planes(archive, (list).items, size / 4, row_words);                                                \
    } while (0)

static void archive_held_mesh(BrnArchive *archive, BrnTriMesh *mesh, int arrays) {
    int vertices = mesh->positions.count, triangles = mesh->indices.count / 3;
    brn_archive_int(archive, &vertices, 0, BRN_MAX_ITEMS);
    brn_archive_int(archive, &triangles, 0, BRN_MAX_ITEMS);
    int corners = 3 * triangles, normals = arrays & HAS_NORMALS ? vertices : 0;
    int uvs = arrays & HAS_UVS ? vertices : 0, colors = arrays & HAS_COLORS ? vertices : 0;
    ARCHIVE_LIST(archive, mesh->positions, vertices, 3);
    ARCHIVE_LIST(archive, mesh->normals, normals, 3);
    ARCHIVE_LIST(archive, mesh->uvs, uvs, 2);
    ARCHIVE_LIST(archive, mesh->colors, colors, 4);
    ARCHIVE_LIST(archive, mesh->indices, corners, 3);
    if (archive->reading && !archive->failed &&
        brn_archive_passed(archive, brn_trimesh_filled(archive->call, mesh, true))) {
        const char *fault = brn_mesh_fault(&mesh->data);
        brn_archive_check(archive, !fault, fault);
    }
}

void brn_archive_mesh(BrnArchive *archive, BrnTriMesh *mesh, char **asset) {
    const char *name = archive_name(archive, asset);
    int arrays = arrays_of(mesh);
    brn_archive_int(archive, &arrays, 0, HAS_ALL);
    if (name)
        archive_named_mesh(archive, mesh, name, arrays);
    else
        archive_held_mesh(archive, mesh, arrays);
    if (archive->reading && archive->failed)
        brn_trimesh_free(mesh);
}

static void archive_named_raster(BrnArchive *archive, BrnRaster *raster, const char *name, int width, int height) {
    size_t size = (size_t)width * (size_t)height * sizeof(float);
    uint64_t fingerprint = archive->reading ? 0 : XXH3_64bits(raster->values, size);
    brn_archive_u64(archive, &fingerprint);
    if (!archive->reading)
        return;
    const BrnRaster *found = resolve(archive, name).heights;
    bool same = found && found->values && found->width == width && found->height == height &&
                fingerprint == XXH3_64bits(found->values, size);
    if (is_the_one(archive, name, "heights", found, same) && same &&
        brn_archive_passed(archive, brn_raster_create(raster, width, height)))
        memcpy(raster->values, found->values, size);
}

void brn_archive_raster(BrnArchive *archive, BrnRaster *raster, char **asset) {
    const char *name = archive_name(archive, asset);
    int width = raster->width, height = raster->height;
    brn_archive_int(archive, &width, 0, BRN_MAX_RASTER_SIDE);
    brn_archive_int(archive, &height, 0, BRN_MAX_RASTER_SIDE);
    size_t cells = (size_t)width * (size_t)height;
    if (name)
        archive_named_raster(archive, raster, name, width, height);
    else if (cells && brn_archive_has_room(archive, cells, sizeof(float)) &&
             brn_archive_passed(archive, !archive->reading || brn_raster_create(raster, width, height)))
        archive_planes(archive, raster->values, cells, 1);
    for (size_t i = 0; i < cells && !archive->failed; i++)
        brn_archive_check(archive, isfinite(raster->values[i]), "a height is NaN or infinite");
    if (archive->reading && archive->failed)
        brn_raster_free(raster);
}

static void archive_point(BrnArchive *archive, BrnVec2 *point) { brn_archive_floats(archive, (float *)point, 2); }

void brn_archive_path(BrnArchive *archive, BrnPath *path) {
    BRN_ARCHIVE_COUNT(archive, *path, 32);
    for (uint32_t i = 0; i < path->count && !archive->failed; i++) {
        BrnSegment *segment = &path->items[i];
        BRN_ARCHIVE_CHOICE(archive, segment->verb, BRN_CLOSE);
        brn_archive_floats(archive, &segment->weight, 1);
        archive_point(archive, &segment->control[0]);
        archive_point(archive, &segment->control[1]);
        archive_point(archive, &segment->to);
        brn_archive_check(archive, i || segment->verb == BRN_MOVE, "a path does not start with a move");
    }
    brn_archive_check(archive, !path->count || brn_segments_bounds(brn_path_segments(path), &(BrnBox2){0}),
                      "a path goes beyond 1e15");
    if (archive->reading && archive->failed)
        path->count = 0;
}
