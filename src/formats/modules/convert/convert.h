/* Builds the reply of a module that converts a model to glTF. Arrays go out as they are added. */
#ifndef BRN_FORMATS_MODULES_CONVERT_CONVERT_H
#define BRN_FORMATS_MODULES_CONVERT_CONVERT_H

#include "formats/gltf/document.h"

typedef struct BrnConversion {
    BrnFormatJob *job;
    json_t *document; /* The job's scene's. */
    json_t *rounding;
} BrnConversion;

BrnConversion brn_convert_begin(BrnFormatJob *job);
void brn_convert_finish(BrnConversion *c);
/* Ends a reply with JSON of any kind, and takes the reference to it. */
void brn_convert_reply(BrnFormatJob *job, json_t *result);

/* Sets the object's "name", unless it would be empty. */
void brn_convert_name(BrnConversion *c, json_t *object, const char *name);

/* These return the index of what they add. */

/* `width` is 1 to 4, or 16. Floats must be finite. */
uint32_t brn_convert_accessor(BrnConversion *c, const void *values, size_t count, BrnScalar type, uint32_t width);
/* An image with these bytes. If they are NULL, the file of that name is looked for later. */
uint32_t brn_convert_image(BrnConversion *c, const char *name, BrnBytes bytes);
/* `rounding` is the farthest that a position is from the file's. */
uint32_t brn_convert_mesh(BrnConversion *c, json_t *mesh, double rounding);
/* glTF has no shear, so a matrix with any takes a second node, above this one. parent: BRN_SCENE_NONE for a root. */
uint32_t brn_convert_node(BrnConversion *c, uint32_t parent, const char *name, const BrnMatrix *matrix);

/* Returns the reference to the new texture that is set as `slot` of `owner`. */
json_t *brn_convert_texture(BrnConversion *c, uint32_t image, const int wrap[2], json_t *owner, const char *slot);

/* One array of a primitive's vertices, which becomes the member `name` of its "attributes" or of a morph target. */
typedef struct BrnStream {
    json_t *owner;
    const char *name;
    const void *values;
    BrnScalar type;
    uint32_t width; /* An element is a whole number of 32-bit words. */
} BrnStream;

/* Joins the vertices that are equal in every stream, and gives the primitive its accessors. Changes `indices`. */
void brn_convert_vertices(BrnConversion *c, json_t *primitive, const BrnStream *streams, size_t stream_count,
                          uint32_t vertex_count, uint32_t *indices, size_t index_count);

#endif
