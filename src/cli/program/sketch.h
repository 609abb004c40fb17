/* `run` and `export`, for a sketch that is a program of its own or that the player has compiled. */
#ifndef BRN_CLI_PROGRAM_SKETCH_H
#define BRN_CLI_PROGRAM_SKETCH_H

#include "cli/report.h"
#include "host/live/live.h"

typedef struct CliSketch {
    BrnSketchDesc desc;
    BrnLive *live; /* Or NULL. */
    char stem[PATH_MAX], folder[PATH_MAX], params[PATH_MAX + 32];
} CliSketch;

/* Its title, its images and its parameter file all go by that path. */
void cli_sketch_place(CliSketch *sketch, const char *path);
BrnStatus cli_sketch_run(CliSketch *sketch, const CliCall *call, CliReport *report, BrnError *err);
BrnStatus cli_sketch_export(CliSketch *sketch, const CliCall *call, CliReport *report, BrnError *err);

/* installation.c */

/* Returns in a process of its own, which is started again whenever it fails. `checkpoint` may be NULL. */
BrnStatus cli_supervise(const char *checkpoint, CliReport *report, BrnError *err);
void cli_supervised_heartbeat(void);     /* Without one for a minute, that process is ended. Ignored in any other. */
void cli_draw_calibration(BrnSketch *s); /* Its `user` is the BrnWall. */

#endif
