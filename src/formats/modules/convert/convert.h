/* Builds the reply of a module that converts a model to glTF. Arrays go out as they are added. */
#ifndef BRN_FORMATS_MODULES_CONVERT_CONVERT_H
#define BRN_FORMATS_MODULES_CONVERT_CONVERT_H

#include "formats/import/conversion.h"

BrnConversion brn_convert_begin(BrnFormatJob *job);
void brn_convert_finish(BrnConversion *c);
/* Ends a reply with JSON of any kind, and takes the reference to it. */
void brn_convert_reply(BrnFormatJob *job, json_t *result);

/* `rounding` is the farthest that a position is from the file's. Returns the mesh's index. */
uint32_t brn_convert_mesh(BrnConversion *c, json_t *mesh, double rounding);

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
