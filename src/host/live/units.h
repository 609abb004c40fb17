/* Which files a sketch is made of, and which of them have changed. */
#ifndef BRN_HOST_LIVE_UNITS_H
#define BRN_HOST_LIVE_UNITS_H

#include "host/live/build.h"

#include <time.h>

/* Makes the units the files that the sources name now. One whose inputs have changed loses its object. */
BrnStatus brn_units_gather(BrnBuilder *builder, BrnError *err);
/* After a compile that began then: watches what the compiler's makefile rule names. `rule` may be NULL. */
void brn_unit_follow(BrnCompiled *unit, char *rule, bool compiled, struct timespec began);

#endif
