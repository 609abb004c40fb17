/* STEP and IFC, which modules tessellate. */
#ifndef BRN_FORMATS_CAD_CAD_H
#define BRN_FORMATS_CAD_CAD_H

#include "formats/modules/module.h"

bool brn_cad_reads(const char *path);
void brn_cad_read(BrnFormatJob *job, BrnBytes file);

const BrnModule *brn_cad_step_module(void);
uint64_t brn_cad_memory_bytes(size_t request_bytes); /* A module's limit. */

/* Runs the module, again for as long as it wants more part files. Returns as brn_import_take_reply does. */
const json_t *brn_cad_ask(BrnFormatJob *job, const BrnModule *module, BrnCadRequest request, BrnBytes model,
                          BrnBytes *buffer);

/* The mesh at *at in a module's reply, which moves past it. Its arrays lie in the reply. */
typedef struct BrnCadReply {
    BrnSceneMesh mesh;
    const uint32_t *materials; /* For each part. */
} BrnCadReply;

BrnCadReply brn_cad_next_mesh(const uint8_t **at);

#endif
