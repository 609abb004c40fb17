#include "formats/modules/assimp/collada.h"
#include "formats/modules/assimp/xml.h"
#include "formats/modules/program/memory.h"
#include "formats/modules/program/program.h"

#include <stdlib.h>

#define BLANKS " \t\r\n"

typedef struct Rewrite {
    BrnImporter *importer;
    BrnCollada *collada;
    BrnFormatJob *job;
    BrnWorker *worker;
    BrnXml *root;
    BrnList elements; /* BrnXml *. */
    json_t *places;   /* From a prefix and the file's id, sid or name to a place in `elements`. The first holds. */
    json_t *weights;  /* From the id of a morph's weights to [its first target, how many]. */
} Rewrite;

/* Ids should be unique, but exporters give a node and its geometry the same one. So each kind has a prefix. */
static const char *key_of(const Rewrite *r, const char *kind, const char *id) {
    char *key = BRN_SCRATCH(r->worker, char, strlen(kind) + strlen(id) + 2);
    stpcpy(stpcpy(stpcpy(key, kind), " "), id + (*id == '#'));
    return key;
}

static BrnXml *find(const Rewrite *r, const char *kind, const char *id) {
    const json_t *place = json_object_get(r->places, key_of(r, kind, id));
    return place && r->elements.items ? ((BrnXml **)r->elements.items)[json_integer_value(place)] : NULL;
}

static void remember(Rewrite *r, const char *kind, const char *id, BrnXml *element) {
    if (!*id || find(r, kind, id))
        return;
    brn_json_set(r->job, r->places, key_of(r, kind, id), json_integer((json_int_t)r->elements.count));
    *BRN_LIST_ADD(r->worker, &r->elements, BrnXml *, 1) = element;
}

static _Noreturn void fail_missing(const Rewrite *r, const BrnXml *user, const char *id) {
    brn_format_fail(r->job, BRN_CORRUPT,
                    "line %lu: <%s> names \"%.200s\", which is not in this file; export everything as one file",
                    user->line, user->name, id);
}

static const char *url_of(const Rewrite *r, const BrnXml *element) {
    return brn_format_string(r->job, "#%s", brn_xml_get(element, "id"));
}

static void show_as(const Rewrite *r, const char *id, const BrnXml *element) {
    const char *name = brn_xml_get(element, "name");
    name = *name ? name : brn_xml_get(element, "id");
    brn_json_set(r->job, r->importer->names, id, json_string(*name ? name : brn_xml_get(element, "sid")));
}

/* With those that it instances, which assimp copies. `counts` has the nodes done, and 0 for those in progress. */
static json_int_t count_nodes(const Rewrite *r, const BrnXml *node, json_t *counts) {
    const char *id = brn_xml_get(node, "id");
    const json_t *known = json_object_get(counts, id);
    if (known && json_integer_value(known) == 0)
        brn_format_fail(r->job, BRN_CORRUPT,
                        "line %lu: a node is an instance within itself; correct it or export the file again",
                        node->line);
    if (known)
        return json_integer_value(known);
    brn_json_set(r->job, counts, id, json_integer(0));
    json_int_t count = 1;
    for (const BrnXml *child = node->first; child; child = child->next) {
        const BrnXml *inner = brn_xml_is(child, "instance_node") ? find(r, "node", brn_xml_get(child, "url")) : child;
        count += brn_xml_is(inner, "node") ? count_nodes(r, inner, counts) : 0;
        if ((uint64_t)count > brn_program_memory_bytes() / sizeof(AiNode))
            brn_program_out_of_memory();
    }
    return json_integer_value(brn_json_set(r->job, counts, id, json_integer(count)));
}

