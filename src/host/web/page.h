/* A sketch on a page. The scripts in web/host own the loop, and call in; nothing here may wait. */
#ifndef BRN_HOST_WEB_PAGE_H
#define BRN_HOST_WEB_PAGE_H

#include "host/stage.h"
#include "host/web/script.h"

/* Whether the sketch, given its `user`, needs no frame until there is input or something has been fetched. */
typedef bool BrnRestTest(void *user);

/* A module calls these from its BRN_TO_PAGE(start). The first opens the page's one sketch, or says why not and gives
 * NULL. */
BrnStage *brn_web_open(const BrnSketchDesc *desc);
/* Runs its set-up. Without `at_rest` it never rests. */
void brn_web_run(BrnRestTest *at_rest);

#endif
