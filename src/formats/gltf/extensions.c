/* Which extensions survive. Writing keeps the numbers of nodes, materials, textures, images, skins and animations, and
 * carries any buffer view or file that an extension names. It makes new meshes, accessors and vertices. So an extension
 * that we do not know is kept unless it is tied to one of those. */
#include "base/prefix.h"
#include "formats/gltf/reader.h"

#include <strings.h>

#define METADATA "EXT_structural_metadata"
#define MESH_FEATURES "EXT_mesh_features"

enum { MOST_EXTENSIONS = 1000 };

/* Those that we act on, or whose specification shows that nothing in them is tied, whatever their keys are called. */
static bool is_known(const char *name) {
    static const char *const names[] = {BRN_GLTF_PACKAGE,
                                        BRN_GLTF_INSTANCING,
                                        BRN_GLTF_DRACO,
                                        "EXT_meshopt_compression",
                                        "KHR_meshopt_compression",
                                        "KHR_mesh_quantization",
                                        METADATA,
                                        MESH_FEATURES,
                                        "EXT_instance_features",
                                        "MSFT_lod",
                                        "MSFT_texture_dds",
                                        "CESIUM_RTC",
                                        "KHR_animation_pointer",
                                        "KHR_interactivity",
                                        "KHR_techniques_webgl"};
    static const char *const prefixes[] = {"KHR_materials_", "BURIN_materials_", "KHR_texture_",
                                           "EXT_texture_",   "KHR_lights_",      "EXT_lights_",
                                           "KHR_node_",      "KHR_xmp",          "KHR_gaussian_splatting"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!strcmp(name, names[i]))
            return true;
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (brn_starts_with(name, prefixes[i]))
            return true;
    return false;
}

typedef struct Walk Walk;
/* `owner` is the array of the document, or "primitives", that the extended object is in or under. */
typedef void ExtensionVisit(const Walk *walk, const char *name, json_t *extension, const char *owner);
struct Walk {
    BrnFormatJob *job;
    ExtensionVisit *visit;
    void *context;
    json_t *doomed; /* The names of extensions to remove instead of visiting, as keys, or NULL. */
    bool filtered;  /* The tied extensions are gone. */
};

static void visit_extensions(const Walk *walk, json_t *extensions, const char *owner) {
    const char *key = NULL;
    json_t *member = NULL;
    void *next = NULL;
    json_object_foreach_safe(extensions, next, key, member) {
        if (json_object_get(walk->doomed, key))
            json_object_del(extensions, key);
        else if (walk->visit)
            walk->visit(walk, key, member, owner);
    }
}

static bool is_container(const json_t *value) { return json_is_object(value) || json_is_array(value); }

/* These arrays are most of a document. Once it is filtered, no extension of the first two names a view or a file. */
static bool is_spared(const Walk *walk, const char *array) {
    return walk->filtered && (!strcmp(array, "accessors") || !strcmp(array, "bufferViews") ||
                              (walk->job->plain_nodes && !strcmp(array, "nodes")));
}

/* The parser limits nesting, and with it the depth of every recursion here. */
static void walk_value(const Walk *walk, json_t *value, const char *owner) {
    if (json_is_array(value)) {
        for (size_t i = 0, count = json_array_size(value); i < count; i++)
            if (is_container(json_array_get(value, i)))
                walk_value(walk, json_array_get(value, i), owner);
        return;
    }
    json_t *extensions = json_object_get(value, "extensions");
    if (extensions)
        visit_extensions(walk, extensions, owner);
    if (walk->doomed && extensions && json_object_size(extensions) == 0)
        json_object_del(value, "extensions");
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_t *member = json_object_iter_value(at);
        const char *key = is_container(member) ? json_object_iter_key(at) : NULL;
        if (!key || !strcmp(key, "extras") || (!*owner && is_spared(walk, key)))
            continue;
        bool names_owner = !*owner || (!strcmp(owner, "meshes") && !strcmp(key, "primitives"));
        walk_value(walk, member, names_owner ? key : owner);
    }
}

typedef bool MemberVisit(const Walk *walk, json_t *object, const char *key, const char *name);

/* Until a visit returns true, which this then does. Extensions of the extension are left for their own turn. */
static bool any_member(const Walk *walk, json_t *value, const char *name, MemberVisit *visit) {
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        bool own = strcmp(key, "extras") != 0 && strcmp(key, "extensions") != 0;
        if (own && (any_member(walk, member, name, visit) || visit(walk, value, key, name)))
            return true;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        if (any_member(walk, json_array_get(value, i), name, visit))
            return true;
    return false;
}

