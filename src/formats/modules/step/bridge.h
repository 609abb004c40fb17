/* Between the module's C and its C++, which holds Open CASCADE. */
#ifndef BRN_FORMATS_MODULES_STEP_BRIDGE_H
#define BRN_FORMATS_MODULES_STEP_BRIDGE_H

#include "formats/modules/cad/reply.h"

#include <jansson.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BrnStepText {
    const char *bytes;
    size_t size;
} BrnStepText;

typedef struct BrnStepCall {
    struct BrnFormatJob *job;
    BrnCadWriter *writer;
    BrnCadRequest request; /* With the number of threads settled. */
    uint64_t memory_bytes;
    const char *name, *text; /* The file's name, and its text or else the shapes. */
    size_t size;
    BrnCadSource source; /* Reading adds the schema and the tolerance. */
    const BrnStepText *part_files;
    const uint64_t *links; /* As in the request. */
    json_t *wanted;        /* Likewise in the reply. */
    bool is_part;          /* The name and text are a part file's. */
} BrnStepCall;

/* Stops short if it has added to `wanted`. */
void brn_step_read(BrnStepCall *call);
void brn_step_retessellate(const BrnStepCall *call);

/* These end the job when they fail. Make them on its own thread. */
__attribute__((noreturn)) void brn_step_fail(const BrnStepCall *call, BrnStatus status, const char *message);
/* The same call for a part file, which counts from 1 and joins the source's record. */
BrnStepCall brn_step_open_part(const BrnStepCall *call, uint64_t number, const char *name);
void brn_step_want(const BrnStepCall *call, size_t referrer, const char *name);
const char *brn_step_keep(const BrnStepCall *call, const char *text);
json_t *brn_step_text(const char *text);
/* Takes the reference to `value`. `sets` may point to NULL. */
void brn_step_set_property(const BrnStepCall *call, json_t **sets, const char *set, const char *name, json_t *value);
/* The text of a product's property sets with an occurrence's on top. Either, and the result, may be NULL. */
const char *brn_step_properties(const BrnStepCall *call, const json_t *product, json_t *occurrence);

#ifdef __cplusplus
}
#endif

#endif
