/* SVG and PDF. The drawing up to the last thing without a vector form is rendered with and without such things, and
 * where the two differ, the first becomes a patch of pixels over the vectors. */
#include "host/export/export.h"

#include "base/status.h"
#include "formats/image/image.h"
#include "host/export/vector/tracer.h"

#include <string.h>

enum { BLOCK = 8 };

typedef struct Patch {
    BrnTracer *tracer;
    BrnPixels with, without;
    float units; /* Of the page, to a pixel. */
} Patch;

static void leave_out_lacking(const BrnTracer *tracer, const BrnRecording *from, BrnRecording *to) {
    uint32_t passed = 0, lacking = 0;
    for (uint32_t mark = 0; mark <= from->marks.count; mark++) {
        bool lacks = lacking < tracer->lacking.count && tracer->lacking.items[lacking] == mark;
        for (; passed < from->commands.count && from->commands.items[passed].mark == mark; passed++) {
            BrnCommand command = from->commands.items[passed];
            command.mark = to->marks.count;
            if (command.kind != BRN_COMMAND_SHOT && !(lacks && command.kind >= BRN_COMMAND_OUTLINE))
                BRN_PUSH(to->commands, command);
        }
        lacking += lacks;
        if (!lacks && mark < from->marks.count)
            BRN_PUSH(to->marks, from->marks.items[mark]);
    }
}

static bool block_differs(const Patch *patch, int left, int top) {
    int width = patch->with.width, first = left ? left - 1 : 0,
        end = left + BLOCK + 1 < width ? left + BLOCK + 1 : width;
    for (int y = top ? top - 1 : 0; y <= top + BLOCK && y < patch->with.height; y++) {
        size_t at = 4 * ((size_t)y * (size_t)width + (size_t)first);
        if (memcmp((const uint8_t *)patch->with.data + at, (const uint8_t *)patch->without.data + at,
                   4 * (size_t)(end - first)) != 0)
            return true;
    }
    return false;
}

/* Adds a rectangle for each run of blocks that differ, and returns their bounds in pixels. */
static BrnBox2 outline_differences(const Patch *patch, BrnFigure *outline) {
    BrnDocument *document = &patch->tracer->document;
    BrnBox2 bounds = BRN_BOX2_EMPTY;
    *outline = (BrnFigure){{.a = patch->units, .d = patch->units}, .parts.first = document->segments.count};
    for (int top = 0; top < patch->with.height; top += BLOCK)
        for (int left = 0, right = 0; left < patch->with.width; left = right + BLOCK) {
            for (right = left; right < patch->with.width && block_differs(patch, right, top);)
                right += BLOCK;
            BrnBox2 run = {{(float)left, (float)top}, {(float)right, (float)(top + BLOCK)}};
            if (right > left) {
                brn_tracer_rectangle(patch->tracer, run, BRN_AFFINE_IDENTITY);
                bounds = brn_box2_join(bounds, run);
            }
        }
    outline->parts.count = document->segments.count - outline->parts.first;
    return bounds;
}

static void insert(const Patch *patch, BrnBox2 box, uint32_t clip, uint32_t place) {
    BrnTracer *tracer = patch->tracer;
    BrnDocument *document = &tracer->document;
    box = brn_box2_meet(box, (BrnBox2){{0, 0}, {(float)patch->with.width, (float)patch->with.height}});
    BrnPageImage image = {(int)(box.high.x - box.low.x), .height = (int)(box.high.y - box.low.y)};
    size_t row_bytes = 4 * (size_t)image.width;
    image.rgba = BRN_RESERVE(document->images, 1) ? malloc(row_bytes * (size_t)image.height) : NULL;
    document->images.failed |= !image.rgba;
    if (!image.rgba)
        return;
    for (size_t y = 0; y < (size_t)image.height; y++)
        memcpy(image.rgba + y * row_bytes,
               (const uint8_t *)patch->with.data +
                   4 * ((y + (size_t)box.low.y) * (size_t)patch->with.width + (size_t)box.low.x),
               row_bytes);
    document->images.items[document->images.count++] = image;
    BrnAffine to_page = brn_affine_scaled(
        (BrnAffine){(float)image.width, 0, 0, (float)image.height, box.low.x, box.low.y}, patch->units);
    tracer->state.blend = BRN_BLEND_NORMAL;
    brn_tracer_add(tracer, (BrnFigure){to_page, .kind = BRN_FIGURE_IMAGE, .clip = clip},
                   (BrnDye){BRN_DYE_TILES, .to_page = to_page, .image = document->images.count - 1});
    if (document->figures.failed)
        return;
    BrnFigure *figures = document->figures.items, added = BRN_LAST(document->figures);
    memmove(figures + place + 1, figures + place, (document->figures.count - 1 - place) * sizeof added);
    figures[place] = added;
}

