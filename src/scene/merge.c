/* The first input keeps all its numbers, so even extensions that we do not know stay right for it. Each later one is
 * renumbered (renumber.c) and appended. What a file says of itself as a whole moves to the node that stands for it.
 *
 * A failure ends the job at once (base/tasks.h), so a new JSON value joins one that is held before the next call. */
#include "scene/merge.h"

#include "base/status.h"
#include "scene/renumber.h"

#include <string.h>

#define METADATA "extensions/EXT_structural_metadata"
enum { MOST_PLACEMENTS = 1 << 24 }; /* As many as the glTF reader takes. */

typedef struct Merge {
    BrnWorker *worker;
    BrnScene *const *inputs;
    const char *const *paths;
    uint32_t count;
    BrnScene *scene;
    BrnError error;
    json_t *roots;      /* The node for each input. */
    json_t *whole;      /* The default scene, once it is among the document's. */
    json_t *variants;   /* From each name to its index. */
    json_t *seen;       /* From the name of a list to the set of its strings. */
    json_t *copyrights; /* Each notice once. */
} Merge;

static void require(Merge *m, BrnStatus status) {
    if (status != BRN_OK)
        brn_job_abandon(m->worker);
}

/* These take the reference to `value`, which is NULL if making it ran out of memory, and return it. */
static json_t *set(Merge *m, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new_nocheck(object, key, value))
        brn_job_abandon(m->worker);
    return value;
}

static json_t *append(Merge *m, json_t *array, json_t *value) {
    if (json_array_append_new(array, value))
        brn_job_abandon(m->worker);
    return value;
}

/* These add a reference of their own, so that a failure in another argument leaks none. */
static void set_shared(Merge *m, json_t *object, const char *key, json_t *value) {
    set(m, object, key, json_incref(value));
}
static void append_shared(Merge *m, json_t *array, json_t *value) { append(m, array, json_incref(value)); }

/* The array or object at a path, which is made if need be. */
static json_t *reach(Merge *m, json_t *object, const char *path, json_type type) {
    size_t length = strcspn(path, "/");
    json_type wanted = path[length] ? JSON_OBJECT : type;
    json_t *member = json_object_getn(object, path, length);
    if (!member || json_typeof(member) != wanted) {
        member = wanted == JSON_ARRAY ? json_array() : json_object();
        if (json_object_setn_new_nocheck(object, path, length, member))
            brn_job_abandon(m->worker);
    }
    return path[length] ? reach(m, member, path + length + 1, type) : member;
}

static bool is_new(Merge *m, const char *list, const json_t *text) {
    json_t *seen = reach(m, m->seen, list, JSON_OBJECT);
    return json_is_string(text) && !json_object_get(seen, json_string_value(text)) &&
           set(m, seen, json_string_value(text), json_true());
}

static void allocate_arrays(Merge *m) {
    uint64_t meshes = 0, parts = 0, placements = 0, views = 0;
    for (uint32_t i = 0; i < m->count; i++) {
        meshes += m->inputs[i]->mesh_count;
        parts += m->inputs[i]->part_count;
        placements += m->inputs[i]->placement_count;
        views += m->inputs[i]->view_count;
        if (placements > MOST_PLACEMENTS || meshes + parts + views >= BRN_SCENE_NONE)
            require(m, brn_fail(&m->error, BRN_UNSUPPORTED,
                                "%s: takes the scene past %d placed meshes or 2^32 arrays; make several packages",
                                m->paths[i], MOST_PLACEMENTS));
    }
    BrnScene *scene = m->scene;
    scene->meshes = brn_scene_alloc(scene, meshes, sizeof *scene->meshes);
    scene->parts = brn_scene_alloc(scene, parts, sizeof *scene->parts);
    scene->placements = brn_scene_alloc(scene, placements, sizeof *scene->placements);
    scene->views = brn_scene_alloc(scene, views, sizeof *scene->views);
    if (!scene->meshes || !scene->parts || !scene->placements || !scene->views)
        brn_job_abandon(m->worker);
}

