/* Reads a file into the bytes of draw/space/baked.h. */
#ifndef BRN_HOST_MODELS_BAKE_H
#define BRN_HOST_MODELS_BAKE_H

#include "draw/space/baked.h"

/* *bytes is from malloc, or NULL on failure. */
BrnStatus brn_bake(BrnBakedKind kind, const char *path, void **bytes, size_t *size, BrnError *err);
/* A panorama or a profile, times the tint unless that is NULL. */
BrnStatus brn_bake_light(BrnBakedKind kind, const char *path, const float tint[3], void **bytes, size_t *size,
                         BrnError *err);
BrnStatus brn_bake_scene(const char *path, void **bytes, size_t *size, BrnError *err);

#endif
