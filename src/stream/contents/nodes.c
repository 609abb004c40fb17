/* The tree, and its nodes' properties. */
#include "stream/contents/contents.h"

#include "base/status.h"

#include <stdio.h>

enum { MOST_LISTED_OBJECTS = 1 << 24 }; /* As many as Burin places. */

static void list_objects(BrnRuntime *runtime, BrnContentsState *state) {
    BrnTree *tree = &state->tree;
    uint32_t count = brn_reader_count(&runtime->reader, BRN_TABLE_INSTANCES);
    BRN_PUSH(tree->text, 0);
    bool fits = count <= MOST_LISTED_OBJECTS && BRN_RESERVE(tree->nodes, count);
    for (uint32_t i = 0; fits && i < count; i++) {
        enum { ROOM = sizeof "Object 4294967295" };
        fits = BRN_RESERVE(tree->text, ROOM);
        tree->nodes.items[tree->nodes.count++] = (BrnTreeEntry){tree->text.count, .parent = BRN_NO_OBJECT, .end = i + 1,
                                                                .first_object = i, .properties = BRN_PACKAGE_NONE};
        if (fits)
            tree->text.count += 1 + (uint32_t)snprintf(tree->text.items + tree->text.count, ROOM, "Object %u", i);
    }
    state->is_list = true;
    if (fits && !tree->text.failed)
        return;
    brn_tree_free(tree);
    brn_error_set(&state->problem, BRN_NO_MEMORY, "%s: its %u objects are too many to list", runtime->name, count);
}

static bool fetch_tree(BrnRuntime *runtime, BrnContentsState *state) {
    const BrnRoot *root = &runtime->reader.root;
    if (brn_root_is_bare(root)) {
        list_objects(runtime, state);
        return true;
    }
    const BrnTreeRecord *record = runtime->reader.directory.tree;
    uint8_t *bytes = NULL;
    if (!brn_want_records(runtime, BRN_TABLE_TREE, 0, 1) || !brn_want_blob(runtime, &record->nodes, &bytes))
        return false;
    BrnStatus status = brn_tree_decode(root, record, bytes, &state->tree, runtime->name, &state->problem);
    free(bytes);
    if (status != BRN_OK)
        list_objects(runtime, state);
    return true;
}

bool brn_stream_tree(BrnStream *stream, uint32_t *node_count) {
    BrnContentsState *state = brn_contents_state(stream);
    if (state && !state->has_tree)
        state->has_tree = fetch_tree(&stream->runtime, state);
    *node_count = state ? state->tree.nodes.count : 0;
    return state && state->has_tree;
}

static const BrnTree *tree_of(const BrnStream *stream) {
    static const BrnTree empty;
    return stream->contents ? &((const BrnContentsState *)stream->contents)->tree : &empty;
}

BrnTreeNode brn_stream_node(const BrnStream *stream, uint32_t node) {
    const BrnTree *tree = tree_of(stream);
    if (node >= tree->nodes.count)
        return (BrnTreeNode){"", "", "", .parent = BRN_NO_OBJECT};
    const BrnTreeEntry *entry = &tree->nodes.items[node];
    uint32_t end_object = entry->end < tree->nodes.count
                              ? tree->nodes.items[entry->end].first_object
                              : brn_reader_count(&stream->runtime.reader, BRN_TABLE_INSTANCES);
    return (BrnTreeNode){.name = tree->text.items + entry->name,
                         .class_name = tree->text.items + entry->class_name,
                         .id = tree->text.items + entry->id,
                         .parent = entry->parent,
                         .depth = entry->depth,
                         .end = entry->end,
                         .first_object = entry->first_object,
                         .object_count = end_object - entry->first_object};
}

/* The last node whose objects start no later, since a node's own come before those under it. */
uint32_t brn_stream_node_of(const BrnStream *stream, uint32_t object) {
    const BrnTree *tree = tree_of(stream);
    if (!tree->nodes.count || object >= brn_reader_count(&stream->runtime.reader, BRN_TABLE_INSTANCES))
        return BRN_NO_OBJECT;
    uint32_t low = 0, high = tree->nodes.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(tree->nodes.items[middle].first_object <= object ? &low : &high) = middle;
    }
    return low;
}

/* Leaves *blob as it is if the node has none. */
static bool find_properties(BrnRuntime *runtime, const BrnContentsState *state, uint32_t node, BrnBlob *blob) {
    const BrnDirectory *directory = &runtime->reader.directory;
    if (node >= state->tree.nodes.count)
        return true;
    const BrnTreeEntry *entry = &state->tree.nodes.items[node];
    BrnTableKind table = entry->has_extras ? BRN_TABLE_EXTRAS : BRN_TABLE_NODES;
    uint32_t record = entry->properties;
    if (state->is_list) { /* A bare package of CAD has its property sets all the same. */
        if (!brn_want_records(runtime, BRN_TABLE_INSTANCES, node, 1))
            return false;
        record = directory->instances[node].node;
    }
    if (record >= brn_reader_count(&runtime->reader, table))
        return true;
    if (!brn_want_records(runtime, table, record, 1))
        return false;
    *blob = entry->has_extras ? directory->extras[record] : directory->nodes[record].properties;
    return true;
}

static bool fetch_properties(BrnRuntime *runtime, BrnContentsState *state, uint32_t node) {
    const BrnBlob *blob = &state->properties_blob;
    uint8_t *bytes = NULL;
    if (blob->bytes <= BRN_PROPERTIES_MOST_BYTES && !brn_want_blob(runtime, blob, &bytes))
        return false;
    BrnStatus status = brn_properties_parse((const char *)bytes, blob->bytes, &state->properties);
    free(bytes);
    if (status == BRN_NO_MEMORY)
        brn_error_set(&state->problem, status, "%s: not enough memory for the properties of node %u", runtime->name,
                      node);
    else if (status != BRN_OK)
        brn_error_set(&state->problem, status, "%s: the properties of node %u are not JSON; build it again",
                      runtime->name, node);
    return true;
}

bool brn_stream_properties(BrnStream *stream, uint32_t node, const BrnProperty **rows, uint32_t *count) {
    *rows = NULL;
    if (!brn_stream_tree(stream, count))
        return false;
    *count = 0;
    BrnContentsState *state = stream->contents;
    BrnBlob blob = {0};
    if (!find_properties(&stream->runtime, state, node, &blob))
        return false;
    if (!brn_same_blob(&blob, &state->properties_blob)) {
        brn_forget_blob(&stream->runtime, &state->properties_blob);
        brn_properties_free(&state->properties);
        state->properties_blob = blob;
        state->has_properties = false;
    }
    state->has_properties = state->has_properties || fetch_properties(&stream->runtime, state, node);
    *rows = state->properties.rows;
    *count = state->properties.count;
    return state->has_properties;
}
