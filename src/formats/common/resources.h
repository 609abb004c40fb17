/* The files that a model names: buffers, material libraries and images. */
#ifndef BRN_FORMATS_COMMON_RESOURCES_H
#define BRN_FORMATS_COMMON_RESOURCES_H

#include "formats/common/image.h"
#include "formats/common/job.h"

/* The path of the file that `referrer` calls `name`, or NULL. Nothing outside the model's folder and the caller's root
 * is ever found; a file in one of those whose path ends the same way, in any spelling, stands in for it. */
const char *brn_resource_find(BrnFormatJob *job, const char *referrer, const char *name);
/* `out` needs room for the whole of `text`. Returns the length. */
size_t brn_percent_decode(const char *text, uint8_t *out);
BrnBytes brn_resource_map(BrnFormatJob *job, const char *path);
void brn_resource_note_missing(BrnFormatJob *job, const char *kind, const char *name);

/* Adds bytes, which must last as long as the scene, as a buffer view. Returns its index. */
uint32_t brn_resource_add_view(BrnFormatJob *job, BrnBytes bytes);
/* Adds a PNG or JPEG, whose bytes must last as long, and returns its index. `name` is for messages. */
uint32_t brn_resource_embed_image(BrnFormatJob *job, const char *name, const char *path, BrnBytes bytes);
/* Adds the named image to the document once, and returns its index, or BRN_SCENE_NONE after a note. */
uint32_t brn_resource_add_image(BrnFormatJob *job, const char *referrer, const char *name);

/* Adds a texture of the image, and returns the reference to it that is set as `slot` of `owner`. */
json_t *brn_resource_add_texture(BrnFormatJob *job, uint32_t image, json_t *owner, const char *slot);
/* Adds a plain white material that is no metal. */
json_t *brn_resource_add_material(BrnFormatJob *job);

/* Writes one of the document's images beside the model, as NAME_INDEX.png or the like, and returns that name. */
const char *brn_resource_write_image(BrnFormatJob *job, size_t index);

#endif
