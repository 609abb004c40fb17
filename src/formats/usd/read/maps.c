/* The images of materials. USD takes any channel of any image for each input, and glTF has a place for each, so an
 * image is carried as it is where it fits, and otherwise a new PNG is made. */
#include "formats/common/resources.h"
#include "formats/common/srgb.h"
#include "formats/modules/module.h"
#include "formats/usd/read/materials.h"
#include "formats/usd/read/tga.h"

#include <stdlib.h>
#include <strings.h>

static const BrnModule PIXELS = {"burin_pixels.so", "textures", .packages = "libpng, libjpeg-turbo 3 and libwebp"};

enum { PNG_COLOR_TYPE = 25, PNG_HAS_COLOR = 2, PNG_HAS_ALPHA = 4, LONGEST_SIDE = 16384 };

static bool is_png(BrnBytes image) { return brn_bytes_match(image, 1, "PNG") && image.size > PNG_COLOR_TYPE; }

static bool is_tga(const BrnUsdAsset *image) {
    return !brn_image_type(image->bytes) && !strcasecmp(brn_path_extension(image->name), ".tga");
}

static BrnImageSize size_of(const BrnUsdAsset *image) {
    const BrnImageType *type = brn_image_type(image->bytes);
    return is_tga(image) ? brn_tga_size(image->bytes) : type ? type->size(image->bytes) : (BrnImageSize){0};
}

bool brn_usd_image_is_usable(BrnUsdReader *r, BrnUsdAsset *image) {
    const BrnImageType *type = brn_image_type(brn_usd_asset_bytes(r->usd, image));
    bool is_usable = type ? type->core || !strcmp(type->extension, ".webp") : size_of(image).width > 0;
    if (!is_usable)
        brn_scene_note(r->job->scene, "texture \"%.300s\" is not PNG, JPEG, WebP or TGA and was left out; convert it",
                       brn_path_name(image->name));
    return is_usable;
}

bool brn_usd_image_may_have_alpha(BrnBytes image) {
    enum { FIRST_CHUNK = 8, CHUNK_FRAME = 12, MOST_CHUNKS = 64 };
    if (!is_png(image))
        return !brn_bytes_match(image, 0, "\xff\xd8");
    size_t at = FIRST_CHUNK;
    for (int i = 0; i < MOST_CHUNKS && at + CHUNK_FRAME <= image.size && !brn_bytes_match(image, at + 4, "tRNS"); i++) {
        if (brn_bytes_match(image, at + 4, "IDAT"))
            return image.data[PNG_COLOR_TYPE] & PNG_HAS_ALPHA;
        at += CHUNK_FRAME + (size_t)__builtin_bswap32(BRN_LOAD(uint32_t, image.data + at));
    }
    return true;
}

static bool holds(const BrnUsdAsset *image, const BrnUsdChannel *wanted, int channel, bool is_srgb) {
    if (!wanted->image)
        return isnan(wanted->bias) || (channel == 3 && !brn_usd_image_may_have_alpha(image->bytes));
    bool is_grey = is_png(image->bytes) && !(image->bytes.data[PNG_COLOR_TYPE] & PNG_HAS_COLOR);
    return wanted->image == image && (wanted->from == channel || (is_grey && wanted->from < 3 && channel < 3)) &&
           fabs(wanted->scale - 1) < 1e-4 && fabs(wanted->bias) < 1e-4 && wanted->is_srgb == (is_srgb && channel < 3);
}

static uint32_t carry(BrnUsdReader *r, const BrnUsdAsset *image) {
    uint32_t *index = brn_usd_index_slot(r->usd, &image->entry_count, "", 0);
    if (*index != BRN_SCENE_NONE)
        return *index;
    BrnBytes bytes = image->bytes;
    if (image->package)
        bytes.data = memcpy(brn_format_scene_alloc(r->job, bytes.size, 1), bytes.data, bytes.size);
    return *index = brn_resource_embed_image(r->job, brn_path_name(image->name), image->name, bytes);
}

/* In scratch memory. NULL if it is damaged. */
static const uint8_t *decode(BrnUsdReader *r, const BrnPixelCodecs *codecs, const BrnUsdAsset *image) {
    BrnImageSize size = size_of(image);
    uint8_t *rgba = brn_scratch(r->job->worker, (size_t)size.width * size.height, 4);
    if (is_tga(image))
        return brn_tga_decode(image->bytes, rgba) ? rgba : NULL;
    int width = 0, height = 0;
    uint8_t *decoded = codecs->decode(image->bytes.data, image->bytes.size, &width, &height);
    bool is_whole = decoded && (uint32_t)width == size.width && (uint32_t)height == size.height;
    if (is_whole)
        memcpy(rgba, decoded, 4 * (size_t)size.width * size.height);
    free(decoded);
    return is_whole ? rgba : NULL;
}

