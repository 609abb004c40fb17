#include "draw/recording.h"

#define EACH_ARRAY(DO)                                                                                                 \
    DO(marks)                                                                                                          \
    DO(commands) DO(paints) DO(words) DO(segments) DO(numbers) DO(glyphs) DO(shots) DO(solids) DO(finishes) DO(held)

bool brn_recording_hold(BrnRecording *recording, BrnResource *resource) {
    if (recording->held.count && BRN_LAST(recording->held) == resource)
        return true;
    if (!BRN_RESERVE(recording->held, 1))
        return false;
    recording->held.items[recording->held.count++] = resource;
    if (resource->holders++ == 1)
        recording->held_bytes += resource->bytes;
    return true;
}

bool brn_recording_failed(const BrnRecording *recording) {
#define FAILED(array) recording->array.failed ||
    return EACH_ARRAY(FAILED) false;
}

size_t brn_recording_bytes(const BrnRecording *recording) {
    size_t bytes = recording->held_bytes;
#define COUNT(array) bytes += recording->array.count * sizeof(__typeof__(*recording->array.items));
    EACH_ARRAY(COUNT)
    return bytes;
}

void brn_recording_empty(BrnRecording *recording) {
    for (uint32_t i = 0; i < recording->held.count; i++)
        brn_resource_release(recording->held.items[i]);
    BrnRecording empty = {0};
#define KEEP_MEMORY(array) empty.array.items = recording->array.items, empty.array.capacity = recording->array.capacity;
    EACH_ARRAY(KEEP_MEMORY)
    *recording = empty;
}

void brn_recording_free(BrnRecording *recording) {
    brn_recording_empty(recording);
#define FREE(array) free(recording->array.items);
    EACH_ARRAY(FREE)
    *recording = (BrnRecording){0};
}
