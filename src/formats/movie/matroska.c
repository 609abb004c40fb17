#include "formats/movie/matroska.h"

#include <math.h>
#include <string.h>

// clang-format off
enum {
    EBML = 0x1a45dfa3, DOC_TYPE = 0x4282, DOC_TYPE_VERSION = 0x4287, DOC_TYPE_READ_VERSION = 0x4285,
    SEGMENT = 0x18538067, INFO = 0x1549a966, TIMESTAMP_SCALE = 0x2ad7b1, MUXING_APP = 0x4d80, WRITING_APP = 0x5741,
    TRACKS = 0x1654ae6b, TRACK_ENTRY = 0xae, TRACK_NUMBER = 0xd7, TRACK_UID = 0x73c5, TRACK_TYPE = 0x83,
    CODEC_ID = 0x86, DEFAULT_DURATION = 0x23e383,
    VIDEO = 0xe0, PIXEL_WIDTH = 0xb0, PIXEL_HEIGHT = 0xba, UNCOMPRESSED_FOURCC = 0x2eb524,
    AUDIO = 0xe1, SAMPLING_FREQUENCY = 0xb5, CHANNELS = 0x9f, BIT_DEPTH = 0x6264,
    CLUSTER = 0x1f43b675, TIMESTAMP = 0xe7, SIMPLE_BLOCK = 0xa3,
};
// clang-format on

#define EIGHT_BYTE_SIZE (1ULL << 56)

static void put(BrnFraming *out, uint64_t value, int bytes) {
    while (bytes--)
        out->bytes[out->size++] = (uint8_t)(value >> 8 * bytes);
}

static void put_id(BrnFraming *out, uint32_t id) { put(out, id, 4 - __builtin_clz(id) / 8); }

/* Its size is unknown until it is ended. */
static size_t begin(BrnFraming *out, uint32_t id) {
    put_id(out, id);
    put(out, 2 * EIGHT_BYTE_SIZE - 1, 8);
    return out->size;
}

static void end(BrnFraming *out, size_t start, size_t bytes_to_come) {
    size_t size = out->size;
    out->size = start - 8;
    put(out, EIGHT_BYTE_SIZE | (size - start + bytes_to_come), 8);
    out->size = size;
}

static void put_number(BrnFraming *out, uint32_t id, uint64_t value) {
    put_id(out, id);
    put(out, 0x88, 1);
    put(out, value, 8);
}

static void put_text(BrnFraming *out, uint32_t id, const char *text) {
    put_id(out, id);
    put(out, 0x80 | strlen(text), 1);
    while (*text)
        put(out, (uint8_t)*text++, 1);
}

/* A track's number is also its type. */
static size_t begin_track(BrnFraming *out, BrnTrack track, const char *codec) {
    size_t start = begin(out, TRACK_ENTRY);
    put_number(out, TRACK_NUMBER, track);
    put_number(out, TRACK_UID, track);
    put_number(out, TRACK_TYPE, track);
    put_text(out, CODEC_ID, codec);
    return start;
}

BrnFraming brn_matroska_header(uint32_t width, uint32_t height, double fps, double sample_rate) {
    BrnFraming framing = {0}, *out = &framing;
    size_t part = begin(out, EBML);
    put_text(out, DOC_TYPE, "matroska");
    put_number(out, DOC_TYPE_VERSION, 2);
    put_number(out, DOC_TYPE_READ_VERSION, 2);
    end(out, part, 0);
    begin(out, SEGMENT);
    part = begin(out, INFO);
    put_number(out, TIMESTAMP_SCALE, 1000);
    put_text(out, MUXING_APP, "Burin");
    put_text(out, WRITING_APP, "Burin");
    end(out, part, 0);

    size_t tracks = begin(out, TRACKS), track = begin_track(out, BRN_TRACK_PICTURES, "V_UNCOMPRESSED");
    put_number(out, DEFAULT_DURATION, (uint64_t)rint(1e9 / fps));
    part = begin(out, VIDEO);
    put_number(out, PIXEL_WIDTH, width);
    put_number(out, PIXEL_HEIGHT, height);
    put_text(out, UNCOMPRESSED_FOURCC, "RGBA");
    end(out, part, 0);
    end(out, track, 0);

    track = begin_track(out, BRN_TRACK_SOUND, "A_PCM/FLOAT/IEEE");
    part = begin(out, AUDIO);
    uint64_t rate_bits = 0;
    memcpy(&rate_bits, &sample_rate, sizeof rate_bits);
    put_number(out, SAMPLING_FREQUENCY, rate_bits);
    put_number(out, CHANNELS, 2);
    put_number(out, BIT_DEPTH, 32);
    end(out, part, 0);
    end(out, track, 0);
    end(out, tracks, 0);
    return framing;
}

BrnFraming brn_matroska_block(BrnTrack track, double seconds, size_t size) {
    BrnFraming framing = {0};
    size_t cluster = begin(&framing, CLUSTER);
    put_number(&framing, TIMESTAMP, (uint64_t)rint(1e6 * seconds));
    size_t block = begin(&framing, SIMPLE_BLOCK);
    put(&framing, (0x80U | track) << 24 | 0x80, 4); /* No offset in time, and a key frame. */
    end(&framing, block, size);
    end(&framing, cluster, size);
    return framing;
}
