#include "base/array.h"

#include <string.h>

bool brn_array_grow(void *items, uint32_t *capacity, bool *failed, uint64_t needed, size_t item_size) {
    uint64_t most = BRN_ARRAY_MOST_BYTES / item_size, count = needed + needed / 2 + 16;
    count = count < most ? count : most;
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    void *memory = needed <= most ? realloc(old, (size_t)count * item_size) : NULL;
    if (!memory) {
        *failed = true;
        return false;
    }
    memcpy(items, &memory, sizeof memory);
    *capacity = (uint32_t)count;
    return true;
}
