/* From assimp's properties, mostly of Phong materials, to glTF's metal and roughness. */
#include "formats/common/resources.h"
#include "formats/modules/assimp/importer.h"

#include <assimp/material.h>

#include <stdlib.h>

typedef struct Material {
    BrnImporter *importer;
    const struct aiMaterial *source;
    uint32_t uv_sets_to_hand; /* The most that any mesh with this material has. */
    uint32_t uv_sets;
    uint64_t types_used; /* Bit 1 << aiTextureType. */
} Material;

static double unit_range(double value) { return value > 0 ? brn_min(value, 1) : 0; }

static double number(const Material *m, const char *key, unsigned type, unsigned index, double fallback) {
    ai_real value = 0;
    return aiGetMaterialFloatArray(m->source, key, type, index, &value, NULL) == AI_SUCCESS && isfinite(value)
               ? value
               : fallback;
}

static struct aiString texture_path(const Material *m, enum aiTextureType type) {
    struct aiString path = {0};
    aiGetMaterialString(m->source, AI_MATKEY_TEXTURE(type, 0), &path);
    return path;
}

/* assimp refers to an embedded texture as "*N", or by the name of the file that it once was. */
static const struct aiTexture *embedded(const struct aiScene *scene, const char *path) {
    size_t index = *path == '*' ? strtoul(path + 1, NULL, 10) : 0;
    while (*path != '*' && index < scene->mNumTextures && strcmp(scene->mTextures[index]->mFilename.data, path) != 0)
        index++;
    return index < scene->mNumTextures && scene->mTextures[index]->mHeight == 0 ? scene->mTextures[index] : NULL;
}

static uint32_t image_of(const Material *m, const char *path) {
    const json_t *known = json_object_get(m->importer->images, path);
    if (known)
        return (uint32_t)json_integer_value(known);
    const struct aiTexture *texture = embedded(m->importer->scene, path);
    BrnBytes bytes = texture ? (BrnBytes){(const uint8_t *)texture->pcData, texture->mWidth} : (BrnBytes){0};
    uint32_t image = brn_convert_image(&m->importer->out, texture ? texture->mFilename.data : path, bytes);
    brn_json_set(m->importer->job, m->importer->images, path, json_integer(image));
    return image;
}

static int wrap_of(double mode) {
    if (mode == aiTextureMapMode_Wrap)
        return BRN_GL_REPEAT;
    return mode == aiTextureMapMode_Mirror ? BRN_GL_MIRROR : BRN_GL_CLAMP;
}

static void set_transform(const Material *m, enum aiTextureType type, json_t *reference) {
    BrnFormatJob *job = m->importer->job;
    enum { U, V, SCALE_U, SCALE_V, ROTATION, COUNT };
    ai_real t[COUNT] = {[SCALE_U] = 1, [SCALE_V] = 1};
    aiGetMaterialFloatArray(m->source, AI_MATKEY_UVTRANSFORM(type, 0), t, &(unsigned){COUNT});
    if (t[ROTATION] != 0)
        brn_scene_note(job->scene, "the rotation of a texture was left out; apply it to the UVs");
    if (!isfinite(t[U] + t[V] + t[SCALE_U] + t[SCALE_V]) ||
        (t[U] == 0 && t[V] == 0 && t[SCALE_U] == 1 && t[SCALE_V] == 1))
        return;
    brn_json_set(job, reference, "extensions", /* V runs the other way in glTF. */
                 json_pack("{s{s[ff]s[ff]}}", "KHR_texture_transform", "scale", t[SCALE_U], t[SCALE_V], "offset", t[U],
                           1.0 - t[SCALE_V] - t[V]));
    brn_json_set(job, job->scene->document, "extensionsUsed", json_pack("[s]", "KHR_texture_transform"));
}

/* From the first of two types that the material has. Returns that texture's path, which is empty if it has neither. */
static struct aiString set_texture(Material *m, enum aiTextureType type, enum aiTextureType other, json_t *owner,
                                   const char *slot) {
    type = texture_path(m, type).length ? type : other;
    struct aiString path = texture_path(m, type);
    if (!path.length)
        return path;
    m->types_used |= 1ULL << type;
    int wrap[] = {wrap_of(number(m, AI_MATKEY_MAPPINGMODE_U(type, 0), aiTextureMapMode_Wrap)),
                  wrap_of(number(m, AI_MATKEY_MAPPINGMODE_V(type, 0), aiTextureMapMode_Wrap))};
    json_t *reference = brn_convert_texture(&m->importer->out, image_of(m, path.data), wrap, owner, slot);
    double asked = number(m, AI_MATKEY_UVWSRC(type, 0), 0); /* For Collada this may be a guess from a name. */
    uint32_t set = asked > 0 && asked < m->uv_sets_to_hand ? (uint32_t)asked : 0;
    if (set)
        brn_json_set(m->importer->job, reference, "texCoord", json_integer(set));
    m->uv_sets = set < m->uv_sets ? m->uv_sets : set + 1;
    set_transform(m, type, reference);
    return path;
}

