/* An FBX model chooses the materials of the geometry that it places, but assimp gives every model those of the first.
 * So a geometry is stored once more for each other choice before assimp sees the file. */
#ifndef BRN_FORMATS_MODULES_ASSIMP_FBX_H
#define BRN_FORMATS_MODULES_ASSIMP_FBX_H

#include "formats/gltf/document.h"

/* Returns the file itself if nothing needs to change, or if it is too damaged to tell. */
BrnBytes brn_fbx_prepare(BrnFormatJob *job, BrnBytes file);

/* fbx_records.c: text and binary files are both a tree of records. */

typedef struct BrnFbxRecord {
    BrnBytes name;
    size_t start, end;
    size_t children_start, children_end; /* Equal if there are none. */
    int64_t ids[2];                      /* Its first two integers, or 0. */
    size_t id_start, id_end;             /* Where the first is. */
} BrnFbxRecord;

typedef struct BrnFbxFile {
    BrnBytes bytes;
    size_t offset_bytes; /* 4 or 8, or 0 for text. */
    BrnFbxRecord root;
} BrnFbxFile;

BrnFbxFile brn_fbx_open(BrnBytes bytes);
/* Moves `child`, which starts as zero, to the parent's next. False after the last, or at damage. */
bool brn_fbx_next(const BrnFbxFile *file, const BrnFbxRecord *parent, BrnFbxRecord *child);
bool brn_fbx_is(const BrnFbxRecord *record, const char *name);
/* The first child of that name, or a record of zeros. */
BrnFbxRecord brn_fbx_child(const BrnFbxFile *file, const BrnFbxRecord *parent, const char *name);
/* An id as the key of a JSON object. */
static inline BrnJsonPath brn_fbx_key(int64_t id) { return brn_json_path("%lld", (long long)id); }

/* The first few of each kind among a record's properties, up to any array. */
typedef struct BrnFbxValues {
    BrnBytes strings[2];
    double numbers[3];
    size_t string_count, number_count;
} BrnFbxValues;

BrnFbxValues brn_fbx_values(const BrnFbxFile *file, const BrnFbxRecord *record);

/* Appends the record up to its children, with `id` as its first integer if it has any. Returns where it starts. */
size_t brn_fbx_begin(BrnWorker *worker, BrnList *out, const BrnFbxFile *file, const BrnFbxRecord *record, int64_t id);
/* Appends what follows `last`, which is its last child that was written, or zero. */
void brn_fbx_end(BrnWorker *worker, BrnList *out, const BrnFbxFile *file, const BrnFbxRecord *record,
                 const BrnFbxRecord *last, size_t start);

#endif