static void index_elements(Rewrite *r) {
    size_t node_count = 0;
    BRN_XML_EACH (element, r->root, NULL) {
        const char *id = brn_xml_get(element, "id");
        remember(r, element->name, id, element);
        if (brn_xml_is(element, "geometry") || brn_xml_is(element, "visual_scene"))
            show_as(r, id, element);
        if (brn_xml_is(element, "ph"))
            brn_format_fail(r->job, BRN_UNSUPPORTED, "line %lu: a polygon has holes; export the file with triangles",
                            element->line);
        if (!brn_xml_is(element, "node"))
            continue;
        remember(r, "sid", brn_xml_get(element, "sid"), element);
        remember(r, "name", brn_xml_get(element, "name"), element);
        id = brn_format_string(r->job, "$node%zu", node_count++);
        remember(r, "node", id, element);
        show_as(r, id, element);
        brn_xml_set(r->worker, element, "id", id);
        brn_xml_set(r->worker, element, "name", "");
    }
    BRN_XML_EACH (instance, r->root, "instance_node") {
        const char *url = brn_xml_get(instance, "url");
        const BrnXml *node = find(r, "node", url) ? find(r, "node", url) : find(r, "name", url);
        if (!node)
            fail_missing(r, instance, url);
        brn_xml_set(r->worker, instance, "url", url_of(r, node));
    }
    json_t *counts = brn_json_hold(r->job, json_object());
    BRN_XML_EACH (node, r->root, "node")
        count_nodes(r, node, counts);
}

/* The array in the source that an input of this semantic names. */
static BrnXml *input_array(const Rewrite *r, const BrnXml *owner, const char *semantic) {
    BRN_XML_EACH (input, owner, "input") {
        const BrnXml *source =
            strcmp(brn_xml_get(input, "semantic"), semantic) ? NULL : find(r, "source", brn_xml_get(input, "source"));
        for (BrnXml *child = source ? source->first : NULL; child; child = child->next)
            if (child->name && strstr(child->name, "_array"))
                return child;
    }
    fail_missing(r, owner, semantic);
}

static const BrnXml *find_joint(const Rewrite *r, const BrnXml *instance, const char *name) {
    BRN_XML_EACH (skeleton, instance, "skeleton") {
        char *url = brn_xml_text(r->worker, skeleton);
        const BrnXml *root = find(r, "node", strsep(&url, BLANKS));
        for (const BrnXml *node = root; node; node = brn_xml_next(root, node, "node"))
            if (!strcmp(brn_xml_get(node, "sid"), name))
                return node;
    }
    const BrnXml *node = find(r, "node", name) ? find(r, "node", name) : find(r, "sid", name);
    return node ? node : find(r, "name", name);
}

/* A joint that is not found keeps its name, which is an error later only if it has any weight. */
static void bind_joints(Rewrite *r, BrnXml *instance, const BrnXml *skin) {
    BrnXml *array = input_array(r, skin, "JOINT");
    BrnList ids = {0};
    char *rest = NULL;
    for (const char *name = strtok_r(brn_xml_text(r->worker, array), BLANKS, &rest); name;
         name = strtok_r(NULL, BLANKS, &rest)) {
        const BrnXml *joint = find_joint(r, instance, name);
        const char *id = joint ? brn_xml_get(joint, "id") : name;
        *(char *)mempcpy(BRN_LIST_ADD(r->worker, &ids, char, strlen(id) + 1), id, strlen(id)) = ' ';
    }
    array->text = ids;
}

