/* Skia, as CanvasKit in Node. The scene goes to skia.mjs as JSON, and two times come back. */
#include "scenes.h"

#include <jansson.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static json_t *floats(const void *numbers, size_t bytes) {
    json_t *array = json_array();
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        json_array_append_new(array, json_real(((const float *)numbers)[i]));
    return array;
}

static json_t *request_for(const Scene *scene, const char *font, const char *picture) {
    json_t *lines = json_array();
    for (int i = 0; scene->kind >= TEXT && i < FRAMES * scene->count; i++) {
        char line[LINE_BYTES];
        scene_line(scene, i % scene->count, i / scene->count, line);
        json_array_append_new(lines, json_string(line));
    }
    size_t count = (size_t)scene->count;
    return json_pack("{ss si si si si sf so so so ss ss?}", "kind",
                     (const char *[]){"circles", "strokes", "fills", "text", "text"}[scene->kind], "side", CANVAS_SIDE,
                     "frames", FRAMES, "count", scene->count, "pointsEach", scene->points_each, "size", scene->size,
                     "colors", floats(scene->colors, count * sizeof *scene->colors), "points",
                     floats(scene->points, count * (size_t)scene->points_each * sizeof *scene->points), "lines", lines,
                     "font", font, "picture", picture);
}

static bool run_script(FILE *in, FILE *out) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(in), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    pid_t process = 0;
    int ending = 1;
    if (!posix_spawnp(&process, "node", &actions, NULL, (char *[]){"node", SKIA_SCRIPT, NULL}, environ))
        waitpid(process, &ending, 0);
    posix_spawn_file_actions_destroy(&actions);
    return !ending;
}

Times skia_times(const Scene *scene, const char *font, const char *picture) {
    Times times = {NAN, NAN};
    json_t *request = request_for(scene, font, picture), *reply = NULL;
    FILE *in = tmpfile(), *out = tmpfile();
    if (in && out && !json_dumpf(request, in, JSON_COMPACT) && !fseek(in, 0, SEEK_SET) && run_script(in, out) &&
        !fseek(out, 0, SEEK_SET))
        reply = json_loadf(out, 0, NULL);
    json_unpack(reply, "{sF sF}", "record", &times.record, "frame", &times.frame);
    json_decref(reply);
    json_decref(request);
    if (in)
        (void)fclose(in);
    if (out)
        (void)fclose(out);
    return times;
}
