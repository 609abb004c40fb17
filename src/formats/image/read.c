#include "formats/image/image.h"

#include "base/status.h"

#include <burin/sketch/image.h>

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

typedef struct Reading {
    const char *path;
    BrnBytes file;
    BrnDecodedImage image;
    BrnError *err;
} Reading;

static BrnStatus damaged(const Reading *reading, const char *kind, const char *cause) {
    return brn_fail(reading->err, BRN_CORRUPT, "%s: cannot be read as %s (%s); save it again", reading->path, kind,
                    cause);
}

static BrnStatus make_room(Reading *reading, int64_t width, int64_t height) {
    if (width < 1 || height < 1 || width > BRN_MAX_IMAGE_SIDE || height > BRN_MAX_IMAGE_SIDE)
        return brn_fail(reading->err, BRN_UNSUPPORTED,
                        "%s: is %lldx%lld pixels, and each side must be from 1 to %d; scale it down", reading->path,
                        (long long)width, (long long)height, BRN_MAX_IMAGE_SIDE);
    reading->image = (BrnDecodedImage){(int)width, (int)height, calloc((size_t)(width * height), 4)};
    return reading->image.rgba
               ? BRN_OK
               : brn_fail(reading->err, BRN_NO_MEMORY, "%s: not enough memory for its pixels", reading->path);
}

static BrnStatus read_png(Reading *reading) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, reading->file.data, reading->file.size))
        return damaged(reading, "PNG", png.message);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* As browsers and editors take a file that does not say. */
    BrnStatus status = make_room(reading, png.width, png.height);
    if (status == BRN_OK && !png_image_finish_read(&png, NULL, reading->image.rgba, 0, NULL))
        status = damaged(reading, "PNG", png.message);
    png_image_free(&png);
    return status;
}

static BrnStatus read_webp(Reading *reading) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(reading->file.data, reading->file.size, &features) != VP8_STATUS_OK)
        return damaged(reading, "WebP", "its header is damaged");
    BrnStatus status = make_room(reading, features.width, features.height);
    if (status == BRN_OK &&
        !WebPDecodeRGBAInto(reading->file.data, reading->file.size, reading->image.rgba,
                            4 * (size_t)features.width * (size_t)features.height, 4 * features.width))
        status = damaged(reading, "WebP", features.has_animation ? "it is an animation" : "it is damaged or cut short");
    return status;
}

/* 0 past the end. */
static size_t number_at(BrnBytes bytes, size_t at, size_t size, bool big_endian) {
    size_t number = 0;
    for (size_t i = 0; at <= bytes.size && size <= bytes.size - at && i < size; i++)
        number = number << 8 | bytes.data[at + (big_endian ? i : size - 1 - i)];
    return number;
}

/* Tag 0x112 of the first directory of the Exif segment. 1 is upright. */
static size_t exif_orientation(BrnBytes file) {
    for (size_t at = 2; number_at(file, at, 2, true) >= 0xffdb; at += 2 + number_at(file, at + 2, 2, true)) {
        if (number_at(file, at, 2, true) != 0xffe1 || file.size - at < 18 ||
            memcmp(file.data + at + 4, "Exif\0", 6) != 0)
            continue;
        BrnBytes tiff = {file.data + at + 10, file.size - at - 10};
        bool big = tiff.data[0] == 'M';
        size_t directory = number_at(tiff, 4, 4, big);
        for (size_t i = 0; i < number_at(tiff, directory, 2, big); i++)
            if (number_at(tiff, directory + 2 + 12 * i, 2, big) == 0x112)
                return number_at(tiff, directory + 10 + 12 * i, 2, big);
    }
    return 1;
}

static BrnStatus turn_upright(Reading *reading, size_t orientation) {
    if (orientation < 2 || orientation > 8)
        return BRN_OK;
    BrnDecodedImage stored = reading->image;
    bool transposed = orientation >= 5, from_right = 1 << orientation & 0x18c, from_bottom = 1 << orientation & 0xd8;
    BrnStatus status =
        make_room(reading, transposed ? stored.height : stored.width, transposed ? stored.width : stored.height);
    uint8_t *to = reading->image.rgba;
    for (int y = 0; status == BRN_OK && y < reading->image.height; y++)
        for (int x = 0; x < reading->image.width; x++, to += 4) {
            int column = transposed ? y : x, row = transposed ? x : y;
            column = from_right ? stored.width - 1 - column : column;
            row = from_bottom ? stored.height - 1 - row : row;
            memcpy(to, stored.rgba + 4 * ((size_t)row * (size_t)stored.width + (size_t)column), 4);
        }
    free(stored.rgba);
    return status;
}

static BrnStatus read_jpeg(Reading *reading) {
    tjhandle decoder = tj3Init(TJINIT_DECOMPRESS);
    if (!decoder)
        return brn_fail(reading->err, BRN_NO_MEMORY, "%s: not enough memory to read it", reading->path);
    tj3Set(decoder, TJPARAM_SCANLIMIT, 500);
    BrnStatus status =
        tj3DecompressHeader(decoder, reading->file.data, reading->file.size) != 0
            ? damaged(reading, "JPEG", tj3GetErrorStr(decoder))
            : make_room(reading, tj3Get(decoder, TJPARAM_JPEGWIDTH), tj3Get(decoder, TJPARAM_JPEGHEIGHT));
    if (status == BRN_OK &&
        tj3Decompress8(decoder, reading->file.data, reading->file.size, reading->image.rgba, 0, TJPF_RGBA) != 0)
        status = damaged(reading, "JPEG", tj3GetErrorStr(decoder));
    tj3Destroy(decoder);
    return status;
}

static bool is_jpeg(BrnBytes file) { return number_at(file, 0, 2, true) == 0xffd8; }

BrnStatus brn_image_decode(BrnBytes file, const char *name, BrnDecodedImage *out, BrnError *err) {
    Reading reading = {.path = name, .file = file, .err = err};
    BrnStatus status = BRN_OK;
    if (number_at(file, 0, 4, true) == 0x89504e47)
        status = read_png(&reading);
    else if (is_jpeg(file))
        status = read_jpeg(&reading);
    else if (file.size > 12 && !memcmp(file.data + 8, "WEBP", 4))
        status = read_webp(&reading);
    else
        status = brn_fail(err, BRN_UNSUPPORTED, "%s: is not a PNG, JPEG or WebP image; save it as one", name);
    if (status == BRN_OK)
        *out = reading.image;
    else
        free(reading.image.rgba);
    return status;
}

BrnStatus brn_image_read(const char *path, BrnDecodedImage *out, BrnError *err) {
    Reading reading = {.path = path, .err = err};
    BrnStatus status = brn_file_map(path, &reading.file, err);
    if (status != BRN_OK)
        return status;
    status = brn_image_decode(reading.file, path, &reading.image, err);
    if (status == BRN_OK && is_jpeg(reading.file))
        status = turn_upright(&reading, exif_orientation(reading.file));
    brn_file_unmap(reading.file);
    if (status == BRN_OK)
        *out = reading.image;
    return status;
}
