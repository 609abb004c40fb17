/* Follows a material's connections to what feeds each input. */
#include "base/prefix.h"
#include "formats/common/resources.h"
#include "formats/usd/read/materials.h"

/* A shader's output, or else a value. */
typedef struct Source {
    const BrnUsdPrim *shader;
    const char *id, *output;
    BrnUsdAttribute attribute;
} Source;

/* Through node graphs and the material's own inputs, of which the outermost that has a value counts. */
static Source follow(BrnUsdReader *r, const BrnUsdPrim *prim, const char *name) {
    Source source = {.id = ""};
    for (int steps = 0; prim; steps++) {
        if (steps == BRN_USD_DEEPEST)
            brn_usd_fail(r->usd, prim->path, "the connections of its shaders form a cycle; remove one");
        if (steps && brn_starts_with(name, "outputs:") && !strcmp(brn_usd_type_of(r->stage, prim), "Shader"))
            return (Source){prim, brn_usd_get_text(r->stage, prim, "info:id", ""), name + strlen("outputs:"),
                            source.attribute};
        BrnUsdAttribute attribute = brn_usd_attribute(r->stage, prim, name);
        source.attribute = attribute.value ? attribute : source.attribute;
        BrnUsdList connections = brn_usd_connections(r->stage, prim, name);
        const BrnUsdPath *next = connections.count ? connections.entries->item.path : NULL;
        prim = brn_usd_prim_at(r->stage, next);
        name = next ? next->name : "";
    }
    return source;
}

const BrnUsdPrim *brn_usd_preview_shader(BrnUsdReader *r, const BrnUsdPrim *material) {
    Source source = follow(r, material, "outputs:surface");
    return strcmp(source.id, "UsdPreviewSurface") ? NULL : source.shader;
}

/* Numbers that are not finite are ignored. */
static bool read_value(BrnUsdReader *r, BrnUsdAttribute attribute, uint32_t width, double *out) {
    double numbers[4];
    if (brn_usd_sample_count(attribute) > 1)
        brn_scene_note(r->job->scene, "USD: materials are animated, and were read at the start");
    bool found = brn_usd_element_at(attribute, r->stage->start, 0, width, numbers) ||
                 (width == 3 && brn_usd_element_at(attribute, r->stage->start, 0, 4, numbers));
    for (uint32_t k = 0; found && k < width; k++)
        out[k] = fabs(numbers[k]) < 1e30 ? numbers[k] : out[k];
    return found;
}

static void read_numbers(BrnUsdReader *r, const BrnUsdPrim *shader, const char *name, uint32_t width, double *out) {
    read_value(r, follow(r, shader, name).attribute, width, out);
}

static const char *text_of(BrnUsdReader *r, BrnUsdAttribute attribute, const char *otherwise) {
    return brn_usd_text_or(brn_usd_held_at(attribute, r->stage->start), otherwise);
}

static const char *read_text(BrnUsdReader *r, const BrnUsdPrim *shader, const char *name, const char *otherwise) {
    return text_of(r, follow(r, shader, name).attribute, otherwise);
}

/* glTF has no black border. */
static int read_wrap(BrnUsdReader *r, const BrnUsdPrim *texture, const char *name) {
    const char *wrap = read_text(r, texture, name, "");
    return !strcmp(wrap, "mirror")                            ? BRN_GL_MIRROR
           : !strcmp(wrap, "clamp") || !strcmp(wrap, "black") ? BRN_GL_CLAMP
                                                              : BRN_GL_REPEAT;
}

static void note_unknown(BrnUsdReader *r, const Source *source) {
    brn_scene_note(r->job->scene, "USD: shaders of the kind \"%.100s\" are not read where they are connected",
                   source->id);
}

static BrnUsdMapping read_mapping(BrnUsdReader *r, const BrnUsdPrim *texture) {
    BrnUsdMapping mapping = {"st", .scale = {1, 1},
                             .wrap = {read_wrap(r, texture, "inputs:wrapS"), read_wrap(r, texture, "inputs:wrapT")}};
    Source source = follow(r, texture, "inputs:st");
    if (!strcmp(source.id, "UsdTransform2d")) {
        read_numbers(r, source.shader, "inputs:rotation", 1, &mapping.degrees);
        read_numbers(r, source.shader, "inputs:scale", 2, mapping.scale);
        read_numbers(r, source.shader, "inputs:translation", 2, mapping.translation);
        source = follow(r, source.shader, "inputs:in");
    }
    if (brn_starts_with(source.id, "UsdPrimvarReader_"))
        mapping.uv_name = read_text(r, source.shader, "inputs:varname", "st");
    else if (source.shader)
        note_unknown(r, &source);
    return mapping;
}

static void read_texture(BrnUsdReader *r, const Source *source, BrnUsdInput *input) {
    static const char channels[] = "rgba";
    BrnUsdAttribute file = follow(r, source->shader, "inputs:file").attribute;
    const char *name = text_of(r, file, "");
    BrnUsdAsset *image = *name ? brn_usd_asset_find(r->usd, file.opinion->layer, name) : NULL;
    if (!image && strstr(name, "<UDIM>"))
        brn_scene_note(r->job->scene, "texture \"%.300s\" is in UDIM tiles, which are not read", name);
    else if (!image && *name)
        brn_resource_note_missing(r->job, "texture", name);
    if (!image || !brn_usd_image_is_usable(r, image))
        return;
    const char *channel = strlen(source->output) == 1 ? strchr(channels, *source->output) : NULL;
    input->channel = channel ? (int)(channel - channels) : -1;
    input->color_space = read_text(r, source->shader, "inputs:sourceColorSpace", "auto");
    read_numbers(r, source->shader, "inputs:scale", 4, input->scale);
    read_numbers(r, source->shader, "inputs:bias", 4, input->bias);
    input->mapping = read_mapping(r, source->shader);
    input->is_given = true;
    if (input->channel == 3 && !brn_usd_image_may_have_alpha(image->bytes))
        input->value[0] = input->value[1] = input->value[2] = input->scale[3] + input->bias[3];
    else
        input->image = image;
}

BrnUsdInput brn_usd_input(BrnUsdReader *r, const BrnUsdPrim *shader, const char *name, uint32_t width, double usual) {
    BrnUsdInput input = {{usual, usual, usual, usual}, .scale = {1, 1, 1, 1}};
    Source source = follow(r, shader, name);
    input.is_given = read_value(r, source.attribute, width, input.value);
    if (!strcmp(source.id, "UsdUVTexture")) {
        read_texture(r, &source, &input);
    } else if (brn_starts_with(source.id, "UsdPrimvarReader_")) {
        input.primvar = read_text(r, source.shader, "inputs:varname", NULL);
        read_numbers(r, source.shader, "inputs:fallback", width, input.value);
    } else if (source.shader) {
        note_unknown(r, &source);
    }
    return input;
}
