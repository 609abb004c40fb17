#include "compile/contents/materials.h"

#include "base/trig.h"
#include "formats/gltf/document.h"

#include <string.h>

enum { GL_NEAREST = 9728 };
#define LARGEST 1e18 /* The product of two is still a float. */
#define DIELECTRIC_REFLECTANCE 0.04

static float within(double value, double low, double high) { return (float)brn_min(brn_max(value, low), high); }

static float number(const json_t *value, double fallback, double low, double high) {
    return within(json_is_number(value) ? json_number_value(value) : fallback, low, high);
}

static float fraction(const json_t *object, const char *key, double fallback) {
    return number(json_object_get(object, key), fallback, 0, 1);
}

static void read_color(const json_t *object, const char *key, double fallback, float *out, size_t count) {
    const json_t *color = json_object_get(object, key);
    for (size_t i = 0; i < count; i++)
        out[i] = number(json_array_get(color, i), fallback, 0, 1);
}

/* An index into one of the document's arrays, or BRN_PACKAGE_NONE. */
static uint32_t index_in(const json_t *document, const char *array, const json_t *value) {
    double index = json_is_number(value) ? json_number_value(value) : -1;
    return index >= 0 && index < (double)json_array_size(json_object_get(document, array)) ? (uint32_t)index
                                                                                           : BRN_PACKAGE_NONE;
}

static const json_t *item_in(const json_t *document, const char *array, const json_t *value) {
    return json_array_get(json_object_get(document, array), index_in(document, array, value));
}

static uint8_t wrap_of(const json_t *sampler, const char *key) {
    double mode = json_number_value(json_object_get(sampler, key));
    return mode == BRN_GL_CLAMP ? BRN_WRAP_CLAMP : mode == BRN_GL_MIRROR ? BRN_WRAP_MIRROR : BRN_WRAP_REPEAT;
}

/* Scales, rotates and then moves. The rotation is anticlockwise where v points down, so it takes u toward -v. */
static void read_transform(const json_t *transform, float out[6]) {
    double turns = number(json_object_get(transform, "rotation"), 0, -1e6, 1e6) / (2 * M_PI);
    double cosine = turns ? brn_cos_turns(turns) : 1, sine = turns ? brn_sin_turns(turns) : 0;
    for (size_t axis = 0; axis < 2; axis++) {
        double scale = number(json_array_get(json_object_get(transform, "scale"), axis), 1, -LARGEST, LARGEST);
        out[2 * axis] = (float)(scale * (axis ? sine : cosine));
        out[2 * axis + 1] = (float)(scale * (axis ? cosine : 0 - sine));
        out[4 + axis] = number(json_array_get(json_object_get(transform, "offset"), axis), 0, -LARGEST, LARGEST);
    }
}

static BrnMapUse read_map(const json_t *document, const json_t *object, const char *key) {
    const json_t *use = json_object_get(object, key), *transform = brn_gltf_extension(use, "KHR_texture_transform");
    const json_t *texture = item_in(document, "textures", json_object_get(use, "index"));
    const json_t *source = json_object_get(texture, "source"), *set = json_object_get(transform, "texCoord");
    source = source ? source : json_object_get(brn_gltf_extension(texture, "EXT_texture_webp"), "source");
    double uv_set = json_number_value(set ? set : json_object_get(use, "texCoord"));
    uint32_t image = index_in(document, "images", source);
    if (image == BRN_PACKAGE_NONE || (uv_set != 0 && uv_set != 1)) /* Pages have no other sets. */
        return BRN_NO_MAP;
    const json_t *sampler = item_in(document, "samplers", json_object_get(texture, "sampler"));
    BrnMapUse map = {image, (uint8_t)uv_set, wrap_of(sampler, "wrapS"), wrap_of(sampler, "wrapT"),
                     .pixelated = json_number_value(json_object_get(sampler, "magFilter")) == GL_NEAREST};
    read_transform(transform, map.transform);
    return map;
}

static void read_metallic_roughness(const json_t *document, const json_t *json, BrnMaterial *out) {
    read_color(json, "baseColorFactor", 1, out->color, 4);
    out->metallic = fraction(json, "metallicFactor", 1);
    out->roughness = fraction(json, "roughnessFactor", 1);
    out->maps[BRN_MAP_COLOR] = read_map(document, json, "baseColorTexture");
    out->maps[BRN_MAP_METAL_ROUGH] = read_map(document, json, "metallicRoughnessTexture");
}

static double brightest(const float *color) { return brn_max(brn_max(color[0], color[1]), color[2]); }

/* A surface of colour c and metalness m has the diffuse colour (1 - m) c and, past a dielectric's own reflectance,
 * about the specular colour m c. So c is their sum, and m the specular's share of it. Where a map gives the colours,
 * the factors say little of that share, and most things are not metal. */
