/* STEP and IFC, which modules tessellate. */
#ifndef BRN_FORMATS_CAD_CAD_H
#define BRN_FORMATS_CAD_CAD_H

#include "formats/modules/module.h"

bool brn_cad_reads(const char *path);
void brn_cad_read(BrnFormatJob *job, BrnBytes file);

/* The mesh at *at in a module's reply, which moves past it. Its arrays lie in the reply. */
typedef struct BrnCadReply {
    BrnSceneMesh mesh;
    const uint32_t *materials; /* For each part. */
} BrnCadReply;

BrnCadReply brn_cad_next_mesh(const uint8_t **at);

#endif