/* Before the documents are joined, while the merged one's lengths are the offsets. */
static void append_arrays(BrnScene *scene, const BrnScene *input) {
    uint32_t first_node = (uint32_t)json_array_size(json_object_get(scene->document, "nodes"));
    uint32_t first_material = (uint32_t)json_array_size(json_object_get(scene->document, "materials"));
    for (uint32_t i = 0; i < input->placement_count; i++) {
        BrnPlacement *placement = &scene->placements[scene->placement_count++];
        *placement = input->placements[i];
        placement->mesh += scene->mesh_count;
        placement->node += first_node;
    }
    for (uint32_t i = 0; i < input->mesh_count; i++) {
        BrnSceneMesh *mesh = &scene->meshes[scene->mesh_count++];
        *mesh = input->meshes[i];
        mesh->first_part += scene->part_count;
    }
    for (uint32_t i = 0; i < input->part_count; i++) {
        BrnScenePart *part = &scene->parts[scene->part_count++];
        *part = input->parts[i];
        part->material += part->material == BRN_SCENE_NONE ? 0 : first_material;
        json_incref(part->json);
    }
    for (uint32_t i = 0; i < input->view_count; i++)
        scene->views[scene->view_count++] = input->views[i];
}

/* Viewers choose a variant by its name, so those of one name in different files become one. Returns the new numbers. */
static const uint32_t *join_variants(Merge *m, const json_t *document) {
    const json_t *variants = brn_json_at(document, BRN_VARIANTS_ARRAY);
    uint32_t *numbers = BRN_SCRATCH(m->worker, uint32_t, json_array_size(variants));
    json_object_del(m->seen, "variants");
    for (size_t i = 0; i < json_array_size(variants); i++) {
        json_t *joined = reach(m, m->scene->document, BRN_VARIANTS_ARRAY, JSON_ARRAY);
        const json_t *name = json_object_get(json_array_get(variants, i), "name");
        bool first_of_name = is_new(m, "variants", name);
        const json_t *earlier = first_of_name ? json_object_get(m->variants, json_string_value(name)) : NULL;
        numbers[i] = (uint32_t)(earlier ? (size_t)json_integer_value(earlier) : json_array_size(joined));
        if (!earlier)
            append_shared(m, joined, json_array_get(variants, i));
        if (first_of_name)
            set(m, m->variants, json_string_value(name), json_integer(numbers[i]));
    }
    return numbers;
}

static bool is_joined_extension(const char *name) {
    size_t start = strlen("extensions/"), length = strlen(name);
    for (const char *const *array = BRN_JOINED_ARRAYS; *array; array++)
        if (strchr(*array, '/') && !strncmp(*array + start, name, length) && (*array)[start + length] == '/')
            return true;
    return !strcmp(name, "KHR_materials_variants");
}

/* An extension of the whole file, its asset or its default scene can stand only once. */
static void share_extension(Merge *m, json_t *owner, const char *name, json_t *value, const char *path) {
    json_t *extensions = reach(m, owner, "extensions", JSON_OBJECT);
    const json_t *earlier = json_object_get(extensions, name);
    if (!earlier)
        set_shared(m, extensions, name, value);
    else if (!strcmp(name, "EXT_lights_image_based"))
        brn_scene_note(m->scene, "%s: a scene has one image-based light, so an earlier file's is used", path);
    else if (!json_equal(earlier, value))
        require(m, brn_fail(&m->error, BRN_UNSUPPORTED,
                            "%s: the extension %.60s covers the whole file, and differs in an earlier one; export it "
                            "without that extension",
                            path, name));
}

