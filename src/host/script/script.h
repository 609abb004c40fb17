/* Starting a stage from the files and settings that its description names. */
#ifndef BRN_HOST_SCRIPT_SCRIPT_H
#define BRN_HOST_SCRIPT_SCRIPT_H

#include "host/script/take.h"

/* As brn_stage_open, which brn_take_set_up follows. The take is to be closed too. */
BrnStatus brn_script_open(BrnStage *stage, BrnTake *take, const BrnSketchDesc *desc, bool patient, BrnError *err);
/* From the start, with the sketch's own state reset. The description must be able to. */
void brn_script_restart(BrnStage *stage, BrnTake *take, uint64_t seed);
/* The sketch's own failure, if it has had one. */
BrnStatus brn_script_status(const BrnStage *stage, BrnError *err);
/* Fails if a setting names a parameter that the sketch has not declared. Of one from a file, it notes that. */
BrnStatus brn_script_check_names(BrnStage *stage, BrnError *err);

#endif
