#include "formats/usd/read/materials.h"

typedef struct Maker {
    BrnUsdReader *r;
    const BrnUsdPrim *prim, *shader;
    BrnUsdSurface *surface;
} Maker;

/* One of glTF's textures, as its channels are filled. */
typedef struct Map {
    BrnUsdChannel channels[4];
    const BrnUsdInput *first; /* That has an image. */
    bool is_srgb;
} Map;

static Map empty_map(bool is_srgb) {
    BrnUsdChannel any = {.bias = NAN};
    return (Map){{any, any, any, any}, NULL, is_srgb};
}

static double unit(double value) { return brn_min(brn_max(value, 0), 1); }

static BrnUsdInput read_input(const Maker *m, const char *name, uint32_t width, double usual) {
    BrnUsdInput input = brn_usd_input(m->r, m->shader, name, width, usual);
    if (input.primvar)
        brn_usd_note(m->r->usd, m->prim->path,
                     "a primvar feeds an input other than colour or opacity, and is not read");
    return input;
}

static bool same_mapping(const BrnUsdMapping *a, const BrnUsdMapping *b) {
    bool same = !strcmp(a->uv_name, b->uv_name) && a->degrees == b->degrees;
    for (int k = 0; k < 2; k++)
        same &= a->scale[k] == b->scale[k] && a->translation[k] == b->translation[k];
    return same;
}

/* Puts one component of an input into a channel, and returns the factor that must go with it. Data is linear unless the
 * file says otherwise, and colour is sRGB. */
static double fill(const Maker *m, Map *map, int channel, const BrnUsdInput *input, int component) {
    if (!input->image) {
        double value = brn_max(input->value[component], 0);
        map->channels[channel].bias = value > 0 ? 1 : NAN;
        return value;
    }
    if (map->first && !same_mapping(&map->first->mapping, &input->mapping))
        brn_usd_note(m->r->usd, m->prim->path,
                     "two textures that are one in glTF have different UVs, and use the first's");
    map->first = map->first ? map->first : input;
    int from = input->channel < 0 ? component : input->channel;
    bool is_color = map->is_srgb && channel < 3;
    bool is_srgb =
        from < 3 && (is_color ? strcmp(input->color_space, "raw") != 0 : !strcmp(input->color_space, "sRGB"));
    double scale = input->scale[from], bias = input->bias[from], factor = brn_max(brn_max(bias, scale + bias), 0);
    factor = is_color ? factor : unit(factor);
    map->channels[channel] =
        (BrnUsdChannel){input->image, factor > 0 ? scale / factor : 1, factor > 0 ? bias / factor : 0, from, is_srgb};
    return factor;
}

static uint32_t uv_set(const Maker *m, const char *name) {
    BrnUsdSurface *surface = m->surface;
    for (uint32_t set = 0; set < 2; set++) {
        if (set == surface->uv_count)
            surface->uv_names[surface->uv_count++] = name;
        if (!strcmp(surface->uv_names[set], name))
            return set;
    }
    brn_usd_note(m->r->usd, m->prim->path, "textures use a third set of UVs, and were given the first");
    return 0;
}

/* The same motion, where v runs down the image. */
static void add_transform(const Maker *m, json_t *reference, const BrnUsdMapping *mapping) {
    if (same_mapping(mapping, &(BrnUsdMapping){mapping->uv_name, .scale = {1, 1}}))
        return;
    double radians = mapping->degrees * M_PI / 180, height = mapping->scale[1];
    brn_convert_extension(&m->r->out, reference, "KHR_texture_transform",
                          json_pack("{s[ff]sfs[ff]}", "offset", mapping->translation[0] - sin(radians) * height,
                                    1 - cos(radians) * height - mapping->translation[1], "rotation", radians, "scale",
                                    mapping->scale[0], height));
}

