/* The machine's speakers and microphone, through SDL. Neither is opened until it is needed. */
#ifndef BRN_HOST_SOUND_DESK_H
#define BRN_HOST_SOUND_DESK_H

#include "host/sound/mixer.h"

#include <burin/status.h>

/* The zero value is closed. */
typedef struct BrnDesk {
    struct SDL_AudioStream *speaker, *microphone;
    bool initialised, tried_speaker;
    BRN_ARRAY(float) mix, heard;
} BrnDesk;

BrnStatus brn_desk_listen(BrnDesk *desk, BrnError *err);
/* Plays the mixer's frame. Fails once, if there is sound and nothing to play it on. */
BrnStatus brn_desk_play(BrnDesk *desk, const BrnMixer *mixer, BrnError *err);
/* That many pairs of the samples, which may be NULL for silence, with the microphone's. NULL if memory ran out. */
const float *brn_desk_mix(BrnDesk *desk, const float *samples, uint32_t count);
/* For a frame that is not recorded, since the microphone keeps all that it hears until that is taken. */
void brn_desk_skip(const BrnDesk *desk);
void brn_desk_close(BrnDesk *desk);

BrnStatus brn_wav_read(const char *path, float **samples, uint32_t *count, BrnError *err);

#endif
