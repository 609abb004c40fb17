/* The binary root and directory of a package, as they lie in the file. docs/package-format.md is the specification.
 *
 * A hierarchy is a graph of groups (lod/lod.h). Each mesh has one, and the scene has one more, whose finest clusters
 * are links to instances. To open a group is to take its members in place of its products, the clusters that name it.
 * A cut opens the scene's roots, and the mesh's roots for each instance that it reaches; any other group may open once
 * every group that holds one of its products has. */
#ifndef BRN_PACKAGE_FORMAT_H
#define BRN_PACKAGE_FORMAT_H

#include <burin/contents.h>

#include <stdbool.h>
#include <string.h>

#define BRN_PACKAGE_MAGIC "BURINLOD"
#define BRN_PACKAGE_NONE UINT32_MAX
enum { BRN_PACKAGE_VERSION = 1, BRN_ROOT_TABLES = 16, BRN_DIGEST_BYTES = 8 };

typedef enum BrnRepresentation {
    BRN_REPRESENTATION_TESSELLATED,  /* The source's own triangles. */
    BRN_REPRESENTATION_SIMPLIFIED,   /* Within a certified distance of them. */
    BRN_REPRESENTATION_SOURCE_EXACT, /* A reference to a CAD file. */
    BRN_REPRESENTATION_DERIVED,      /* A stand-in that claims no bound. */
} BrnRepresentation;

/* The mesh has a skin or morph targets. Its errors and spheres hold for the vertices as stored, and in no other pose.
 */
enum { BRN_HIERARCHY_DEFORMS = 1 };

typedef struct BrnHierarchyRecord {
    /* By falling error, each group before its producers. The first root_count have no products. A mesh without static
     * triangles has no groups. */
    uint32_t first_group, group_count, root_count;
    uint32_t level_count;
    uint32_t first_part, part_count; /* A page's part numbers count from first_part. The scene's is 0. */
    uint32_t triangle_count;         /* Of the finest level. 0 for the scene. */
    float finest_error;              /* Of BRN_CLUSTER_FINEST clusters. */
    uint32_t representation;         /* Of the finest level: a BrnRepresentation. */
    uint32_t instance_count;         /* How many instances place the mesh. */
    float stretch;                   /* The largest of theirs. 1 without any, and for the scene. */
    uint32_t flags;
} BrnHierarchyRecord;

/* In the mesh's coordinates, or for the scene's groups in the source's less BrnRoot.origin. */
typedef struct BrnGroupRecord {
    BrnClusterBounds bounds; /* Of its products. The error is infinite for a root or the target of a branch. */
    uint32_t spare;
    uint64_t page_offset; /* From the start of the root. */
    uint64_t page_digest; /* brn_digest of the page, with seed 0. */
    uint32_t page_bytes;  /* 0 if no member has triangles. */
    uint32_t first_cluster;
    uint16_t cluster_count; /* The page holds those that have triangles, in order. */
    uint16_t product_count; /* How many clusters link to this group. */
    uint16_t level;
    uint16_t reserved;
} BrnGroupRecord;

typedef enum BrnClusterKind {
    BRN_CLUSTER_FINEST,     /* Meshes only. link is BRN_PACKAGE_NONE. */
    BRN_CLUSTER_SIMPLIFIED, /* link is its producer, a later group of the same hierarchy, whose bounds it has. */
    BRN_CLUSTER_INSTANCE,   /* Scene only, no triangles. link is an instance. Each instance has one such cluster. */
    BRN_CLUSTER_BRANCH,     /* Scene only, no triangles. link is a later group, which always opens with this one. */
} BrnClusterKind;

typedef struct BrnClusterRecord {
    uint32_t link;
    uint8_t kind; /* A BrnClusterKind. */
    uint8_t triangle_count, vertex_count;
    uint8_t reserved;
} BrnClusterRecord;

enum { BRN_INSTANCE_ANIMATED = 1 };

/* One object, with the index of its placement in the scene. */
typedef struct BrnInstanceRecord {
    double matrix[12]; /* As BrnMatrix: the three axes, then the translation. */
    uint32_t mesh, node;
    float stretch; /* At least the matrix's largest singular value. */
    uint32_t flags;
} BrnInstanceRecord;

typedef struct BrnPartRecord {
    uint32_t material;   /* In the glTF document, or BRN_PACKAGE_NONE. */
    uint32_t attributes; /* Bit 1 << BrnAttribute for each that means something on this part. */
} BrnPartRecord;

enum { BRN_BLOB_MAX_BYTES = 1 << 30 };

/* Bytes in the payload that are fetched on their own. All zero: there are none. */
typedef struct BrnBlob {
    uint64_t offset, digest;
    uint32_t bytes, reserved;
} BrnBlob;

/* All zero for a mesh that is not from CAD. */
typedef struct BrnCadMeshRecord {
    BrnBlob faces_and_edges; /* BrnCadMesh's three arrays, one after another. */
    uint32_t face_count, edge_count;
    double tolerance;
} BrnCadMeshRecord;

/* A node of the glTF document. Both texts are JSON objects, followed by a zero byte. */
typedef struct BrnNodeRecord {
    BrnBlob label, properties;
    uint32_t parent, reserved;
} BrnNodeRecord;

#define BRN_NO_MAP ((BrnMapUse){BRN_PACKAGE_NONE, .transform = {1, 0, 0, 1}})

BrnMaterial brn_plain_material(void); /* For a part that has none. */
BrnLobes brn_no_lobes(void);

typedef struct BrnMaterialRecord {
    BrnMaterial material;
    uint32_t reserved[11];
} BrnMaterialRecord;

typedef struct BrnTreeRecord {
    BrnBlob nodes; /* See package/tree.h. */
    uint32_t node_count, reserved;
} BrnTreeRecord;

