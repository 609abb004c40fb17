/* `new`, and the way to `run` and `export`, which the player carries out. */
#include "base/file.h"
#include "base/status.h"
#include "cli/folders.h"
#include "cli/report.h"

#include <string.h>
#include <sys/stat.h>

static const char STARTER[] =
    "#include <burin/sketch.h>\n"
    "\n"
    "// Save this file while it runs, and the window follows.\n"
    "// Called for every frame. The canvas is 1080 square, with its origin at the top left.\n"
    "void brn_draw(BrnSketch *s) {\n"
    "    float turn = brn_param(s, \"turn\", 0.381966f, 0.38f, 0.385f); // In the panel: default, low, high.\n"
    "    float hue = brn_param(s, \"hue\", 0.1f, 0, 1);\n"
    "    brn_background(s, brn_hex(0x14161c));\n"
    "    brn_no_stroke(s);\n"
    "    brn_translate(s, s->width / 2, s->height / 2);\n"
    "    for (int i = 1; i <= 400; i++) {\n"
    "        float out = sqrtf(i / 400.0f);\n"
    "        brn_rotate(s, BRN_TAU * turn);\n"
    "        brn_fill(s, brn_oklch(0.8f, 0.13f, hue + out * 0.6f));\n"
    "        brn_circle(s, 460 * out, 0, 12 + 6 * brn_sin(s->time * 2 - out * BRN_TAU));\n"
    "    }\n"
    "}\n";

BrnStatus cli_new(const CliCall *call, CliReport *report, BrnError *err) {
    const char *folder = call->operands[0];
    size_t length = strlen(folder);
    char path[PATH_MAX];
    if (!length ||
        snprintf(path, sizeof path, "%s%ssketch.c", folder, folder[length - 1] == '/' ? "" : "/") >= PATH_MAX)
        return brn_fail(err, BRN_BAD_ARGUMENT, "new needs the name of a folder");
    if (lstat(path, &(struct stat){0}) == 0)
        return brn_fail(err, BRN_IO, "%s: is there already; choose another folder", path);
    cli_make_folders(path);
    BrnOutput *output = NULL;
    BrnStatus status = brn_output_open(path, &output, err);
    if (status != BRN_OK)
        return status;
    brn_output_write(output, STARTER, sizeof STARTER - 1);
    status = brn_output_commit(&output, 1, err);
    if (status == BRN_OK) {
        cli_set_text(report->fields, "output", path);
        cli_say(report, "Wrote %s. See it with: burin run %s", path, path);
    }
    return status;
}

BrnStatus cli_become_player(const CliCall *call, CliReport *report, BrnError *err) {
    (void)report;
    return cli_become("burin-player", call, err);
}
