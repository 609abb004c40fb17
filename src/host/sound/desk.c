#include "host/sound/desk.h"

#include "base/status.h"

#include <SDL3/SDL.h>
#include <string.h>

enum { PAIR_BYTES = 2 * sizeof(float), BYTES_PER_MS = BRN_SAMPLE_RATE / 1000 * PAIR_BYTES };
/* The speaker runs this far behind, and a frame's length more, so that an uneven frame leaves no gap. */
enum { CUSHION_MS = 40, MOST_BEHIND_MS = 500 };

static const SDL_AudioSpec STEREO = {SDL_AUDIO_F32, 2, BRN_SAMPLE_RATE};

static SDL_AudioStream *open_stream(BrnDesk *desk, SDL_AudioDeviceID device) {
    desk->initialised = desk->initialised || SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_AudioStream *stream = desk->initialised ? SDL_OpenAudioDeviceStream(device, &STEREO, NULL, NULL) : NULL;
    if (stream)
        SDL_ResumeAudioStreamDevice(stream);
    return stream;
}

BrnStatus brn_desk_listen(BrnDesk *desk, BrnError *err) {
    desk->microphone = open_stream(desk, SDL_AUDIO_DEVICE_DEFAULT_RECORDING);
    return desk->microphone ? BRN_OK : brn_fail(err, BRN_IO, "the microphone cannot be opened (%s)", SDL_GetError());
}

static void play_silence(const BrnDesk *desk, int bytes) {
    static const char silence[BYTES_PER_MS];
    for (; bytes > 0; bytes -= BYTES_PER_MS)
        SDL_PutAudioStreamData(desk->speaker, silence, bytes < BYTES_PER_MS ? bytes : BYTES_PER_MS);
}

BrnStatus brn_desk_play(BrnDesk *desk, const BrnMixer *mixer, BrnError *err) {
    if (mixer->sounding && !desk->tried_speaker) {
        desk->tried_speaker = true;
        desk->speaker = open_stream(desk, SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK);
        if (!desk->speaker)
            return brn_fail(err, BRN_IO, "sound cannot be played here (%s); a video still has it", SDL_GetError());
    }
    if (!desk->speaker)
        return BRN_OK;
    int bytes = (int)mixer->count * PAIR_BYTES, queued = SDL_GetAudioStreamQueued(desk->speaker);
    if (queued > MOST_BEHIND_MS * BYTES_PER_MS)
        SDL_ClearAudioStream(desk->speaker);
    if (queued <= 0 && mixer->sounding)
        play_silence(desk, CUSHION_MS * BYTES_PER_MS + SDL_min(bytes, 100 * BYTES_PER_MS));
    if (mixer->sounding)
        SDL_PutAudioStreamData(desk->speaker, mixer->samples.items, bytes);
    else if (queued > 0)
        play_silence(desk, bytes);
    return BRN_OK;
}

const float *brn_desk_mix(BrnDesk *desk, const float *samples, uint32_t count) {
    if (!BRN_RESERVE(desk->mix, 2 * count) || !BRN_RESERVE(desk->heard, 2 * count))
        return NULL;
    int bytes = (int)count * PAIR_BYTES, waiting = desk->microphone ? SDL_GetAudioStreamAvailable(desk->microphone) : 0;
    if (waiting > bytes + MOST_BEHIND_MS * BYTES_PER_MS) /* The window stalled. */
        SDL_ClearAudioStream(desk->microphone);
    /* Until a whole frame's worth has come, it is left to build up. */
    bool heard =
        bytes && waiting >= bytes && SDL_GetAudioStreamData(desk->microphone, desk->heard.items, bytes) == bytes;
    for (size_t i = 0; i < 2 * (size_t)count; i++)
        desk->mix.items[i] = SDL_clamp((samples ? samples[i] : 0) + (heard ? desk->heard.items[i] : 0), -1, 1);
    return desk->mix.items;
}

void brn_desk_skip(const BrnDesk *desk) {
    if (desk->microphone)
        SDL_ClearAudioStream(desk->microphone);
}

void brn_desk_close(BrnDesk *desk) {
    SDL_DestroyAudioStream(desk->speaker);
    SDL_DestroyAudioStream(desk->microphone);
    if (desk->initialised)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(desk->mix.items);
    free(desk->heard.items);
}

BrnStatus brn_wav_read(const char *path, float **samples, uint32_t *count, BrnError *err) {
    SDL_AudioSpec stored;
    Uint8 *data = NULL, *converted = NULL;
    Uint32 size = 0;
    int bytes = 0;
    bool read = SDL_LoadWAV(path, &stored, &data, &size) && size <= INT32_MAX &&
                SDL_ConvertAudioSamples(&stored, data, (int)size, &STEREO, &converted, &bytes);
    *samples = read ? malloc((size_t)bytes + 1) : NULL;
    *count = *samples ? (uint32_t)bytes / PAIR_BYTES : 0;
    if (*count)
        memcpy(*samples, converted, (size_t)bytes);
    SDL_free(data);
    SDL_free(converted);
    return *samples ? BRN_OK : brn_fail(err, BRN_IO, "%s: cannot be read as a WAV file (%s)", path, SDL_GetError());
}
