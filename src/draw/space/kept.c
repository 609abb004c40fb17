#include "draw/space/kept.h"

#include <string.h>

enum { IDLE_FRAMES = 60 };

static void release(const BrnKeptMesh *entry) {
    if (entry->mesh)
        brn_resource_release(&entry->mesh->resource);
}

static void sweep(BrnKeptMeshes *kept, uint32_t frame_number) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < kept->list.count; i++)
        if (kept->swept_in - kept->list.items[i].frame_number < IDLE_FRAMES)
            kept->list.items[count++] = kept->list.items[i];
        else
            release(&kept->list.items[i]);
    kept->list.count = count;
    kept->swept_in = frame_number;
}

BrnPagedMesh **brn_kept_mesh(BrnKeptMeshes *kept, uint64_t digest, uint32_t frame_number) {
    if (kept->swept_in != frame_number)
        sweep(kept, frame_number);
    uint32_t low = 0;
    for (uint32_t high = kept->list.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (kept->list.items[middle].digest < digest)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == kept->list.count || kept->list.items[low].digest != digest) {
        if (!BRN_RESERVE(kept->list, 1))
            return NULL;
        memmove(kept->list.items + low + 1, kept->list.items + low, (kept->list.count++ - low) * sizeof(BrnKeptMesh));
        kept->list.items[low] = (BrnKeptMesh){.digest = digest};
    }
    kept->list.items[low].frame_number = frame_number;
    return &kept->list.items[low].mesh;
}

void brn_kept_meshes_free(BrnKeptMeshes *kept) {
    for (uint32_t i = 0; i < kept->list.count; i++)
        release(&kept->list.items[i]);
    free(kept->list.items);
}
