/* burin_step: tessellates a STEP file, or shapes from one again. */
#include "formats/common/bytes.h"
#include "formats/common/text.h"
#include "formats/modules/convert/convert.h"
#include "formats/modules/program/program.h"
#include "formats/modules/step/bridge.h"

#include <omp.h>
#include <string.h>

void brn_step_fail(const BrnStepCall *call, BrnStatus status, const char *message) {
    if (call->is_part)
        brn_format_fail(call->job, status, "its part file \"%.100s\" %s", call->name, message);
    brn_format_fail(call->job, status, "%s", message);
}

const char *brn_step_keep(const BrnStepCall *call, const char *text) {
    return brn_format_string(call->job, "%s", text);
}

json_t *brn_step_text(const char *text) { return brn_scene_text(text, strlen(text)); }

static const char *valid_text(BrnFormatJob *job, const char *text) {
    return json_string_value(brn_json_hold(job, brn_step_text(text)));
}

void brn_step_set_property(const BrnStepCall *call, json_t **sets, const char *set, const char *name, json_t *value) {
    BrnFormatJob *job = call->job;
    if (!*sets)
        *sets = brn_json_hold(job, json_object());
    set = valid_text(job, set);
    json_t *members = json_object_get(*sets, set);
    if (!members)
        members = brn_json_set(job, *sets, set, json_object());
    brn_json_set(job, members, valid_text(job, name), value);
}

const char *brn_step_properties(const BrnStepCall *call, const json_t *product, json_t *occurrence) {
    if (!product && !occurrence)
        return NULL;
    json_t *sets = brn_json_hold(call->job, product ? json_deep_copy(product) : json_object());
    if (occurrence && json_object_update_recursive(sets, occurrence))
        brn_job_abandon(call->job->worker);
    enum { FLAGS = JSON_COMPACT | JSON_REAL_PRECISION(15) };
    size_t size = json_dumpb(sets, NULL, 0, FLAGS);
    char *text = BRN_KEEP(call->job->worker, char, size + 1);
    text[json_dumpb(sets, text, size, FLAGS)] = '\0';
    return text;
}

static const char *find(const char *text, size_t size, const char *word) {
    return memmem(text, size, word, strlen(word));
}

/* The kernel would take what it can from half a file, and knows no byte-order mark. */
static void find_text(BrnStepCall *call) {
    BrnBytes text = brn_text_decode(call->job, call->job->path, (BrnBytes){(const uint8_t *)call->text, call->size});
    call->text = (const char *)text.data;
    call->size = text.size;
    if (!find(call->text, call->size, "ISO-10303-21"))
        brn_step_fail(call, BRN_CORRUPT,
                      "does not start with ISO-10303-21, so it is not STEP text; unpack it, or export it again");
    if (!find(call->text, call->size, "END-ISO-10303-21"))
        brn_step_fail(call, BRN_CORRUPT, "is cut short: it lacks END-ISO-10303-21; copy or export it again");
}

BrnStepCall brn_step_open_part(const BrnStepCall *call, uint64_t number, const char *name) {
    BrnStepCall part = *call;
    part.name = valid_text(call->job, name);
    part.text = call->part_files[number - 1].bytes;
    part.size = call->part_files[number - 1].size;
    part.is_part = true;
    brn_cad_add_part_file(call->writer, part.name, part.text, part.size);
    find_text(&part);
    return part;
}

void brn_step_want(const BrnStepCall *call, size_t referrer, const char *name) {
    brn_json_append(call->job, call->wanted, json_pack("[Io]", (json_int_t)referrer, brn_step_text(name)));
}

/* Leaves the model as the call's text. */
static void take_part_files(BrnStepCall *call) {
    const uint64_t *sizes = (const void *)call->text;
    const char *end = call->text + call->size;
    BrnStepText *files = BRN_KEEP(call->job->worker, BrnStepText, call->request.part_count);
    call->links = sizes + call->request.part_count;
    call->text = (const char *)(call->links + call->request.link_count);
    for (uint32_t i = 0; i < call->request.part_count; call->text += sizes[i++])
        files[i] = (BrnStepText){call->text, sizes[i]};
    call->size = (size_t)(end - call->text);
    call->part_files = files;
    call->wanted = brn_json_hold(call->job, json_array());
}

void brn_program_answer(BrnFormatJob *job, BrnBytes request) {
    BrnStepCall call = {job,
                        brn_cad_begin(job),
                        BRN_LOAD(BrnCadRequest, request.data),
                        brn_program_memory_bytes(),
                        brn_path_name(job->path),
                        (const char *)request.data + sizeof call.request,
                        .size = request.size - sizeof call.request};
    if (call.request.threads == 0)
        call.request.threads = (uint32_t)omp_get_max_threads();
    if (call.request.ask_count) {
        brn_step_retessellate(&call);
        return;
    }
    take_part_files(&call);
    call.source = (BrnCadSource){.bytes = call.text, .size = call.size, .angle = call.request.angle};
    find_text(&call);
    brn_step_read(&call);
    if (json_array_size(call.wanted))
        brn_convert_reply(job, json_pack("{sO}", "wanted", call.wanted));
    else
        brn_cad_finish(call.writer, &call.source);
}
