#include "formats/light/light.h"

#include "base/status.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RUN = 127, MOST_LINE = 256 };

static bool next_line(BrnBytes *rest, char line[MOST_LINE]) {
    const uint8_t *end = rest->size ? memchr(rest->data, '\n', rest->size) : NULL;
    if (!end)
        return false;
    size_t length = (size_t)(end - rest->data), kept = length < MOST_LINE ? length : MOST_LINE - 1;
    memcpy(line, rest->data, kept);
    line[kept] = '\0';
    line[strcspn(line, "\r")] = '\0';
    *rest = (BrnBytes){end + 1, rest->size - length - 1};
    return true;
}

static bool take(BrnBytes *rest, uint8_t *to, size_t count) {
    if (count > rest->size)
        return false;
    memcpy(to, rest->data, count);
    *rest = (BrnBytes){rest->data + count, rest->size - count};
    return true;
}

/* Each channel in turn, as runs and literals. */
static bool take_packed_row(BrnBytes *rest, uint8_t *row, size_t width) {
    for (size_t channel = 0; channel < 4; channel++)
        for (size_t x = 0; x < width;) {
            uint8_t code = 0, bytes[MOST_RUN + 1];
            if (!take(rest, &code, 1))
                return false;
            size_t count = code > 128 ? code - 128U : code;
            if (!count || count > width - x || !take(rest, bytes, code > 128 ? 1 : count))
                return false;
            for (size_t i = 0; i < count; i++)
                row[4 * x++ + channel] = bytes[code > 128 ? 0 : i];
        }
    return true;
}

static bool take_row(BrnBytes *rest, uint8_t *row, size_t width) {
    const uint8_t *head = rest->data;
    bool is_packed = width >= 8 && width < 32768 && rest->size >= 4 && head[0] == 2 && head[1] == 2 && head[2] < 128;
    if (!is_packed)
        return take(rest, row, 4 * width);
    return take(rest, row, 4) && (size_t)(head[2] << 8 | head[3]) == width && take_packed_row(rest, row, width);
}

/* Returns why it could not, or NULL. */
static const char *read_header(BrnBytes *rest, BrnLightImage *out, double *exposure, bool *upside_down) {
    char line[MOST_LINE], *end = NULL;
    if (!next_line(rest, line) || strncmp(line, "#?", 2) != 0)
        return "is not a Radiance .hdr file";
    while (next_line(rest, line) && *line) {
        if (!strncmp(line, "FORMAT=", 7) && !strstr(line, "32-bit_rle_rgbe"))
            return "has XYZ and not RGB; save it as RGBE";
        if (!strncmp(line, "EXPOSURE=", 9))
            *exposure *= brn_parse_double(line + 9 + strspn(line + 9, " \t"), &end);
    }
    if (!next_line(rest, line) || (strncmp(line, "-Y ", 3) != 0 && strncmp(line, "+Y ", 3) != 0))
        return "has no size of the form -Y HEIGHT +X WIDTH; save it again";
    unsigned long height = strtoul(line + 3, &end, 10),
                  width = strncmp(end, " +X ", 4) ? 0 : strtoul(end + 4, NULL, 10);
    if (!width || !height || !(*exposure > 0))
        return "has a damaged header; copy or save it again";
    if (width > BRN_MOST_PANORAMA_PIXELS / height)
        return "has more pixels than 16384 by 8192; make it smaller";
    *out = (BrnLightImage){(uint32_t)width, (uint32_t)height, NULL};
    *upside_down = *line == '+';
    return width * height / MOST_RUN * 8 > rest->size ? "is cut short; copy it again" : NULL;
}

BrnStatus brn_hdr_decode(BrnBytes file, const char *name, BrnLightImage *out, BrnError *err) {
    *out = (BrnLightImage){0};
    double exposure = 1;
    bool upside_down = false;
    const char *fault = read_header(&file, out, &exposure, &upside_down);
    if (fault)
        return brn_fail(err, BRN_CORRUPT, "%s: %s", name, fault);
    size_t width = out->width;
    uint8_t *row = calloc(width, 4);
    out->rgb = row ? malloc(3 * sizeof(float) * width * out->height) : NULL;
    float scales[256];
    for (int exponent = 0; exponent < 256; exponent++)
        scales[exponent] = exponent ? (float)fmin(ldexp(1, exponent - 136) / exposure, 1e35) : 0;
    uint32_t y = 0;
    for (; out->rgb && y < out->height && take_row(&file, row, width); y++) {
        float *to = out->rgb + 3 * width * (upside_down ? out->height - 1 - y : y);
        for (const uint8_t *pixel = row; pixel < row + 4 * width; pixel += 4)
            for (int channel = 0; channel < 3; channel++)
                *to++ = ((float)pixel[channel] + 0.5F) * scales[pixel[3]];
    }
    free(row);
    if (!out->rgb)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to read it", name);
    return y == out->height ? BRN_OK
                            : brn_fail(err, BRN_CORRUPT, "%s: row %u is damaged or cut short; copy it again", name, y);
}
