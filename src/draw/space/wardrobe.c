#include "draw/space/wardrobe.h"
#include "draw/images.h"
#include "package/format.h"

#include <stdio.h>
#include <time.h>

enum { MOST_AT_ONCE = 4 };
#define MOST_IMAGE_BYTES ((size_t)3 << 29)

static void complain(BrnWardrobe *wardrobe, uint32_t image, const char *problem) {
    char message[sizeof(BrnError) + 64];
    (void)snprintf(message, sizeof message, "%.120s: image %u is left out: %.160s", wardrobe->name, image, problem);
    brn_report(wardrobe->canvas, "brn_model", message);
}

static const BrnMapUse *map_of(const BrnBakedMaterial *material, BrnMap map) {
    return map < BRN_MAP_COUNT ? &material->material.maps[map] : &material->lobes.maps[map - BRN_MAP_COUNT];
}

/* All come before any image, so that each image is known to be needed, and how. */
static bool take_materials(BrnWardrobe *wardrobe, const BrnTailor *tailor) {
    if (!wardrobe->images) {
        wardrobe->images = calloc((size_t)tailor->image_count + 1, sizeof *wardrobe->images);
        wardrobe->image_count = wardrobe->images ? tailor->image_count : 0;
    }
    BrnBakedMaterial material;
    while (wardrobe->materials.count < tailor->material_count && BRN_RESERVE(wardrobe->materials, 1)) {
        if (!tailor->material(tailor->context, wardrobe->materials.count, &material))
            return false;
        for (BrnMap map = 0; map < BRN_MAP_DETAIL; map++)
            if (map_of(&material, map)->image < wardrobe->image_count)
                wardrobe->images[map_of(&material, map)->image].uses |= 1U << brn_use_of_map(map);
        wardrobe->materials.items[wardrobe->materials.count++] = material;
    }
    return true;
}

static void start_decoding(BrnWardrobe *wardrobe, const BrnTailor *tailor, uint32_t index) {
    BrnModelImage *image = &wardrobe->images[index];
    uint8_t *bytes = NULL;
    size_t size = 0;
    if (image->uses && !tailor->take_image(tailor->context, index, &bytes, &size))
        return;
    image->decoding = bytes ? calloc(1, sizeof *image->decoding) : NULL;
    image->stage = image->decoding ? BRN_IMAGE_DECODING : BRN_IMAGE_DONE;
    if (!image->decoding) {
        free(bytes);
        return;
    }
    const BrnPlatform *platform = &wardrobe->canvas->platform;
    image->decoding->bytes = bytes;
    image->decoding->size = size;
    platform->begin_decoding(platform->context, image->decoding);
}

/* The caller takes the pixels, if there are any. */
static BrnDecoding end_decoding(BrnWardrobe *wardrobe, BrnModelImage *image) {
    const BrnPlatform *platform = &wardrobe->canvas->platform;
    platform->end_decoding(platform->context, image->decoding);
    BrnDecoding result = {.width = image->decoding->width,
                          .height = image->decoding->height,
                          .rgba = image->decoding->rgba,
                          .error = image->decoding->error};
    free(image->decoding);
    image->decoding = NULL;
    image->stage = BRN_IMAGE_DONE;
    return result;
}

static void take_picture(BrnWardrobe *wardrobe, uint32_t index) {
    BrnModelImage *image = &wardrobe->images[index];
    BrnDecoding decoded = end_decoding(wardrobe, image);
    size_t bytes = 4 * (size_t)decoded.width * (size_t)decoded.height;
    if (!decoded.rgba || bytes > MOST_IMAGE_BYTES - wardrobe->image_bytes) {
        complain(wardrobe, index, decoded.rgba ? "the model's images pass 1.5 GiB as pixels" : decoded.error.message);
        free(decoded.rgba);
        return;
    }
    wardrobe->image_bytes += bytes;
    image->picture = brn_picture_create(decoded.width, decoded.height, decoded.rgba);
    if (image->picture) {
        image->picture->stale = image->uses;
        image->picture->disposable = true;
    }
}

bool brn_wardrobe_fill(BrnWardrobe *wardrobe, const BrnTailor *tailor) {
    if (wardrobe->dressed || !take_materials(wardrobe, tailor))
        return false;
    bool decoding = false;
    for (uint32_t i = wardrobe->first_unfinished, busy = 0; i < wardrobe->image_count && busy < MOST_AT_ONCE; i++) {
        BrnModelImage *image = &wardrobe->images[i];
        if (image->stage == BRN_IMAGE_WANTED)
            start_decoding(wardrobe, tailor, i);
        if (image->stage == BRN_IMAGE_DECODING && image->decoding->done)
            take_picture(wardrobe, i);
        decoding |= image->stage == BRN_IMAGE_DECODING;
        busy += image->stage != BRN_IMAGE_DONE;
        wardrobe->first_unfinished += !busy;
    }
    wardrobe->dressed = wardrobe->first_unfinished == wardrobe->image_count;
    return decoding;
}

void brn_wait_for_decoders(void) { nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL); }

BrnOutfit brn_wardrobe_outfit(const BrnWardrobe *wardrobe, uint32_t material) {
    if (material >= wardrobe->materials.count)
        return (BrnOutfit){brn_plain_material(), brn_no_lobes(), .of_file = true};
    const BrnBakedMaterial *own = &wardrobe->materials.items[material];
    BrnOutfit outfit = {own->material, own->lobes, .style.depth = own->lobes.depth, .of_file = true};
    if (own->lobes.transmission > 0)
        outfit.material.alpha_mode = own->lobes.alpha_mode, outfit.material.color[3] = own->lobes.alpha;
    for (BrnMap map = 0; map < BRN_MAP_DETAIL; map++) {
        if (map_of(own, map)->image >= wardrobe->image_count)
            continue;
        outfit.maps[map] = wardrobe->images[map_of(own, map)->image].picture;
        /* Factors are usually 1 under a map. Until it comes, that would be glowing white metal. */
        if (!outfit.maps[map] && map == BRN_MAP_EMISSIVE)
            memset(outfit.material.emissive, 0, sizeof outfit.material.emissive);
        if (!outfit.maps[map] && map == BRN_MAP_METAL_ROUGH)
            outfit.material.metallic = 0;
    }
    return outfit;
}

void brn_wardrobe_free(BrnWardrobe *wardrobe) {
    for (BrnModelImage *image = wardrobe->images; image && image < wardrobe->images + wardrobe->image_count; image++) {
        if (image->decoding)
            free(end_decoding(wardrobe, image).rgba);
        if (image->picture)
            brn_resource_release(&image->picture->resource);
    }
    free(wardrobe->name);
    free(wardrobe->images);
    free(wardrobe->materials.items);
}
