/* Builds a glTF document from a model of another format, in the library or in a module. */
#ifndef BRN_FORMATS_IMPORT_CONVERSION_H
#define BRN_FORMATS_IMPORT_CONVERSION_H

#include "formats/gltf/document.h"

#define BRN_GLTF_LIGHTS "KHR_lights_punctual"

typedef struct BrnConversion {
    BrnFormatJob *job;
    json_t *document; /* The job's scene's. */
    json_t *rounding; /* In a module: each mesh's position error. */
    /* Stores a copy of the bytes, and returns the index of their buffer view. */
    uint32_t (*add_view)(struct BrnConversion *c, const void *data, size_t size);
} BrnConversion;

/* Sets the object's "name", unless it would be empty. */
void brn_convert_name(BrnConversion *c, json_t *object, const char *name);
/* Sets one of the object's "extensions", taking the reference to `value`, and declares it. Returns `value`. */
json_t *brn_convert_extension(BrnConversion *c, json_t *object, const char *name, json_t *value);
/* Returns the reference to the new texture that is set as `slot` of `owner`. */
json_t *brn_convert_texture(BrnConversion *c, uint32_t image, const int wrap[2], json_t *owner, const char *slot);
/* False if the matrix has shear, which the pose lacks. */
bool brn_convert_pose(const BrnMatrix *matrix, BrnGltfPose *out);

/* These return the index of what they add. */

/* `width` is 1 to 4, or 16. Floats must be finite. */
uint32_t brn_convert_accessor(BrnConversion *c, const void *values, size_t count, BrnScalar type, uint32_t width);
/* An image with these bytes. If they are NULL, the file of that name is looked for later. */
uint32_t brn_convert_image(BrnConversion *c, const char *name, BrnBytes bytes);
/* glTF has no shear, so a matrix with any takes a second node, above this one. parent: BRN_SCENE_NONE for a root. */
uint32_t brn_convert_node(BrnConversion *c, uint32_t parent, const char *name, const BrnMatrix *matrix);

/* Lengths are in metres. */
typedef struct BrnImportedCamera {
    bool orthographic;
    double half_height; /* Of the picture; in perspective, at a distance of 1. */
    double aspect;      /* 0: the viewer's. */
    double near, far;
} BrnImportedCamera;

typedef struct BrnImportedLight {
    const char *type;                    /* As KHR_lights_punctual has it, or NULL for a kind that it lacks. */
    double color[3];                     /* Times the intensity. */
    double inner_degrees, outer_degrees; /* Across the whole cone of a spot. */
} BrnImportedLight;

/* These give BRN_SCENE_NONE, after a note, for one that glTF cannot hold. */
uint32_t brn_convert_camera(BrnConversion *out, const char *name, BrnImportedCamera c);
uint32_t brn_convert_light(BrnConversion *out, const char *name, BrnImportedLight l);

#endif
