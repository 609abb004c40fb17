/* FBX, Collada and 3MF. A module converts the file to glTF, which is then read like any other. The module sees only the
 * model's own bytes: textures come back as names, and are found here. */
#ifndef BRN_FORMATS_IMPORT_IMPORT_H
#define BRN_FORMATS_IMPORT_IMPORT_H

#include "formats/common/job.h"

bool brn_import_reads(const char *path);
void brn_import_read(BrnFormatJob *job, BrnBytes file);

/* Parts a converting module's reply into its buffer and its JSON, which the job holds, and takes its notes. */
const json_t *brn_import_take_reply(BrnFormatJob *job, BrnBytes reply, BrnBytes *buffer);

#endif