static void add_targets(Rewrite *r, const BrnXml *morph, const char *base) {
    BrnXml *scene =
        find(r, "visual_scene", brn_xml_get(brn_xml_next(r->root, r->root, "instance_visual_scene"), "url"));
    if (!scene)
        fail_missing(r, r->root, "visual_scene");
    const BrnXml *weights = input_array(r, morph, "MORPH_WEIGHT");
    char *weight = brn_xml_text(r->worker, weights), *rest = NULL;
    char *ids = brn_xml_text(r->worker, input_array(r, morph, "MORPH_TARGET"));
    json_int_t first = (json_int_t)r->collada->targets.count;
    uint32_t count = 0;
    for (const char *id = strtok_r(ids, BLANKS, &rest); id; id = strtok_r(NULL, BLANKS, &rest)) {
        BrnXml *node = brn_xml_add(r->worker, scene, "node");
        node->line = morph->line;
        brn_xml_set(r->worker, node, "id",
                    brn_format_string(r->job, BRN_COLLADA_TARGET "%zu", r->collada->targets.count));
        BrnXml *move = brn_xml_add(r->worker, node, "translate");
        brn_xml_set(r->worker, move, "sid", "weight");
        brn_xml_set_text(r->worker, move, brn_format_string(r->job, "%.9g 0 0", strtod(weight, &weight)));
        brn_xml_set(r->worker, brn_xml_add(r->worker, node, "instance_geometry"), "url",
                    brn_format_string(r->job, "#%s", id));
        *BRN_LIST_ADD(r->worker, &r->collada->targets, BrnColladaTarget, 1) =
            (BrnColladaTarget){base, count++, !strcmp(brn_xml_get(morph, "method"), "RELATIVE")};
    }
    if (count)
        brn_json_set(r->job, r->collada->first_targets, base, json_integer(first));
    brn_json_set(r->job, r->weights, brn_xml_get(weights, "id"), json_pack("[Ii]", first, count));
    brn_json_set(r->job, r->weights, brn_xml_get(weights->parent, "id"), json_pack("[Ii]", first, count));
}

/* A reference to a morph becomes one to the geometry that it morphs. */
static void pass_over_morph(const Rewrite *r, BrnXml *element, const char *attribute) {
    const BrnXml *controller = find(r, "controller", brn_xml_get(element, attribute));
    const BrnXml *morph = brn_xml_next(controller, controller, "morph");
    if (morph)
        brn_xml_set(r->worker, element, attribute, brn_xml_get(morph, "source"));
}

/* Blender places the plain geometry and leaves its morph unused, so a morph counts wherever its geometry is. */
static void rewrite_controllers(Rewrite *r) {
    BRN_XML_EACH (skin, r->root, "skin")
        pass_over_morph(r, skin, "source");
    BRN_XML_EACH (instance, r->root, "instance_controller") {
        pass_over_morph(r, instance, "url");
        const BrnXml *controller = find(r, "controller", brn_xml_get(instance, "url"));
        const BrnXml *skin = brn_xml_next(controller, controller, "skin");
        if (skin)
            bind_joints(r, instance, skin);
    }
    BRN_XML_EACH (controller, r->root, "controller") {
        const BrnXml *morph = brn_xml_next(controller, controller, "morph");
        if (!morph)
            continue;
        const BrnXml *base = find(r, "geometry", brn_xml_get(morph, "source"));
        if (!base)
            fail_missing(r, morph, brn_xml_get(morph, "source"));
        if (json_object_get(r->collada->first_targets, brn_xml_get(base, "id")))
            brn_format_fail(r->job, BRN_UNSUPPORTED,
                            "line %lu: a geometry has a second morph; give each its own geometry", morph->line);
        add_targets(r, morph, brn_xml_get(base, "id"));
        controller->name = NULL;
    }
}

static bool is_uv_input(const BrnXml *input) { return !strcmp(brn_xml_get(input, "semantic"), "TEXCOORD"); }

static uint64_t set_bit(const char *set) { return 1ULL << strtoul(set, NULL, 10) % 64; }

/* A bit for each. Some exporters count from 1, or leave gaps. */
static uint64_t uv_sets_of(const BrnXml *geometry) {
    uint64_t sets = 0;
    BRN_XML_EACH (input, geometry, "input")
        sets |= is_uv_input(input) ? set_bit(brn_xml_get(input, "set")) : 0;
    return sets;
}

static int place_of_set(uint64_t sets, const char *set) { return __builtin_popcountll(sets & (set_bit(set) - 1)); }

static void renumber_uv_sets(const Rewrite *r, const BrnXml *geometry) {
    uint64_t sets = uv_sets_of(geometry);
    BRN_XML_EACH (input, geometry, "input")
        if (is_uv_input(input))
            brn_xml_set(r->worker, input, "set",
                        brn_format_string(r->job, "%d", place_of_set(sets, brn_xml_get(input, "set"))));
}

