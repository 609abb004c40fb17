/* Packs a layer as a crate of version 0.8, which every USD since 2019 reads. Large arrays of floats are not copied. */
#include "formats/usd/layer/crate.h"

enum { VERSION = 8, SECTION_COUNT = 6, LARGEST_SHARED_BYTES = 256 };
enum { ATTRIBUTE = 1, PRIM = 6, PSEUDO_ROOT = 7, RELATIONSHIP = 8 };

typedef struct Packer {
    BrnUsd *usd;
    BrnList pieces;
    uint64_t size;
    BrnList token_text, strings;
    uint32_t token_count;
    BrnList field_names, field_words, field_sets;
    BrnList specs, path_tokens, jumps, spec_sets, spec_kinds; /* One for each path, depth first. */
    BrnList staged;                                           /* The bytes of the value in hand. */
} Packer;

static uint32_t push(Packer *p, BrnList *list, uint32_t value) {
    *BRN_LIST_ADD(p->usd->job->worker, list, uint32_t, 1) = value;
    return (uint32_t)list->count - 1;
}

static void put(Packer *p, BrnBytes bytes) {
    *BRN_LIST_ADD(p->usd->job->worker, &p->pieces, BrnBytes, 1) = bytes;
    p->size += bytes.size;
}

static void put_copy(Packer *p, const void *bytes, size_t size) {
    put(p, (BrnBytes){brn_usd_copy(p->usd, bytes, size), size});
}
static void put_count(Packer *p, uint64_t count) { put_copy(p, &count, sizeof count); }
static void put_integers(Packer *p, const BrnList *list) {
    put(p, brn_crate_compress_integers(p->usd, list->items, list->count));
}

static uint32_t token(Packer *p, const char *text) {
    size_t size = strlen(text) + 1;
    uint32_t *index = brn_usd_index_slot(p->usd, &p->token_text, text, size);
    if (*index == BRN_SCENE_NONE) {
        memcpy(BRN_LIST_ADD(p->usd->job->worker, &p->token_text, char, size), text, size);
        *index = p->token_count++;
    }
    return *index;
}

static uint32_t string(Packer *p, const char *text) {
    uint32_t *index = brn_usd_index_slot(p->usd, &p->strings, text, strlen(text));
    return *index = *index == BRN_SCENE_NONE ? push(p, &p->strings, token(p, text)) : *index;
}

static uint32_t *path_number(Packer *p, const BrnUsdPath *path) {
    return brn_usd_index_slot(p->usd, &p->specs, (const void *)&path, sizeof(const BrnUsdPath *));
}

static void stage(Packer *p, const void *bytes, size_t size) {
    memcpy(BRN_LIST_ADD(p->usd->job->worker, &p->staged, uint8_t, size), bytes, size);
}
#define STAGE(p, Type, value) stage(p, &(Type){value}, sizeof(Type))

static uint64_t word_of(BrnUsdType type, uint64_t rest) { return (uint64_t)type << BRN_CRATE_TYPE_SHIFT | rest; }

static uint64_t align(Packer *p) {
    if (p->size % 8)
        put(p, (BrnBytes){(const uint8_t *)"\0\0\0\0\0\0", -p->size % 8});
    return p->size;
}

/* Returns where the staged bytes lie. Small values that are equal are stored once. */
static uint64_t put_staged(Packer *p) {
    size_t size = p->staged.count;
    void **slot =
        size <= LARGEST_SHARED_BYTES ? brn_usd_slot(p->usd, &p->staged, p->staged.items, size) : &(void *){NULL};
    if (!*slot) {
        *slot = brn_usd_copy(p->usd, &(uint64_t){align(p)}, sizeof(uint64_t));
        put_copy(p, p->staged.items, size);
    }
    p->staged.count = 0;
    return *(const uint64_t *)*slot;
}

