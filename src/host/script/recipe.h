/* A seed, parameters and keyframes as JSON: a file of its own, or a note inside an export. */
#ifndef BRN_HOST_SCRIPT_RECIPE_H
#define BRN_HOST_SCRIPT_RECIPE_H

#include "host/stage.h"

#include <jansson.h>

/* After a sketch's name, for its parameter file. And after any file's, for what was not saved into it. */
#define BRN_PARAMS_ENDING ".params.json"
#define BRN_UNSAVED_ENDING ".unsaved"

/* Gives the parameters what the file has, and sets *seed if it has one. */
BrnStatus brn_recipe_load(BrnParams *params, const char *path, uint64_t *seed, BrnError *err);
/* What has been given, and no default, so that a default which is edited later still counts. */
BrnStatus brn_recipe_save(const BrnStage *stage, const char *path, BrnError *err);
/* Everything that made this frame, in ASCII without markup's characters. From malloc, or NULL. */
char *brn_recipe_note(const BrnStage *stage, int frame);

/* A string even of bytes that are not UTF-8, which become U+FFFD. */
json_t *brn_json_text(const char *text);
/* Dumps and releases the value as brn_recipe_note does. */
char *brn_json_inert(json_t *value);

#endif