static void stand_in_for_specular_glossiness(const json_t *document, const json_t *json, BrnMaterial *out) {
    bool has_specular_map = json_object_get(json, "specularGlossinessTexture");
    float specular[3];
    read_color(json, "specularFactor", 1, specular, 3);
    read_color(json, "diffuseFactor", 1, out->color, 4);
    out->maps[BRN_MAP_COLOR] = read_map(document, json, "diffuseTexture");
    out->maps[BRN_MAP_METAL_ROUGH] = BRN_NO_MAP;
    out->roughness = 1 - fraction(json, "glossinessFactor", 1) * (has_specular_map ? 0.5F : 1);
    out->metallic = 0;
    double gleam = brightest(specular) - DIELECTRIC_REFLECTANCE;
    if (has_specular_map || out->maps[BRN_MAP_COLOR].image != BRN_PACKAGE_NONE || gleam < 1e-6)
        return;
    out->metallic = (float)(gleam / (gleam + brightest(out->color)));
    for (int i = 0; i < 3; i++)
        out->color[i] = within(out->color[i] + out->metallic * specular[i], 0, 1);
}

/* Blending stands in for refraction. Clear glass keeps a fifth of its cover, to carry its highlights, and dark glass
 * more. A map of transmission is taken to let half through. */
static void stand_in_for_transmission(const json_t *json, BrnMaterial *out) {
    double metallic = out->maps[BRN_MAP_METAL_ROUGH].image == BRN_PACKAGE_NONE ? out->metallic : 0;
    double passing = fraction(json, "transmissionFactor", 0) * (1 - metallic) *
                     (json_object_get(json, "transmissionTexture") ? 0.5 : 1);
    if (passing == 0)
        return;
    double cover = out->alpha_mode == BRN_ALPHA_OPAQUE ? 1 : out->color[3];
    double clarity = 0.4 + 0.4 * (out->color[0] + out->color[1] + out->color[2]) / 3;
    out->color[3] = (float)(cover * (1 - passing * clarity));
    out->alpha_mode = BRN_ALPHA_BLEND;
}

static uint8_t alpha_mode_of(const json_t *material) {
    const char *mode = json_string_value(json_object_get(material, "alphaMode"));
    if (mode && !strcmp(mode, "MASK"))
        return BRN_ALPHA_MASK;
    return mode && !strcmp(mode, "BLEND") ? BRN_ALPHA_BLEND : BRN_ALPHA_OPAQUE;
}

BrnMaterial brn_scene_material(const BrnScene *scene, uint32_t material) {
    const json_t *document = scene->document, *json = json_array_get(json_object_get(document, "materials"), material);
    BrnMaterial out = {
        .normal_scale = number(json_object_get(json_object_get(json, "normalTexture"), "scale"), 1, -LARGEST, LARGEST),
        .occlusion_strength = fraction(json_object_get(json, "occlusionTexture"), "strength", 1),
        .alpha_cutoff = number(json_object_get(json, "alphaCutoff"), 0.5, 0, LARGEST),
        .alpha_mode = alpha_mode_of(json),
        .double_sided = json_is_true(json_object_get(json, "doubleSided")),
        .unlit = brn_gltf_extension(json, "KHR_materials_unlit") != NULL,
        .maps = {[BRN_MAP_NORMAL] = read_map(document, json, "normalTexture"),
                 [BRN_MAP_OCCLUSION] = read_map(document, json, "occlusionTexture"),
                 [BRN_MAP_EMISSIVE] = read_map(document, json, "emissiveTexture")}};
    read_color(json, "emissiveFactor", 0, out.emissive, 3);
    const json_t *strength =
        json_object_get(brn_gltf_extension(json, "KHR_materials_emissive_strength"), "emissiveStrength");
    for (int i = 0; i < 3; i++)
        out.emissive[i] *= number(strength, 1, 0, LARGEST);
    read_metallic_roughness(document, json_object_get(json, "pbrMetallicRoughness"), &out);
    /* Maps that the author made for both models are better than a stand-in. */
    const json_t *glossy = brn_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    if (glossy && out.maps[BRN_MAP_METAL_ROUGH].image == BRN_PACKAGE_NONE)
        stand_in_for_specular_glossiness(document, glossy, &out);
    stand_in_for_transmission(brn_gltf_extension(json, "KHR_materials_transmission"), &out);
    return out;
}

