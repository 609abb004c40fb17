/* Sound, made a frame at a time. A window plays it, and a video has it. */
#ifndef BURIN_SKETCH_SOUND_H
#define BURIN_SKETCH_SOUND_H

#include <burin/sketch/frame.h>

enum { BRN_SAMPLE_RATE = 48000, BRN_MAX_VOICES = 64 };

typedef struct BrnSound {
    float *samples; /* Left and right in turn, from -1 to 1. Silent at first, to add to. */
    int count;      /* Of pairs: as many as s->dt lasts. */
    double time;    /* Of the first, in seconds. Each frame's samples follow the last's without a gap. */
} BrnSound;

/* Valid until the frame ends. */
BrnSound brn_sound(BrnSketch *s);
/* Starts a WAV file, which is read once. Past BRN_MAX_VOICES at a time, the oldest stops. */
void brn_play(BrnSketch *s, const char *path, float gain);

#endif