/* For a name that nothing binds, assimp takes the set from its digits. A material's first instance decides. */
static void bind_uv_sets(const Rewrite *r, const BrnXml *instance, const BrnXml *placed) {
    const BrnXml *skin = brn_xml_next(placed, placed, "skin");
    const BrnXml *geometry = skin ? find(r, "geometry", brn_xml_get(skin, "source")) : placed;
    BRN_XML_EACH (binding, instance, "bind_vertex_input") {
        const BrnXml *material = find(r, "material", brn_xml_get(binding->parent, "target"));
        const BrnXml *effect =
            find(r, "effect", brn_xml_get(brn_xml_next(material, material, "instance_effect"), "url"));
        BRN_XML_EACH (texture, effect, "texture") {
            if (strcmp(brn_xml_get(texture, "texcoord"), brn_xml_get(binding, "semantic")) != 0)
                continue;
            int place = place_of_set(uv_sets_of(geometry), brn_xml_get(binding, "input_set"));
            brn_xml_set(r->worker, texture, "texcoord", brn_format_string(r->job, "$uv%d", place));
        }
    }
}

static void separate_by_materials(Rewrite *r, BrnXml *instance) {
    const char *url = brn_xml_get(instance, "url");
    BrnXml *shared = find(r, "geometry", url) ? find(r, "geometry", url) : find(r, "controller", url);
    if (!shared)
        fail_missing(r, instance, url);
    if (brn_xml_is(shared, "geometry") && !brn_xml_next(shared, shared, "mesh"))
        brn_scene_note(r->job->scene, "the geometry \"%.200s\" is not polygons and was left out",
                       brn_xml_get(shared, "id"));
    bind_uv_sets(r, instance, shared);
    BrnList bindings = {0};
    BRN_XML_EACH (material, instance, "instance_material") {
        const char *pair = key_of(r, brn_xml_get(material, "symbol"), brn_xml_get(material, "target"));
        *(char *)mempcpy(BRN_LIST_ADD(r->worker, &bindings, char, strlen(pair) + 1), pair, strlen(pair)) = ' ';
    }
    *BRN_LIST_ADD(r->worker, &bindings, char, 1) = 0;
    const char *use = key_of(r, url, bindings.items);
    brn_drop(r->worker, bindings.items);
    if (!find(r, "use", use) && find(r, "used", url)) {
        const char *id = brn_format_string(r->job, "$copy%zu", r->elements.count);
        show_as(r, id, shared);
        brn_json_set(r->job, r->importer->originals, id, json_string(brn_xml_get(shared, "id")));
        shared = brn_xml_add_alias(r->worker, shared->parent, shared);
        brn_xml_set(r->worker, shared, "id", id);
    }
    remember(r, "used", url, shared);
    remember(r, "use", use, shared);
    brn_xml_set(r->worker, instance, "url", url_of(r, find(r, "use", use)));
}

static void retarget(const Rewrite *r, BrnXml *channel) {
    const char *target = brn_xml_get(channel, "target");
    size_t length = strcspn(target, strchr(target, '/') ? "/" : "(");
    const char *id = brn_format_string(r->job, "%.*s", (int)length, target), *member = target + length;
    const BrnXml *node = *member == '/' ? find(r, "node", id) : NULL;
    const json_t *weights = *member == '(' ? json_object_get(r->weights, id) : NULL;
    json_int_t index = weights ? strtol(member + 1, NULL, 10) : -1;
    if (node) {
        brn_xml_set(r->worker, channel, "target", brn_format_string(r->job, "%s%s", brn_xml_get(node, "id"), member));
    } else if (index >= 0 && index < json_integer_value(json_array_get(weights, 1))) {
        brn_xml_set(r->worker, channel, "target",
                    brn_format_string(r->job, BRN_COLLADA_TARGET "%lld/weight.X",
                                      json_integer_value(json_array_get(weights, 0)) + index));
    } else {
        channel->name = NULL;
        brn_scene_note(r->job->scene, "animation of anything but transforms and single morph weights was left out");
    }
}

