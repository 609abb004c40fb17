/* The statements of a .usda file. Fields get the names that a crate has for them. */
#include "formats/usd/layer/syntax.h"

#include <stdlib.h>

typedef struct Edit {
    BrnUsdEdit how;
    bool is_explicit;
} Edit;

static Edit read_edit(BrnUsdText *t) {
    static const struct {
        const char *word;
        BrnUsdEdit how;
    } edits[] = {{"prepend", BRN_USD_PREPEND},
                 {"append", BRN_USD_APPEND},
                 {"add", BRN_USD_APPEND},
                 {"delete", BRN_USD_DELETE},
                 {"reorder", BRN_USD_REORDER}};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++)
        if (brn_usd_accept_word(t, edits[i].word))
            return (Edit){edits[i].how, false};
    return (Edit){BRN_USD_APPEND, true};
}

static BrnUsdItem read_item(BrnUsdText *t, BrnUsdEdit edit) {
    BrnUsdItem item = {"", .scale = 1, .edit = edit};
    char first = brn_usd_peek(t);
    if (first != '<')
        item.text = first == '@' ? brn_usd_asset_name(t) : brn_usd_string(t);
    if (brn_usd_peek(t) == '<')
        item.path = brn_usd_path(t);
    return item;
}

/* What may follow a reference or a sublayer. */
static void read_time_offset(BrnUsdText *t, BrnUsdItem *item) {
    for (bool open = brn_usd_accept(t, '('); open && brn_usd_more(t, ')');) {
        BrnWord key = brn_usd_word(t, "offset or scale");
        brn_usd_expect(t, '=');
        if (brn_usd_word_is(key, "offset"))
            item->offset = brn_usd_number(t);
        else if (brn_usd_word_is(key, "scale"))
            item->scale = brn_usd_number(t);
        else
            brn_usd_skip_value(t);
    }
}

/* Each statement about one list adds its items to those before. */
static void read_list(BrnUsdText *t, BrnUsdValue *list, Edit edit, bool has_offsets) {
    BrnWorker *worker = t->usd->job->worker;
    BrnList items = {0};
    if (list->kind == BRN_USD_ITEMS && !edit.is_explicit)
        memcpy(BRN_LIST_ADD(worker, &items, BrnUsdItem, list->count), list->data, list->count * sizeof(BrnUsdItem));
    bool is_none = brn_usd_accept_word(t, "None"), in_brackets = !is_none && brn_usd_accept(t, '[');
    for (bool first = !is_none; in_brackets ? brn_usd_more(t, ']') : first; first = false) {
        BrnUsdItem item = read_item(t, edit.how);
        if (has_offsets)
            read_time_offset(t, &item);
        *BRN_LIST_ADD(worker, &items, BrnUsdItem, 1) = item;
    }
    *list = (BrnUsdValue){BRN_USD_ITEMS, .is_explicit = edit.is_explicit, .count = items.count};
    list->data = brn_usd_adopt(t->usd, &items, sizeof(BrnUsdItem));
}

static void read_sublayers(BrnUsdText *t, BrnUsdSpec *root) {
    BrnUsdValue list = {0};
    read_list(t, &list, (Edit){0}, true);
    const char **names = BRN_USD_NEW(t->usd, const char *, list.count);
    double *offsets = BRN_USD_NEW(t->usd, double, 2 * list.count);
    for (size_t i = 0; i < list.count; i++) {
        const BrnUsdItem *item = (const BrnUsdItem *)list.data + i;
        names[i] = item->text;
        offsets[2 * i] = item->offset;
        offsets[2 * i + 1] = item->scale;
    }
    *brn_usd_field_add(t->usd, root, "subLayers") = brn_usd_array(BRN_USD_STRING, (const void *)names, list.count);
    *brn_usd_field_add(t->usd, root, "subLayerOffsets") = brn_usd_array(BRN_USD_DOUBLE2, offsets, list.count);
}

static BrnUsdValue read_selections(BrnUsdText *t) {
    BrnList pairs = {0};
    for (brn_usd_expect(t, '{'); brn_usd_more(t, '}');) {
        brn_usd_word(t, "\"string\"");
        const char **pair = (const char **)brn_list_add(t->usd->job->worker, &pairs, 1, 2 * sizeof *pair);
        if (brn_usd_peek(t) == '"' || brn_usd_peek(t) == '\'') {
            pair[0] = brn_usd_string(t);
        } else {
            BrnWord set = brn_usd_word(t, "a variant set");
            pair[0] = brn_usd_copy(t->usd, set.start, (size_t)set.length);
        }
        brn_usd_expect(t, '=');
        pair[1] = brn_usd_string(t);
    }
    BrnUsdValue value = {BRN_USD_TEXTS, .width = 2, .count = pairs.count};
    value.data = brn_usd_adopt(t->usd, &pairs, 2 * sizeof(char *));
    return value;
}

