#include "host/stage.h"

#include <string.h>

enum { LONGEST_FRAME_SECONDS = 100 }; /* One that is longer is a machine that slept. */

void brn_mixer_begin_frame(BrnMixer *mixer, float seconds) {
    mixer->first += mixer->count;
    mixer->seconds += brn_min(brn_max(seconds, 0), LONGEST_FRAME_SECONDS);
    mixer->count = (uint32_t)(llrint(mixer->seconds * BRN_SAMPLE_RATE) - mixer->first);
    mixer->sounding = false;
}

static bool sound(BrnMixer *mixer) {
    if (!mixer->sounding && BRN_RESERVE(mixer->samples, 2 * mixer->count)) {
        memset(mixer->samples.items, 0, 2 * sizeof(float) * mixer->count);
        mixer->sounding = true;
    }
    return mixer->sounding;
}

void brn_mixer_end_frame(BrnMixer *mixer) {
    uint32_t playing = 0;
    for (uint32_t i = 0; i < mixer->voice_count && sound(mixer); i++) {
        BrnVoice voice = mixer->voices[i];
        const BrnClipFile *file = &mixer->files.items[voice.file];
        uint32_t count = file->count - voice.played < mixer->count ? file->count - voice.played : mixer->count;
        for (size_t k = 0; k < 2 * (size_t)count; k++)
            mixer->samples.items[k] += voice.gain * file->samples[2 * (size_t)voice.played + k];
        voice.played += count;
        if (voice.played < file->count)
            mixer->voices[playing++] = voice;
    }
    mixer->voice_count = playing;
    for (size_t k = 0; mixer->sounding && k < 2 * (size_t)mixer->count; k++) {
        float *sample = &mixer->samples.items[k];
        *sample = isnan(*sample) ? 0 : brn_clamp(*sample, -1, 1);
    }
}

void brn_mixer_forget_files(BrnMixer *mixer) {
    for (uint32_t i = 0; i < mixer->files.count; i++) {
        free(mixer->files.items[i].name);
        free(mixer->files.items[i].samples);
    }
    mixer->files.count = mixer->voice_count = 0;
}

void brn_mixer_free(BrnMixer *mixer) {
    brn_mixer_forget_files(mixer);
    free(mixer->files.items);
    free(mixer->samples.items);
    *mixer = (BrnMixer){0};
}

BrnSound brn_sound(BrnSketch *s) {
    BrnMixer *mixer = &brn_stage_of(s)->mixer;
    if (!BRN_CHECK(brn_canvas(s), !brn_canvas(s)->in_setup, "it belongs in brn_draw") ||
        !BRN_CHECK(brn_canvas(s), sound(mixer), "memory ran out"))
        return (BrnSound){0};
    return (BrnSound){mixer->samples.items, (int)mixer->count, (double)mixer->first / BRN_SAMPLE_RATE};
}

void brn_play(BrnSketch *s, const char *path, float gain) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnMixer *mixer = &brn_stage_of(s)->mixer;
    if (!BRN_CHECK(canvas, path, "the path is NULL") || !BRN_CHECK_SIZES(canvas, gain))
        return;
    uint32_t index = 0;
    while (index < mixer->files.count && strcmp(mixer->files.items[index].name, path) != 0)
        index++;
    if (index == mixer->files.count) {
        BrnClipFile file = {.name = BRN_RESERVE(mixer->files, 1) ? strdup(path) : NULL};
        BrnError err;
        if (!BRN_CHECK(canvas, file.name, "memory ran out"))
            return;
        if (brn_services_load_sound(brn_stage_of(s), path, &file.samples, &file.count, &err) != BRN_OK)
            brn_report(canvas, __func__, err.message);
        mixer->files.items[mixer->files.count++] = file;
    }
    if (mixer->voice_count == BRN_MAX_VOICES)
        memmove(mixer->voices, mixer->voices + 1, --mixer->voice_count * sizeof *mixer->voices);
    if (mixer->files.items[index].count)
        mixer->voices[mixer->voice_count++] = (BrnVoice){.file = index, .gain = gain};
}