/* Returns the reference, or NULL if there is no texture. */
static json_t *set_map(const Maker *m, json_t *owner, const char *slot, const Map *map) {
    static const char textures = 0;
    BrnUsdReader *r = m->r;
    uint32_t image = map->first ? brn_usd_map(r, map->channels, map->is_srgb) : BRN_SCENE_NONE;
    if (image == BRN_SCENE_NONE)
        return NULL;
    const BrnUsdMapping *mapping = &map->first->mapping;
    const int key[] = {(int)image, mapping->wrap[0], mapping->wrap[1]};
    uint32_t *texture = brn_usd_index_slot(r->usd, &textures, key, sizeof key);
    json_t *reference = *texture == BRN_SCENE_NONE
                            ? brn_convert_texture(&r->out, image, mapping->wrap, owner, slot)
                            : brn_json_set(r->job, owner, slot, json_pack("{sI}", "index", (json_int_t)*texture));
    *texture = (uint32_t)json_integer_value(json_object_get(reference, "index"));
    if (uv_set(m, mapping->uv_name))
        brn_json_set(r->job, reference, "texCoord", json_integer(1));
    add_transform(m, reference, mapping);
    return reference;
}

static void set_number(const Maker *m, json_t *owner, const char *key, double value) {
    brn_json_set(m->r->job, owner, key, json_real(value));
}

static void add_base_color(const Maker *m, json_t *pbr) {
    BrnUsdInput color = brn_usd_input(m->r, m->shader, "inputs:diffuseColor", 3, 0.18);
    BrnUsdInput opacity = brn_usd_input(m->r, m->shader, "inputs:opacity", 1, 1);
    double threshold = read_input(m, "inputs:opacityThreshold", 1, 0).value[0], f[4];
    m->surface->color_name = color.primvar;
    m->surface->opacity_name = opacity.primvar;
    Map map = empty_map(true);
    for (int k = 0; k < 3; k++)
        f[k] = unit(fill(m, &map, k, &color, k));
    f[3] = unit(fill(m, &map, 3, &opacity, 0));
    bool is_clear = opacity.image || f[3] < 1;
    if (!is_clear && !opacity.primvar)
        map.channels[3].bias = NAN;
    brn_json_set(m->r->job, pbr, "baseColorFactor", json_pack("[ffff]", f[0], f[1], f[2], f[3]));
    set_map(m, pbr, "baseColorTexture", &map);
    bool is_masked = threshold > 0 && (is_clear || opacity.primvar);
    if (is_clear || is_masked)
        brn_json_set(m->r->job, m->surface->json, "alphaMode", json_string(is_masked ? "MASK" : "BLEND"));
    if (is_masked)
        set_number(m, m->surface->json, "alphaCutoff", threshold);
}

static void add_metal_and_roughness(const Maker *m, json_t *pbr, bool is_specular) {
    BrnUsdInput roughness = read_input(m, "inputs:roughness", 1, 0.5);
    BrnUsdInput metallic = is_specular ? (BrnUsdInput){0} : read_input(m, "inputs:metallic", 1, 0);
    Map map = empty_map(false);
    set_number(m, pbr, "roughnessFactor", unit(fill(m, &map, 1, &roughness, 0)));
    set_number(m, pbr, "metallicFactor", unit(fill(m, &map, 2, &metallic, 0)));
    set_map(m, pbr, "metallicRoughnessTexture", &map);
}

/* USD decodes a normal by the texture's scale and bias. Without them, the usual decoding is what was meant. */
static void add_normals(const Maker *m) {
    BrnUsdInput normal = read_input(m, "inputs:normal", 3, 0);
    if (!normal.image)
        return;
    const double *scale = normal.scale, *bias = normal.bias;
    bool is_bare = scale[0] == 1 && scale[1] == 1 && scale[2] == 1 && bias[0] == 0 && bias[1] == 0 && bias[2] == 0;
    double strength = !is_bare && scale[0] != 0 && scale[0] == -2 * bias[0] ? fabs(scale[0]) / 2 : 1;
    Map map = empty_map(false);
    map.first = &normal;
    for (int k = 0; k < 3; k++) {
        double gain = k < 2 ? strength : 1;
        map.channels[k] = (BrnUsdChannel){normal.image, is_bare ? 1 : scale[k] / gain / 2,
                                          is_bare ? 0 : (bias[k] / gain + 1) / 2, k, false};
    }
    json_t *reference = set_map(m, m->surface->json, "normalTexture", &map);
    if (reference && strength != 1)
        set_number(m, reference, "scale", strength);
}

