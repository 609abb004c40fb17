#include "package/format.h"

#include "base/status.h"
#include "package/page.h"

#include <math.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(sizeof(BrnRoot) == 576 && sizeof(BrnTable) == 24 && sizeof(BrnHierarchyRecord) == 48 &&
                   sizeof(BrnGroupRecord) == 72 && sizeof(BrnClusterRecord) == 8 && sizeof(BrnInstanceRecord) == 112 &&
                   sizeof(BrnPartRecord) == 8 && sizeof(BrnCadMeshRecord) == 40 && sizeof(BrnNodeRecord) == 56 &&
                   sizeof(BrnCadFace) == 36 && sizeof(BrnMaterialRecord) == 256 && sizeof(BrnTreeRecord) == 32,
               "the structs are the file's bytes");

enum { MAX_SLICE_BYTES = 1 << 20 };

static const struct {
    const char *name;
    size_t record_size, leading_blobs;
} table_kinds[BRN_TABLE_KINDS] = {
    {"group", sizeof(BrnGroupRecord), 0},    {"cluster", sizeof(BrnClusterRecord), 0},
    {"mesh", sizeof(BrnHierarchyRecord), 0}, {"instance", sizeof(BrnInstanceRecord), 0},
    {"part", sizeof(BrnPartRecord), 0},      {"CAD mesh", sizeof(BrnCadMeshRecord), 1},
    {"node", sizeof(BrnNodeRecord), 2},      {"material", sizeof(BrnMaterialRecord), 0},
    {"image", sizeof(BrnBlob), 1},           {"tree", sizeof(BrnTreeRecord), 1},
    {"extras", sizeof(BrnBlob), 1},          {"lobe", sizeof(BrnLobes), 0},
};

uint64_t brn_digest(const void *bytes, size_t size, uint64_t seed) { return XXH3_64bits_withSeed(bytes, size, seed); }

size_t brn_table_record_size(BrnTableKind kind) { return table_kinds[kind].record_size; }

const char *brn_table_name(BrnTableKind kind) { return table_kinds[kind].name; }

uint32_t brn_table_slice_count(const BrnTable *table) {
    return table->count ? (table->count - 1) / table->slice_records + 1 : 0;
}

BrnSlice brn_table_slice(const BrnTable *table, uint32_t index) {
    uint32_t first = index * table->slice_records, left = table->count - first;
    uint32_t count = left < table->slice_records ? left : table->slice_records;
    uint64_t stride = (uint64_t)table->slice_records * table->record_bytes + BRN_DIGEST_BYTES;
    return (BrnSlice){.offset = index ? table->rest_offset + (index - 1) * stride : table->first_offset,
                      .bytes = count * table->record_bytes + BRN_DIGEST_BYTES,
                      .first_record = first,
                      .record_count = count};
}

/* The seed ties a slice to its package and its place, so that the root need not list the digests. */
uint64_t brn_slice_digest(const BrnRoot *root, BrnTableKind kind, BrnSlice slice, const uint8_t *bytes) {
    uint64_t identity = root->identity + (kind >= BRN_TABLE_MATERIALS ? root->contents_identity : 0);
    return brn_digest(bytes, slice.bytes - BRN_DIGEST_BYTES, identity + slice.offset);
}

void brn_slice_encode(const BrnRoot *root, BrnTableKind kind, BrnSlice slice, const void *records, uint8_t *out) {
    size_t size = brn_table_record_size(kind);
    memcpy(out, (const uint8_t *)records + slice.first_record * size, slice.record_count * size);
    uint64_t digest = brn_slice_digest(root, kind, slice, out);
    memcpy(out + slice.record_count * size, &digest, sizeof digest);
}

static bool lies_within(uint64_t first, uint64_t count, uint64_t total) {
    return first <= total && count <= total - first;
}