static void read_metadatum(BrnUsdText *t, BrnUsdSpec *spec) {
    static const struct {
        const char *key, *field;
        bool has_offsets;
    } lists[] = {{"references", "references", true},  {"payload", "payload", true},
                 {"inherits", "inheritPaths", false}, {"specializes", "specializes", false},
                 {"apiSchemas", "apiSchemas", false}, {"variantSets", "variantSetNames", false}};
    Edit edit = read_edit(t);
    BrnWord key = brn_usd_word(t, "the name of metadata, or \")\"");
    brn_usd_expect(t, '=');
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        if (brn_usd_word_is(key, lists[i].key)) {
            read_list(t, brn_usd_field_add(t->usd, spec, lists[i].field), edit, lists[i].has_offsets);
            return;
        }
    if (brn_usd_word_is(key, "subLayers")) {
        read_sublayers(t, spec);
    } else if (brn_usd_word_is(key, "variants")) {
        *brn_usd_field_add(t->usd, spec, "variantSelection") = read_selections(t);
    } else {
        char first = brn_usd_peek(t);
        BrnUsdType type = brn_usd_at_number(t) ? BRN_USD_DOUBLE : BRN_USD_NO_TYPE;
        *brn_usd_field_add(t->usd, spec, brn_usd_copy(t->usd, key.start, (size_t)key.length)) =
            brn_usd_value(t, first == '"' || first == '\'' ? BRN_USD_STRING : type, false);
    }
}

static void read_metadata(BrnUsdText *t, BrnUsdSpec *spec) {
    for (bool open = brn_usd_accept(t, '('); open && brn_usd_more(t, ')');) {
        if (brn_usd_peek(t) == '"' || brn_usd_peek(t) == '\'')
            brn_usd_skip_value(t); /* A comment. */
        else
            read_metadatum(t, spec);
    }
}

/* Of two at one time, the later counts. */
typedef struct NumberedSample {
    BrnUsdSample sample;
    size_t number;
} NumberedSample;