/* A scale of s with a bias of 1 - s is glTF's strength. */
static void add_occlusion(const Maker *m) {
    BrnUsdInput occlusion = read_input(m, "inputs:occlusion", 1, 1);
    int from = occlusion.channel < 0 ? 0 : occlusion.channel;
    double strength = occlusion.scale[from];
    bool has_strength = strength >= 0 && strength < 1 && fabs(strength + occlusion.bias[from] - 1) < 1e-6;
    Map map = empty_map(false);
    fill(m, &map, 0, &occlusion, 0);
    map.channels[0].scale = has_strength ? 1 : occlusion.scale[from];
    map.channels[0].bias = has_strength ? 0 : occlusion.bias[from];
    json_t *reference = set_map(m, m->surface->json, "occlusionTexture", &map);
    if (reference && has_strength)
        set_number(m, reference, "strength", strength);
}

static json_t *add_extension(const Maker *m, const char *name) {
    return brn_convert_extension(&m->r->out, m->surface->json, name, json_object());
}

/* Fills `factor`, and returns its largest component. */
static double fill_color(const Maker *m, Map *map, const BrnUsdInput *input, double factor[3]) {
    for (int k = 0; k < 3; k++)
        factor[k] = fill(m, map, k, input, k);
    return brn_max(factor[0], brn_max(factor[1], factor[2]));
}

static void add_emission(const Maker *m) {
    BrnUsdInput emission = read_input(m, "inputs:emissiveColor", 3, 0);
    Map map = empty_map(true);
    double f[3], largest = fill_color(m, &map, &emission, f), strength = brn_max(largest, 1);
    if (largest == 0 || (!set_map(m, m->surface->json, "emissiveTexture", &map) && map.first))
        return;
    brn_json_set(m->r->job, m->surface->json, "emissiveFactor",
                 json_pack("[fff]", f[0] / strength, f[1] / strength, f[2] / strength));
    if (strength > 1)
        set_number(m, add_extension(m, "KHR_materials_emissive_strength"), "emissiveStrength", strength);
}

static void add_clearcoat(const Maker *m) {
    BrnUsdInput amount = read_input(m, "inputs:clearcoat", 1, 0),
                roughness = read_input(m, "inputs:clearcoatRoughness", 1, 0.01);
    Map amounts = empty_map(false), roughnesses = empty_map(false);
    double factor = unit(fill(m, &amounts, 0, &amount, 0));
    if (factor == 0)
        return;
    json_t *coat = add_extension(m, "KHR_materials_clearcoat");
    set_number(m, coat, "clearcoatFactor", factor);
    set_number(m, coat, "clearcoatRoughnessFactor", unit(fill(m, &roughnesses, 1, &roughness, 0)));
    set_map(m, coat, "clearcoatTexture", &amounts);
    set_map(m, coat, "clearcoatRoughnessTexture", &roughnesses);
}

/* USD gives the reflectance itself, and glTF a multiple of the one that the index of refraction implies. */
static void add_reflectance(const Maker *m, bool is_specular) {
    double ior = is_specular ? 1.5 : brn_max(read_input(m, "inputs:ior", 1, 1.5).value[0], 1);
    if (ior != 1.5)
        set_number(m, add_extension(m, "KHR_materials_ior"), "ior", ior);
    if (!is_specular)
        return;
    BrnUsdInput color = read_input(m, "inputs:specularColor", 3, 0);
    Map map = empty_map(true);
    double f[3], usual = 0.04;
    fill_color(m, &map, &color, f);
    json_t *specular = add_extension(m, "KHR_materials_specular");
    brn_json_set(m->r->job, specular, "specularColorFactor",
                 json_pack("[fff]", f[0] / usual, f[1] / usual, f[2] / usual));
    set_map(m, specular, "specularColorTexture", &map);
}

/* The relief is kept, with its top at the surface. */
static void add_height(const Maker *m) {
    BrnUsdInput moved = read_input(m, "inputs:displacement", 1, 0);
    int from = moved.channel < 0 ? 0 : moved.channel;
    double range = moved.image ? moved.scale[from] : 0,
           top = moved.image ? moved.bias[from] + brn_max(range, 0) : moved.value[0];
    if (fabs(top) > 1e-6 * fabs(range))
        brn_usd_note(m->r->usd, m->prim->path, "displacement is read as a height map, which does not move the surface");
    if (range == 0)
        return;
    Map map = empty_map(false);
    map.first = &moved;
    map.channels[0] = (BrnUsdChannel){moved.image, range > 0 ? 1 : -1, range > 0 ? 0 : 1, from, false};
    json_t *height = add_extension(m, "BURIN_materials_height");
    set_number(m, height, "depth", fabs(range));
    set_map(m, height, "heightTexture", &map);
}

