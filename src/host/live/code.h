/* A compiled sketch, loaded into the process. A crash in it becomes the stage's failure, and names the line. There is
 * one in use at a time, since signals and a sketch's functions have no context. */
#ifndef BRN_HOST_LIVE_CODE_H
#define BRN_HOST_LIVE_CODE_H

#include <burin/sketch/host.h>

typedef struct BrnCode {
    const char *name;
    int module;
    void *library; /* NULL: no code. */
    void (*setup)(BrnSketch *s), (*draw)(BrnSketch *s), (*cleanup)(BrnSketch *s);
} BrnCode;

/* Takes the module. On any thread. */
BrnStatus brn_code_open(BrnCode *code, const char *name, int module, BrnError *err);
void brn_code_close(BrnCode *code); /* Ignores no code, and leaves that. */

/* Takes the code, and closes the one that was in use. From the sketch's thread. */
void brn_code_use(BrnCode code);
const BrnCode *brn_code_in_use(void);
/* Sets the description's functions to ones that call the code in use. */
void brn_code_describe(BrnSketchDesc *desc);
/* From another thread: ends a call that has run for that long, if it is in the sketch's own code at this instant. */
void brn_code_interrupt(double after_seconds);

#endif
