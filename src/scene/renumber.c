/* Where glTF and its extensions keep indices, as a table of paths, and the two kinds that no path can give: textures,
 * which a material may name at any depth, and animation pointers, which are text. */
#include "scene/renumber.h"

#include "base/prefix.h"
#include "base/status.h"

#include <stdlib.h>
#include <string.h>

#define LIGHTS "extensions/KHR_lights_punctual/lights"
#define IMAGE_LIGHTS "extensions/EXT_lights_image_based/lights"
#define IES_LIGHTS "extensions/EXT_lights_ies/lights"
#define TABLES "extensions/EXT_structural_metadata/propertyTables"
#define PROPERTY_TEXTURES "extensions/EXT_structural_metadata/propertyTextures"
#define PROPERTY_ATTRIBUTES "extensions/EXT_structural_metadata/propertyAttributes"
#define PACKETS "extensions/KHR_xmp_json_ld/packets"
#define OLDER_PACKETS "extensions/KHR_xmp/packets"
#define PRIMITIVES "meshes/*/primitives/*/"

const char *const BRN_JOINED_ARRAYS[] = {
    "accessors",         "animations", "bufferViews", "cameras", "images",   "materials",  "meshes", "nodes",
    "samplers",          "skins",      "textures",    LIGHTS,    IES_LIGHTS, IMAGE_LIGHTS, TABLES,   PROPERTY_TEXTURES,
    PROPERTY_ATTRIBUTES, PACKETS,      OLDER_PACKETS, NULL};

/* A star stands for every element or member, except the document's "extras". */
static const struct {
    const char *path, *array;
} REFERENCES[] = {
    {"accessors/*/bufferView", "bufferViews"},
    {"accessors/*/sparse/indices/bufferView", "bufferViews"},
    {"accessors/*/sparse/values/bufferView", "bufferViews"},
    {"animations/*/channels/*/target/node", "nodes"},
    {"animations/*/samplers/*/input", "accessors"},
    {"animations/*/samplers/*/output", "accessors"},
    {"images/*/bufferView", "bufferViews"},
    {"materials/*/extensions/MSFT_lod/ids/*", "materials"},
    {PRIMITIVES "attributes/*", "accessors"},
    {PRIMITIVES "indices", "accessors"},
    {PRIMITIVES "material", "materials"},
    {PRIMITIVES "targets/*/*", "accessors"},
    {PRIMITIVES "extensions/KHR_materials_variants/mappings/*/material", "materials"},
    {PRIMITIVES "extensions/KHR_materials_variants/mappings/*/variants/*", BRN_VARIANTS_ARRAY},
    {PRIMITIVES "extensions/EXT_mesh_features/featureIds/*/propertyTable", TABLES},
    {PRIMITIVES "extensions/EXT_mesh_features/featureIds/*/texture/index", "textures"},
    {PRIMITIVES "extensions/EXT_structural_metadata/propertyAttributes/*", PROPERTY_ATTRIBUTES},
    {PRIMITIVES "extensions/EXT_structural_metadata/propertyTextures/*", PROPERTY_TEXTURES},
    {"nodes/*/camera", "cameras"},
    {"nodes/*/children/*", "nodes"},
    {"nodes/*/mesh", "meshes"},
    {"nodes/*/skin", "skins"},
    {"nodes/*/extensions/EXT_instance_features/featureIds/*/propertyTable", TABLES},
    {"nodes/*/extensions/EXT_lights_ies/light", IES_LIGHTS},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*", "accessors"},
    {"nodes/*/extensions/KHR_lights_punctual/light", LIGHTS},
    {"nodes/*/extensions/MSFT_lod/ids/*", "nodes"},
    {"scenes/*/nodes/*", "nodes"},
    {"scenes/*/extensions/EXT_lights_image_based/light", IMAGE_LIGHTS},
    {"skins/*/inverseBindMatrices", "accessors"},
    {"skins/*/joints/*", "nodes"},
    {"skins/*/skeleton", "nodes"},
    {"textures/*/sampler", "samplers"},
    {"textures/*/source", "images"},
    {"textures/*/extensions/EXT_texture_astc/source", "images"},
    {"textures/*/extensions/EXT_texture_avif/source", "images"},
    {"textures/*/extensions/EXT_texture_webp/source", "images"},
    {"textures/*/extensions/KHR_texture_basisu/source", "images"},
    {"textures/*/extensions/MSFT_texture_dds/source", "images"},
    {IES_LIGHTS "/*/bufferView", "bufferViews"},
    {TABLES "/*/properties/*/arrayOffsets", "bufferViews"},
    {TABLES "/*/properties/*/stringOffsets", "bufferViews"},
    {TABLES "/*/properties/*/values", "bufferViews"},
    {PROPERTY_TEXTURES "/*/properties/*/index", "textures"},
    {"*/*/extensions/EXT_structural_metadata/propertyTable", TABLES},
    {IMAGE_LIGHTS "/*/specularImages/*/*", "images"},
    {"asset/extensions/KHR_xmp_json_ld/packet", PACKETS},
    {"*/*/extensions/KHR_xmp_json_ld/packet", PACKETS},
    {"asset/extensions/KHR_xmp/packet", OLDER_PACKETS},
    {"*/*/extensions/KHR_xmp/packet", OLDER_PACKETS},
};
enum { REFERENCE_COUNT = sizeof REFERENCES / sizeof *REFERENCES };

