/* From glTF's materials to UsdPreviewSurface. A texture's scale and bias stand for glTF's factors. */
#include "formats/common/resources.h"
#include "formats/gltf/document.h"
#include "formats/usd/write/writer.h"

typedef struct Material {
    BrnUsdWriter *w;
    const json_t *json;
    BrnUsdNewPrim prim, surface;
} Material;

static double member_or(const json_t *object, const char *key, double otherwise) {
    return brn_min(brn_max(brn_json_number_or(json_object_get(object, key), otherwise), -1e30), 1e30);
}

static void read_vector(const json_t *object, const char *key, double *out, size_t count) {
    for (size_t k = 0; k < count; k++)
        out[k] = brn_min(brn_max(brn_json_number_or(brn_json_item(object, key, k), out[k]), -1e30), 1e30);
}

BrnUsdTint brn_usd_tint_of(const BrnScene *scene, uint32_t material) {
    const json_t *json = brn_json_item(scene->document, "materials", material);
    const json_t *pbr = json_object_get(json, "pbrMetallicRoughness");
    const char *mode = json_string_value(json_object_get(json, "alphaMode"));
    BrnUsdTint tint = {{1, 1, 1, 1}, mode && strcmp(mode, "OPAQUE") != 0};
    read_vector(pbr, "baseColorFactor", tint.factor, 4);
    return tint;
}

/* How the layer names it. NULL, after a note, for one that USD cannot use. */
static const char *image_name(BrnUsdWriter *w, const json_t *texture) {
    const json_t *source = json_object_get(texture, "source");
    const json_t *image = brn_json_referenced(w->job->scene->document, "images", source);
    const BrnBytes *bytes =
        image ? &w->job->scene->views[json_integer_value(json_object_get(image, "bufferView"))] : NULL;
    const BrnImageType *type = bytes ? brn_image_type(*bytes) : NULL;
    if (!type || !type->core) {
        brn_scene_note(w->job->scene, "textures that are not PNG or JPEG are not in the USD; write .glb to keep them");
        return NULL;
    }
    size_t index = (size_t)json_integer_value(source);
    void **name = brn_usd_slot(w->usd, &w->entries, &index, sizeof index);
    if (!*name && !w->entries) {
        *name = brn_usd_format(w->usd, "./%s", brn_resource_write_image(w->job, index));
    } else if (!*name) {
        *name = brn_usd_format(w->usd, "textures/%zu%s", index, type->extension);
        *BRN_LIST_ADD(w->job->worker, w->entries, BrnUsdPackageEntry, 1) = (BrnUsdPackageEntry){*name, bytes, 1};
    }
    return *name;
}

static BrnUsdNewPrim add_shader(const Material *m, const char *name, const char *id) {
    BrnUsdNewPrim shader = brn_usd_define(m->w->usd, m->prim, "Shader", name);
    brn_usd_set_text(m->w->usd, shader, "uniform token", "info:id", id);
    return shader;
}

static void connect_primvar(const Material *m, BrnUsdSpec *input, const char *name, const char *type) {
    BrnUsd *usd = m->w->usd;
    BrnUsdNewPrim reader = {brn_usd_spec_find(usd, &m->prim.spec->children, name),
                            brn_usd_path_child(usd, m->prim.path, name, strlen(name), false)};
    if (!reader.spec) {
        reader = add_shader(m, name, brn_usd_format(usd, "UsdPrimvarReader_%s", type));
        brn_usd_set_text(usd, reader, "string", "inputs:varname", name);
    }
    brn_usd_connect(usd, input, reader, type, "outputs:result");
}

static void connect_uvs(const Material *m, BrnUsdNewPrim texture, const json_t *reference) {
    BrnUsd *usd = m->w->usd;
    const json_t *transform = brn_gltf_extension(reference, "KHR_texture_transform");
    BrnUsdSpec *input = brn_usd_declare(usd, texture, "float2", "inputs:st");
    if (transform) { /* The same motion, where t runs up the image. */
        double radians = member_or(transform, "rotation", 0), scale[] = {1, 1}, offset[] = {0, 0};
        read_vector(transform, "scale", scale, 2);
        read_vector(transform, "offset", offset, 2);
        BrnUsdNewPrim mover = add_shader(m, brn_usd_format(usd, "%sPlacement", texture.spec->name), "UsdTransform2d");
        brn_usd_set_numbers(usd, mover, "float", "inputs:rotation", &(double){radians * 180 / M_PI});
        brn_usd_set_numbers(usd, mover, "float2", "inputs:scale", scale);
        brn_usd_set_numbers(usd, mover, "float2", "inputs:translation",
                            (double[]){offset[0] + sin(radians) * scale[1], 1 - cos(radians) * scale[1] - offset[1]});
        brn_usd_connect(usd, input, mover, "float2", "outputs:result");
        input = brn_usd_declare(usd, mover, "float2", "inputs:in");
    }
    connect_primvar(m, input, member_or(transform, "texCoord", member_or(reference, "texCoord", 0)) == 1 ? "st1" : "st",
                    "float2");
}