/* An object whose members are known by name, so that each must mean the same in every input. */
static void join_definitions(Merge *m, const json_t *input, const char *where, const char *path) {
    const char *name = NULL;
    json_t *value = NULL, *definitions = brn_json_at(input, where);
    json_object_foreach(definitions, name, value) {
        json_t *joined = reach(m, m->scene->document, where, JSON_OBJECT);
        if (json_object_get(joined, name) && !json_equal(json_object_get(joined, name), value))
            require(m, brn_fail(&m->error, BRN_UNSUPPORTED,
                                "%s: \"%.60s\" in %s means something else in an earlier file; rename it", path, name,
                                where));
        set_shared(m, joined, name, value);
    }
}

/* One schema has every input's classes and enums, under the first one's id. One that is behind a URI cannot grow. */
static void join_schema(Merge *m, const json_t *input, const char *path) {
    json_t *document = m->scene->document;
    json_t *schema = brn_json_at(input, METADATA "/schema"), *uri = brn_json_at(input, METADATA "/schemaUri");
    const json_t *earlier_uri = brn_json_at(document, METADATA "/schemaUri");
    if (earlier_uri ? (schema || uri) && !json_equal(uri, earlier_uri)
                    : uri && brn_json_at(document, METADATA "/schema"))
        require(m, brn_fail(&m->error, BRN_UNSUPPORTED,
                            "%s: its EXT_structural_metadata schema and an earlier file's cannot be joined through a "
                            "URI; embed both",
                            path));
    if (uri)
        set_shared(m, reach(m, document, METADATA, JSON_OBJECT), "schemaUri", uri);
    join_definitions(m, input, METADATA "/schema/classes", path);
    join_definitions(m, input, METADATA "/schema/enums", path);
    if (json_is_object(schema) &&
        json_object_update_missing(reach(m, document, METADATA "/schema", JSON_OBJECT), schema))
        brn_job_abandon(m->worker);
}

/* Coordinates that count from different centres would be drawn in the wrong place. */
static void check_centres(Merge *m) {
    const json_t *first = brn_json_at(m->inputs[0]->document, "extensions/CESIUM_RTC");
    for (uint32_t i = 1; i < m->count; i++) {
        const json_t *centre = brn_json_at(m->inputs[i]->document, "extensions/CESIUM_RTC");
        if ((first || centre) && !json_equal(first, centre))
            require(m,
                    brn_fail(&m->error, BRN_UNSUPPORTED,
                             "%s: does not have the first file's CESIUM_RTC centre; export them with the centre in a "
                             "node's translation",
                             m->paths[i]));
    }
}

static void join_documents(Merge *m, const json_t *input, const char *path) {
    json_t *document = m->scene->document;
    for (const char *const *array = BRN_JOINED_ARRAYS; *array; array++) {
        const json_t *items = brn_json_at(input, *array);
        for (size_t i = 0; i < json_array_size(items); i++)
            append_shared(m, reach(m, document, *array, JSON_ARRAY), json_array_get(items, i));
    }
    for (int required = 0; required < 2; required++) {
        const char *list = required ? "extensionsRequired" : "extensionsUsed";
        const json_t *names = json_object_get(input, list);
        for (size_t i = 0; i < json_array_size(names); i++)
            if (is_new(m, list, json_array_get(names, i)))
                append_shared(m, reach(m, document, list, JSON_ARRAY), json_array_get(names, i));
    }
    const char *name = NULL;
    json_t *value = NULL, *extensions = json_object_get(input, "extensions");
    json_object_foreach(extensions, name, value) {
        if (!is_joined_extension(name))
            share_extension(m, document, name, value, path);
    }
    join_definitions(m, input, "extensions/KHR_xmp/@context", path);
    join_schema(m, input, path);
}

/* Metadata describes one input, and so goes on its node. */
static void move_extensions(Merge *m, const json_t *from, json_t *to, json_t *root, const char *path) {
    const char *name = NULL;
    json_t *value = NULL, *extensions = json_object_get(from, "extensions");
    json_object_foreach(extensions, name, value) {
        if (strncmp(name, "KHR_xmp", strlen("KHR_xmp")) != 0)
            share_extension(m, to, name, value, path);
        else
            set_shared(m, reach(m, root, "extensions", JSON_OBJECT), name, value);
    }
}

