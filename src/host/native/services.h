#ifndef BRN_HOST_NATIVE_SERVICES_H
#define BRN_HOST_NATIVE_SERVICES_H

#include "host/stage.h"
#include "host/text/shaper.h"

struct BrnServices {
    BrnShaper shaper;
    BRN_ARRAY(char *) images; /* The paths of those that were loaded. */
};

#endif
