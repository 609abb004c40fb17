#include "studio/wording.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { MOST_DIGITS = 5 }; /* Of a measurement. A click is no finer. */

typedef struct Unit {
    double scale;
    const char *name;
} Unit;

BrnPhrase brn_words(const char *format, ...) {
    BrnPhrase words;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

BrnPhrase brn_count_words(uint64_t count) {
    return count < 1000 ? brn_words("%d", (int)count)
                        : brn_words("%s,%03d", brn_count_words(count / 1000).text, (int)(count % 1000));
}

BrnPhrase brn_bytes_words(uint64_t bytes) {
    double kibibytes = (double)bytes / 1024;
    return kibibytes < 1024          ? brn_words("%.0f KiB", ceil(kibibytes))
           : kibibytes < 1024 * 1024 ? brn_words("%.*f MiB", bytes % (1 << 20) != 0, kibibytes / 1024)
                                     : brn_words("%.2f GiB", kibibytes / 1024 / 1024);
}

static Unit unit_for(double length, bool in_metres) {
    length = fabs(length);
    return !in_metres                 ? (Unit){1, ""}
           : length > 0 && length < 1 ? (Unit){1e3, " mm"}
           : length < 1e4             ? (Unit){1, " m"}
                                      : (Unit){1e-3, " km"};
}

static int decimals_for(double number, int digits) {
    return number == 0 || !isfinite(number) ? 0 : (int)fmin(fmax(digits - 1 - floor(log10(fabs(number))), 0), 24);
}

BrnPhrase brn_length_words(double length, bool in_metres, int digits) {
    Unit unit = unit_for(length, in_metres);
    int decimals = decimals_for(length * unit.scale, digits);
    while (decimals && fmod(rint(length * unit.scale * pow(10, decimals)), 10) == 0)
        decimals--;
    return brn_words("%.*f%s", decimals, length * unit.scale + 0.0, unit.name);
}

/* The slack is for a bound such as 0.1, which a double holds a hair too high. */
static double round_up(double bound, int decimals) {
    return ceil(bound * pow(10, decimals) * (1 - 1e-12)) / pow(10, decimals);
}

double brn_rounded_bound(double bound) { return round_up(bound, decimals_for(bound, 2)); }

static int measured_decimals(double distance, double deviation) {
    int decimals = decimals_for(distance, MOST_DIGITS);
    return deviation > 0 && (distance == 0 || decimals_for(deviation, 2) < decimals) ? decimals_for(deviation, 2)
                                                                                     : decimals;
}

BrnPhrase brn_measured_words(double length, BrnMeasured of) {
    Unit unit = unit_for(of.distance, of.in_metres);
    return brn_words("%.*f%s", measured_decimals(of.distance * unit.scale, of.deviation * unit.scale),
                     length * unit.scale, unit.name);
}

BrnPhrase brn_deviation_words(BrnMeasured of) {
    Unit unit = unit_for(of.distance, of.in_metres);
    int decimals = of.deviation > 0 ? measured_decimals(of.distance * unit.scale, of.deviation * unit.scale) : 0;
    return brn_words("± %.*f%s", decimals, round_up(of.deviation * unit.scale, decimals), unit.name);
}