static void add_root(Merge *m, const json_t *input, const json_t *shown, const char *path) {
    const char *name = brn_path_name(path);
    json_t *root = append(m, m->roots, json_pack("{so}", "name", brn_scene_text(name, strlen(name))));
    if (json_array_size(json_object_get(shown, "nodes")))
        set_shared(m, root, "children", json_object_get(shown, "nodes"));
    const json_t *asset = json_object_get(input, "asset");
    json_t *copyright = json_object_get(asset, "copyright");
    json_t *extras =
        set(m, root, "extras",
            json_pack("{sO*sO*sO*sO*sO*}", "copyright", copyright, "fileExtras", json_object_get(input, "extras"),
                      "assetExtras", json_object_get(asset, "extras"), "sceneName", json_object_get(shown, "name"),
                      "sceneExtras", json_object_get(shown, "extras")));
    if (json_object_size(extras) == 0)
        json_object_del(root, "extras");
    if (json_string_length(copyright) && is_new(m, "copyright", copyright))
        append_shared(m, m->copyrights, copyright);
    if (!brn_document_declare_error_to_cad(m->scene->document, brn_document_error_to_cad(input)))
        brn_job_abandon(m->worker);
    move_extensions(m, shown, m->whole, root, path);
    move_extensions(m, asset, json_object_get(m->scene->document, "asset"), root, path);
}

/* A scene lists only nodes without a parent, and those of the default scene now have one. */
static void add_other_scene(Merge *m, json_t *other, const bool *has_parent, size_t first_node, const char *path) {
    json_t *nodes = json_object_get(other, "nodes");
    size_t kept = 0;
    for (size_t i = 0; i < json_array_size(nodes); i++)
        if (!has_parent[(size_t)json_integer_value(json_array_get(nodes, i)) - first_node])
            (void)json_array_set(nodes, kept++, json_array_get(nodes, i));
    if (kept < json_array_size(nodes))
        brn_scene_note(m->scene, "%s: its other scenes lose the nodes that they share with the default one", path);
    while (json_array_size(nodes) > kept)
        (void)json_array_remove(nodes, json_array_size(nodes) - 1);
    append_shared(m, json_object_get(m->scene->document, "scenes"), other);
}

/* The merged scene stands where the first input's default one did. */
static void add_scenes(Merge *m, const json_t *input, size_t first_node, const char *path) {
    const json_t *scenes = json_object_get(input, "scenes");
    size_t chosen = (size_t)json_number_value(json_object_get(input, "scene"));
    const json_t *shown = json_array_get(scenes, chosen), *nodes = json_object_get(shown, "nodes");
    bool *has_parent = BRN_SCRATCH_ZERO(m->worker, bool, json_array_size(json_object_get(input, "nodes")));
    for (size_t i = 0; i < json_array_size(nodes); i++)
        has_parent[(size_t)json_integer_value(json_array_get(nodes, i)) - first_node] = true;
    for (size_t s = 0; s < json_array_size(scenes); s++) {
        if (s != chosen) {
            add_other_scene(m, json_array_get(scenes, s), has_parent, first_node, path);
        } else if (!m->whole) {
            m->whole = append(m, json_object_get(m->scene->document, "scenes"), json_object());
            set(m, m->scene->document, "scene", json_integer((json_int_t)s));
        }
    }
    add_root(m, input, shown, path);
}

