/* What a live page carries beside its module: the sketch's files, its type and its parameters. */
#ifndef BRN_HOST_EXPORT_PAGE_CONTENTS_H
#define BRN_HOST_EXPORT_PAGE_CONTENTS_H

#include "host/export/export.h"

/* Opens the export and runs the start of the sketch, to see what it uses. Files, fonts and characters that the module's
 * own strings name count as used too. *out is the JSON that web/sketch/page.js reads. */
BrnStatus brn_page_contents(BrnExport *export, BrnBytes module, json_t **out, BrnError *err);

#endif