static uint64_t pack_list(Packer *p, const BrnUsdValue *list) {
    STAGE(p, uint8_t, list->is_explicit ? BRN_CRATE_IS_EXPLICIT | BRN_CRATE_EXPLICIT_ITEMS : BRN_CRATE_PREPENDED_ITEMS);
    STAGE(p, uint64_t, list->count);
    for (const BrnUsdItem *item = list->data; item < (const BrnUsdItem *)list->data + list->count; item++) {
        if (list->type != BRN_USD_PATH_LIST)
            STAGE(p, uint32_t, (list->type == BRN_USD_TOKEN_LIST ? token : string)(p, item->text));
        if (list->type != BRN_USD_TOKEN_LIST)
            STAGE(p, uint32_t, *path_number(p, item->path));
        if (list->type == BRN_USD_REFERENCE_LIST) {
            stage(p, (const double[]){item->offset, item->scale}, 2 * sizeof(double));
            STAGE(p, uint64_t, 0); /* An empty dictionary. */
        }
    }
    return word_of(list->type, put_staged(p));
}

static uint64_t pack_array(Packer *p, const BrnUsdValue *array) {
    if (array->kind == BRN_USD_TEXTS) {
        STAGE(p, uint64_t, array->count);
        for (size_t i = 0; i < array->count; i++)
            STAGE(p, uint32_t, (array->type == BRN_USD_TOKEN ? token : string)(p, brn_usd_text_at(array, i)));
        return word_of(array->type, BRN_CRATE_ARRAY | put_staged(p));
    }
    bool is_compressed = array->type == BRN_USD_INT && array->count >= BRN_CRATE_LEAST_COMPRESSED;
    uint64_t offset = align(p);
    put_count(p, array->count);
    put(p, is_compressed ? brn_crate_compress_integers(p->usd, array->data, array->count)
                         : (BrnBytes){array->data, array->count * array->width * brn_scalar_size(array->scalar)});
    return word_of(array->type, BRN_CRATE_ARRAY | (is_compressed ? BRN_CRATE_COMPRESSED : 0) | offset);
}

static uint64_t pack(Packer *p, const BrnUsdValue *value) {
    if (value->kind == BRN_USD_ITEMS)
        return pack_list(p, value);
    if (value->is_array)
        return pack_array(p, value);
    size_t size = value->width * brn_scalar_size(value->scalar);
    uint32_t bits = 0;
    if (value->kind == BRN_USD_TEXTS) {
        bits = (value->type == BRN_USD_STRING ? string : token)(p, brn_usd_text_at(value, 0));
    } else if (size <= sizeof bits) {
        memcpy(&bits, value->data, size);
    } else {
        stage(p, value->data, size);
        return word_of(value->type, put_staged(p));
    }
    return word_of(value->type, BRN_CRATE_INLINE | bits);
}

static uint32_t add_field(Packer *p, const char *name, uint64_t word) {
    const uint64_t key[] = {token(p, name), word};
    uint32_t *index = brn_usd_index_slot(p->usd, &p->field_names, key, sizeof key);
    if (*index == BRN_SCENE_NONE) {
        *BRN_LIST_ADD(p->usd->job->worker, &p->field_words, uint64_t, 1) = word;
        *index = push(p, &p->field_names, (uint32_t)key[0]);
    }
    return *index;
}

static void add_names(Packer *p, const char *field, const BrnUsdSpec *first) {
    uint64_t count = 0;
    for (const BrnUsdSpec *spec = first; spec; spec = spec->next)
        count++;
    if (count == 0)
        return;
    STAGE(p, uint64_t, count);
    for (const BrnUsdSpec *spec = first; spec; spec = spec->next)
        STAGE(p, uint32_t, token(p, spec->name));
    push(p, &p->field_sets, add_field(p, field, word_of(BRN_USD_TOKEN_VECTOR, put_staged(p))));
}

/* Returns where its set starts. */
static uint32_t add_fields(Packer *p, const BrnUsdSpec *spec) {
    size_t first = p->field_sets.count;
    for (const BrnUsdField *field = spec->fields; field; field = field->next)
        push(p, &p->field_sets, add_field(p, field->name, pack(p, field->value)));
    add_names(p, "primChildren", spec->children.first);
    add_names(p, "properties", spec->properties.first);
    push(p, &p->field_sets, UINT32_MAX);
    uint32_t *start = brn_usd_index_slot(p->usd, &p->field_sets, (const uint32_t *)p->field_sets.items + first,
                                         (p->field_sets.count - first) * sizeof(uint32_t));
    if (*start != BRN_SCENE_NONE)
        p->field_sets.count = first;
    return *start = *start == BRN_SCENE_NONE ? (uint32_t)first : *start;
}

