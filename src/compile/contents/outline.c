#include "compile/contents/outline.h"

#include "package/tree.h"
#include "scene/arrays.h"

#include <string.h>

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *brn_node_extras(const BrnScene *scene, uint32_t node) {
    json_t *extras = json_object_get(json_array_get(json_object_get(scene->document, "nodes"), node), "extras");
    if (!json_is_object(extras))
        return json_pack("{sO}", "extras", extras);
    json_t *copy = json_object();
    if (json_object_update(copy, extras)) {
        json_decref(copy);
        return NULL;
    }
    if (*text_of(extras, "class"))
        json_object_del(copy, "class");
    if (*text_of(extras, "id"))
        json_object_del(copy, "id");
    return copy;
}

static void describe(const json_t *json, BrnOutlineNode *node) {
    const json_t *extras = json_object_get(json, "extras");
    node->name = text_of(json, "name");
    node->class_name = text_of(extras, "class");
    node->id = text_of(extras, "id");
    size_t in_tree = (*node->class_name != 0) + (*node->id != 0);
    node->has_extras = !node->has_cad_properties && extras && !json_is_null(extras) &&
                       (!json_is_object(extras) || json_object_size(extras) > in_tree);
}

/* Last first, so that they come off the stack in order. */
static void push_nodes(BrnWorker *worker, BrnList *stack, const json_t *numbers, uint32_t depth) {
    for (size_t i = json_array_size(numbers); i-- > 0;)
        *BRN_LIST_ADD(worker, stack, BrnOutlineNode, 1) =
            (BrnOutlineNode){.gltf_node = (uint32_t)json_number_value(json_array_get(numbers, i)), .depth = depth};
}

/* From the end, where a node is above the last one that was kept if it is less deep. */
static void drop_empty_branches(BrnOutline *outline) {
    uint32_t first = outline->count, depth = 0;
    for (uint32_t i = outline->count; i-- > 0;) {
        const BrnOutlineNode *node = &outline->nodes[i];
        if (node->objects || *node->class_name || node->depth < depth) {
            depth = node->depth;
            outline->nodes[--first] = *node;
        }
    }
    outline->count -= first;
    memmove(outline->nodes, outline->nodes + first, outline->count * sizeof *outline->nodes);
}

BrnOutline brn_scene_outline(BrnWorker *worker, const BrnScene *scene, const BrnNodeRecord *cad_nodes) {
    const json_t *document = scene->document;
    const json_t *nodes = json_object_get(document, "nodes"), *meshes = json_object_get(document, "meshes");
    const json_t *shown = json_array_get(json_object_get(document, "scenes"),
                                         (size_t)json_number_value(json_object_get(document, "scene")));
    size_t most = json_array_size(nodes); /* The readers refuse a scene that reaches a node twice. */
    BrnOutline outline = {.nodes = BRN_KEEP(worker, BrnOutlineNode, most)};
    BrnList stack = {0};
    push_nodes(worker, &stack, json_object_get(shown, "nodes"), 0);
    while (stack.count && outline.count < most) {
        BrnOutlineNode node = ((BrnOutlineNode *)stack.items)[--stack.count];
        const json_t *json = json_array_get(nodes, node.gltf_node);
        node.has_cad_properties = cad_nodes && cad_nodes[node.gltf_node].properties.bytes;
        describe(json, &node);
        for (; outline.objects < scene->placement_count && scene->placements[outline.objects].node == node.gltf_node;
             outline.objects++)
            node.objects++;
        if (node.objects && !*node.name)
            node.name = text_of(json_array_get(meshes, scene->placements[outline.objects - 1].mesh), "name");
        outline.nodes[outline.count++] = node;
        push_nodes(worker, &stack, json_object_get(json, "children"), node.depth + 1);
    }
    brn_drop(worker, stack.items);
    drop_empty_branches(&outline);
    return outline;
}

typedef struct LastTexts {
    const char *name, *id;
} LastTexts;

typedef struct Encoder {
    BrnWorker *worker;
    BrnList bytes;
    LastTexts *classes;
    uint32_t class_count, class_number, depth, gltf_node; /* The last three are what a node has unless it says. */
} Encoder;

static void put_byte(Encoder *e, size_t byte) { *BRN_LIST_ADD(e->worker, &e->bytes, uint8_t, 1) = (uint8_t)byte; }

static void put_number(Encoder *e, size_t number) {
    for (; number >= 0x80; number >>= 7)
        put_byte(e, number | 0x80);
    put_byte(e, number);
}

static void put_text(Encoder *e, const char *text, const char **last) {
    size_t shared = 0;
    while (shared < BRN_TREE_MOST_SHARED_BYTES && text[shared] && text[shared] == (*last)[shared])
        shared++;
    size_t rest = strlen(text + shared);
    put_number(e, shared);
    put_number(e, rest);
    memcpy(BRN_LIST_ADD(e->worker, &e->bytes, uint8_t, rest), text + shared, rest);
    *last = text;
}

static void put_node(Encoder *e, const BrnOutlineNode *node, uint32_t class_number) {
    unsigned flags =
        (node->depth != e->depth ? BRN_TREE_DEPTH : 0) | (node->gltf_node != e->gltf_node ? BRN_TREE_GLTF_NODE : 0) |
        (node->objects != 1 ? BRN_TREE_OBJECTS : 0) | (class_number != e->class_number ? BRN_TREE_CLASS : 0) |
        (*node->name ? BRN_TREE_NAME : 0) | (*node->id ? BRN_TREE_ID : 0) |
        (node->has_cad_properties ? BRN_TREE_CAD_PROPERTIES : 0) | (node->has_extras ? BRN_TREE_EXTRAS : 0);
    put_byte(e, flags);
    if (flags & BRN_TREE_DEPTH)
        put_number(e, e->depth = node->depth);
    if (flags & BRN_TREE_GLTF_NODE)
        put_number(e, node->gltf_node);
    e->gltf_node = node->gltf_node + 1;
    if (flags & BRN_TREE_OBJECTS)
        put_number(e, node->objects);
    if (flags & BRN_TREE_CLASS)
        put_number(e, e->class_number = class_number);
    if (class_number == e->class_count) {
        e->classes[e->class_count++] = (LastTexts){"", ""};
        put_text(e, node->class_name, &(const char *){""});
    }
    if (flags & BRN_TREE_NAME)
        put_text(e, node->name, &e->classes[class_number].name);
    if (flags & BRN_TREE_ID)
        put_text(e, node->id, &e->classes[class_number].id);
}

BrnBytes brn_outline_encode(BrnWorker *worker, BrnOutline outline) {
    size_t mark = brn_scratch_mark(worker);
    uint64_t *digests = BRN_SCRATCH(worker, uint64_t, outline.count);
    uint32_t *numbers = BRN_SCRATCH(worker, uint32_t, outline.count);
    for (uint32_t i = 0; i < outline.count; i++)
        digests[i] = brn_digest(outline.nodes[i].class_name, strlen(outline.nodes[i].class_name), 0);
    uint32_t classes = brn_number_records(worker, digests, outline.count, 2, numbers, NULL);
    Encoder encoder = {worker, .classes = BRN_SCRATCH(worker, LastTexts, classes), .class_number = BRN_PACKAGE_NONE};
    for (uint32_t i = 0; i < outline.count; i++)
        put_node(&encoder, &outline.nodes[i], numbers[i]);
    brn_scratch_release(worker, mark);
    return (BrnBytes){encoder.bytes.items, encoder.bytes.count};
}
