/* What a package holds besides its clusters: materials, images, the tree and extras, and for CAD its faces, edges,
 * labels and property sets. */
#ifndef BRN_COMPILE_BUILD_DETAILS_H
#define BRN_COMPILE_BUILD_DETAILS_H

#include "compile/build/spool.h"

enum { BRN_DETAILS_ALIGNMENT = 8 };

typedef struct BrnDetails {
    BrnDirectory directory; /* The tables from BRN_TABLE_CAD_MESHES on. */
    uint32_t counts[BRN_TABLE_KINDS];
    BrnSpooled *pieces; /* In memory, and to be stored in this order. The records' offsets count from the first. */
    size_t piece_count;
} BrnDetails;

/* From brn_keep. */
BrnDetails brn_build_details(BrnWorker *worker, BrnWork *work, BrnScene *scene);
void brn_details_place(BrnDetails *details, uint64_t offset); /* At a multiple of BRN_DETAILS_ALIGNMENT. */

#endif
