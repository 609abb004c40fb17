/* Numbers, as the panels spell them. */
#ifndef BRN_STUDIO_WORDING_H
#define BRN_STUDIO_WORDING_H

#include <stdbool.h>
#include <stdint.h>

/* Returned by value, so that several can stand in one expression. */
typedef struct BrnPhrase {
    char text[192];
} BrnPhrase;

__attribute__((format(printf, 1, 2))) BrnPhrase brn_words(const char *format, ...);
BrnPhrase brn_count_words(uint64_t count); /* 1,234,567 */
BrnPhrase brn_bytes_words(uint64_t bytes);
/* To that many digits. In metres it has the unit that suits it, and otherwise none. */
BrnPhrase brn_length_words(double length, bool in_metres, int digits);
/* To two digits, and never below the bound. */
double brn_rounded_bound(double bound);

typedef struct BrnMeasured {
    double distance, deviation;
    bool in_metres;
} BrnMeasured;

/* The distance or a part of it, to the last digit of the deviation. */
BrnPhrase brn_measured_words(double length, BrnMeasured of);
BrnPhrase brn_deviation_words(BrnMeasured of); /* In the same unit, and rounded up. */

#endif
