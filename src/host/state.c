#include "host/stage.h"

#include <string.h>

BrnState *brn_states_find(BrnStates *states, const char *name, size_t size) {
    uint32_t i = 0;
    while (i < states->count && strcmp(states->items[i].name, name) != 0)
        i++;
    if (i == states->count) {
        char *copy = BRN_RESERVE(*states, 1) ? strdup(name) : NULL;
        if (!copy)
            return NULL;
        states->items[states->count++] = (BrnState){.name = copy};
    }
    BrnState *state = &states->items[i];
    if (state->size != size && !state->claimed) {
        free(state->bytes);
        state->bytes = calloc(size, 1);
        state->size = state->bytes ? size : 0;
    }
    return state->bytes && state->size == size ? state : NULL;
}

bool brn_states_hold(const void *context, BrnHandle handle) {
    const BrnStates *states = context;
    for (uint32_t i = 0; i < states->count; i++)
        if (states->items[i].size && memmem(states->items[i].bytes, states->items[i].size, &handle, sizeof handle))
            return true;
    return false;
}

void brn_states_free(BrnStates *states) {
    for (uint32_t i = 0; i < states->count; i++) {
        free(states->items[i].name);
        free(states->items[i].bytes);
    }
    free(states->items);
    *states = (BrnStates){0};
}

void *brn_state(BrnSketch *s, const char *name, size_t size) {
    BrnState *state = name && size ? brn_states_find(&brn_stage_of(s)->states, name, size) : NULL;
    if (!BRN_CHECK(brn_canvas(s), state, "it needs a name, and one size for it that is above 0 and fits in memory"))
        return NULL;
    state->claimed = true;
    return state->bytes;
}
