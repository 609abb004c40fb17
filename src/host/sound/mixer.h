/* The sound of one frame: what the sketch has added, and the files that are playing. A silent sketch pays nothing. */
#ifndef BRN_HOST_SOUND_MIXER_H
#define BRN_HOST_SOUND_MIXER_H

#include "base/array.h"

#include <burin/sketch/sound.h>

typedef struct BrnClipFile {
    char *name;
    float *samples; /* NULL if it could not be read. */
    uint32_t count;
} BrnClipFile;

typedef struct BrnVoice {
    uint32_t file, played;
    float gain;
} BrnVoice;

/* The zero value is silent. */
typedef struct BrnMixer {
    double seconds; /* Up to the end of this frame. */
    int64_t first;
    uint32_t count; /* Of this frame's pairs. */
    bool sounding;  /* Only then are the samples set. */
    BRN_ARRAY(float) samples;
    BRN_ARRAY(BrnClipFile) files;
    BrnVoice voices[BRN_MAX_VOICES];
    uint32_t voice_count;
} BrnMixer;

void brn_mixer_begin_frame(BrnMixer *mixer, float seconds);
void brn_mixer_end_frame(BrnMixer *mixer); /* Adds the voices, and clips the sum. */
void brn_mixer_forget_files(BrnMixer *mixer);
void brn_mixer_free(BrnMixer *mixer);

#endif
