/* Checked access to a glTF document. `where` is the JSON path of the object, for messages. */
#ifndef BRN_FORMATS_GLTF_DOCUMENT_H
#define BRN_FORMATS_GLTF_DOCUMENT_H

#include "formats/common/bytes.h"
#include "formats/common/job.h"

#define BRN_GLTF_PACKAGE "BURIN_cluster_lod"
#define BRN_GLTF_INSTANCING "EXT_mesh_gpu_instancing"
#define BRN_GLTF_REQUIRED UINT64_MAX /* As a fallback: there is none. */

enum { BRN_GL_REPEAT = 10497, BRN_GL_CLAMP = 33071, BRN_GL_MIRROR = 33648 };

enum { BRN_GLB_MAGIC = 0x46546c67, BRN_GLB_JSON = 0x4e4f534a, BRN_GLB_BIN = 0x004e4942 };
enum { BRN_GLTF_FIRST_COMPONENT_TYPE = 5120 }; /* Those that follow are in the order of BrnScalar. */

extern const char *const BRN_GLTF_ATTRIBUTE_NAMES[BRN_ATTRIBUTE_COUNT];

typedef struct BrnJsonPath {
    char text[96];
} BrnJsonPath;

__attribute__((format(printf, 1, 2))) BrnJsonPath brn_json_path(const char *format, ...);
/* PARENT.KEY and PARENT.KEY[INDEX], for loops over every record, where printf would take longer than the work. */
BrnJsonPath brn_json_member_path(const char *parent, const char *key);
BrnJsonPath brn_json_element_path(const char *parent, const char *key, size_t index);
_Noreturn void brn_gltf_fail(BrnFormatJob *job, const char *where, const char *key, const char *problem);

uint64_t brn_gltf_integer(BrnFormatJob *job, const json_t *object, const char *where, const char *key,
                          uint64_t fallback);
/* Checks that `value` is an index into the document's array of that name. */
uint32_t brn_gltf_index(BrnFormatJob *job, const json_t *value, const char *where, const char *key, const char *array);
/* The same for a member that may be absent, which gives BRN_SCENE_NONE. */
uint32_t brn_gltf_optional_index(BrnFormatJob *job, const json_t *object, const char *where, const char *key,
                                 const char *array);
/* Gives a member another index, and leaves the object untouched if it has that one. */
void brn_gltf_set_index(BrnFormatJob *job, json_t *object, const char *key, uint32_t index);
/* Leaves `out` as it is, and returns false, if the member is absent. */
bool brn_gltf_numbers(BrnFormatJob *job, const json_t *object, const char *where, const char *key, double *out,
                      size_t count);
/* An array of objects, or NULL if the member is absent. */
json_t *brn_gltf_objects(BrnFormatJob *job, const json_t *object, const char *where, const char *key);
json_t *brn_gltf_extension(const json_t *object, const char *name);
json_t *brn_gltf_node_extension(const BrnFormatJob *job, const json_t *document, size_t node, const char *name);
/* Removes the extension from one object, and its "extensions" if that leaves them empty. */
void brn_gltf_remove_extension(json_t *object, const char *name);

/* Percent-encoding and its inverse, in scratch memory. */
const char *brn_gltf_uri_of_name(BrnWorker *worker, const char *name);
const char *brn_gltf_name_of_uri(BrnWorker *worker, const char *uri);

/* Returns the index that the reference is to have. */
typedef uint32_t BrnViewVisit(void *context, uint32_t index, bool in_extension);
/* Visits every reference that an image or an extension makes to one of the scene's buffer views. */
void brn_gltf_visit_views(BrnFormatJob *job, json_t *document, BrnViewVisit *visit, void *context);

bool brn_gltf_requires(const json_t *document, const char *name);
/* Takes the name off "extensionsUsed" and "extensionsRequired". */
void brn_gltf_undeclare_extension(json_t *document, const char *name);

/* Turns each of the document's meshes into a draft, and takes its static triangles out of the document. */
void brn_gltf_read_meshes(BrnFormatJob *job);

typedef struct BrnGltfPose {
    double translation[3], rotation[4], scale[3];
} BrnGltfPose;

/* Of a node that has no matrix. */
BrnGltfPose brn_gltf_pose(BrnFormatJob *job, const json_t *node, const char *where);
BrnMatrix brn_gltf_local_matrix(BrnFormatJob *job, const json_t *node, const char *where);
/* The node's EXT_mesh_gpu_instancing instances, in scratch memory, or NULL. */
BrnGltfPose *brn_gltf_instances(BrnFormatJob *job, uint32_t node, uint32_t *count);

#endif