json_t *brn_json_at(const json_t *object, const char *path) {
    size_t length = strcspn(path, "/");
    json_t *member = json_object_getn(object, path, length);
    return path[length] ? brn_json_at(member, path + length + 1) : member;
}

static bool is_texture_slot(const char *key, const json_t *member) {
    return strcasestr(key, "texture") && json_object_get(member, "index");
}

static bool is_known(const char *extension) {
    if (brn_starts_with(extension, "KHR_materials_") || brn_starts_with(extension, "BURIN_materials_") ||
        !strcmp(extension, "KHR_texture_transform") || !strcmp(extension, "KHR_animation_pointer") ||
        !strcmp(extension, "CESIUM_RTC"))
        return true;
    size_t length = strlen(extension);
    for (size_t i = 0; i < REFERENCE_COUNT; i++) {
        const char *name = strstr(REFERENCES[i].path, "extensions/");
        name = name ? name + strlen("extensions/") : "";
        if (!strncmp(name, extension, length) && name[length] == '/')
            return true;
    }
    return false;
}

typedef struct Suspicion {
    size_t longest_array; /* No index reaches this. */
    bool in_material;
    const char *extension; /* The unknown one that is being searched, or NULL. */
} Suspicion;

/* The name of the first unknown extension with a possible index or pointer. The parser limits the depth. */
static const char *find_suspect(json_t *value, Suspicion suspicion) {
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if ((number >= 0 && number < (double)suspicion.longest_array && number == floor(number)) ||
        (json_is_string(value) && json_string_value(value)[0] == '/'))
        return suspicion.extension;
    const char *found = NULL, *key = NULL;
    json_t *member = NULL;
    for (size_t i = 0; !found && i < json_array_size(value); i++)
        found = find_suspect(json_array_get(value, i), suspicion);
    json_object_foreach(value, key, member) {
        Suspicion inner = suspicion;
        if (suspicion.in_material && is_texture_slot(key, member))
            inner.extension = NULL;
        if (!found && strcmp(key, "extras") != 0 && strcmp(key, "extensions") != 0)
            found = find_suspect(member, inner);
    }
    json_t *extensions = json_object_get(value, "extensions");
    json_object_foreach(extensions, key, member) {
        suspicion.extension = is_known(key) ? NULL : key;
        found = found ? found : find_suspect(member, suspicion);
    }
    return found;
}

BrnStatus brn_scene_check_renumberable(const BrnScene *scene, const char *name, BrnError *err) {
    const json_t *document = scene->document;
    size_t longest = json_array_size(brn_json_at(document, BRN_VARIANTS_ARRAY));
    for (const char *const *array = BRN_JOINED_ARRAYS; *array; array++)
        if (json_array_size(brn_json_at(document, *array)) > longest)
            longest = json_array_size(brn_json_at(document, *array));
    const char *found = NULL, *key = NULL;
    json_t *member = NULL;
    json_object_foreach(scene->document, key, member) {
        if (!found && strcmp(key, "extras") != 0 && strcmp(key, "bufferViews") != 0) /* Views are made anew. */
            found = find_suspect(member, (Suspicion){longest, !strcmp(key, "materials"), NULL});
    }
    json_t *extensions = json_object_get(document, "extensions");
    json_object_foreach(extensions, key, member) {
        if (!found && !is_known(key))
            found = find_suspect(member, (Suspicion){longest, false, key});
    }
    for (uint32_t p = 0; !found && p < scene->part_count; p++)
        found = find_suspect(scene->parts[p].json, (Suspicion){longest, false, NULL});
    if (!found)
        return BRN_OK;
    return brn_fail(err, BRN_UNSUPPORTED,
                    "%s: the extension %.60s may hold indices that Burin cannot renumber; name this file first, or "
                    "export it without that extension",
                    name, found);
}

/* One kind of reference. After a failure, nothing more is changed. */
typedef struct Shift {
    const json_t *document, *before;
    const char *name;
    BrnError *err;
    BrnStatus status;

    const char *path, *array; /* For messages. */
    size_t count, offset;
    const uint32_t *table; /* In place of the offset, or NULL. */
} Shift;

static void aim(Shift *shift, const char *path, const char *array) {
    shift->path = path;
    shift->array = array;
    shift->count = json_array_size(brn_json_at(shift->document, array));
    shift->offset = json_array_size(brn_json_at(shift->before, array));
    shift->table = NULL;
}

