/* A contact sheet: one frame for each seed, or value of a parameter, or both. The sheet is a sketch of its own. */
#include "host/export/export.h"

#include "base/status.h"
#include "base/text.h"
#include "host/native/services.h"
#include "host/theme/theme.h"

#include <burin/sketch.h>

#include <inttypes.h>
#include <string.h>

enum { USUAL_CELL = 320, GAP = 12, CAPTION = 24, MOST_BYTES = 1 << 30 };

typedef struct Sheet {
    char name[BRN_MAX_PARAM_NAME];
    const char *values; /* With | between them, or NULL for a range. */
    double from, to;
    int value_count, seed_count, columns;
    uint64_t first_seed;
    BrnTaken *cells[BRN_MAX_SWEEP];
    char captions[BRN_MAX_SWEEP][128];
} Sheet;

static BrnStatus parse_sweep(Sheet *sheet, const char *sweep, BrnError *err) {
    const char *equals = strchr(sweep, '=');
    char *end = NULL;
    brn_print_text(sheet->name, sizeof sheet->name, "%.*s", equals ? (int)(equals - sweep) : 0, sweep);
    bool is_named = equals && *sheet->name;
    if (is_named && strchr(equals, '|')) {
        sheet->values = equals + 1;
        sheet->value_count = brn_choice_count(sheet->values);
        return BRN_OK;
    }
    sheet->from = is_named ? brn_parse_double(equals + 1, &end) : 0;
    sheet->to = end && *end == ':' ? brn_parse_double(end + 1, &end) : NAN;
    long count = end && *end == ':' ? strtol(end + 1, &end, 10) : 0;
    sheet->value_count = count < 2 || count > BRN_MAX_SWEEP ? 0 : (int)count;
    return sheet->value_count && !*end && isfinite(sheet->to - sheet->from)
               ? BRN_OK
               : brn_fail(err, BRN_BAD_ARGUMENT,
                          "a sweep is like reach=40:500:6 or shape=dots|lines, with 2 to 1024 values, and not \"%s\"",
                          sweep);
}

static void value_of(const Sheet *sheet, const BrnParam *param, int index, char text[BRN_MAX_PARAM_TEXT]) {
    if (sheet->values) {
        brn_choice_name(sheet->values, index, text);
        return;
    }
    double number = sheet->from + (sheet->to - sheet->from) * index / (sheet->value_count - 1);
    bool whole = param->kind == BRN_PARAM_INT;
    brn_print_text(text, BRN_MAX_PARAM_TEXT, whole ? "%.0f" : "%.6g", whole ? rint(number) : number);
}

static BrnStatus draw_cell(BrnExport *export, Sheet *sheet, int index, BrnError *err) {
    BrnOffscreen *offscreen = export->offscreen;
    BrnStage *stage = &offscreen->stage;
    BrnParam *param = *sheet->name ? brn_params_find(&stage->params, sheet->name, true) : NULL;
    uint64_t seed = sheet->first_seed + (uint64_t)(index / sheet->value_count);
    char value[BRN_MAX_PARAM_TEXT] = "", *caption = sheet->captions[index];
    if (param) {
        value_of(sheet, param, index % sheet->value_count, value);
        brn_param_give(param, BRN_BY_SETTING, value);
    }
    if (export->options.seeds)
        brn_print_text(caption, sizeof *sheet->captions, "seed %" PRIu64 "%s", seed, param ? ", " : "");
    if (param)
        brn_print_text(caption + strlen(caption), sizeof *sheet->captions - strlen(caption), "%s=%s", sheet->name,
                       value);
    brn_script_restart(stage, &offscreen->take, seed);
    brn_offscreen_fit(offscreen);
    export->next_frame = 0;
    BrnStatus status = brn_export_reach(export, export->options.frame, err);
    return status == BRN_OK ? brn_export_take(export, BRN_GRAB_SRGB8, &sheet->cells[index], err) : status;
}

