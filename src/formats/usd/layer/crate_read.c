/* A crate's tables. Its values stay packed until they are asked for. */
#include "formats/usd/layer/crate.h"

enum { OLDEST_VERSION = 4, NEWEST_VERSION = 14 };

static BrnCrateCursor section(BrnUsdCrate *crate, const char *name) {
    BrnCrateCursor c = {crate, 16};
    c.at = BRN_CRATE_READ(&c, uint64_t);
    for (uint64_t left = BRN_CRATE_READ(&c, uint64_t); left > 0; left--) {
        const uint8_t *entry = brn_crate_take(&c, 1, BRN_CRATE_SECTION_NAME_BYTES + 2 * sizeof(uint64_t));
        if (!strncmp((const char *)entry, name, BRN_CRATE_SECTION_NAME_BYTES))
            return (BrnCrateCursor){crate, BRN_LOAD(uint64_t, entry + BRN_CRATE_SECTION_NAME_BYTES)};
    }
    brn_crate_fail(&c, brn_usd_format(crate->usd, "the table of contents lacks %s", name));
}

static void read_texts(BrnUsdCrate *crate) {
    enum { LONGEST_TOKEN = 1 << 14 };
    BrnCrateCursor c = section(crate, "TOKENS");
    uint64_t count = BRN_CRATE_READ(&c, uint64_t), size = BRN_CRATE_READ(&c, uint64_t);
    char *text = (char *)brn_crate_bytes(&c, size);
    crate->tokens = BRN_USD_NEW(crate->usd, const char *, count < size ? count : size);
    for (size_t at = 0, length = 0; crate->token_count < count; at += length + 1) {
        if (at >= size)
            brn_crate_fail(&c, "there are fewer tokens than their count");
        length = strlen(text + at);
        if (length > LONGEST_TOKEN) /* Only documentation is so long, and each use of a name costs its length. */
            text[at + LONGEST_TOKEN] = 0;
        crate->tokens[crate->token_count++] = text + at;
    }
    c = section(crate, "STRINGS");
    crate->string_count = BRN_CRATE_READ(&c, uint64_t);
    crate->strings = brn_crate_take(&c, crate->string_count, sizeof(uint32_t));
}

/* Specs share sets of fields, and sets share values. Each set is a run of the result, and ends at one without a name.
 */
static BrnUsdField *read_field_sets(BrnUsdCrate *crate, uint64_t *count) {
    BrnCrateCursor c = section(crate, "FIELDS");
    uint64_t field_count = BRN_CRATE_READ(&c, uint64_t);
    const uint32_t *names = brn_crate_integers(&c, field_count, 4);
    const uint8_t *words = brn_crate_bytes(&c, field_count * sizeof(uint64_t));
    BrnUsdValue *values = BRN_USD_NEW(crate->usd, BrnUsdValue, field_count);
    for (size_t i = 0; i < field_count; i++)
        values[i] = (BrnUsdValue){.count = BRN_LOAD(uint64_t, words + i * sizeof(uint64_t)), .crate = crate};

    c = section(crate, "FIELDSETS");
    *count = BRN_CRATE_READ(&c, uint64_t);
    const uint32_t *members = brn_crate_integers(&c, *count, 4);
    BrnUsdField *sets = BRN_USD_NEW(crate->usd, BrnUsdField, *count);
    for (size_t i = 0, length = 0; i < *count; i++) {
        length = members[i] == UINT32_MAX ? 0 : length + 1;
        if (length == 0)
            continue;
        if (members[i] >= field_count || length > BRN_USD_MOST_FIELDS)
            brn_crate_fail(&c, "a set of fields is out of range");
        sets[i] = (BrnUsdField){brn_crate_token(&c, names[members[i]]), &values[members[i]], NULL};
        if (length > 1)
            sets[i - 1].next = &sets[i];
    }
    return sets;
}