/* A smaller image is stretched to fit. */
static void copy_channel(const BrnUsdChannel *wanted, const uint8_t *from, bool to_srgb, BrnImageSize size,
                         uint8_t *to) {
    uint8_t table[256];
    for (int i = 0; i < 256; i++) {
        double value = (wanted->is_srgb ? brn_srgb_decode(i / 255.0) : i / 255.0) * wanted->scale + wanted->bias;
        value = brn_min(brn_max(value, 0), 1);
        table[i] = (uint8_t)(255 * (to_srgb ? brn_srgb_encode((float)value) : value) + 0.5);
    }
    BrnImageSize own = size_of(wanted->image);
    for (size_t y = 0; y < size.height; y++) {
        const uint8_t *row = from + 4 * (y * own.height / size.height * own.width) + wanted->from;
        for (uint32_t x = 0; x < size.width; x++, to += 4)
            *to = table[row[4 * (size_t)(own.width == size.width ? x : x * own.width / size.width)]];
    }
}

static uint32_t encode(BrnUsdReader *r, const BrnPixelCodecs *codecs, const char *name, BrnImageSize size,
                       const uint8_t *rgba) {
    size_t bytes = 0;
    uint8_t *png = codecs->encode_png((int)size.width, (int)size.height, rgba, &bytes);
    uint8_t *kept = png ? brn_scene_alloc(r->job->scene, bytes, 1) : NULL;
    if (kept)
        memcpy(kept, png, bytes);
    free(png);
    if (!kept)
        brn_job_abandon(r->job->worker);
    return brn_resource_embed_image(r->job, brn_path_name(name), name, (BrnBytes){kept, bytes});
}

static uint32_t leave_out(BrnUsdReader *r, const BrnUsdAsset *image, const char *why) {
    brn_scene_note(r->job->scene, "texture \"%.300s\" was left out: its channels must be moved, and %s",
                   brn_path_name(image->name), why);
    return BRN_SCENE_NONE;
}

static uint32_t repack(BrnUsdReader *r, const BrnUsdChannel channels[4], bool is_srgb, const BrnUsdAsset *first) {
    if (!brn_module_exists(r->job, &PIXELS))
        return leave_out(r, first, "this Burin lacks the module burin_pixels.so");
    const BrnPixelCodecs *codecs = brn_module_load(r->job, &PIXELS, BRN_PIXELS_SYMBOL);
    BrnImageSize size = {0};
    for (int k = 0; k < 4; k++) {
        BrnImageSize own = channels[k].image ? size_of(channels[k].image) : (BrnImageSize){1, 1};
        if (own.width - 1 >= LONGEST_SIDE || own.height - 1 >= LONGEST_SIDE)
            return leave_out(r, channels[k].image, "it is damaged, or has a side of over 16,384 pixels");
        size = (BrnImageSize){own.width > size.width ? own.width : size.width,
                              own.height > size.height ? own.height : size.height};
    }
    brn_usd_spend(r->usd, (uint64_t)size.width * size.height, 1);
    uint8_t *rgba = brn_scratch_filled(r->job->worker, (size_t)size.width * size.height, 4, UINT8_MAX);
    size_t mark = brn_scratch_mark(r->job->worker);
    const BrnUsdAsset *latest = NULL;
    const uint8_t *decoded = NULL;
    for (int k = 0; k < 4; k++) {
        if (!channels[k].image)
            continue;
        if (channels[k].image != latest) {
            brn_scratch_release(r->job->worker, mark);
            decoded = decode(r, codecs, latest = channels[k].image);
        }
        if (!decoded)
            return leave_out(r, latest, "it is damaged");
        copy_channel(&channels[k], decoded, is_srgb && k < 3, size, rgba + k);
    }
    return encode(r, codecs, first->name, size, rgba);
}

uint32_t brn_usd_map(BrnUsdReader *r, const BrnUsdChannel channels[4], bool is_srgb) {
    static const char by_encoding[2] = {0};
    const BrnUsdAsset *first = NULL;
    for (int k = 3; k >= 0; k--)
        first = channels[k].image ? channels[k].image : first;
    const BrnImageType *type = first ? brn_image_type(first->bytes) : NULL;
    bool fits = type && type->core;
    for (int k = 0; fits && k < 4; k++)
        fits = holds(first, &channels[k], k, is_srgb);
    if (fits || !first)
        return first ? carry(r, first) : BRN_SCENE_NONE;
    uint32_t *index = brn_usd_index_slot(r->usd, &by_encoding[is_srgb], channels, 4 * sizeof *channels);
    size_t mark = brn_scratch_mark(r->job->worker);
    *index = *index == BRN_SCENE_NONE ? repack(r, channels, is_srgb, first) : *index;
    brn_scratch_release(r->job->worker, mark);
    return *index;
}