static void add_input(Merge *m, uint32_t index) {
    BrnScene *scene = m->scene, *input = m->inputs[index];
    const char *path = m->paths[index];
    size_t first_node = json_array_size(json_object_get(scene->document, "nodes"));
    if (index > 0)
        require(m, brn_scene_check_renumberable(input, path, &m->error));
    require(m, brn_scene_renumber(input, scene->document, join_variants(m, input->document), path, &m->error));
    append_arrays(scene, input);
    join_documents(m, input->document, path);
    add_scenes(m, input->document, first_node, path);
    json_object_clear(input->document);

    if (json_array_extend(scene->sources, input->sources))
        brn_job_abandon(m->worker);
    for (size_t i = 0; brn_scene_note_at(input, i); i++) {
        const char *note = brn_scene_note_at(input, i);
        bool names_file = !strncmp(note, path, strlen(path));
        brn_scene_note(scene, "%s%s%s", names_file ? "" : path, names_file ? "" : ": ", note);
    }
}

static void join_copyrights(Merge *m) {
    size_t size = 0;
    for (size_t i = 0; i < json_array_size(m->copyrights); i++)
        size += strlen(json_string_value(json_array_get(m->copyrights, i))) + strlen("; ");
    char *text = BRN_SCRATCH(m->worker, char, size), *end = text;
    for (size_t i = 0; i < json_array_size(m->copyrights); i++)
        end = stpcpy(stpcpy(end, i ? "; " : ""), json_string_value(json_array_get(m->copyrights, i)));
    if (size)
        set(m, json_object_get(m->scene->document, "asset"), "copyright", json_string(text));
}

static void settle_unit(Merge *m) {
    uint32_t unitless = 0, first = 0;
    for (uint32_t i = 0; i < m->count; i++)
        if (!m->inputs[i]->in_metres && unitless++ == 0)
            first = i;
    m->scene->in_metres = unitless < m->count;
    if (m->scene->in_metres && unitless == 1)
        brn_scene_note(m->scene, "%s states no unit, and was taken to be in metres like the rest", m->paths[first]);
    else if (m->scene->in_metres && unitless > 1)
        brn_scene_note(m->scene, "%s and %u more state no unit, and were taken to be in metres like the rest",
                       m->paths[first], unitless - 1);
}

static void merge_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Merge *m = context;
    m->worker = worker;
    json_array_clear(json_object_get(m->scene->document, "scenes"));
    check_centres(m);
    allocate_arrays(m);
    for (uint32_t i = 0; i < m->count; i++) {
        size_t mark = brn_scratch_mark(worker);
        add_input(m, i);
        brn_scratch_release(worker, mark);
    }
    json_t *nodes = json_object_get(m->scene->document, "nodes");
    json_t *shown = reach(m, m->whole, "nodes", JSON_ARRAY);
    for (uint32_t i = 0; i < m->count; i++) {
        append(m, shown, json_integer((json_int_t)json_array_size(nodes)));
        append_shared(m, nodes, json_array_get(m->roots, i));
    }
    join_copyrights(m);
    settle_unit(m);
}

BrnStatus brn_scene_merge(BrnScene *const *inputs, const char *const *paths, uint32_t count, BrnScene **out,
                          BrnError *err) {
    Merge m = {.inputs = inputs,
               .paths = paths,
               .count = count,
               .scene = brn_scene_create(),
               .roots = json_array(),
               .variants = json_object(),
               .seen = json_object(),
               .copyrights = json_array()};
    bool done = m.scene && m.roots && m.variants && m.seen && m.copyrights && brn_job_run(1, merge_task, &m);
    json_decref(m.roots);
    json_decref(m.variants);
    json_decref(m.seen);
    json_decref(m.copyrights);
    *out = done ? m.scene : NULL;
    if (done)
        return BRN_OK;
    brn_scene_destroy(m.scene);
    if (m.error.status == BRN_OK)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to join it to the others", paths[0]);
    for (char *c = m.error.message; *c; c++) /* It may quote a model, and it goes to a terminal. */
        if ((unsigned char)*c < ' ')
            *c = '?';
    if (err)
        *err = m.error;
    return m.error.status;
}