static void add_path(Packer *p, const BrnUsdSpec *spec, const BrnUsdPath *path, bool has_sibling) {
    uint32_t number = *path_number(p, path) = push(p, &p->jumps, 0), name = path->parent ? token(p, spec->name) : 0;
    *BRN_LIST_ADD(p->usd->job->worker, &p->specs, const BrnUsdSpec *, 1) = spec;
    push(p, &p->path_tokens, path->is_property ? -name : name);
    push(p, &p->spec_kinds,
         !path->parent                          ? PSEUDO_ROOT
         : !path->is_property                   ? PRIM
         : brn_usd_field_find(spec, "typeName") ? ATTRIBUTE
                                                : RELATIONSHIP);
    for (const BrnUsdSpec *s = spec->children.first; s; s = s->next)
        add_path(p, s, brn_usd_path_child(p->usd, path, s->name, strlen(s->name), false),
                 s->next || spec->properties.first);
    for (const BrnUsdSpec *s = spec->properties.first; s; s = s->next)
        add_path(p, s, brn_usd_path_child(p->usd, path, s->name, strlen(s->name), true), s->next);
    int32_t below = (int32_t)(p->jumps.count - number - 1);
    ((int32_t *)p->jumps.items)[number] = below ? (has_sibling ? below + 1 : BRN_CRATE_HAS_CHILD)
                                                : (has_sibling ? BRN_CRATE_HAS_SIBLING : BRN_CRATE_LEAF);
}

typedef struct Section {
    char name[BRN_CRATE_SECTION_NAME_BYTES];
    uint64_t start, size;
} Section;

/* Returns where the table of contents is. */
static uint64_t put_tables(Packer *p) {
    Section sections[SECTION_COUNT] = {{.name = "TOKENS"},    {.name = "STRINGS"}, {.name = "FIELDS"},
                                       {.name = "FIELDSETS"}, {.name = "PATHS"},   {.name = "SPECS"}};
    BrnList numbers = {0};
    for (uint32_t i = 0; i < p->specs.count; i++)
        push(p, &numbers, i);
    sections[0].start = p->size;
    put_count(p, p->token_count);
    put_count(p, p->token_text.count);
    put(p, brn_crate_compress(p->usd, (BrnBytes){p->token_text.items, p->token_text.count}));
    sections[1].start = p->size;
    put_count(p, p->strings.count);
    put_copy(p, p->strings.items, p->strings.count * sizeof(uint32_t));
    sections[2].start = p->size;
    put_count(p, p->field_names.count);
    put_integers(p, &p->field_names);
    put(p, brn_crate_compress(p->usd, (BrnBytes){p->field_words.items, p->field_words.count * sizeof(uint64_t)}));
    sections[3].start = p->size;
    put_count(p, p->field_sets.count);
    put_integers(p, &p->field_sets);
    sections[4].start = p->size;
    put_count(p, numbers.count);
    const BrnList *columns[2][3] = {{&numbers, &p->path_tokens, &p->jumps}, {&numbers, &p->spec_sets, &p->spec_kinds}};
    for (int table = 0; table < 2; table++) {
        sections[5].start = p->size;
        put_count(p, numbers.count);
        for (int k = 0; k < 3; k++)
            put_integers(p, columns[table][k]);
    }
    uint64_t contents = p->size;
    for (int s = 0; s < SECTION_COUNT; s++)
        sections[s].size = (s + 1 < SECTION_COUNT ? sections[s + 1].start : contents) - sections[s].start;
    put_count(p, SECTION_COUNT);
    put_copy(p, sections, sizeof sections);
    return contents;
}

BrnList brn_usd_pack_crate(BrnUsd *usd, const BrnUsdSpec *root) {
    Packer p = {.usd = usd};
    uint8_t *header = brn_usd_alloc(usd, BRN_CRATE_HEADER_BYTES, 1);
    put(&p, (BrnBytes){header, BRN_CRATE_HEADER_BYTES});
    token(&p, ""); /* A property is marked by the negative of its token, so none may have the first. */
    add_path(&p, root, &usd->root, false);
    for (size_t i = 0; i < p.specs.count; i++)
        push(&p, &p.spec_sets, add_fields(&p, ((const BrnUsdSpec **)p.specs.items)[i]));
    const uint64_t start[] = {BRN_LOAD(uint64_t, BRN_CRATE_MAGIC), VERSION << 8, put_tables(&p)};
    memcpy(header, start, sizeof start);
    return p.pieces;
}
