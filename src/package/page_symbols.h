/* Runs of byte-sized symbols, each run under a prefix code of its own (Huffman, 1952). The symbols take turns among a
 * few strands of bits, so that a decoder has that many look-ups under way at once. */
#ifndef BRN_PACKAGE_PAGE_SYMBOLS_H
#define BRN_PACKAGE_PAGE_SYMBOLS_H

#include "package/bits.h"

enum { BRN_SYMBOL_SLACK = 20 }; /* Reading may write this many bytes past the end of a run. */

void brn_symbols_put(BrnBitWriter *fields, BrnBitWriter *unary, const uint8_t *symbols, uint32_t count);

/* False if the run is damaged, or its code has a symbol that is not below `alphabet`, which is at most 256. */
bool brn_symbols_get(BrnBitReader *reader, uint32_t alphabet, uint32_t count, uint8_t *out);

#endif