/* A table's kind is its place in the root. */
typedef enum BrnTableKind {
    BRN_TABLE_GROUPS,
    BRN_TABLE_CLUSTERS,
    BRN_TABLE_MESHES,
    BRN_TABLE_INSTANCES,
    BRN_TABLE_PARTS,
    BRN_TABLE_CAD_MESHES, /* This and the next are empty in a package without CAD. */
    BRN_TABLE_NODES,
    BRN_TABLE_MATERIALS, /* This and the rest are the contents, which a bare package lacks. */
    BRN_TABLE_IMAGES,
    BRN_TABLE_TREE,   /* One record. */
    BRN_TABLE_EXTRAS, /* For each of the tree's nodes that has any, in order. */
    BRN_TABLE_LOBES,  /* For each material, or for none. */
    BRN_TABLE_KINDS
} BrnTableKind;

/* Records are fetched in slices, each followed by its digest. The first slice lies near the root, the rest together. */
typedef struct BrnTable {
    uint64_t first_offset, rest_offset;
    uint32_t count;
    uint16_t record_bytes; /* A later writer may append fields, which a reader skips. */
    uint16_t slice_records;
} BrnTable;

enum { BRN_ROOT_IN_METRES = 1 };
enum {
    BRN_REQUIRES_SEAMED_PAGES = 1,
    BRN_REQUIRES_CAD = 2,
    BRN_KNOWN_FEATURES = BRN_REQUIRES_SEAMED_PAGES | BRN_REQUIRES_CAD
};

typedef struct BrnRoot {
    char magic[8];
    uint32_t version;
    uint32_t required; /* Features that a reader must know. */
    uint64_t payload_bytes;
    uint64_t head_bytes; /* This prefix holds the root, each table's first slice and the coarsest pages. */
    uint64_t identity;   /* A digest of the tables before the contents. It seeds the slices' digests. */
    uint64_t source_triangles, placed_triangles;
    double low[3], high[3]; /* The box around the placed source. */
    double origin[3];       /* Of the scene's groups and pages. */
    BrnHierarchyRecord scene;
    uint32_t flags;
    uint32_t contents_identity; /* Apart, so that a reader that knows nothing of those tables can check the other. */
    BrnTable tables[BRN_ROOT_TABLES]; /* Those past BRN_TABLE_KINDS are for later use, and ignored. */
    uint64_t digest;                  /* Of the bytes above, with seed 0. */
} BrnRoot;

/* The tables as arrays, with the counts of BrnRoot.tables. */
typedef struct BrnDirectory {
    BrnGroupRecord *groups;
    BrnClusterRecord *clusters;
    BrnHierarchyRecord *meshes;
    BrnInstanceRecord *instances;
    BrnPartRecord *parts;
    BrnCadMeshRecord *cad_meshes;
    BrnNodeRecord *nodes;
    BrnMaterialRecord *materials;
    BrnBlob *images;
    BrnTreeRecord *tree;
    BrnBlob *extras;
    BrnLobes *lobes;
} BrnDirectory;

typedef struct BrnSlice {
    uint64_t offset;
    uint32_t bytes; /* With the digest at its end. */
    uint32_t first_record, record_count;
} BrnSlice;

uint64_t brn_digest(const void *bytes, size_t size, uint64_t seed);
uint64_t brn_directory_identity(const BrnRoot *root, const BrnDirectory *directory);
uint32_t brn_contents_identity(const BrnRoot *root, const BrnDirectory *directory);
static inline bool brn_root_is_bare(const BrnRoot *root) { return root->tables[BRN_TABLE_TREE].count == 0; }

/* The size of the struct that holds a table's record, and the table's name for messages. */
size_t brn_table_record_size(BrnTableKind kind);
const char *brn_table_name(BrnTableKind kind);
void *brn_directory_table(const BrnDirectory *directory, BrnTableKind kind);
/* Visits each blob of the table's first `count` records. */
void brn_visit_blobs(const BrnDirectory *directory, BrnTableKind kind, uint32_t count,
                     void (*visit)(BrnBlob *blob, void *context), void *context);
/* Checks the edges in the blob of a record that brn_slice_decode has passed. The bytes need not be aligned. */
bool brn_cad_edges_are_sound(const BrnCadMeshRecord *record, const uint8_t *bytes);

static inline uint32_t brn_word_at(const uint8_t *unaligned_words, size_t index) {
    uint32_t word = 0;
    memcpy(&word, unaligned_words + sizeof word * index, sizeof word);
    return word;
}

uint32_t brn_table_slice_count(const BrnTable *table);
BrnSlice brn_table_slice(const BrnTable *table, uint32_t index);
/* What the slice's records, which lie at `bytes`, are to be followed by. */
uint64_t brn_slice_digest(const BrnRoot *root, BrnTableKind kind, BrnSlice slice, const uint8_t *bytes);

/* Writes a slice's records and digest to `out`, which has slice.bytes of room. `records` is the whole table. */
void brn_slice_encode(const BrnRoot *root, BrnTableKind kind, BrnSlice slice, const void *records, uint8_t *out);

/* The two below take bytes from a file, and `name` for messages. */

/* Checks the magic, version, digest, and that every table lies within the payload's `size` bytes. */
BrnStatus brn_root_check(const BrnRoot *root, uint64_t size, const char *name, BrnError *err);

/* Checks the digest, and that each record's ranges lie within their tables, and copies the records to their places in
 * `records`, the whole table. Whether the records agree with each other is for whoever follows their links. */
BrnStatus brn_slice_decode(const BrnRoot *root, BrnTableKind kind, BrnSlice slice, const uint8_t *bytes, void *records,
                           const char *name, BrnError *err);

#endif
