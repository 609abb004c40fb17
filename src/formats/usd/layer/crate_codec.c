/* A crate's compression. Bytes are LZ4 blocks, after a byte that counts them if there are several. Integers are first
 * turned into differences: the commonest of those, two bits for each that say how wide it is, and then the others. */
#include "formats/usd/layer/crate.h"

#include <limits.h>

enum { LARGEST_BLOCK = 0x7e000000, BEST_LZ4_RATIO = 255 };

void brn_crate_fail(const BrnCrateCursor *c, const char *problem) {
    BrnFormatJob *job = c->crate->usd->job;
    bool is_model = c->crate->name == job->path;
    brn_format_fail(job, BRN_CORRUPT, "%.200s%sbyte %llu: %s; copy or export it again", is_model ? "" : c->crate->name,
                    is_model ? "" : ", ", (unsigned long long)c->at, problem);
}

const uint8_t *brn_crate_take(BrnCrateCursor *c, uint64_t count, uint64_t size) {
    BrnBytes bytes = c->crate->bytes;
    if (c->at > bytes.size || count > (bytes.size - c->at) / size)
        brn_crate_fail(c, "data reaches past the end of the file");
    c->at += count * size;
    return bytes.data + c->at - count * size;
}

const char *brn_crate_token(const BrnCrateCursor *c, uint64_t index) {
    if (index >= c->crate->token_count)
        brn_crate_fail(c, "a token's number is out of range");
    return c->crate->tokens[index];
}

/* Fails if it cannot come to `least` bytes, so that a false count sizes no memory. */
static BrnBytes take_compressed(BrnCrateCursor *c, uint64_t least) {
    uint64_t size = BRN_CRATE_READ(c, uint64_t);
    BrnBytes packed = {brn_crate_take(c, size, 1), size};
    if (size == 0 || least / BEST_LZ4_RATIO > size)
        brn_crate_fail(c, "compressed data is too short for its count");
    return packed;
}

static size_t decompress(const BrnCrateCursor *c, BrnBytes packed, uint8_t *out, size_t room) {
    const BrnUsdCodecs *codecs = brn_usd_load_codecs(c->crate->usd);
    size_t blocks = *packed.data, at = 1, size = 0;
    for (size_t i = 0; room && i < (blocks ? blocks : 1); i++) {
        size_t length = packed.size - at;
        if (blocks) {
            length = length >= 4 ? BRN_LOAD(uint32_t, packed.data + at) : SIZE_MAX;
            at += 4;
        }
        int got = length > INT_MAX || length > packed.size - at
                      ? -1
                      : codecs->decompress((const char *)packed.data + at, (char *)out + size, (int)length,
                                           room - size < LARGEST_BLOCK ? (int)(room - size) : LARGEST_BLOCK);
        if (got < 0)
            brn_crate_fail(c, "the compressed data that ends here is damaged");
        at += length;
        size += (size_t)got;
    }
    return size;
}

uint8_t *brn_crate_bytes(BrnCrateCursor *c, uint64_t size) {
    BrnBytes packed = take_compressed(c, size);
    uint8_t *out = brn_usd_alloc(c->crate->usd, size + 1, 1);
    if (decompress(c, packed, out, size) != size)
        brn_crate_fail(c, "compressed data is too short for its count");
    return out;
}

static int64_t load_signed(const uint8_t *at, size_t size) {
    if (size == 8)
        return BRN_LOAD(int64_t, at);
    return size == 4 ? BRN_LOAD(int32_t, at) : size == 2 ? BRN_LOAD(int16_t, at) : (*at ^ 0x80) - 0x80;
}

static size_t code_bytes(uint64_t count) { return count / 4 + (count % 4 != 0); }

void *brn_crate_integers(BrnCrateCursor *c, uint64_t count, size_t size) {
    BrnUsd *usd = c->crate->usd;
    BrnBytes packed = take_compressed(c, code_bytes(count));
    uint8_t *out = brn_usd_alloc(usd, count, size);
    if (count == 0)
        return out;
    size_t mark = brn_scratch_mark(usd->job->worker), at = size + code_bytes(count), room = at + count * size;
    uint8_t *coded = BRN_SCRATCH(usd->job->worker, uint8_t, room);
    size_t length = decompress(c, packed, coded, room);
    if (length < at)
        brn_crate_fail(c, "compressed data is too short for its count");
    int64_t common = load_signed(coded, size);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned code = coded[size + i / 4] >> i % 4 * 2 & 3;
        size_t width = code ? size >> (3 - code) : 0;
        if (width > length - at)
            brn_crate_fail(c, "compressed data is too short for its count");
        sum += (uint64_t)(code ? load_signed(coded + at, width) : common);
        at += width;
        if (size == 4)
            ((uint32_t *)out)[i] = (uint32_t)sum;
        else
            ((uint64_t *)out)[i] = sum;
    }
    brn_scratch_release(usd->job->worker, mark);
    return out;
}

BrnBytes brn_crate_compress(BrnUsd *usd, BrnBytes bytes) {
    enum { FRONT = sizeof(uint64_t) + 1 };
    const BrnUsdCodecs *codecs = brn_usd_load_codecs(usd);
    if (bytes.size > LARGEST_BLOCK)
        brn_format_fail(usd->job, BRN_UNSUPPORTED, "an array is over 2 GB; simplify the model further, or write .gltf");
    int room = codecs->compressed_bound((int)bytes.size);
    BrnList packed = {0};
    uint8_t *out = BRN_LIST_ADD(usd->job->worker, &packed, uint8_t, FRONT + (size_t)room);
    uint64_t size =
        1 + (uint64_t)codecs->compress((const char *)bytes.data, (char *)out + FRONT, (int)bytes.size, room);
    memcpy(out, &size, sizeof size);
    out[sizeof size] = 0;
    packed.count = sizeof size + size;
    return (BrnBytes){brn_usd_adopt(usd, &packed, 1), sizeof size + size};
}

static int32_t difference(const int32_t *values, size_t i) {
    return (int32_t)((uint32_t)values[i] - (i ? (uint32_t)values[i - 1] : 0));
}

/* The difference that over half of them have, if there is one (Boyer and Moore's vote). Any other would do as well. */
static int32_t commonest(const int32_t *values, size_t count) {
    int32_t leader = 0;
    for (size_t i = 0, lead = 0; i < count; i++) {
        leader = lead ? leader : difference(values, i);
        lead = difference(values, i) == leader ? lead + 1 : lead - 1;
    }
    return leader;
}

BrnBytes brn_crate_compress_integers(BrnUsd *usd, const int32_t *values, size_t count) {
    size_t mark = brn_scratch_mark(usd->job->worker), at = 4 + code_bytes(count);
    uint8_t *coded = memset(BRN_SCRATCH(usd->job->worker, uint8_t, at + 4 * count), 0, at);
    int32_t common = commonest(values, count);
    memcpy(coded, &common, 4);
    for (size_t i = 0; i < count; i++) {
        int32_t step = difference(values, i);
        unsigned code = step == common ? 0 : step == (int8_t)step ? 1 : step == (int16_t)step ? 2 : 3;
        coded[4 + i / 4] |= (uint8_t)(code << i % 4 * 2);
        memcpy(coded + at, &step, 4);
        at += 1U << code >> 1;
    }
    BrnBytes packed = brn_crate_compress(usd, (BrnBytes){coded, count ? at : 0});
    brn_scratch_release(usd->job->worker, mark);
    return packed;
}