static int compare_samples(const void *left, const void *right) {
    const NumberedSample *a = left, *b = right;
    if (a->sample.time != b->sample.time)
        return a->sample.time < b->sample.time ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static BrnUsdValue read_samples(BrnUsdText *t, BrnUsdType type, bool is_array) {
    BrnList list = {0};
    for (brn_usd_expect(t, '{'); brn_usd_more(t, '}');) {
        NumberedSample read = {{.time = brn_usd_number(t)}, list.count};
        if (!isfinite(read.sample.time))
            brn_text_fail(&t->text, "the time of a sample is NaN or infinite; correct it or export the file again");
        brn_usd_expect(t, ':');
        read.sample.value = brn_usd_value(t, type, is_array);
        *BRN_LIST_ADD(t->usd->job->worker, &list, NumberedSample, 1) = read;
    }
    NumberedSample *read = list.items;
    BrnUsdSample *samples = BRN_USD_NEW(t->usd, BrnUsdSample, list.count);
    size_t count = 0;
    if (read)
        qsort(read, list.count, sizeof *read, compare_samples);
    for (size_t i = 0; read && i < list.count; i++)
        if (i + 1 == list.count || read[i].sample.time < read[i + 1].sample.time)
            samples[count++] = read[i].sample;
    brn_drop(t->usd->job->worker, read);
    return (BrnUsdValue){BRN_USD_SAMPLES, .count = count, .data = samples};
}

static void read_attribute(BrnUsdText *t, BrnUsdSpec *prim, BrnWord type_name, Edit edit) {
    BrnUsd *usd = t->usd;
    BrnUsdType type = brn_usd_type_named(type_name.start, (size_t)type_name.length);
    bool is_array = brn_usd_accept(t, '[');
    if (is_array)
        brn_usd_expect(t, ']');
    BrnWord name = brn_usd_word(t, "the name of an attribute");
    BrnUsdSpec *spec = brn_usd_spec_add(usd, &prim->properties, name.start, (size_t)name.length);
    if (!spec->fields && type == BRN_USD_FLOAT2 && *type_name.start == 't') /* Only the role of UVs is ever asked. */
        *brn_usd_field_add(usd, spec, "typeName") = brn_usd_text(usd, BRN_USD_TOKEN, "texCoord2f[]");
    BrnWord part = brn_usd_accept(t, '.') ? brn_usd_word(t, "connect or timeSamples") : (BrnWord){"", 0};
    if (brn_usd_accept(t, '=')) {
        if (!part.length)
            *brn_usd_field_add(usd, spec, "default") = brn_usd_value(t, type, is_array);
        else if (brn_usd_word_is(part, "timeSamples"))
            *brn_usd_field_add(usd, spec, "timeSamples") = read_samples(t, type, is_array);
        else if (brn_usd_word_is(part, "connect"))
            read_list(t, brn_usd_field_add(usd, spec, "connectionPaths"), edit, false);
        else
            *brn_usd_field_add(usd, spec, brn_usd_copy(usd, part.start, (size_t)part.length)) =
                brn_usd_value(t, BRN_USD_NO_TYPE, false);
    }
    read_metadata(t, spec);
}

static void read_property(BrnUsdText *t, BrnUsdSpec *prim) {
    Edit edit = read_edit(t);
    BrnWord word = brn_usd_word(t, "a prim, a property or \"}\"");
    if (edit.how == BRN_USD_REORDER &&
        brn_usd_accept(t, '=')) { /* Of children or properties, which changes no shape. */
        brn_usd_skip_value(t);
        return;
    }
    while (brn_usd_word_is(word, "custom") || brn_usd_word_is(word, "uniform") || brn_usd_word_is(word, "varying") ||
           brn_usd_word_is(word, "config"))
        word = brn_usd_word(t, "a type");
    if (!brn_usd_word_is(word, "rel")) {
        read_attribute(t, prim, word, edit);
        return;
    }
    BrnWord name = brn_usd_word(t, "the name of a relationship");
    BrnUsdSpec *spec = brn_usd_spec_add(t->usd, &prim->properties, name.start, (size_t)name.length);
    if (brn_usd_accept(t, '='))
        read_list(t, brn_usd_field_add(t->usd, spec, "targetPaths"), edit, false);
    read_metadata(t, spec);
}

static void read_body(BrnUsdText *t, BrnUsdSpec *spec, int depth);

static void read_variants(BrnUsdText *t, BrnUsdSpec *prim, int depth) {
    const char *set = brn_usd_string(t);
    brn_usd_expect(t, '=');
    for (brn_usd_expect(t, '{'); brn_usd_more(t, '}');) {
        const char *name = brn_usd_format(t->usd, "{%s=%s}", set, brn_usd_string(t));
        read_body(t, brn_usd_spec_add(t->usd, &prim->children, name, strlen(name)), depth + 1);
    }
}

/* False if no prim starts here. */
static bool read_prim(BrnUsdText *t, BrnUsdSpec *parent, int depth) {
    static const char *const specifiers[] = {[BRN_USD_DEF] = "def", [BRN_USD_OVER] = "over", [BRN_USD_CLASS] = "class"};
    BrnUsd *usd = t->usd;
    BrnUsdSpecifier specifier = BRN_USD_DEF;
    while (!brn_usd_accept_word(t, specifiers[specifier]))
        if (specifier++ == BRN_USD_CLASS)
            return false;
    bool has_type = brn_usd_peek(t) != '"' && brn_usd_peek(t) != '\'';
    BrnWord type = has_type ? brn_usd_word(t, "a prim's type or name") : (BrnWord){"", 0};
    const char *name = brn_usd_string(t);
    BrnUsdSpec *spec = brn_usd_spec_add(usd, &parent->children, name, strlen(name));
    if (spec->fields)
        brn_text_fail(&t->text, "the prim \"%.100s\" is here twice; rename or remove one", name);
    *brn_usd_field_add(usd, spec, "specifier") = brn_usd_numbers(usd, BRN_USD_INT, &(double){specifier});
    if (has_type)
        *brn_usd_field_add(usd, spec, "typeName") =
            brn_usd_text(usd, BRN_USD_TOKEN, brn_usd_copy(usd, type.start, (size_t)type.length));
    t->prim = brn_usd_path_child(usd, t->prim, name, strlen(name), false);
    read_body(t, spec, depth + 1);
    t->prim = t->prim->parent;
    return true;
}

static void read_body(BrnUsdText *t, BrnUsdSpec *spec, int depth) {
    if (depth > BRN_USD_DEEPEST)
        brn_text_too_many(&t->text, BRN_USD_DEEPEST, "prims and variants inside each other");
    read_metadata(t, spec);
    for (brn_usd_expect(t, '{'); brn_usd_more(t, '}');) {
        if (brn_usd_accept_word(t, "variantSet"))
            read_variants(t, spec, depth);
        else if (!read_prim(t, spec, depth))
            read_property(t, spec);
    }
}

void brn_usd_parse_text(BrnUsd *usd, const char *name, BrnBytes bytes, BrnUsdSpec *root) {
    BrnUsdText t = {brn_text_open(usd->job, name, bytes), usd, &usd->root};
    while (t.text.at < t.text.end && brn_is_space(*t.text.at))
        t.text.at++;
    if (t.text.end - t.text.at < 5 || memcmp(t.text.at, "#usda", 5) != 0)
        brn_text_fail(&t.text, "the file begins with neither \"#usda\" nor \"PXR-USDC\", so it is not USD");
    read_metadata(&t, root);
    while (brn_usd_peek(&t)) {
        if (brn_usd_accept_word(&t, "reorder")) {
            brn_usd_word(&t, "rootPrims");
            brn_usd_expect(&t, '=');
            brn_usd_skip_value(&t);
        } else if (!read_prim(&t, root, 0)) {
            brn_text_unexpected(&t.text, "def, over or class");
        }
    }
}
