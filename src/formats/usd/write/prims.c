#include "base/prefix.h"
#include "formats/common/text.h"
#include "formats/usd/write/writer.h"

void brn_usd_set_field(BrnUsd *usd, BrnUsdSpec *spec, const char *name, BrnUsdValue value) {
    *brn_usd_field_add(usd, spec, name) = value;
}

/* A crate has types of its own for these. */
static BrnUsdValue enumerated(BrnUsd *usd, BrnUsdType type, int number) {
    BrnUsdValue value = brn_usd_numbers(usd, BRN_USD_INT, &(double){number});
    value.type = type;
    return value;
}

static const char *identifier_for(BrnUsd *usd, const BrnUsdSpec *parent, const char *name) {
    char *plain = brn_usd_format(usd, "%s%.200s", brn_is_digit(*name) ? "_" : "", name), *out = plain;
    for (const char *c = plain; *c; c++)
        if ((*c & 0xc0) != 0x80) /* One for each character. */
            *out++ = (char)(brn_is_digit(*c) || (unsigned char)((*c | 32) - 'a') < 26 ? *c : '_');
    *out = 0;
    const char *unique = *plain ? plain : "_";
    while (brn_usd_spec_find(usd, &parent->children, unique)) {
        uint32_t *earlier = brn_usd_index_slot(usd, &parent->next, plain, strlen(plain));
        unique = brn_usd_format(usd, "%s_%u", plain, ++*earlier + 2);
    }
    return unique;
}

BrnUsdNewPrim brn_usd_define(BrnUsd *usd, BrnUsdNewPrim parent, const char *type, const char *name) {
    bool is_class = brn_starts_with(type, "class ");
    bool is_named = name && *name;
    type += is_class ? strlen("class ") : 0;
    const char *identifier = identifier_for(usd, parent.spec, is_named ? name : type);
    BrnUsdSpec *spec = brn_usd_spec_add(usd, &parent.spec->children, identifier, strlen(identifier));
    brn_usd_set_field(usd, spec, "specifier",
                      enumerated(usd, BRN_USD_SPECIFIER, is_class ? BRN_USD_CLASS : BRN_USD_DEF));
    brn_usd_set_field(usd, spec, "typeName", brn_usd_text(usd, BRN_USD_TOKEN, type));
    if (is_named && strcmp(name, identifier) != 0)
        brn_usd_set_field(usd, spec, "displayName", brn_usd_text(usd, BRN_USD_STRING, name));
    return (BrnUsdNewPrim){spec, brn_usd_path_child(usd, parent.path, identifier, strlen(identifier), false)};
}

static void make_uniform(BrnUsd *usd, BrnUsdSpec *spec) {
    brn_usd_set_field(usd, spec, "variability", enumerated(usd, BRN_USD_VARIABILITY, 1));
}

static const char *without_variability(const char *type) { return strchr(type, ' ') ? strchr(type, ' ') + 1 : type; }

static BrnUsdType type_of(const char *type) {
    return brn_usd_type_named(without_variability(type), strcspn(without_variability(type), "["));
}

BrnUsdSpec *brn_usd_declare(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name) {
    BrnUsdSpec *spec = brn_usd_spec_add(usd, &prim.spec->properties, name, strlen(name));
    brn_usd_set_field(usd, spec, "typeName", brn_usd_text(usd, BRN_USD_TOKEN, without_variability(type)));
    if (without_variability(type) != type)
        make_uniform(usd, spec);
    return spec;
}

static BrnUsdSpec *set(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name, BrnUsdValue value) {
    BrnUsdSpec *spec = brn_usd_declare(usd, prim, type, name);
    brn_usd_set_field(usd, spec, "default", value);
    return spec;
}

BrnUsdSpec *brn_usd_set_numbers(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name,
                                const double *numbers) {
    return set(usd, prim, type, name, brn_usd_numbers(usd, type_of(type), numbers));
}

BrnUsdSpec *brn_usd_set_text(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name, const char *text) {
    return set(usd, prim, type, name, brn_usd_text(usd, type_of(type), text));
}

BrnUsdSpec *brn_usd_set_array(BrnUsd *usd, BrnUsdNewPrim prim, const char *type, const char *name, const void *data,
                              size_t count) {
    return set(usd, prim, type, name, brn_usd_array(type_of(type), data, count));
}

/* Targets replace what is weaker, and the others are prepended to it. */
static BrnUsdValue list_of(BrnUsd *usd, BrnUsdType type, const char *text, const BrnUsdPath *path) {
    BrnUsdItem item = {text, path, .scale = 1};
    return (BrnUsdValue){BRN_USD_ITEMS, type, .is_explicit = type == BRN_USD_PATH_LIST, .count = 1,
                         .data = brn_usd_copy(usd, &item, sizeof item)};
}

void brn_usd_connect(BrnUsd *usd, BrnUsdSpec *attribute, BrnUsdNewPrim shader, const char *type, const char *output) {
    brn_usd_declare(usd, shader, type, output);
    const BrnUsdPath *path = brn_usd_path_child(usd, shader.path, output, strlen(output), true);
    brn_usd_set_field(usd, attribute, "connectionPaths", list_of(usd, BRN_USD_PATH_LIST, "", path));
}

void brn_usd_bind_material(BrnUsd *usd, BrnUsdNewPrim prim, const BrnUsdPath *material) {
    static const char name[] = "material:binding";
    brn_usd_set_field(usd, prim.spec, "apiSchemas", list_of(usd, BRN_USD_TOKEN_LIST, "MaterialBindingAPI", NULL));
    BrnUsdSpec *spec = brn_usd_spec_add(usd, &prim.spec->properties, name, strlen(name));
    make_uniform(usd, spec);
    brn_usd_set_field(usd, spec, "targetPaths", list_of(usd, BRN_USD_PATH_LIST, "", material));
}

void brn_usd_make_instance(BrnUsd *usd, BrnUsdNewPrim prim, const BrnUsdPath *prototype) {
    brn_usd_set_field(usd, prim.spec, "instanceable", brn_usd_numbers(usd, BRN_USD_BOOL, &(double){1}));
    brn_usd_set_field(usd, prim.spec, "references", list_of(usd, BRN_USD_REFERENCE_LIST, "", prototype));
}