static bool names_view(const json_t *object, const char *key) {
    size_t length = strlen(key), suffix = strlen("bufferView");
    return length >= suffix && !strcasecmp(key + length - suffix, "bufferView") &&
           json_is_number(json_object_get(object, key));
}

static bool holds_numbers(const json_t *value) {
    return json_is_number(value) || json_is_object(value) || json_array_size(value);
}

static bool is_tied_member(const Walk *walk, json_t *object, const char *key, const char *name) {
    (void)walk, (void)name;
    static const char *const words[] = {"accessor", "buffer", "indices", "primitive"};
    static const char *const keys[] = {"attributes", "mesh", "meshes"};
    bool tied = false;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        tied = tied || strcasestr(key, words[i]);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        tied = tied || !strcmp(key, keys[i]);
    return tied && holds_numbers(json_object_get(object, key)) && !names_view(object, key);
}

/* Feature ids are carried by an attribute or a texture. With neither, they are the numbers of the vertices. */
static bool numbers_vertices(const json_t *features) {
    for (size_t i = 0; i < brn_json_count(features, "featureIds"); i++) {
        const json_t *ids = brn_json_item(features, "featureIds", i);
        if (!json_object_get(ids, "attribute") && !json_object_get(ids, "texture"))
            return true;
    }
    return false;
}

static bool is_tied(const Walk *walk, const char *name, json_t *extension, const char *owner) {
    if (is_known(name))
        return false;
    bool samples_accessors =
        !strcmp(owner, "animations") && (json_object_get(extension, "input") || json_object_get(extension, "output") ||
                                         json_object_get(extension, "samplers"));
    return !strcmp(owner, "primitives") || !strcmp(owner, "accessors") || brn_starts_with(owner, "buffer") ||
           samples_accessors || any_member(walk, extension, name, is_tied_member);
}

/* The context holds each name that is met, with whether any use of it is tied. */
static void find_tied(const Walk *walk, const char *name, json_t *extension, const char *owner) {
    json_t *met = walk->context;
    walk->job->plain_nodes &= strcmp(owner, "nodes") != 0;
    if (!json_is_true(json_object_get(met, name)))
        brn_json_set(walk->job, met, name, json_boolean(is_tied(walk, name, extension, owner)));
    if (json_object_size(met) > MOST_EXTENSIONS)
        brn_format_fail(walk->job, BRN_UNSUPPORTED, "uses more than the limit of %d extensions; export it with fewer",
                        MOST_EXTENSIONS);
}

/* Points and lines keep their vertices' numbers. Triangles do not. */
static bool numbers_vertices_of_triangles(const json_t *document) {
    for (size_t m = 0; m < brn_json_count(document, "meshes"); m++) {
        const json_t *mesh = brn_json_item(document, "meshes", m);
        for (size_t p = 0; p < brn_json_count(mesh, "primitives"); p++) {
            const json_t *primitive = brn_json_item(mesh, "primitives", p);
            const json_t *mode = json_object_get(primitive, "mode");
            if ((!mode || json_number_value(mode) >= 4) &&
                numbers_vertices(brn_gltf_extension(primitive, MESH_FEATURES)))
                return true;
        }
    }
    return false;
}

bool brn_gltf_requires(const json_t *document, const char *name) {
    for (size_t i = 0; i < brn_json_count(document, "extensionsRequired"); i++) {
        const char *required = json_string_value(brn_json_item(document, "extensionsRequired", i));
        if (required && !strcmp(required, name))
            return true;
    }
    return false;
}

void brn_gltf_undeclare_extension(json_t *document, const char *name) {
    for (int required = 0; required < 2; required++) {
        json_t *names = json_object_get(document, required ? "extensionsRequired" : "extensionsUsed");
        for (size_t i = json_array_size(names); i-- > 0;) {
            const char *declared = json_string_value(json_array_get(names, i));
            if (!declared || !strcmp(declared, name))
                json_array_remove(names, i);
        }
    }
}

static void check_required(BrnFormatJob *job, const char *name, const json_t *tied) {
    /* One that is on no object can only be changing what the core format means, as KHR_mesh_quantization does. */
    if (json_is_true(tied) || (!tied && !is_known(name)))
        brn_format_fail(job, BRN_UNSUPPORTED,
                        "needs the extension %.100s, which bears on geometry or buffers in a way that Burin does not "
                        "read; export it without that extension",
                        name);
    if (!is_known(name))
        brn_scene_note(job->scene, "the required extension %s is kept, but no error bound allows for what it does",
                       name);
}

