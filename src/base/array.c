#include "base/array.h"

#include <string.h>

bool brn_array_grow(void *items, uint32_t *capacity, uint64_t needed, size_t item_size) {
    uint64_t most = BRN_ARRAY_MOST_BYTES / item_size, count = needed + needed / 2 + 16;
    if (needed > most)
        return false;
    count = count < most ? count : most;
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = realloc(memory, (size_t)count * item_size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = (uint32_t)count;
    return true;
}
