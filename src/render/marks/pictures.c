/* Textures hold premultiplied light, encoded as sRGB, so that filtering neither darkens nor bleeds hidden colour. */
#include "render/marks/pictures.h"

#include "color/spaces.h"

#include <string.h>

enum { MOST_LEVELS = 15, ENCODE_STEPS = 4096 };

typedef struct Mipmapped {
    BrnTexture whole, levels[MOST_LEVELS];
    uint32_t level_count;
} Mipmapped;

static void release(void *rendered) {
    Mipmapped *texture = rendered;
    for (uint32_t i = 0; i < texture->level_count; i++)
        brn_texture_release(&texture->levels[i]);
    brn_texture_release(&texture->whole);
    free(texture);
}

static Mipmapped *create(BrnGpu *gpu, uint32_t width, uint32_t height) {
    Mipmapped *texture = calloc(1, sizeof *texture);
    if (!texture)
        return NULL;
    texture->level_count = 32 - (uint32_t)__builtin_clz(width | height);
    texture->whole = brn_texture_create(gpu, (BrnTextureDesc){width, height, WGPUTextureFormat_RGBA8UnormSrgb, 1},
                                        texture->level_count);
    for (uint32_t i = 0; i < texture->level_count; i++)
        texture->levels[i] = brn_texture_level(gpu, &texture->whole, i);
    return texture;
}

static const uint8_t *premultiplied(const BrnPicture *picture, BrnTexels *scratch) {
    size_t size = picture->resource.bytes, first = 0;
    while (first < size && picture->rgba[first + 3] == 255)
        first += 4;
    if (first == size)
        return picture->rgba;
    BRN_EMPTY(*scratch);
    uint8_t *texels = BRN_ADD(*scratch, size);
    if (!texels)
        return NULL;
    memcpy(texels, picture->rgba, size);
    float light[256];
    uint8_t encoded[ENCODE_STEPS + 1];
    for (int i = 0; i < 256; i++)
        light[i] = brn_srgb_decode((float)i / 255) * ENCODE_STEPS / 255;
    for (int i = 0; i <= ENCODE_STEPS; i++)
        encoded[i] = (uint8_t)lrintf(255 * brn_srgb_encode((float)i / ENCODE_STEPS));
    for (uint8_t *texel = texels + first; texel < texels + size; texel += 4)
        for (int i = 0; i < 3 && texel[3] < 255; i++)
            texel[i] = encoded[lrintf(light[texel[i]] * (float)texel[3])];
    return texels;
}

WGPUBindGroup brn_picture_group(BrnGpu *gpu, BrnGraph *graph, BrnPicture *picture, BrnTexels *scratch) {
    uint32_t width = (uint32_t)picture->width, height = (uint32_t)picture->height;
    if (width > gpu->limits.maxTextureDimension2D || height > gpu->limits.maxTextureDimension2D)
        return NULL;
    if (!picture->resource.rendered) {
        picture->resource.rendered = create(gpu, width, height);
        picture->resource.release_rendered = release;
    }
    Mipmapped *texture = picture->resource.rendered;
    if (!texture || !picture->changed)
        return texture ? texture->whole.group : NULL;
    const uint8_t *texels = premultiplied(picture, scratch);
    if (!texels)
        return NULL;
    wgpuQueueWriteTexture(gpu->queue, &(WGPUTexelCopyTextureInfo){.texture = texture->whole.texture}, texels,
                          picture->resource.bytes,
                          &(WGPUTexelCopyBufferLayout){.bytesPerRow = 4 * width, .rowsPerImage = height},
                          &(WGPUExtent3D){width, height, 1});
    BrnTarget larger = brn_graph_import(graph, &texture->levels[0]);
    for (uint32_t i = 1; i < texture->level_count; i++) {
        BrnTarget smaller = brn_graph_import(graph, &texture->levels[i]);
        brn_graph_add(graph, brn_whole_pass(graph, gpu, BRN_PROGRAM_SHRINK, larger, smaller));
        larger = smaller;
    }
    picture->changed = false;
    return texture->whole.group;
}