void brn_gltf_filter_extensions(BrnFormatJob *job) {
    json_t *document = job->scene->document;
    if (brn_json_count(document, "extensionsUsed") > MOST_EXTENSIONS ||
        brn_json_count(document, "extensionsRequired") > MOST_EXTENSIONS)
        brn_format_fail(job, BRN_UNSUPPORTED, "lists more than the limit of %d extensions; export it with fewer",
                        MOST_EXTENSIONS);
    json_t *met = brn_json_hold(job, json_object());
    job->plain_nodes = true;
    walk_value(&(Walk){job, find_tied, .context = met}, document, "");
    if (json_object_get(met, MESH_FEATURES) && numbers_vertices_of_triangles(document))
        brn_json_set(job, met, MESH_FEATURES, json_true());
    for (size_t i = 0; i < brn_json_count(document, "extensionsRequired"); i++) {
        const char *name = json_string_value(brn_json_item(document, "extensionsRequired", i));
        if (name)
            check_required(job, name, json_object_get(met, name));
    }
    json_t *doomed = brn_json_hold(job, json_object());
    const char *name = NULL;
    json_t *tied = NULL;
    json_object_foreach(met, name, tied) {
        if (!json_is_true(tied))
            continue;
        brn_json_set(job, doomed, name, json_true());
        brn_gltf_undeclare_extension(document, name);
        brn_scene_note(job->scene,
                       "the optional extension %s depends on the source's geometry or buffers and was left out", name);
    }
    if (json_object_size(doomed))
        walk_value(&(Walk){job, .doomed = doomed}, document, "");
    if (brn_gltf_extension(document, "CESIUM_RTC"))
        brn_scene_note(job->scene,
                       "coordinates are relative to the centre in CESIUM_RTC, which only glTF output keeps");
}

static bool embed_file(const Walk *walk, json_t *object, const char *key, const char *name) {
    (void)name;
    if ((!strcmp(key, "uri") || !strcmp(key, "schemaUri")) && json_is_string(json_object_get(object, key)))
        brn_gltf_embed_uri(walk->context, object, key);
    return false;
}

static void embed_files(const Walk *walk, const char *name, json_t *extension, const char *owner) {
    (void)owner;
    any_member(walk, extension, name, embed_file);
}

void brn_gltf_embed_extension_files(BrnGltfReader *reader) {
    walk_value(&(Walk){reader->job, embed_files, reader, .filtered = true}, reader->job->scene->document, "");
}

typedef struct ViewVisitor {
    BrnViewVisit *visit;
    void *context;
} ViewVisitor;

static void visit_view(const Walk *walk, json_t *object, const char *key, const char *where, bool in_extension) {
    const ViewVisitor *visitor = walk->context;
    uint32_t index = brn_gltf_optional_index(walk->job, object, where, key, "bufferViews");
    if (index != BRN_SCENE_NONE)
        brn_gltf_set_index(walk->job, object, key, visitor->visit(visitor->context, index, in_extension));
}

static bool visit_named_view(const Walk *walk, json_t *object, const char *key, const char *name) {
    if (names_view(object, key))
        visit_view(walk, object, key, name, true);
    return false;
}

static void visit_table_views(const Walk *walk, const json_t *metadata) {
    static const char *const keys[] = {"values", "arrayOffsets", "stringOffsets"};
    for (size_t t = 0; t < brn_json_count(metadata, "propertyTables"); t++) {
        json_t *properties = json_object_get(brn_json_item(metadata, "propertyTables", t), "properties");
        for (void *member = json_object_iter(properties); member; member = json_object_iter_next(properties, member))
            for (size_t k = 0; k < sizeof keys / sizeof *keys; k++)
                visit_view(walk, json_object_iter_value(member), keys[k], METADATA ".propertyTables[]", true);
    }
}

static void visit_extension_views(const Walk *walk, const char *name, json_t *extension, const char *owner) {
    (void)owner;
    if (!strcmp(name, METADATA))
        visit_table_views(walk, extension);
    else if (strcmp(name, BRN_GLTF_PACKAGE) != 0)
        any_member(walk, extension, name, visit_named_view);
}

void brn_gltf_visit_views(BrnFormatJob *job, json_t *document, BrnViewVisit *visit, void *context) {
    Walk walk = {job, visit_extension_views, &(ViewVisitor){visit, context}, .filtered = true};
    walk_value(&walk, document, "");
    for (size_t i = 0; i < brn_json_count(document, "images"); i++)
        visit_view(&walk, brn_json_item(document, "images", i), "bufferView", "images[]", false);
}