/* Zero if the owner has no such texture. `bias` may be NULL. */
static BrnUsdNewPrim add_texture(const Material *m, const json_t *owner, const char *slot, const char *color_space,
                                 const double scale[4], const double bias[4]) {
    BrnUsd *usd = m->w->usd;
    const json_t *document = m->w->job->scene->document, *reference = json_object_get(owner, slot);
    const json_t *texture = brn_json_referenced(document, "textures", json_object_get(reference, "index"));
    const char *file = texture ? image_name(m->w, texture) : NULL;
    if (!file)
        return (BrnUsdNewPrim){0};
    BrnUsdNewPrim shader = add_shader(m, slot, "UsdUVTexture");
    brn_usd_set_text(usd, shader, "asset", "inputs:file", file);
    brn_usd_set_text(usd, shader, "token", "inputs:sourceColorSpace", color_space);
    brn_usd_set_numbers(usd, shader, "float4", "inputs:scale", scale);
    if (bias)
        brn_usd_set_numbers(usd, shader, "float4", "inputs:bias", bias);
    const json_t *sampler = brn_json_referenced(document, "samplers", json_object_get(texture, "sampler"));
    for (int k = 0; k < 2; k++) {
        double wrap = member_or(sampler, k ? "wrapT" : "wrapS", BRN_GL_REPEAT);
        brn_usd_set_text(usd, shader, "token", k ? "inputs:wrapT" : "inputs:wrapS",
                         wrap == BRN_GL_CLAMP    ? "clamp"
                         : wrap == BRN_GL_MIRROR ? "mirror"
                                                 : "repeat");
    }
    connect_uvs(m, shader, reference);
    return shader;
}

/* The value stays beside a connection, for a viewer that follows none. */
static BrnUsdSpec *set_input(const Material *m, const char *type, const char *name, const double *value,
                             BrnUsdNewPrim texture, const char *output) {
    BrnUsdSpec *input = brn_usd_set_numbers(m->w->usd, m->surface, type, name, value);
    if (texture.spec)
        brn_usd_connect(m->w->usd, input, texture, strcmp(type, "float") ? "float3" : "float", output);
    return input;
}

static void add_base_color(const Material *m, BrnUsdTint tint, bool reads_color, bool reads_opacity) {
    const json_t *pbr = json_object_get(m->json, "pbrMetallicRoughness");
    BrnUsdNewPrim map = add_texture(m, pbr, "baseColorTexture", "sRGB", tint.factor, NULL);
    BrnUsdSpec *color = set_input(m, "color3f", "inputs:diffuseColor", tint.factor, map, "outputs:rgb");
    if (reads_color && map.spec)
        brn_scene_note(m->w->job->scene,
                       "a USD surface cannot multiply a texture by vertex colours, which are only displayColor there");
    else if (reads_color)
        connect_primvar(m, color, "displayColor", "float3");
    if (!tint.has_alpha)
        return;
    BrnUsdSpec *opacity = set_input(m, "float", "inputs:opacity", tint.factor + 3, map, "outputs:a");
    if (reads_opacity && !map.spec)
        connect_primvar(m, opacity, "displayOpacity", "float");
    if (!strcmp(json_string_value(json_object_get(m->json, "alphaMode")), "MASK"))
        brn_usd_set_numbers(m->w->usd, m->surface, "float", "inputs:opacityThreshold",
                            &(double){member_or(m->json, "alphaCutoff", 0.5)});
}

static void add_metal_and_roughness(const Material *m) {
    const json_t *pbr = json_object_get(m->json, "pbrMetallicRoughness");
    const double factors[] = {1, member_or(pbr, "roughnessFactor", 1), member_or(pbr, "metallicFactor", 1), 1};
    BrnUsdNewPrim map = add_texture(m, pbr, "metallicRoughnessTexture", "raw", factors, NULL);
    set_input(m, "float", "inputs:roughness", factors + 1, map, "outputs:g");
    set_input(m, "float", "inputs:metallic", factors + 2, map, "outputs:b");
}