/* Pixels that show through cannot cover vectors, so they take the place of all that came before. */
static void replace_start(const Patch *patch) {
    BrnDocument *document = &patch->tracer->document;
    uint32_t replaced = patch->tracer->patch_figures;
    document->figures.count -= replaced;
    if (replaced)
        memmove(document->figures.items, document->figures.items + replaced,
                document->figures.count * sizeof(BrnFigure));
    document->background.a = 0;
    insert(patch, BRN_BOX2_ALL, 0, 0);
}

static BrnStatus add_patch(BrnExport *export, BrnTracer *tracer, bool is_everything, BrnError *err) {
    BrnOffscreen *offscreen = export->offscreen;
    BrnStage *stage = &offscreen->stage;
    const BrnSketch *s = &stage->canvas->sketch;
    uint32_t times = stage->view.render_scale;
    BrnGrabbed wanted = {.view = brn_view_fitting(s->width, s->height, times * stage->view.picture_width,
                                                  times * stage->view.picture_height, 1)};
    BrnRecording with = stage->canvas->recording, without = with;
    if (!is_everything)
        with.marks.count = tracer->patch_marks, with.commands.count = tracer->patch_commands;
    BrnStatus status = brn_offscreen_render(offscreen, (BrnFrame){.recording = &with}, &wanted, err);
    Patch patch = {tracer, offscreen->grabs[0].last.pixels, .units = 1 / (float)times};
    if (status != BRN_OK)
        return status;
    if (is_everything || !brn_pixels_opaque(patch.with.data, (size_t)patch.with.width * (size_t)patch.with.height)) {
        replace_start(&patch);
        return BRN_OK;
    }
    without.marks = (BrnMarks){0};
    without.commands.items = NULL, without.commands.count = without.commands.capacity = 0;
    leave_out_lacking(tracer, &with, &without);
    status = brn_stage_read(stage, &offscreen->grabs[1], (BrnFrame){.recording = &without}, wanted, err);
    free(without.marks.items);
    free(without.commands.items);
    patch.without = offscreen->grabs[1].last.pixels;
    BrnFigure outline;
    BrnBox2 bounds = status == BRN_OK ? outline_differences(&patch, &outline) : BRN_BOX2_EMPTY;
    if (brn_box2_has_area(bounds))
        insert(&patch, brn_box2_grow(bounds, 1), brn_tracer_clip(tracer, &outline, 0, false), tracer->patch_figures);
    return status;
}

BrnStatus brn_export_vectors(BrnExport *export, BrnOutput *output, const char *note, BrnError *err) {
    BrnStage *stage = &export->offscreen->stage;
    const BrnCanvas *canvas = stage->canvas;
    BrnView view = stage->view;
    BrnTracer tracer = {
        {(float)view.picture_width, (float)view.picture_height, .title = export->desc.title, .note = note},
        .outlines = &canvas->typesetter.outlines};
    BrnBox2 within = {{(float)view.x, (float)view.y}, {(float)(view.x + view.width), (float)(view.y + view.height)}};
    bool has_post = canvas->imagery.post || canvas->imagery.problem.status != BRN_OK,
         is_toned = has_post || canvas->tone_map != BRN_TONE_CLIP || canvas->exposure != 1;
    if (is_toned)
        tracer.lack = has_post ? "brn_post" : "a tone map";
    else
        brn_trace(&tracer, &canvas->recording, (BrnAffine){view.scale, 0, 0, view.scale, within.low.x, within.low.y},
                  within);
    BrnStatus status =
        tracer.lack && !brn_document_failed(&tracer.document) ? add_patch(export, &tracer, is_toned, err) : BRN_OK;
    if (status == BRN_OK && brn_document_failed(&tracer.document))
        status = brn_fail(
            err, BRN_UNSUPPORTED,
            "frame %d has over 4 million shapes since its last background, or memory ran out; export it as .png",
            canvas->sketch.frame);
    if (status == BRN_OK && tracer.lack && export->next_frame - 1 == export->options.frame)
        brn_stage_note(stage, "%s has no vector form, so %s is an embedded image", tracer.lack,
                       is_toned ? "the whole picture" : "what it touches");
    if (status == BRN_OK)
        status = (export->kind == BRN_EXPORT_SVG ? brn_svg_write : brn_pdf_write)(output, &tracer.document, err);
    brn_tracer_free(&tracer);
    return status;
}
