/* A scene on its way to being baked. It is all one format job, so any failure ends it at once. */
#ifndef BRN_HOST_MODELS_BAKERY_H
#define BRN_HOST_MODELS_BAKERY_H

#include "base/array.h"
#include "draw/space/baked.h"
#include "formats/gltf/accessor.h"

typedef struct BrnBakery {
    BrnFormatJob job; /* First, since the task is given this. */
    BRN_ARRAY(uint8_t) bytes;
    BrnBakedScene scene;
    BrnList nodes, meshes;
    uint32_t *numbers; /* The baked node for each of the document's, or BRN_BAKED_NONE. */
    void *panorama;    /* From malloc, or NULL. */
} BrnBakery;

/* Copies the items to the end. With NULL, there is no such array. */
BrnBakedArray brn_bakery_add(BrnBakery *bakery, const void *items, size_t count, size_t size);
/* All of an accessor's elements, which are finite, in scratch memory. */
float *brn_bakery_floats(BrnBakery *bakery, const json_t *object, const char *where, const char *key, uint32_t width,
                         size_t *count);

/* bake_meshes.c. Each of the document's keeps its number. */
void brn_bake_meshes(BrnBakery *bakery);
/* bake_motion.c. It needs the nodes. */
void brn_bake_skins_and_animations(BrnBakery *bakery);
BrnBakedArray brn_bakery_name(BrnBakery *bakery, const json_t *object);

#endif
