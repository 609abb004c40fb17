#ifndef BRN_HOST_NATIVE_SERVICES_H
#define BRN_HOST_NATIVE_SERVICES_H

#include "host/models/decoders.h"
#include "host/models/streams.h"
#include "host/stage.h"
#include "host/text/shaper.h"

struct BrnServices {
    BrnShaper shaper;
    BRN_ARRAY(char *) images; /* The paths of those that were loaded. */
    BrnStreams streams;
    BrnDecoders decoders;
};

#endif