static void draw_sheet(BrnSketch *s) {
    const Sheet *sheet = s->user;
    int count = sheet->seed_count * sheet->value_count, rows = (count + sheet->columns - 1) / sheet->columns;
    BrnVec2 cell = {0};
    for (int i = 0; i < count; i++)
        cell = (BrnVec2){brn_maxf(cell.x, (float)sheet->cells[i]->width + GAP),
                         brn_maxf(cell.y, (float)sheet->cells[i]->height + GAP + CAPTION)};
    brn_size(s, GAP + cell.x * (float)sheet->columns, GAP + cell.y * (float)rows);
    brn_background(s, brn_shade(BRN_SHADE_PANEL));
    brn_fill(s, brn_shade(BRN_SHADE_MUTED));
    for (int i = 0; i < count; i++) {
        const BrnTaken *taken = sheet->cells[i];
        div_t place = div(i, sheet->columns);
        float x = GAP + cell.x * (float)place.rem, y = GAP + cell.y * (float)place.quot;
        brn_image(s, brn_image_create(s, taken->width, taken->height, taken->pixels), x, y, (float)taken->width,
                  (float)taken->height);
        brn_text_size(s, 13);
        brn_text_size(s, 13 * brn_minf(1, (float)taken->width / brn_text_layout(s, sheet->captions[i], 0, 0).width));
        brn_text(s, sheet->captions[i], x, y + (float)taken->height + 19);
    }
}

static BrnStatus draw_cells(BrnExport *export, Sheet *sheet, BrnError *err) {
    const BrnExportOptions *options = &export->options;
    int count = sheet->seed_count * sheet->value_count;
    if (4.0 * count * export->result.width * export->result.height > MOST_BYTES)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: %d cells of %dx%d are over 268 million pixels; use a smaller size",
                        options->path, count, export->result.width, export->result.height);
    sheet->first_seed = export->result.seed;
    sheet->columns = options->seeds && options->sweep ? sheet->value_count : (int)ceil(sqrt(count));
    /* A first run shows the parameter's kind. */
    BrnStatus status = options->sweep ? brn_export_reach(export, options->frame, err) : BRN_OK;
    for (int i = 0; status == BRN_OK && i < count; i++) {
        if (options->progress)
            options->progress(export->desc.report_context, "draw", (double)i / count);
        status = draw_cell(export, sheet, i, err);
    }
    return status;
}

BrnStatus brn_export_sweep(BrnExport *export, BrnError *err) {
    const BrnExportOptions *options = &export->options;
    Sheet *sheet = calloc(1, sizeof *sheet);
    if (!sheet)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory for a contact sheet");
    sheet->seed_count = options->seeds ? options->seeds : 1;
    sheet->value_count = 1;
    export->kind = BRN_EXPORT_PNG;
    export->options.frames = 1;
    export->desc.width = export->desc.width || export->desc.height ? export->desc.width : USUAL_CELL;
    BrnOutput *trial = NULL;
    BrnStatus status = options->sweep ? parse_sweep(sheet, options->sweep, err) : BRN_OK;
    if (status == BRN_OK && (int64_t)sheet->seed_count * sheet->value_count > BRN_MAX_SWEEP)
        status = brn_fail(err, BRN_BAD_ARGUMENT, "%s: a contact sheet has at most 1024 cells", options->path);
    if (status == BRN_OK)
        status = brn_output_open(options->path, &trial, err);
    brn_output_discard(trial);
    if (status == BRN_OK)
        status = brn_export_open(export, err);
    if (status == BRN_OK)
        status = draw_cells(export, sheet, err);
    if (status == BRN_OK)
        status = brn_check_not_input(&export->offscreen->stage, options->path, err);
    if (status == BRN_OK)
        status = brn_export(&(BrnSketchDesc){draw_sheet, .user = sheet, .seed = sheet->first_seed,
                                             .title = export->desc.title, .report = export->desc.report,
                                             .report_context = export->desc.report_context},
                            0, options->path, &export->result, err);
    for (int i = 0; i < BRN_MAX_SWEEP; i++)
        free(sheet->cells[i]);
    free(sheet);
    return status;
}
