/* Truevision TGA, in grey or true colour of 8 bits a channel, plain or in runs. It has no signature. */
#ifndef BRN_FORMATS_USD_READ_TGA_H
#define BRN_FORMATS_USD_READ_TGA_H

#include "formats/common/image.h"

BrnImageSize brn_tga_size(BrnBytes file); /* Zero if it is of no such kind. */
/* Four bytes a pixel, in rows from the top. False if the file is cut short. */
bool brn_tga_decode(BrnBytes file, uint8_t *rgba);

#endif