static void check_memory(Shift *shift, int failed) {
    if (failed && shift->status == BRN_OK)
        shift->status =
            brn_fail(shift->err, BRN_NO_MEMORY, "%s: not enough memory to join it to the others", shift->name);
}

/* Negative after a failure. */
static json_int_t shifted(Shift *shift, double index) {
    if (shift->status == BRN_OK && !(index >= 0 && index < (double)shift->count && index == floor(index)))
        shift->status = brn_fail(shift->err, BRN_CORRUPT,
                                 "%s: %.80s is not one of the %zu in \"%s\"; correct it or export the file again",
                                 shift->name, shift->path, shift->count, shift->array);
    if (shift->status != BRN_OK)
        return -1;
    return (json_int_t)(shift->table ? shift->table[(size_t)index] : shift->offset + (size_t)index);
}

static json_t *new_index(Shift *shift, const json_t *value) {
    json_int_t index = shifted(shift, json_is_number(value) ? json_number_value(value) : -1);
    return index < 0 ? NULL : json_integer(index);
}

static void shift_path(Shift *shift, json_t *value, const char *path);

static void shift_member(Shift *shift, json_t *object, const char *key, size_t length, const char *rest) {
    json_t *member = json_object_getn(object, key, length);
    if (member && rest)
        shift_path(shift, member, rest);
    else if (member)
        check_memory(shift, json_object_setn_new_nocheck(object, key, length, new_index(shift, member)));
}

static void shift_path(Shift *shift, json_t *value, const char *path) {
    size_t length = strcspn(path, "/");
    const char *rest = path[length] ? path + length + 1 : NULL;
    if (*path != '*') {
        shift_member(shift, value, path, length, rest);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (rest)
            shift_path(shift, json_array_get(value, i), rest);
        else
            check_memory(shift, json_array_set_new(value, i, new_index(shift, json_array_get(value, i))));
    }
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member)) {
        const char *key = json_object_iter_key(member);
        if (value != shift->document || strcmp(key, "extras") != 0)
            shift_member(shift, value, key, strlen(key), rest);
    }
}

static void shift_textures(Shift *shift, json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        shift_textures(shift, json_array_get(value, i));
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        if (is_texture_slot(key, member))
            shift_path(shift, member, "index");
        if (strcmp(key, "extras") != 0)
            shift_textures(shift, member);
    }
}

static void shift_pointer(Shift *shift, json_t *extension) {
    const char *pointer = json_string_value(json_object_get(extension, "pointer"));
    if (!pointer || *pointer != '/')
        return;
    for (const char *const *array = BRN_JOINED_ARRAYS; *array; array++) {
        size_t length = strlen(*array);
        if (!brn_starts_with(pointer + 1, *array) || pointer[1 + length] != '/')
            continue;
        const char *digits = pointer + length + 2;
        size_t digit_count = strspn(digits, "0123456789");
        aim(shift, "the object of an animation pointer", *array);
        json_int_t index = shifted(shift, digit_count ? (double)strtoull(digits, NULL, 10) : -1);
        json_t *moved = json_sprintf("/%s/%" JSON_INTEGER_FORMAT "%s", *array, index, digits + digit_count);
        check_memory(shift, json_object_set_new(extension, "pointer", moved));
        return;
    }
    /* The file's own extensions stay where they are. Its asset, extras and scenes do not. */
    if (shift->status == BRN_OK && !brn_starts_with(pointer, "/extensions/"))
        shift->status = brn_fail(shift->err, BRN_UNSUPPORTED,
                                 "%s: KHR_animation_pointer drives %.60s, which has no place among several files; "
                                 "remove that channel",
                                 shift->name, pointer);
}

BrnStatus brn_scene_renumber(BrnScene *scene, const json_t *before, const uint32_t *variants, const char *name,
                             BrnError *err) {
    Shift shift = {scene->document, before, name, .err = err};
    for (size_t i = 0; i < REFERENCE_COUNT; i++) {
        const char *path = REFERENCES[i].path;
        aim(&shift, path, REFERENCES[i].array);
        shift.table = strcmp(shift.array, BRN_VARIANTS_ARRAY) ? NULL : variants;
        shift_path(&shift, scene->document, path);
        for (uint32_t p = 0; brn_starts_with(path, PRIMITIVES) && p < scene->part_count; p++)
            shift_path(&shift, scene->parts[p].json, path + strlen(PRIMITIVES));
    }
    aim(&shift, "a texture of a material", "textures");
    shift_textures(&shift, json_object_get(scene->document, "materials"));
    const json_t *animations = json_object_get(scene->document, "animations");
    for (size_t a = 0; a < json_array_size(animations); a++) {
        const json_t *channels = json_object_get(json_array_get(animations, a), "channels");
        for (size_t c = 0; c < json_array_size(channels); c++)
            shift_pointer(&shift, brn_json_at(json_array_get(channels, c), "target/extensions/KHR_animation_pointer"));
    }
    return shift.status;
}
