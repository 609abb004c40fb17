/* A glTF accessor whose every element is known to lie inside its buffer view. */
#ifndef BRN_FORMATS_GLTF_ACCESSOR_H
#define BRN_FORMATS_GLTF_ACCESSOR_H

#include "formats/gltf/document.h"

typedef struct BrnAccessor {
    uint32_t index;
    const uint8_t *data; /* NULL: zeros. */
    size_t stride, element_bytes;
    uint32_t count, components;
    BrnScalar type;
    bool normalized;

    uint32_t sparse_count; /* Elements that replace some of those above. */
    BrnScalar sparse_type;
    const uint8_t *sparse_indices, *sparse_values;
} BrnAccessor;

/* The type and shape alone, which is all that holds of an accessor whose data is compressed. */
BrnAccessor brn_accessor_layout(BrnFormatJob *job, uint32_t index);
BrnAccessor brn_accessor_open(BrnFormatJob *job, uint32_t index);
/* From now on the job reads each accessor's JSON only once, so it must not change. */
void brn_accessors_remember(BrnFormatJob *job);
/* The accessor that the object's member names, with `data` complete, in scratch memory if need be. Fails unless it has
 * between `fewest` and `most` components. */
BrnAccessor brn_accessor_dense(BrnFormatJob *job, const json_t *object, const char *where, const char *key,
                               uint32_t fewest, uint32_t most);
/* Converts the elements that `which` lists, or with NULL the first `count`, to rows of `width` floats. */
void brn_accessor_floats(const BrnAccessor *dense, const uint32_t *which, size_t count, float *out, size_t width);

/* The "target" of the buffer view that it needs. */
typedef enum BrnAccessorUse {
    BRN_ACCESSOR_OTHER = 0,
    BRN_ACCESSOR_VERTICES = 34962,
    BRN_ACCESSOR_INDICES = 34963
} BrnAccessorUse;
/* Returns the index that the reference is to have. */
typedef uint32_t BrnAccessorVisit(void *context, uint32_t index, BrnAccessorUse use);

/* Visit every reference to one of the scene's accessors, in a primitive or in the rest of a document. */
void brn_accessors_of_primitive(BrnFormatJob *job, json_t *primitive, const char *where, BrnAccessorVisit *visit,
                                void *context);
void brn_accessors_outside_meshes(BrnFormatJob *job, json_t *document, BrnAccessorVisit *visit, void *context);

#endif