static void note_other_textures(const Material *m, const char *color_path) {
    for (unsigned type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++) {
        unsigned count = aiGetMaterialTextureCount(m->source, type);
        bool first_kept = m->types_used >> type & 1 || !strcmp(texture_path(m, type).data, color_path);
        if (count > first_kept)
            brn_scene_note(m->importer->job->scene, "%s%s textures have no place in glTF and were left out",
                           first_kept ? "further layers of " : "", aiTextureTypeToString(type));
    }
}

static void convert(Material *m) {
    BrnFormatJob *job = m->importer->job;
    json_t *material = brn_resource_add_material(job);
    json_t *surface = json_object_get(material, "pbrMetallicRoughness");
    struct aiString name = {0};
    aiGetMaterialString(m->source, AI_MATKEY_NAME, &name);
    brn_convert_name(&m->importer->out, material, name.data);

    /* In both formats a texture stands in place of its colour, where glTF multiplies them. */
    struct aiColor4D color = {1, 1, 1, 1}, glow = {0, 0, 0, 1};
    struct aiString path = set_texture(m, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE, surface, "baseColorTexture");
    if (!path.length && aiGetMaterialColor(m->source, AI_MATKEY_BASE_COLOR, &color) != AI_SUCCESS)
        aiGetMaterialColor(m->source, AI_MATKEY_COLOR_DIFFUSE, &color);
    if (set_texture(m, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE, material, "emissiveTexture").length)
        glow = (struct aiColor4D){1, 1, 1, 1};
    else
        aiGetMaterialColor(m->source, AI_MATKEY_COLOR_EMISSIVE, &glow);
    set_texture(m, aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, material, "normalTexture");
    set_texture(m, aiTextureType_AMBIENT_OCCLUSION, aiTextureType_AMBIENT_OCCLUSION, material, "occlusionTexture");
    note_other_textures(m, path.data);

    double opacity = unit_range(number(m, AI_MATKEY_OPACITY, 1));
    opacity = opacity > 0 ? opacity : 1; /* Exporters disagree on which end is which, and mean opaque. */
    brn_json_set(job, surface, "baseColorFactor",
                 json_pack("[ffff]", unit_range(color.r), unit_range(color.g), unit_range(color.b), opacity));
    if (opacity < 1 || texture_path(m, aiTextureType_OPACITY).length)
        brn_json_set(job, material, "alphaMode", json_string("BLEND"));
    if (glow.r + glow.g + glow.b > 0)
        brn_json_set(job, material, "emissiveFactor",
                     json_pack("[fff]", unit_range(glow.r), unit_range(glow.g), unit_range(glow.b)));
    double roughness = 1 - sqrt(unit_range(number(m, AI_MATKEY_SHININESS, 0) / 1000));
    brn_json_set(job, surface, "roughnessFactor",
                 json_real(unit_range(number(m, AI_MATKEY_ROUGHNESS_FACTOR, roughness))));
    brn_json_set(job, surface, "metallicFactor", json_real(unit_range(number(m, AI_MATKEY_METALLIC_FACTOR, 0))));
    if (number(m, AI_MATKEY_TWOSIDED, 0) != 0)
        brn_json_set(job, material, "doubleSided", json_true());
}

void brn_import_materials(BrnImporter *importer) {
    const struct aiScene *scene = importer->scene;
    uint32_t *sets = importer->uv_sets = BRN_SCRATCH_ZERO(importer->job->worker, uint32_t, scene->mNumMaterials);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        unsigned material = scene->mMeshes[i]->mMaterialIndex;
        while (material < scene->mNumMaterials && sets[material] < AI_MAX_NUMBER_OF_TEXTURECOORDS &&
               scene->mMeshes[i]->mTextureCoords[sets[material]])
            sets[material]++;
    }
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        Material material = {importer, scene->mMaterials[i], .uv_sets_to_hand = sets[i]};
        convert(&material);
        sets[i] = material.uv_sets;
    }
}
