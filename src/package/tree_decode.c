#include "package/tree.h"

#include "base/status.h"
#include "package/utf8.h"

#include <string.h>

typedef struct Text {
    uint32_t offset, size;
} Text;

/* A name or an id starts as the last one of its class did. */
typedef struct Class {
    Text own, name, id;
} Class;

typedef struct Decoder {
    const BrnRoot *root;
    const uint8_t *next, *end;
    BrnTree *tree;
    BRN_ARRAY(Class) classes;
    uint32_t class_number, objects, extras;
    bool sound;
} Decoder;

/* 0, and no longer sound, unless it is within `most`. */
static uint32_t read_number(Decoder *d, uint32_t most) {
    uint64_t value = 0;
    for (int shift = 0; shift < 35 && d->next < d->end; shift += 7) {
        value |= (uint64_t)(*d->next & 0x7f) << shift;
        if (*d->next++ < 0x80) {
            d->sound &= value <= most;
            return value <= most ? (uint32_t)value : 0;
        }
    }
    d->sound = false;
    return 0;
}

/* Replaces the text that it starts as, and returns its offset. */
static uint32_t read_text(Decoder *d, Text *last) {
    uint32_t shared = read_number(d, last->size < BRN_TREE_MOST_SHARED_BYTES ? last->size : BRN_TREE_MOST_SHARED_BYTES);
    uint32_t rest = read_number(d, UINT32_MAX);
    d->sound &= rest <= (size_t)(d->end - d->next);
    if (!d->sound || (shared == last->size && rest == 0))
        return last->offset;
    char *text = BRN_ADD(d->tree->text, (size_t)shared + rest + 1);
    if (!text)
        return d->sound = false;
    memcpy(text, d->tree->text.items + last->offset, shared);
    memcpy(text + shared, d->next, rest);
    d->next += rest;
    *last = (Text){(uint32_t)(text - d->tree->text.items), shared + rest};
    text[last->size] = 0;
    d->sound = brn_is_utf8(text, last->size);
    return last->offset;
}

static void read_label(Decoder *d, uint8_t flags, BrnTreeEntry *node) {
    if (flags & BRN_TREE_CLASS)
        d->class_number = read_number(d, d->classes.count);
    if (flags & BRN_TREE_CLASS && d->class_number == d->classes.count) {
        Class added = {0};
        read_text(d, &added.own);
        BRN_PUSH(d->classes, added);
    }
    d->sound &= d->class_number < d->classes.count;
    if (!d->sound)
        return;
    Class *class = &d->classes.items[d->class_number];
    node->class_name = class->own.offset;
    node->name = flags & BRN_TREE_NAME ? read_text(d, &class->name) : 0;
    node->id = flags & BRN_TREE_ID ? read_text(d, &class->id) : 0;
}

/* Ends the latest node and its ancestors, as far up as that depth. Returns the one above them. */
static uint32_t end_nodes(BrnTree *tree, uint32_t depth) {
    uint32_t open = tree->nodes.count - 1;
    for (; open != BRN_PACKAGE_NONE && tree->nodes.items[open].depth >= depth; open = tree->nodes.items[open].parent)
        tree->nodes.items[open].end = tree->nodes.count;
    return open;
}

static void read_node(Decoder *d) {
    BrnTree *tree = d->tree;
    const BrnTable *tables = d->root->tables;
    const BrnTreeEntry *last = tree->nodes.count ? &BRN_LAST(tree->nodes) : NULL;
    BrnTreeEntry node = {.depth = last ? last->depth : 0,
                         .gltf_node = last ? last->gltf_node + 1 : 0,
                         .first_object = d->objects,
                         .properties = BRN_PACKAGE_NONE};
    uint8_t flags = *d->next++;
    if (flags & BRN_TREE_DEPTH)
        node.depth = read_number(d, last ? last->depth + 1 : 0);
    if (flags & BRN_TREE_GLTF_NODE)
        node.gltf_node = read_number(d, UINT32_MAX);
    uint32_t objects = flags & BRN_TREE_OBJECTS ? read_number(d, UINT32_MAX) : 1;
    d->sound &= objects <= tables[BRN_TABLE_INSTANCES].count - d->objects;
    d->objects += objects;
    read_label(d, flags, &node);

    node.has_extras = flags & BRN_TREE_EXTRAS;
    if (node.has_extras)
        node.properties = d->extras++;
    if (flags & BRN_TREE_CAD_PROPERTIES) {
        node.properties = node.gltf_node;
        d->sound &= !node.has_extras && node.gltf_node < tables[BRN_TABLE_NODES].count;
    }
    node.parent = end_nodes(tree, node.depth);
    BRN_PUSH(tree->nodes, node);
    d->sound &= !tree->nodes.failed;
}

BrnStatus brn_tree_decode(const BrnRoot *root, const BrnTreeRecord *record, const uint8_t *bytes, BrnTree *out,
                          const char *name, BrnError *err) {
    *out = (BrnTree){0};
    Decoder d = {root, bytes, bytes ? bytes + record->nodes.bytes : NULL, out, .class_number = BRN_PACKAGE_NONE};
    BRN_PUSH(out->text, 0);
    d.sound = !out->text.failed && BRN_RESERVE(out->nodes, record->node_count);
    while (d.sound && d.next != d.end && out->nodes.count < record->node_count)
        read_node(&d);
    end_nodes(out, 0);
    free(d.classes.items);
    if (d.sound && d.next == d.end && out->nodes.count == record->node_count &&
        d.objects == root->tables[BRN_TABLE_INSTANCES].count && d.extras == root->tables[BRN_TABLE_EXTRAS].count)
        return BRN_OK;
    bool lacked_memory = out->text.failed || out->nodes.failed || d.classes.failed;
    brn_tree_free(out);
    if (lacked_memory)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory for its tree of %u nodes", name, record->node_count);
    return brn_fail(err, BRN_CORRUPT, "%s: its tree is not as the format has it; build it again", name);
}

void brn_tree_free(BrnTree *tree) {
    free(tree->nodes.items);
    free(tree->text.items);
    *tree = (BrnTree){0};
}
