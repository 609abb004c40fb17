/* The program that `burin view` and `burin render` become, so that `burin` itself loads no GPU library. */
#ifndef BRN_STUDIO_PROGRAM_PROGRAM_H
#define BRN_STUDIO_PROGRAM_PROGRAM_H

#include "cli/source.h"

#include <burin/sketch.h>

CliRun cli_view, cli_render;

/* --pixels as BrnModelStyle has it. */
static inline double cli_style_pixels(const CliCall *call) {
    return call->pixels == 0 && cli_given(call, &call->pixels) ? BRN_FINEST : call->pixels;
}

#endif
