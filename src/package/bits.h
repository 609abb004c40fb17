/* A page's two bit streams. Fields of known width go in one and unary numbers in the other, so that reading a field
 * never waits for a length to be decoded. Both fill each byte from its lowest bit. */
#ifndef BRN_PACKAGE_BITS_H
#define BRN_PACKAGE_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packages are read and written in place");

static inline uint32_t brn_bit_length(uint32_t value) { return 63 - (uint32_t)__builtin_clzll(2ULL * value + 1); }

typedef struct BrnBitWriter {
    uint8_t *at; /* Has 8 bytes of room past the stream's end. */
    uint64_t pending;
    uint32_t count;
} BrnBitWriter;

/* value is below 2^width, and width at most 56. */
static inline void brn_bits_put(BrnBitWriter *writer, uint64_t value, uint32_t width) {
    uint64_t pending = writer->pending | value << writer->count;
    uint32_t count = writer->count + width;
    memcpy(writer->at, &pending, sizeof pending);
    writer->at += count / 8;
    writer->pending = pending >> (count & ~7U);
    writer->count = count % 8;
}

static inline void brn_unary_put(BrnBitWriter *writer, uint32_t zeros) {
    brn_bits_put(writer, 1ULL << zeros, zeros + 1);
}

static inline size_t brn_bits_size(const BrnBitWriter *writer, const uint8_t *start) {
    return (size_t)(writer->at - start) + (writer->count > 0);
}

enum { BRN_UNARY_LIMIT = 32 }; /* Every unary number is below this. */

/* Reading past the end gives arbitrary values, never a fault: check brn_bits_finished when done. */
typedef struct BrnBitReader {
    const uint8_t *fields; /* Followed by the unary stream, which is at least 8 bytes. */
    size_t field_bytes, field_bit;
    const uint8_t *numbers, *numbers_end; /* What is left of the unary stream, a byte for each number. */
} BrnBitReader;

/* At least 57 bits of the field stream, from this one. */
static inline uint64_t brn_bits_peek(const BrnBitReader *reader, size_t bit) {
    size_t byte = bit / 8;
    uint64_t word = 0;
    memcpy(&word, reader->fields + (byte < reader->field_bytes ? byte : reader->field_bytes), sizeof word);
    return word >> bit % 8;
}

/* width is at most 32. */
static inline uint32_t brn_bits_get(BrnBitReader *reader, uint32_t width) {
    uint64_t word = brn_bits_peek(reader, reader->field_bit);
    reader->field_bit += width;
    return (uint32_t)(word & ((1ULL << width) - 1));
}

static inline size_t brn_unary_left(const BrnBitReader *reader) {
    return (size_t)(reader->numbers_end - reader->numbers);
}

static inline bool brn_bits_finished(const BrnBitReader *reader) {
    return reader->field_bit <= 8 * reader->field_bytes && brn_unary_left(reader) == 0;
}

#endif
