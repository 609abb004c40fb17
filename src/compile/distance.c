/* Apart from the rest, so that a sketch's own command line links this and not the compiler. */
#include "base/status.h"

#include <burin/model.h>

#include <locale.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

BrnStatus brn_distance_parse(const char *text, BrnDistance *out, BrnError *err) {
    static const struct {
        const char *suffix;
        double times, over; /* Dividing by 1000 gives the double nearest to a millimetre. */
        BrnUnit unit;
    } units[] = {{"", 1, 1, BRN_FILE_UNITS}, {"%", 1, 100, BRN_DIAGONALS}, {"um", 1, 1e6, BRN_METRES},
                 {"mm", 1, 1e3, BRN_METRES}, {"cm", 1, 100, BRN_METRES},   {"m", 1, 1, BRN_METRES},
                 {"km", 1e3, 1, BRN_METRES}, {"in", 254, 1e4, BRN_METRES}, {"ft", 3048, 1e4, BRN_METRES}};
    *out = (BrnDistance){0};
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to read \"%s\"", text);
    char *end = NULL;
    double value = strtod_l(text, &end, plain);
    freelocale(plain);
    bool is_decimal = end > text && strspn(text, "0123456789.eE+-") >= (size_t)(end - text);
    for (size_t i = 0; is_decimal && i < sizeof units / sizeof *units; i++) {
        double scaled = value * units[i].times / units[i].over;
        if (strcmp(end, units[i].suffix) == 0 && scaled >= 0 && isfinite(scaled)) {
            *out = (BrnDistance){scaled, units[i].unit};
            return BRN_OK;
        }
    }
    return brn_fail(err, BRN_BAD_ARGUMENT,
                    "\"%s\" is not a distance; write 0.5 for the file's units, 1mm (or um, cm, m, km, in, ft) or 0.1%%",
                    text);
}
