/* Cameras and lights. */
#include "formats/import/conversion.h"

uint32_t brn_convert_camera(BrnConversion *out, const char *name, BrnImportedCamera c) {
    BrnFormatJob *job = out->job;
    bool shaped = c.half_height > 0 && c.aspect >= 0 && c.near >= 0 && c.far > c.near;
    if (!shaped || !isfinite(c.half_height * (1 + c.aspect) + c.far) || (c.near == 0 && !c.orthographic)) {
        brn_scene_note(job->scene, "the camera \"%.200s\" has no usable field or range and was left out", name);
        return BRN_SCENE_NONE;
    }
    const char *type = c.orthographic ? "orthographic" : "perspective";
    json_t *camera = json_pack("{sss{sfsf}}", "type", type, type, "znear", c.near, "zfar", c.far);
    uint32_t index = brn_json_add(job, out->document, "cameras", camera);
    json_t *lens = json_object_get(camera, type);
    if (c.orthographic) {
        brn_json_set(job, lens, "xmag", json_real(c.half_height * (c.aspect > 0 ? c.aspect : 1)));
        brn_json_set(job, lens, "ymag", json_real(c.half_height));
    } else {
        brn_json_set(job, lens, "yfov", json_real(2 * atan(c.half_height)));
        if (c.aspect > 0)
            brn_json_set(job, lens, "aspectRatio", json_real(c.aspect));
    }
    brn_convert_name(out, camera, name);
    return index;
}

uint32_t brn_convert_light(BrnConversion *out, const char *name, BrnImportedLight l) {
    BrnFormatJob *job = out->job;
    if (!l.type) {
        brn_scene_note(job->scene, "ambient, area and volume lights were left out, since glTF has none");
        return BRN_SCENE_NONE;
    }
    bool is_spot = !strcmp(l.type, "spot");
    double outer = brn_min(l.outer_degrees, 180) * M_PI / 360, inner = brn_max(l.inner_degrees, 0) * M_PI / 360;
    const double *c = l.color;
    if (!(c[0] >= 0 && c[1] >= 0 && c[2] >= 0 && isfinite(c[0] + c[1] + c[2])) || (is_spot && !(l.outer_degrees > 0))) {
        brn_scene_note(job->scene, "the light \"%.200s\" has no usable colour or cone and was left out", name);
        return BRN_SCENE_NONE;
    }
    json_t *document = out->document;
    if (!brn_gltf_extension(document, BRN_GLTF_LIGHTS))
        brn_convert_extension(out, document, BRN_GLTF_LIGHTS, json_object());
    double intensity = brn_max(c[0], brn_max(c[1], c[2])), unit = intensity > 0 ? intensity : 1;
    json_t *light = json_pack("{sss[fff]sf}", "type", l.type, "color", c[0] / unit, c[1] / unit, c[2] / unit,
                              "intensity", intensity);
    uint32_t index = brn_json_add(job, brn_gltf_extension(document, BRN_GLTF_LIGHTS), "lights", light);
    if (is_spot) /* glTF has no hard edge. */
        brn_json_set(job, light, "spot",
                     json_pack("{sfsf}", "innerConeAngle", brn_min(inner, 0.999 * outer), "outerConeAngle", outer));
    brn_convert_name(out, light, name);
    return index;
}
