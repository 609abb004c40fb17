/* What every reader and writer runs in.
 *
 * A failure ends the job at once (base/tasks.h), so nothing here returns a status. For that to leak nothing, memory
 * comes from the job or the scene, and a JSON value joins something that is already held before the next call that
 * can fail. */
#ifndef BRN_FORMATS_COMMON_JOB_H
#define BRN_FORMATS_COMMON_JOB_H

#include "formats/formats.h"
#include "scene/arrays.h"

/* Corners must be countable in 32 bits. */
enum { BRN_MOST_TRIANGLES = 1000000000, BRN_MOST_VERTICES = 2000000000 };

enum { BRN_ALLOWED_FOLDERS = 3 };

typedef struct BrnFormatJob {
    BrnWorker *worker;
    BrnScene *scene;
    const char *path; /* The model. */
    BrnError error;
    json_t *held;     /* Values to release at the end. */
    bool plain_nodes; /* No node has an extension, which spares several passes over them all. */

    BrnReadOptions read;
    BrnBytes brief_file;                      /* The model, while it is parsed, unless the scene keeps it. */
    BrnList drafts;                           /* BrnDraft, one for each mesh. */
    size_t part_capacity;                     /* Of the scene's, in formats without nodes. */
    const char *allowed[BRN_ALLOWED_FOLDERS]; /* Where the model may name files. */
    json_t *found, *listings;   /* What each search for a file gave, and the names in each folder that was searched. */
    json_t *images;             /* From the path of each image that was added to its index. */
    struct BrnAccessor *opened; /* One for each of a glTF's accessors, zero until it is opened. Or NULL. */

    bool is_writing;
    BrnWriteOptions write;
    BrnWriteResult result;
    BrnOutput **outputs; /* The first is the model, which is put in place after the files that it names. */
    size_t output_count;
} BrnFormatJob;

/* Runs the task, which is given the job and sets its worker. */
BrnStatus brn_format_run(BrnFormatJob *job, BrnTask *task, BrnError *err);

/* The message follows the model's path. */
__attribute__((format(printf, 3, 4))) _Noreturn void brn_format_fail(BrnFormatJob *job, BrnStatus status,
                                                                     const char *format, ...);
/* Fails unless the status, from a call that was given &job->error, is BRN_OK. */
void brn_format_check(BrnFormatJob *job, BrnStatus status);

void *brn_format_scene_alloc(BrnFormatJob *job, size_t count, size_t size);
/* In the job's memory. */
__attribute__((format(printf, 2, 3))) char *brn_format_string(BrnFormatJob *job, const char *format, ...);

/* These take the reference to `value`, which is NULL if making it ran out of memory, and return it. */
json_t *brn_json_hold(BrnFormatJob *job, json_t *value);
json_t *brn_json_set(BrnFormatJob *job, json_t *object, const char *key, json_t *value);
json_t *brn_json_append(BrnFormatJob *job, json_t *array, json_t *value);
/* Appends to the object's array of that name, which is made if need be, and returns the value's index. */
uint32_t brn_json_add(BrnFormatJob *job, json_t *object, const char *key, json_t *value);
/* An element of the object's array of that name, or NULL. */
json_t *brn_json_item(const json_t *object, const char *key, size_t index);
size_t brn_json_count(const json_t *object, const char *key);
/* For what no reader has checked: the element whose index is that value, or NULL, and a value that may be a number. */
const json_t *brn_json_referenced(const json_t *object, const char *key, const json_t *index);
double brn_json_number_or(const json_t *value, double otherwise);

/* Opens the model's file, which must come first, or one beside it. */
BrnOutput *brn_format_output(BrnFormatJob *job, const char *path);
/* The model's path with its extension replaced by `suffix`. */
char *brn_format_sibling(BrnFormatJob *job, const char *suffix);

#endif
