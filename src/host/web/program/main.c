/* Makes a sketch a page's module. */
#include "host/web/page.h"

#include <burin/sketch.h>

#pragma weak brn_setup

BRN_TO_PAGE(start) void brn_web_start(void) {
    brn_web_run(&(BrnSketchDesc){.setup = brn_setup, .draw = brn_draw}, NULL);
}