static bool all_finite(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static bool is_length(float value) { return value >= 0 && value < INFINITY; }

static bool hierarchy_is_valid(const BrnRoot *root, const BrnHierarchyRecord *record) {
    return lies_within(record->first_group, record->group_count, root->tables[BRN_TABLE_GROUPS].count) &&
           lies_within(record->first_part, record->part_count, root->tables[BRN_TABLE_PARTS].count) &&
           record->root_count <= record->group_count && (record->root_count > 0 || record->group_count == 0) &&
           is_length(record->finest_error) && is_length(record->stretch);
}

static bool group_is_valid(const BrnRoot *root, const BrnGroupRecord *record) {
    const BrnClusterBounds *bounds = &record->bounds;
    return record->cluster_count >= 1 && record->cluster_count <= BRN_PAGE_CLUSTERS &&
           lies_within(record->first_cluster, record->cluster_count, root->tables[BRN_TABLE_CLUSTERS].count) &&
           record->page_bytes <= BRN_PAGE_MAX_BYTES &&
           lies_within(record->page_offset, record->page_bytes, root->payload_bytes) && isfinite(bounds->center[0]) &&
           isfinite(bounds->center[1]) && isfinite(bounds->center[2]) && bounds->radius >= 0 && bounds->error >= 0 &&
           bounds->normal_deviation >= 0 && bounds->uv_deviation >= 0 && bounds->color_deviation >= 0 &&
           bounds->appearance >= 0;
}

static bool cluster_is_valid(const BrnRoot *root, const BrnClusterRecord *record) {
    bool is_link = record->kind == BRN_CLUSTER_INSTANCE || record->kind == BRN_CLUSTER_BRANCH;
    if (record->kind > BRN_CLUSTER_BRANCH || record->triangle_count > BRN_PAGE_CLUSTER_TRIANGLES ||
        is_link != (record->triangle_count == 0))
        return false;
    if (record->kind == BRN_CLUSTER_FINEST)
        return record->link == BRN_PACKAGE_NONE;
    return record->link <
           root->tables[record->kind == BRN_CLUSTER_INSTANCE ? BRN_TABLE_INSTANCES : BRN_TABLE_GROUPS].count;
}

static bool instance_is_valid(const BrnRoot *root, const BrnInstanceRecord *record) {
    return record->mesh < root->tables[BRN_TABLE_MESHES].count && is_length(record->stretch) &&
           all_finite(record->matrix, 12);
}

static bool blob_is_valid(const BrnRoot *root, const BrnBlob *blob) {
    return blob->bytes <= BRN_BLOB_MAX_BYTES && lies_within(blob->offset, blob->bytes, root->payload_bytes);
}

static bool cad_mesh_is_valid(const BrnRoot *root, const BrnCadMeshRecord *record) {
    return blob_is_valid(root, &record->faces_and_edges) && record->faces_and_edges.offset % 4 == 0 &&
           record->face_count * (uint64_t)sizeof(BrnCadFace) + record->edge_count * (uint64_t)sizeof(uint32_t) <=
               record->faces_and_edges.bytes &&
           record->tolerance >= 0 && record->tolerance < INFINITY;
}

bool brn_cad_edges_are_sound(const BrnCadMeshRecord *record, const uint8_t *bytes) {
    enum { EXPONENT = 0x7f800000 };
    size_t face_bytes = record->face_count * sizeof(BrnCadFace);
    size_t point_bytes = record->faces_and_edges.bytes - face_bytes - record->edge_count * sizeof(uint32_t);
    const uint8_t *ends = bytes + face_bytes;
    uint32_t end = 0;
    bool sound = true;
    for (uint32_t edge = 0; edge < record->edge_count; end = brn_word_at(ends, edge++))
        sound &= brn_word_at(ends, edge) >= end;
    for (size_t i = 0; i < point_bytes / sizeof(float); i++)
        sound &= (brn_word_at(ends, record->edge_count + i) & EXPONENT) != EXPONENT;
    return sound && (uint64_t)end * 3 * sizeof(float) == point_bytes;
}

static bool node_is_valid(const BrnRoot *root, const BrnNodeRecord *record) {
    return blob_is_valid(root, &record->label) && blob_is_valid(root, &record->properties) &&
           (record->parent < root->tables[BRN_TABLE_NODES].count || record->parent == BRN_PACKAGE_NONE);
}

static bool is_fraction(float value) { return value >= 0 && value <= 1; }

static bool map_is_valid(const BrnRoot *root, const BrnMapUse *map) {
    bool valid = (map->image < root->tables[BRN_TABLE_IMAGES].count || map->image == BRN_PACKAGE_NONE) &&
                 map->uv_set <= 1 && map->wrap_u <= BRN_WRAP_MIRROR && map->wrap_v <= BRN_WRAP_MIRROR &&
                 map->pixelated <= 1;
    for (int i = 0; i < 6; i++)
        valid &= isfinite(map->transform[i]) != 0;
    return valid;
}

static bool material_is_valid(const BrnRoot *root, const BrnMaterial *material) {
    bool valid = is_fraction(material->color[3]) && is_fraction(material->metallic) &&
                 is_fraction(material->roughness) && isfinite(material->normal_scale) &&
                 is_fraction(material->occlusion_strength) && is_length(material->alpha_cutoff) &&
                 material->alpha_mode <= BRN_ALPHA_BLEND && material->double_sided <= 1 && material->unlit <= 1;
    for (int i = 0; i < 3; i++)
        valid &= is_fraction(material->color[i]) && is_length(material->emissive[i]);
    for (int map = 0; map < BRN_MAP_COUNT; map++)
        valid &= map_is_valid(root, &material->maps[map]);
    return valid;
}

BrnMaterial brn_plain_material(void) {
    BrnMaterial grey = {.color = {0.5F, 0.5F, 0.5F, 1},
                        .roughness = 0.6F,
                        .normal_scale = 1,
                        .occlusion_strength = 1,
                        .alpha_cutoff = 0.5F,
                        .double_sided = 1};
    for (int map = 0; map < BRN_MAP_COUNT; map++)
        grey.maps[map] = BRN_NO_MAP;
    return grey;
}

BrnLobes brn_no_lobes(void) {
    BrnLobes lobes = {.alpha = 1,
                      .ior = 1.5F,
                      .specular = 1,
                      .specular_color = {1, 1, 1},
                      .clearcoat_normal_scale = 1,
                      .film_ior = 1.3F,
                      .film_least_nm = 100,
                      .film_most_nm = 400,
                      .attenuation = {1, 1, 1},
                      .translucent_color = {1, 1, 1}};
    for (int map = 0; map < BRN_LOBE_MAPS; map++)
        lobes.maps[map] = BRN_NO_MAP;
    return lobes;
}

static bool lobes_are_valid(const BrnRoot *root, const BrnLobes *lobes) {
    float numbers[(offsetof(BrnLobes, maps) - offsetof(BrnLobes, alpha)) / sizeof(float)];
    memcpy(numbers, (const char *)lobes + offsetof(BrnLobes, alpha), sizeof numbers);
    bool valid = lobes->present <= 1 && lobes->alpha_mode <= BRN_ALPHA_BLEND;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        valid &= isfinite(numbers[i]) != 0;
    for (int map = 0; map < BRN_LOBE_MAPS; map++)
        valid &= map_is_valid(root, &lobes->maps[map]);
    return valid;
}

/* Each node takes a byte or more. */
static bool tree_is_valid(const BrnRoot *root, const BrnTreeRecord *record) {
    return blob_is_valid(root, &record->nodes) && record->node_count <= record->nodes.bytes;
}

static bool record_is_valid(const BrnRoot *root, BrnTableKind kind, const void *record) {
    switch (kind) {
    case BRN_TABLE_GROUPS:
        return group_is_valid(root, record);
    case BRN_TABLE_CLUSTERS:
        return cluster_is_valid(root, record);
    case BRN_TABLE_MESHES:
        return hierarchy_is_valid(root, record);
    case BRN_TABLE_INSTANCES:
        return instance_is_valid(root, record);
    case BRN_TABLE_CAD_MESHES:
        return cad_mesh_is_valid(root, record);
    case BRN_TABLE_NODES:
        return node_is_valid(root, record);
    case BRN_TABLE_MATERIALS:
        return material_is_valid(root, record);
    case BRN_TABLE_LOBES:
        return lobes_are_valid(root, record);
    case BRN_TABLE_IMAGES:
    case BRN_TABLE_EXTRAS:
        return blob_is_valid(root, record);
    case BRN_TABLE_TREE:
        return tree_is_valid(root, record);
    default:
        return true;
    }
}

static bool table_is_valid(const BrnRoot *root, BrnTableKind kind) {
    const BrnTable *table = &root->tables[kind];
    if (table->count == 0)
        return true;
    if (table->record_bytes < brn_table_record_size(kind) || table->slice_records == 0 ||
        (uint64_t)table->record_bytes * table->slice_records > MAX_SLICE_BYTES ||
        table->rest_offset > root->payload_bytes)
        return false;
    BrnSlice first = brn_table_slice(table, 0), last = brn_table_slice(table, brn_table_slice_count(table) - 1);
    return lies_within(first.offset, first.bytes, root->payload_bytes) &&
           lies_within(last.offset, last.bytes, root->payload_bytes);
}

BrnStatus brn_root_check(const BrnRoot *root, uint64_t size, const char *name, BrnError *err) {
    if (memcmp(root->magic, BRN_PACKAGE_MAGIC, sizeof root->magic) != 0)
        return brn_fail(err, BRN_CORRUPT, "%s: the cluster data does not start with a root; build it again", name);
    if (root->version != BRN_PACKAGE_VERSION)
        return brn_fail(err, BRN_UNSUPPORTED,
                        "%s: package version %u is unknown, as this Burin reads version %d; update Burin", name,
                        root->version, BRN_PACKAGE_VERSION);
    if (root->digest != brn_digest(root, offsetof(BrnRoot, digest), 0))
        return brn_fail(err, BRN_CORRUPT, "%s: the root does not match its digest; copy or build it again", name);
    uint32_t unknown = root->required & ~(uint32_t)BRN_KNOWN_FEATURES;
    if (unknown)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: the package requires unknown features 0x%x; update Burin", name,
                        unknown);
    if (root->payload_bytes > size)
        return brn_fail(err, BRN_CORRUPT, "%s: the cluster data is cut short; copy or build it again", name);
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++)
        if (!table_is_valid(root, (BrnTableKind)kind))
            return brn_fail(err, BRN_CORRUPT, "%s: the %s table does not fit the file; build it again", name,
                            brn_table_name((BrnTableKind)kind));
    if (!hierarchy_is_valid(root, &root->scene) || root->head_bytes > root->payload_bytes ||
        !all_finite(root->low, 3) || !all_finite(root->high, 3) || !all_finite(root->origin, 3))
        return brn_fail(err, BRN_CORRUPT, "%s: the root has a value out of range; build it again", name);
    return BRN_OK;
}

