#include "formats/import/conversion.h"

#include "formats/common/resources.h"

void brn_convert_name(BrnConversion *c, json_t *object, const char *name) {
    if (name && *name)
        brn_json_set(c->job, object, "name", brn_scene_text(name, strlen(name)));
}

json_t *brn_convert_extension(BrnConversion *c, json_t *object, const char *name, json_t *value) {
    if (!json_object_get(object, "extensions"))
        (void)json_object_set_new(object, "extensions", json_object()); /* If this fails, so does the next. */
    brn_json_set(c->job, json_object_get(object, "extensions"), name, value);
    for (size_t i = 0; i < brn_json_count(c->document, "extensionsUsed"); i++)
        if (!strcmp(json_string_value(brn_json_item(c->document, "extensionsUsed", i)), name))
            return value;
    brn_json_add(c->job, c->document, "extensionsUsed", json_string(name));
    return value;
}

/* glTF wants bounds on positions and on times, which are the floats of these widths. */
static void check_and_bound(BrnConversion *c, json_t *accessor, const float *values, size_t count, uint32_t width) {
    for (uint32_t k = 0; k < width; k++) {
        float low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            if (!isfinite(values[i * width + k]))
                brn_format_fail(c->job, BRN_CORRUPT,
                                "a position, weight or key is NaN or infinite; correct it or export the file again");
            low = brn_minf(low, values[i * width + k]);
            high = brn_maxf(high, values[i * width + k]);
        }
        if (width == 1 || width == 3) {
            brn_json_add(c->job, accessor, "min", json_real(low));
            brn_json_add(c->job, accessor, "max", json_real(high));
        }
    }
}

uint32_t brn_convert_accessor(BrnConversion *c, const void *values, size_t count, BrnScalar type, uint32_t width) {
    static const char *const shapes[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    json_t *accessor = json_pack(
        "{sIsisIss}", "bufferView", (json_int_t)c->add_view(c, values, count * width * brn_scalar_size(type)),
        "componentType", BRN_GLTF_FIRST_COMPONENT_TYPE + type, "count", (json_int_t)count, "type", shapes[width]);
    uint32_t index = brn_json_add(c->job, c->document, "accessors", accessor);
    if (type == BRN_FLOAT32)
        check_and_bound(c, accessor, values, count, width);
    return index;
}

uint32_t brn_convert_image(BrnConversion *c, const char *name, BrnBytes bytes) {
    json_t *image = bytes.data ? json_pack("{sI}", "bufferView", (json_int_t)c->add_view(c, bytes.data, bytes.size))
                               : json_pack("{ss}", "uri", brn_gltf_uri_of_name(c->job->worker, name));
    uint32_t index = brn_json_add(c->job, c->document, "images", image);
    const char *last = brn_path_name(name);
    brn_convert_name(c, image, strrchr(last, '\\') ? strrchr(last, '\\') + 1 : last);
    return index;
}

json_t *brn_convert_texture(BrnConversion *c, uint32_t image, const int wrap[2], json_t *owner, const char *slot) {
    json_t *reference = brn_resource_add_texture(c->job, image, owner, slot);
    if (wrap[0] == BRN_GL_REPEAT && wrap[1] == BRN_GL_REPEAT)
        return reference;
    uint32_t sampler =
        brn_json_add(c->job, c->document, "samplers", json_pack("{sisi}", "wrapS", wrap[0], "wrapT", wrap[1]));
    brn_json_set(c->job, brn_json_item(c->document, "textures", brn_json_count(c->document, "textures") - 1), "sampler",
                 json_integer(sampler));
    return reference;
}
