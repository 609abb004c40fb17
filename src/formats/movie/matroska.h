/* The framing of a live Matroska stream (RFC 9559) of raw RGBA pictures and float stereo sound. It gives each picture
 * its own time, which ffmpeg and mpv read from a pipe without being told anything else. */
#ifndef BRN_FORMATS_MOVIE_MATROSKA_H
#define BRN_FORMATS_MOVIE_MATROSKA_H

#include <stddef.h>
#include <stdint.h>

typedef struct BrnFraming {
    uint8_t bytes[512];
    size_t size;
} BrnFraming;

typedef enum BrnTrack { BRN_TRACK_PICTURES = 1, BRN_TRACK_SOUND = 2 } BrnTrack;

BrnFraming brn_matroska_header(uint32_t width, uint32_t height, double fps, double sample_rate);
/* What goes before that many bytes of a track. */
BrnFraming brn_matroska_block(BrnTrack track, double seconds, size_t size);

#endif
