/* Sorts of plain numbers. */
#ifndef BRN_BASE_SORT_H
#define BRN_BASE_SORT_H

#include <stdint.h>
#include <stdlib.h>

#define BRN_DEFINE_SORT(name, Number, direction)                                                                       \
    static inline int name##_order(const void *a, const void *b) {                                                     \
        return (direction) * ((*(const Number *)a > *(const Number *)b) - (*(const Number *)a < *(const Number *)b));  \
    }                                                                                                                  \
    static inline void name(Number numbers[], size_t count) { qsort(numbers, count, sizeof *numbers, name##_order); }

BRN_DEFINE_SORT(brn_sort_floats, float, 1)
BRN_DEFINE_SORT(brn_sort_doubles, double, 1)
BRN_DEFINE_SORT(brn_sort_keys, uint64_t, 1)
BRN_DEFINE_SORT(brn_sort_keys_falling, uint64_t, -1)

#endif
