/* The Studio's page and one package: the files that `serve` serves or exports. */
#ifndef BRN_CLI_SITE_H
#define BRN_CLI_SITE_H

#include "base/array.h"
#include "cli/source.h"
#include "formats/modules/serve/serve.h"

/* Every page of the Studio has this, and no other page does. */
#define CLI_MODEL_TAG "<meta name=\"burin-model\" content=\""

typedef struct CliSite {
    BRN_ARRAY(BrnServedFile) files; /* index.html, the rest of the viewer, and then the package. */
    uint32_t viewer_count;
    BRN_ARRAY(char *) texts; /* That the files point to. */
} CliSite;

/* A model that needs building gets a file with no path or bytes yet, named NAME and then `built_ending`. The site is to
 * be freed even if this fails. */
BrnStatus cli_site_gather(CliSite *site, const CliSource *source, const char *built_ending, BrnError *err);
void cli_site_free(CliSite *site);

/* Writes all of it into call->export_folder, or none. */
BrnStatus cli_site_export(const CliSite *site, const CliCall *call, CliReport *report, BrnError *err);

#endif
