/* The IFC module records where a file lies on its map, in the properties of the file's root node. */
#include "formats/common/job.h"
#include "formats/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

typedef struct Georeference {
    const json_t *numbers; /* NULL if the file has none. */
    BrnMatrix to_map;      /* From the scene's coordinates to the map's, both in metres with Y up. */
    long system;           /* The map's EPSG code, or 0. */
} Georeference;

typedef struct Alignment {
    BrnFormatJob job;
    BrnScene *const *scenes;
    const char *const *paths;
    uint32_t count;
} Alignment;

static BrnDVec3 y_up(const json_t *numbers, size_t first) {
    return (BrnDVec3){json_number_value(json_array_get(numbers, first)),
                      json_number_value(json_array_get(numbers, first + 2)),
                      -json_number_value(json_array_get(numbers, first + 1))};
}

static Georeference find_georeference(BrnFormatJob *job) {
    const json_t *root = brn_json_item(job->scene->document, "nodes", 0);
    const char *text = json_string_value(json_object_get(root, BRN_SCENE_PROPERTIES));
    if (!text || !strstr(text, "MatrixInMetres"))
        return (Georeference){0};
    const json_t *sets = brn_json_hold(job, json_loads(text, 0, NULL));
    const json_t *numbers = json_object_get(json_object_get(sets, "IfcMapConversion"), "MatrixInMetres");
    BrnMatrix to_map = {y_up(numbers, 0), y_up(numbers, 6), brn_d3_scale(y_up(numbers, 3), -1), y_up(numbers, 9)};
    const char *name = json_string_value(json_object_get(json_object_get(sets, "IfcProjectedCRS"), "Name"));
    const char *code = name ? strcasestr(name, "EPSG") : NULL;
    return (Georeference){isnormal(brn_matrix_determinant(&to_map)) ? numbers : NULL, to_map,
                          code ? strtol(code + strcspn(code, "0123456789"), NULL, 10) : 0};
}

/* Puts the default scene under a new node. */
static void move_scene(BrnFormatJob *job, BrnMatrix m) {
    json_t *document = job->scene->document;
    json_t *shown = brn_json_item(document, "scenes", (size_t)json_number_value(json_object_get(document, "scene")));
    if (!brn_json_count(shown, "nodes"))
        return;
    uint32_t node =
        brn_json_add(job, document, "nodes",
                     json_pack("{sss[fffifffifffifffi]sO}", "name", "Map conversion", "matrix", m.x.x, m.x.y, m.x.z, 0,
                               m.y.x, m.y.y, m.y.z, 0, m.z.x, m.z.y, m.z.z, 0, m.translation.x, m.translation.y,
                               m.translation.z, 1, "children", json_object_get(shown, "nodes")));
    brn_json_set(job, shown, "nodes", json_pack("[I]", (json_int_t)node));
    brn_gltf_place(job);
}

static void align_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Alignment *a = context;
    BrnFormatJob *job = &a->job;
    job->worker = worker;
    Georeference frame = {0};
    for (uint32_t i = 0; i < a->count; i++) {
        job->scene = a->scenes[i];
        job->path = a->paths[i];
        Georeference own = find_georeference(job);
        if (!frame.numbers)
            frame = own;
        if (!own.numbers || json_equal(own.numbers, frame.numbers))
            continue;
        if (own.system && frame.system && own.system != frame.system)
            brn_format_fail(job, BRN_UNSUPPORTED,
                            "lies on the map EPSG:%ld, and an earlier file on EPSG:%ld; export them for one map",
                            own.system, frame.system);
        move_scene(job, brn_matrix_relative(&frame.to_map, own.to_map));
    }
}

BrnStatus brn_scenes_align(BrnScene *const *scenes, const char *const *paths, uint32_t count, BrnError *err) {
    Alignment alignment = {{.scene = scenes[0], .path = paths[0]}, scenes, paths, count};
    return brn_format_run(&alignment.job, align_task, err);
}
