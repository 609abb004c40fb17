#include "formats/modules/assimp/optics.h"

/* Gives each node that holds it a child with this member. */
static void attach(BrnImporter *importer, const BrnOpticsPlace *place, const char *key, json_t *value) {
    brn_json_hold(importer->job, value);
    const json_t *holders = json_object_get(importer->nodes, place->holder);
    for (size_t i = 0; i < json_array_size(holders); i++) {
        uint32_t holder = (uint32_t)json_integer_value(json_array_get(holders, i));
        uint32_t node = brn_convert_node(&importer->out, holder, place->name, &place->turn);
        brn_json_set(importer->job, brn_json_item(importer->out.document, "nodes", node), key, json_deep_copy(value));
    }
}

void brn_import_camera(BrnImporter *importer, const BrnOpticsPlace *place, BrnImportedCamera camera) {
    uint32_t index = brn_convert_camera(&importer->out, place->name, camera);
    if (index != BRN_SCENE_NONE)
        attach(importer, place, "camera", json_integer(index));
}

void brn_import_light(BrnImporter *importer, const BrnOpticsPlace *place, BrnImportedLight light) {
    uint32_t index = brn_convert_light(&importer->out, place->name, light);
    if (index != BRN_SCENE_NONE)
        attach(importer, place, "extensions", json_pack("{s{sI}}", BRN_GLTF_LIGHTS, "light", (json_int_t)index));
}
