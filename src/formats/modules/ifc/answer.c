#include "formats/modules/ifc/model.h"
#include "formats/modules/program/program.h"

typedef struct Answer {
    BrnFormatJob *job;
    BrnCadRequest request;
    BrnBytes text;
} Answer;

static void answer_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    const Answer *answer = context;
    BrnFormatJob *job = answer->job;
    job->worker = worker;
    BrnIfcModel model = {job, .writer = brn_cad_begin(job), .known_frames = brn_json_hold(job, json_object()),
                         .known_shapes = brn_json_hold(job, json_object())};
    BrnBytes text = brn_ifc_unpack(job, answer->text);
    brn_ifc_open(&model, text);
    if (text.data != answer->text.data)
        brn_drop(worker, (void *)text.data);
    brn_ifc_find_links(&model);
    brn_ifc_find_elements(&model);
    double tolerance = answer->request.tolerance;
    if (answer->request.in_diagonals)
        tolerance *= brn_ifc_measure_diagonal(&model);
    brn_ifc_write_meshes(&model, tolerance, answer->request.angle);
    brn_ifc_write_nodes(&model);
    brn_cad_finish(model.writer, &(BrnCadSource){model.schema, answer->text.data, answer->text.size, tolerance,
                                                 answer->request.angle});
}

void brn_program_answer(BrnFormatJob *job, BrnBytes request) {
    Answer answer = {job, .text = {request.data + sizeof answer.request, request.size - sizeof answer.request}};
    memcpy(&answer.request, request.data, sizeof answer.request);
    BrnWorker *alone = job->worker; /* The program's own job has one thread. */
    if (!brn_job_run((int)answer.request.threads, answer_task, &answer))
        brn_job_abandon(alone);
}
