/* The files that the platform bakes, by their paths. */
#include "draw/images.h"

#include <string.h>

BrnHandle brn_baked_file(BrnCanvas *canvas, const char *call, BrnBakedKind kind, const char *path, BrnUnbake *unbake) {
    BrnSpace *space = &canvas->space;
    for (uint32_t i = 0; path && i < space->files.count; i++)
        if (space->files.items[i].kind == kind && !strcmp(space->files.items[i].path, path))
            return space->files.items[i].handle;
    char *copy = path && BRN_RESERVE(space->files, 1) ? strdup(path) : NULL;
    BrnError error = {.message = "memory ran out"};
    void *bytes = NULL;
    size_t size = 0;
    if (copy)
        canvas->platform.load_baked(canvas->platform.context, kind, path, &bytes, &size, &error);
    BrnResource *resource = bytes ? unbake(canvas, path, bytes, size) : NULL;
    BrnHandle handle = resource ? brn_handle_add(&canvas->handles, resource) : (BrnHandle){0};
    if (!handle.generation)
        brn_report(canvas, call, path ? error.message : "the path is NULL");
    if (copy)
        space->files.items[space->files.count++] = (BrnBakedFile){kind, copy, handle};
    return handle;
}

BrnPicture *brn_unbaked_picture(void *bytes, size_t size) {
    BrnBakedPicture baked;
    memcpy(&baked, (char *)bytes + size - sizeof baked, sizeof baked);
    BrnPicture *picture = brn_picture_create((int)baked.width, (int)baked.height, bytes);
    if (picture) {
        picture->resource.bytes = size - sizeof baked;
        picture->has_halves = true, picture->mean_light = baked.mean_light, picture->stored_scale = baked.scale;
    }
    return picture;
}

static BrnResource *unbake_picture(BrnCanvas *canvas, const char *path, void *bytes, size_t size) {
    (void)canvas, (void)path;
    return (BrnResource *)brn_unbaked_picture(bytes, size);
}

BrnPicture *brn_baked_picture(BrnCanvas *canvas, const char *call, BrnBakedKind kind, const char *path) {
    BrnHandle handle = brn_baked_file(canvas, call, kind, path, unbake_picture);
    return brn_find_picture(canvas, (BrnImage){.slot = handle.slot, .generation = handle.generation});
}

void brn_baked_files_forget(BrnSpace *space) {
    while (space->files.count)
        free(space->files.items[--space->files.count].path);
}
