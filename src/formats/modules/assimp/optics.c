#include "formats/modules/assimp/optics.h"

#define LIGHTS "KHR_lights_punctual"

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

void brn_import_camera(BrnImporter *importer, const BrnOpticsPlace *place, BrnImportedCamera c) {
    BrnFormatJob *job = importer->job;
    bool shaped = c.half_height > 0 && c.aspect >= 0 && c.near >= 0 && c.far > c.near;
    if (!shaped || !isfinite(c.half_height * (1 + c.aspect) + c.far) || (c.near == 0 && !c.orthographic)) {
        brn_scene_note(job->scene, "the camera \"%.200s\" has no usable field or range and was left out", place->name);
        return;
    }
    const char *type = c.orthographic ? "orthographic" : "perspective";
    json_t *camera = json_pack("{sss{sfsf}}", "type", type, type, "znear", c.near, "zfar", c.far);
    uint32_t index = brn_json_add(job, importer->out.document, "cameras", camera);
    json_t *lens = json_object_get(camera, type);
    if (c.orthographic) {
        brn_json_set(job, lens, "xmag", json_real(c.half_height * (c.aspect > 0 ? c.aspect : 1)));
        brn_json_set(job, lens, "ymag", json_real(c.half_height));
    } else {
        brn_json_set(job, lens, "yfov", json_real(2 * atan(c.half_height)));
        if (c.aspect > 0)
            brn_json_set(job, lens, "aspectRatio", json_real(c.aspect));
    }
    brn_convert_name(&importer->out, camera, place->name);
    attach(importer, place, "camera", json_integer(index));
}

void brn_import_light(BrnImporter *importer, const BrnOpticsPlace *place, BrnImportedLight l) {
    BrnFormatJob *job = importer->job;
    if (!l.type) {
        brn_scene_note(job->scene, "ambient, area and volume lights were left out, since glTF has none");
        return;
    }
    bool is_spot = !strcmp(l.type, "spot");
    double outer = brn_min(l.outer_degrees, 180) * M_PI / 360, inner = brn_max(l.inner_degrees, 0) * M_PI / 360;
    const double *c = l.color;
    if (!(c[0] >= 0 && c[1] >= 0 && c[2] >= 0 && isfinite(c[0] + c[1] + c[2])) || (is_spot && !(l.outer_degrees > 0))) {
        brn_scene_note(job->scene, "the light \"%.200s\" has no usable colour or cone and was left out", place->name);
        return;
    }
    json_t *document = importer->out.document;
    if (!brn_gltf_extension(document, LIGHTS)) {
        brn_json_set(job, document, "extensions", json_pack("{s{}}", LIGHTS));
        brn_json_add(job, document, "extensionsUsed", json_string(LIGHTS));
    }
    double intensity = brn_max(c[0], brn_max(c[1], c[2])), unit = intensity > 0 ? intensity : 1;
    json_t *light = json_pack("{sss[fff]sf}", "type", l.type, "color", c[0] / unit, c[1] / unit, c[2] / unit,
                              "intensity", intensity);
    uint32_t index = brn_json_add(job, brn_gltf_extension(document, LIGHTS), "lights", light);
    if (is_spot) /* glTF has no hard edge. */
        brn_json_set(job, light, "spot",
                     json_pack("{sfsf}", "innerConeAngle", brn_min(inner, 0.999 * outer), "outerConeAngle", outer));
    brn_convert_name(&importer->out, light, place->name);
    attach(importer, place, "extensions", json_pack("{s{sI}}", LIGHTS, "light", (json_int_t)index));
}
