#include "formats/usd/read/tga.h"

#include "formats/common/bytes.h"

/* Where the header has them. */
enum {
    COMMENT_BYTES = 0,
    HAS_PALETTE = 1,
    KIND = 2,
    WIDTH = 12,
    HEIGHT = 14,
    BITS = 16,
    LAYOUT = 17,
    HEADER_BYTES = 18
};
enum { TRUE_COLOR = 2, GREY = 3, IN_RUNS = 8, FROM_RIGHT = 16, FROM_TOP = 32, REPEATS = 128 };

BrnImageSize brn_tga_size(BrnBytes file) {
    if (file.size < HEADER_BYTES || file.data[HAS_PALETTE])
        return (BrnImageSize){0};
    int kind = file.data[KIND] & ~IN_RUNS, bits = file.data[BITS];
    if (kind == GREY ? bits != 8 : kind != TRUE_COLOR || (bits != 24 && bits != 32))
        return (BrnImageSize){0};
    return (BrnImageSize){BRN_LOAD(uint16_t, file.data + WIDTH), BRN_LOAD(uint16_t, file.data + HEIGHT)};
}

bool brn_tga_decode(BrnBytes file, uint8_t *rgba) {
    BrnImageSize size = brn_tga_size(file);
    size_t step = file.data[BITS] / 8, at = HEADER_BYTES + file.data[COMMENT_BYTES];
    size_t left = file.data[KIND] & IN_RUNS ? 0 : SIZE_MAX;
    bool repeats = false;
    for (size_t y = 0; y < size.height; y++)
        for (size_t x = 0; x < size.width; x++) {
            if (left == 0 && at < file.size) {
                repeats = file.data[at] & REPEATS;
                left = file.data[at++] % REPEATS + 1U;
            }
            if (at + step > file.size)
                return false;
            const uint8_t *from = file.data + at;
            size_t row = file.data[LAYOUT] & FROM_TOP ? y : size.height - 1 - y;
            uint8_t *to = rgba + 4 * (row * size.width + (file.data[LAYOUT] & FROM_RIGHT ? size.width - 1 - x : x));
            for (size_t k = 0; k < 3; k++)
                to[k] = from[step == 1 ? 0 : 2 - k];
            to[3] = step == 4 ? from[3] : UINT8_MAX;
            at += --left == 0 || !repeats ? step : 0;
        }
    return true;
}
