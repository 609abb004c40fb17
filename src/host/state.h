/* The memory that a sketch has asked to outlast its code. */
#ifndef BRN_HOST_STATE_H
#define BRN_HOST_STATE_H

#include "draw/resource.h"

typedef struct BrnState {
    char *name;
    void *bytes;
    size_t size;
    bool claimed; /* By the code that is running. */
} BrnState;

typedef BRN_ARRAY(BrnState) BrnStates;

/* Zero, unless there is one of that name and size. NULL if memory ran out, or if one of another size is claimed. */
BrnState *brn_states_find(BrnStates *states, const char *name, size_t size);
/* A BrnHandleTest: whether a handle's eight bytes stand anywhere in them. It may say so of bytes that only look alike.
 */
bool brn_states_hold(const void *states, BrnHandle handle);
void brn_states_free(BrnStates *states);

#endif