#define LOBE(name, field) offsetof(BrnLobes, field), "KHR_materials_" name
static const struct {
    size_t offset;
    const char *extension, *key;
    size_t count;
    double low, high;
} lobe_factors[] = {
    {LOBE("ior", ior), "ior", 1, 0, 1000},
    {LOBE("specular", specular), "specularFactor", 1, 0, 1},
    {LOBE("specular", specular_color), "specularColorFactor", 3, 0, 1000},
    {LOBE("clearcoat", clearcoat), "clearcoatFactor", 1, 0, 1},
    {LOBE("clearcoat", clearcoat_roughness), "clearcoatRoughnessFactor", 1, 0, 1},
    {LOBE("sheen", sheen), "sheenColorFactor", 3, 0, 1},
    {LOBE("sheen", sheen_roughness), "sheenRoughnessFactor", 1, 0, 1},
    {LOBE("anisotropy", anisotropy), "anisotropyStrength", 1, 0, 1},
    {LOBE("anisotropy", anisotropy_rotation), "anisotropyRotation", 1, -1e6, 1e6},
    {LOBE("iridescence", iridescence), "iridescenceFactor", 1, 0, 1},
    {LOBE("iridescence", film_ior), "iridescenceIor", 1, 1, 1000},
    {LOBE("iridescence", film_least_nm), "iridescenceThicknessMinimum", 1, 0, 1e6},
    {LOBE("iridescence", film_most_nm), "iridescenceThicknessMaximum", 1, 0, 1e6},
    {LOBE("transmission", transmission), "transmissionFactor", 1, 0, 1},
    {LOBE("volume", thickness), "thicknessFactor", 1, 0, LARGEST},
    {LOBE("volume", attenuation), "attenuationColor", 3, 0, 1},
    {LOBE("volume", attenuation_distance), "attenuationDistance", 1, 0, LARGEST},
    {LOBE("dispersion", dispersion), "dispersion", 1, 0, 1000},
    {LOBE("diffuse_transmission", translucency), "diffuseTransmissionFactor", 1, 0, 1},
    {LOBE("diffuse_transmission", translucent_color), "diffuseTransmissionColorFactor", 3, 0, 1},
    {offsetof(BrnLobes, depth), "BURIN_materials_height", "depth", 1, 0, LARGEST},
};

/* In the order of BrnMap. */
static const char *const lobe_maps[BRN_LOBE_MAPS][2] = {
    {"KHR_materials_clearcoat", "clearcoatTexture"},
    {"KHR_materials_clearcoat", "clearcoatRoughnessTexture"},
    {"KHR_materials_clearcoat", "clearcoatNormalTexture"},
    {"KHR_materials_sheen", "sheenColorTexture"},
    {"KHR_materials_sheen", "sheenRoughnessTexture"},
    {"KHR_materials_transmission", "transmissionTexture"},
    {"KHR_materials_volume", "thicknessTexture"},
    {"KHR_materials_specular", "specularTexture"},
    {"KHR_materials_specular", "specularColorTexture"},
    {"KHR_materials_iridescence", "iridescenceTexture"},
    {"KHR_materials_iridescence", "iridescenceThicknessTexture"},
    {"KHR_materials_anisotropy", "anisotropyTexture"},
    {"KHR_materials_diffuse_transmission", "diffuseTransmissionTexture"},
    {"KHR_materials_diffuse_transmission", "diffuseTransmissionColorTexture"},
    {"BURIN_materials_height", "heightTexture"},
};

BrnLobes brn_scene_lobes(const BrnScene *scene, uint32_t material) {
    const json_t *document = scene->document, *json = json_array_get(json_object_get(document, "materials"), material);
    BrnLobes out = brn_no_lobes();
    if (!json_object_get(json, "extensions"))
        return out;
    for (size_t row = 0; row < sizeof lobe_factors / sizeof *lobe_factors; row++) {
        const json_t *extension = brn_gltf_extension(json, lobe_factors[row].extension);
        const json_t *value = json_object_get(extension, lobe_factors[row].key);
        float *field = (float *)((char *)&out + lobe_factors[row].offset);
        for (size_t i = 0; i < lobe_factors[row].count; i++)
            field[i] = number(lobe_factors[row].count > 1 ? json_array_get(value, i) : value, field[i],
                              lobe_factors[row].low, lobe_factors[row].high);
        out.present |= extension != NULL;
    }
    if (!out.present)
        return out;
    for (int map = 0; map < BRN_LOBE_MAPS; map++)
        out.maps[map] = read_map(document, brn_gltf_extension(json, lobe_maps[map][0]), lobe_maps[map][1]);
    const json_t *bumps =
        json_object_get(brn_gltf_extension(json, "KHR_materials_clearcoat"), "clearcoatNormalTexture");
    out.clearcoat_normal_scale = number(json_object_get(bumps, "scale"), 1, -LARGEST, LARGEST);
    out.alpha_mode = alpha_mode_of(json);
    out.alpha = number(
        json_array_get(json_object_get(json_object_get(json, "pbrMetallicRoughness"), "baseColorFactor"), 3), 1, 0, 1);
    return out;
}

uint32_t brn_scene_image_view(const BrnScene *scene, uint32_t image) {
    const json_t *json = json_array_get(json_object_get(scene->document, "images"), image);
    return (uint32_t)json_number_value(json_object_get(json, "bufferView"));
}