static void add_relief(const Material *m) {
    double s = member_or(json_object_get(m->json, "normalTexture"), "scale", 1);
    BrnUsdNewPrim map =
        add_texture(m, m->json, "normalTexture", "raw", (double[]){2 * s, 2 * s, 2, 1}, (double[]){-s, -s, -1, 0});
    if (map.spec)
        set_input(m, "normal3f", "inputs:normal", (double[]){0, 0, 1}, map, "outputs:rgb");
    s = member_or(json_object_get(m->json, "occlusionTexture"), "strength", 1);
    map = add_texture(m, m->json, "occlusionTexture", "raw", (double[]){s, 1, 1, 1}, (double[]){1 - s, 0, 0, 0});
    if (map.spec)
        set_input(m, "float", "inputs:occlusion", &(double){1}, map, "outputs:r");
}

static void add_emission(const Material *m) {
    double color[] = {0, 0, 0, 1};
    read_vector(m->json, "emissiveFactor", color, 3);
    for (int k = 0; k < 3; k++)
        color[k] *= member_or(brn_gltf_extension(m->json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    if (color[0] + color[1] + color[2] > 0)
        set_input(m, "color3f", "inputs:emissiveColor", color,
                  add_texture(m, m->json, "emissiveTexture", "sRGB", color, NULL), "outputs:rgb");
}

static void add_extensions(const Material *m) {
    const char *name = NULL;
    json_t *extension = NULL;
    json_object_foreach(json_object_get(m->json, "extensions"), name, extension) {
        if (!strcmp(name, "KHR_materials_ior")) {
            brn_usd_set_numbers(m->w->usd, m->surface, "float", "inputs:ior",
                                &(double){member_or(extension, "ior", 1.5)});
        } else if (!strcmp(name, "KHR_materials_clearcoat")) {
            const double f[] = {member_or(extension, "clearcoatFactor", 0),
                                member_or(extension, "clearcoatRoughnessFactor", 0), 1, 1};
            set_input(m, "float", "inputs:clearcoat", f, add_texture(m, extension, "clearcoatTexture", "raw", f, NULL),
                      "outputs:r");
            set_input(m, "float", "inputs:clearcoatRoughness", f + 1,
                      add_texture(m, extension, "clearcoatRoughnessTexture", "raw", f, NULL), "outputs:g");
        } else if (!strcmp(name, "BURIN_materials_height")) {
            double depth = member_or(extension, "depth", 0);
            set_input(m, "float", "inputs:displacement", &(double){0},
                      add_texture(m, extension, "heightTexture", "raw", (double[]){depth, 1, 1, 1},
                                  (double[]){-depth, 0, 0, 0}),
                      "outputs:r");
        } else if (strcmp(name, "KHR_materials_emissive_strength") != 0) {
            brn_scene_note(m->w->job->scene, "a USD surface has no place for %.100s; write .glb to keep it", name);
        }
    }
}

const BrnUsdPath *brn_usd_write_material(BrnUsdWriter *w, uint32_t material, bool reads_color, bool reads_opacity) {
    const uint32_t key[] = {material, reads_color, reads_opacity};
    void **path = brn_usd_slot(w->usd, &w->materials, key, sizeof key);
    if (*path)
        return *path;
    if (!w->materials.spec)
        w->materials = brn_usd_define(w->usd, w->model, "Scope", "Materials");
    Material m = {w, .json = brn_json_item(w->job->scene->document, "materials", material)};
    m.prim = brn_usd_define(w->usd, w->materials, "Material", json_string_value(json_object_get(m.json, "name")));
    m.surface = add_shader(&m, "Surface", "UsdPreviewSurface");
    add_base_color(&m, brn_usd_tint_of(w->job->scene, material), reads_color, reads_opacity);
    add_metal_and_roughness(&m);
    add_relief(&m);
    add_emission(&m);
    add_extensions(&m);
    brn_usd_connect(w->usd, brn_usd_declare(w->usd, m.prim, "token", "outputs:surface"), m.surface, "token",
                    "outputs:surface");
    if (brn_gltf_extension(m.json, "BURIN_materials_height"))
        brn_usd_connect(w->usd, brn_usd_declare(w->usd, m.prim, "token", "outputs:displacement"), m.surface, "token",
                        "outputs:displacement");
    return *path = (void *)m.prim.path;
}