const BrnUsdSurface *brn_usd_surface(BrnUsdReader *r, const BrnUsdPrim *material) {
    static const char surfaces = 0;
    void **slot = brn_usd_slot(r->usd, &surfaces, (const void *)&material, sizeof(const BrnUsdPrim *));
    if (*slot)
        return *slot;
    brn_usd_spend(r->usd, 4, BRN_USD_JSON_BYTES);
    Maker m = {r, material, material ? brn_usd_preview_shader(r, material) : NULL,
               *slot = BRN_USD_NEW(r->usd, BrnUsdSurface, 1)};
    json_t *json = brn_json_hold(r->job, json_pack("{s{sf}}", "pbrMetallicRoughness", "metallicFactor", 0.0));
    json_t *pbr = json_object_get(json, "pbrMetallicRoughness");
    m.surface->json = json;
    if (material)
        brn_convert_name(
            &r->out, json,
            brn_usd_text_or(brn_usd_metadata(r->stage, material, NULL, "displayName"), material->path->name));
    if (material && !m.shader)
        brn_usd_note(r->usd, material->path,
                     "a material has no UsdPreviewSurface, so its meshes show their display colours");
    if (!m.shader) {
        *m.surface =
            (BrnUsdSurface){json, .color_name = "displayColor", .opacity_name = "displayOpacity", .is_fallback = true};
        return m.surface;
    }
    bool is_specular = read_input(&m, "inputs:useSpecularWorkflow", 1, 0).value[0] != 0;
    add_base_color(&m, pbr);
    add_metal_and_roughness(&m, pbr, is_specular);
    add_normals(&m);
    add_occlusion(&m);
    add_emission(&m);
    add_clearcoat(&m);
    add_reflectance(&m, is_specular);
    add_height(&m);
    return m.surface;
}

static void apply_finish(BrnFormatJob *job, json_t *json, const BrnUsdFinish *finish) {
    json_t *pbr = json_object_get(json, "pbrMetallicRoughness");
    double f[] = {1, 1, 1, 1};
    brn_gltf_numbers(job, pbr, "", "baseColorFactor", f, 4);
    for (int k = 0; k < 4; k++)
        f[k] = finish->tint[k] < 0 ? f[k] : unit(finish->tint[k]);
    brn_json_set(job, pbr, "baseColorFactor", json_pack("[ffff]", f[0], f[1], f[2], f[3]));
    if ((f[3] < 1 || finish->has_varying_opacity) && !json_object_get(json, "alphaMode"))
        brn_json_set(job, json, "alphaMode", json_string("BLEND"));
    if (finish->is_double_sided)
        brn_json_set(job, json, "doubleSided", json_true());
}

/* Each reference to an asset brings its own copy of the materials, so equal ones are joined. */
uint32_t brn_usd_material(BrnUsdReader *r, const BrnUsdSurface *surface, const BrnUsdFinish *finish) {
    static const char by_text = 0;
    if (surface->is_fallback && finish->tint[0] < 0 && finish->tint[3] < 0 && !finish->is_double_sided)
        return BRN_SCENE_NONE;
    uint32_t *known = brn_usd_index_slot(r->usd, surface, finish, sizeof *finish);
    if (*known != BRN_SCENE_NONE)
        return *known;
    json_t *json = brn_json_hold(r->job, json_deep_copy(surface->json));
    apply_finish(r->job, json, finish);
    size_t size = json_dumpb(json, NULL, 0, JSON_COMPACT);
    char *text = brn_usd_alloc(r->usd, size, 1);
    if (size == 0 || json_dumpb(json, text, size, JSON_COMPACT) != size)
        brn_job_abandon(r->job->worker);
    uint32_t *equal = brn_usd_index_slot(r->usd, &by_text, text, size);
    if (*equal == BRN_SCENE_NONE) {
        brn_usd_spend(r->usd, size, 8);
        *equal = brn_json_add(r->job, r->out.document, "materials", json_incref(json));
    } else {
        json_object_clear(json);
    }
    return *known = *equal;
}
