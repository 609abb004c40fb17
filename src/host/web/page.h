/* A sketch on a page. The scripts in web/host own the loop, and call in; nothing here may wait. */
#ifndef BRN_HOST_WEB_PAGE_H
#define BRN_HOST_WEB_PAGE_H

#include "host/web/script.h"

#include <burin/sketch/host.h>

/* Whether the sketch, given its `user`, needs no frame until there is input or something has been fetched. */
typedef bool BrnRestTest(void *user);

/* Opens the page's one sketch. A module calls this from its BRN_TO_PAGE(start). Without `at_rest` it never rests. */
void brn_web_run(const BrnSketchDesc *desc, BrnRestTest *at_rest);

#endif