BrnStatus brn_slice_decode(const BrnRoot *root, BrnTableKind kind, BrnSlice slice, const uint8_t *bytes, void *records,
                           const char *name, BrnError *err) {
    uint64_t digest = 0;
    memcpy(&digest, bytes + slice.bytes - BRN_DIGEST_BYTES, sizeof digest);
    if (digest != brn_slice_digest(root, kind, slice, bytes))
        return brn_fail(err, BRN_CORRUPT,
                        "%s: the %s records from %u do not match their digest; copy or build it again", name,
                        brn_table_name(kind), slice.first_record);
    size_t size = brn_table_record_size(kind);
    for (uint32_t i = 0; i < slice.record_count; i++) {
        uint8_t *record = (uint8_t *)records + (slice.first_record + i) * size;
        memcpy(record, bytes + (size_t)i * root->tables[kind].record_bytes, size);
        if (!record_is_valid(root, kind, record))
            return brn_fail(err, BRN_CORRUPT, "%s: %s %u has a value out of range; build it again", name,
                            brn_table_name(kind), slice.first_record + i);
    }
    return BRN_OK;
}

void *brn_directory_table(const BrnDirectory *directory, BrnTableKind kind) {
    void *tables[BRN_TABLE_KINDS] = {directory->groups, directory->clusters,   directory->meshes, directory->instances,
                                     directory->parts,  directory->cad_meshes, directory->nodes,  directory->materials,
                                     directory->images, directory->tree,       directory->extras, directory->lobes};
    return tables[kind];
}