/* Without clips, everything in the file plays together. */
static void join_animations(const Rewrite *r) {
    BrnXml *joined = brn_xml_add(r->worker, BRN_SCRATCH_ZERO(r->worker, BrnXml, 1), "animation");
    BRN_XML_EACH (animation, r->root, "animation") {
        for (const BrnXml *child = animation->first; child; child = child->next)
            if (!brn_xml_is(child, "animation"))
                brn_xml_add_alias(r->worker, joined, child);
    }
    BRN_XML_EACH (animation, r->root, "animation")
        animation->name = NULL;
    BrnXml *library = brn_xml_next(r->root, r->root, "library_animations");
    if (library)
        brn_xml_add_alias(r->worker, library, joined);
}

/* Returns a name that stands for the image. */
static const char *add_embedded_image(const Rewrite *r, const BrnXml *image, char *digits) {
    size_t size = 0;
    for (const char *at = digits; at[0] && at[1]; at += 2 + strspn(at + 2, BLANKS))
        digits[size++] = (char)strtoul((char[]){at[0], at[1], 0}, NULL, 16);
    uint32_t index =
        brn_convert_image(&r->importer->out, brn_xml_get(image, "id"), (BrnBytes){(const uint8_t *)digits, size});
    const char *name = brn_format_string(r->job, "$image%u", index);
    brn_json_set(r->job, r->importer->images, name, json_integer(index));
    return name;
}

/* Version 1.4 has <data> or <init_from>, and 1.5 has <hex> or <ref>. Each becomes an <init_from> of 1.4. */
static void rewrite_image(const Rewrite *r, BrnXml *image) {
    const BrnXml *data = brn_xml_next(image, image, "data"), *reference = brn_xml_next(image, image, "ref");
    data = data ? data : brn_xml_next(image, image, "hex");
    if (!data && !reference)
        return;
    char *text = brn_xml_text(r->worker, data ? data : reference);
    image->first = image->last = NULL;
    brn_xml_set_text(r->worker, brn_xml_add(r->worker, image, "init_from"),
                     data ? add_embedded_image(r, image, text) : text);
}

BrnBytes brn_collada_prepare(BrnImporter *importer, BrnCollada *collada, BrnBytes file) {
    BrnFormatJob *job = importer->job;
    collada->first_targets = brn_json_hold(job, json_object());
    Rewrite r = {importer,
                 collada,
                 job,
                 job->worker,
                 brn_xml_parse(job, file),
                 .places = brn_json_hold(job, json_object()),
                 .weights = brn_json_hold(job, json_object())};
    if (!brn_xml_is(r.root, "COLLADA"))
        brn_format_fail(job, BRN_CORRUPT, "does not begin with <COLLADA>; check its name, or export it again");
    brn_xml_set(r.worker, r.root, "version", "1.4.1");
    collada->root = r.root;
    index_elements(&r);
    rewrite_controllers(&r);
    BRN_XML_EACH (element, r.root, NULL) {
        if (brn_xml_is(element, "instance_geometry") || brn_xml_is(element, "instance_controller")) {
            if (brn_xml_is(element->parent, "node")) /* Physics has instances too. */
                separate_by_materials(&r, element);
        } else if (brn_xml_is(element, "channel")) {
            retarget(&r, element);
        } else if (brn_xml_is(element, "image")) {
            rewrite_image(&r, element);
        } else if (brn_xml_is(element, "instance_image")) {
            const char *url = brn_xml_get(element, "url");
            element->name = "source";
            brn_xml_set_text(r.worker, element, url + (*url == '#'));
        }
    }
    BRN_XML_EACH (geometry, r.root, "geometry")
        renumber_uv_sets(&r, geometry);
    if (!brn_xml_next(r.root, r.root, "animation_clip"))
        join_animations(&r);
    return brn_xml_write(job->worker, r.root);
}