/* The paths come depth first. Returns their numbers in that order, which has each parent before its children. */
static const uint32_t *read_paths(BrnUsdCrate *crate, uint64_t *count) {
    BrnCrateCursor c = section(crate, "PATHS");
    crate->path_count = BRN_CRATE_READ(&c, uint64_t);
    *count = BRN_CRATE_READ(&c, uint64_t);
    const uint32_t *numbers = brn_crate_integers(&c, *count, 4);
    const int32_t *tokens = brn_crate_integers(&c, *count, 4), *jumps = brn_crate_integers(&c, *count, 4);
    if (*count == 0 || crate->path_count > 2 * *count + 1) /* The empty path has a number, and is not among them. */
        brn_crate_fail(&c, "the counts of paths disagree");
    crate->paths = BRN_USD_NEW(crate->usd, BrnCratePath, crate->path_count);
    uint32_t *waiting = BRN_USD_NEW(crate->usd, uint32_t, *count); /* The parents of siblings that are yet to come. */
    uint32_t parent = BRN_SCENE_NONE;
    for (size_t i = 0, depth = 0; i < *count; i++) {
        if (numbers[i] >= crate->path_count || crate->paths[numbers[i]].is_known || (i > 0 && parent == BRN_SCENE_NONE))
            brn_crate_fail(&c, "the paths are not a tree");
        uint32_t token = tokens[i] < 0 ? -(uint32_t)tokens[i] : (uint32_t)tokens[i];
        crate->paths[numbers[i]] = (BrnCratePath){parent, token, .is_known = true, .is_property = tokens[i] < 0};
        if (jumps[i] > 0)
            waiting[depth++] = parent;
        if (jumps[i] > 0 || jumps[i] == BRN_CRATE_HAS_CHILD)
            parent = numbers[i];
        else if (jumps[i] != BRN_CRATE_HAS_SIBLING)
            parent = depth ? waiting[--depth] : BRN_SCENE_NONE;
    }
    return numbers;
}

/* For each path: where its set of fields starts, plus one. 0 if it has no spec. */
static const uint32_t *read_specs(BrnUsdCrate *crate, uint64_t set_count) {
    BrnCrateCursor c = section(crate, "SPECS");
    uint64_t count = BRN_CRATE_READ(&c, uint64_t);
    const uint32_t *paths = brn_crate_integers(&c, count, 4), *sets = brn_crate_integers(&c, count, 4);
    uint32_t *starts = BRN_USD_NEW(crate->usd, uint32_t, crate->path_count);
    for (size_t i = 0; i < count; i++) {
        if (paths[i] >= crate->path_count || sets[i] >= set_count)
            brn_crate_fail(&c, "a spec's path or fields are out of range");
        starts[paths[i]] = sets[i] + 1;
    }
    return starts;
}

static BrnUsdSpec *add_spec(BrnUsd *usd, BrnUsdSpecs *specs, const char *name) {
    size_t length = strlen(name);
    brn_usd_spend(usd, length + 1, 8);
    return brn_usd_spec_add(usd, specs, name, length);
}

/* The table of paths is in no order that the author chose. */
static void add_in_order(BrnUsd *usd, BrnUsdSpec *spec, BrnUsdSpecs *specs, const char *field) {
    const BrnUsdValue *names = brn_usd_field(spec, field, BRN_USD_TEXTS);
    for (size_t i = 0; names && i < names->count; i++)
        add_spec(usd, specs, brn_usd_text_at(names, i));
}

void brn_usd_parse_crate(BrnUsd *usd, const char *name, BrnBytes bytes, BrnUsdSpec *root) {
    BrnUsdCrate *crate = BRN_USD_NEW(usd, BrnUsdCrate, 1);
    *crate = (BrnUsdCrate){usd, name, .bytes = bytes};
    BrnCrateCursor c = {crate, 0};
    const uint8_t *version = brn_crate_take(&c, BRN_CRATE_HEADER_BYTES, 1) + strlen(BRN_CRATE_MAGIC);
    crate->version = version[1];
    if (version[0] != 0 || crate->version < OLDEST_VERSION || crate->version > NEWEST_VERSION)
        brn_format_fail(usd->job, BRN_UNSUPPORTED,
                        "%.200s is a crate of version %d.%d, and Burin reads 0.%d to 0.%d; convert it with usdcat",
                        brn_path_name(name), version[0], version[1], OLDEST_VERSION, NEWEST_VERSION);
    read_texts(crate);
    uint64_t set_count = 0, count = 0;
    BrnUsdField *sets = read_field_sets(crate, &set_count);
    const uint32_t *order = read_paths(crate, &count), *starts = read_specs(crate, set_count);
    for (size_t i = 0; i < count; i++) {
        BrnCratePath *path = &crate->paths[order[i]];
        BrnUsdSpec *parent = i ? crate->paths[path->parent].spec : NULL;
        if (!starts[order[i]] || (i && !parent))
            continue;
        BrnUsdSpec *spec = path->spec = i ? add_spec(usd, path->is_property ? &parent->properties : &parent->children,
                                                     brn_crate_token(&c, path->token))
                                          : root;
        BrnUsdField *fields = &sets[starts[order[i]] - 1];
        spec->fields = fields->name ? fields : NULL;
        add_in_order(usd, spec, &spec->children, "primChildren");
        add_in_order(usd, spec, &spec->properties, "properties");
    }
}