void brn_visit_blobs(const BrnDirectory *directory, BrnTableKind kind, uint32_t count,
                     void (*visit)(BrnBlob *blob, void *context), void *context) {
    uint8_t *records = brn_directory_table(directory, kind);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < table_kinds[kind].leading_blobs; k++)
            visit((BrnBlob *)(records + i * table_kinds[kind].record_size) + k, context);
}

static uint64_t digest_of_tables(const BrnRoot *root, const BrnDirectory *directory, int first, int end) {
    uint64_t identity = 0;
    for (int kind = first; kind < end; kind++)
        if (kind < BRN_TABLE_CAD_MESHES || root->tables[kind].count > 0)
            identity = brn_digest(brn_directory_table(directory, (BrnTableKind)kind),
                                  root->tables[kind].count * brn_table_record_size((BrnTableKind)kind), identity);
    return identity;
}

uint64_t brn_directory_identity(const BrnRoot *root, const BrnDirectory *directory) {
    return digest_of_tables(root, directory, 0, BRN_TABLE_MATERIALS);
}

uint32_t brn_contents_identity(const BrnRoot *root, const BrnDirectory *directory) {
    return (uint32_t)digest_of_tables(root, directory, BRN_TABLE_MATERIALS, BRN_TABLE_KINDS);
}
