#include "formats/usd/layer/layer.h"

#include <float.h>

#define TUPLES(width)                                                                                                  \
    {"double" #width, BRN_USD_DOUBLE, width}, {"float" #width, BRN_USD_FLOAT, width},                                  \
        {"half" #width, BRN_USD_HALF, width}, {                                                                        \
        "int" #width, BRN_USD_INT, width                                                                               \
    }

const BrnUsdTypeInfo BRN_USD_TYPES[BRN_USD_LAST_PLAIN_TYPE + 1] = {
    {"", BRN_USD_NO_TYPE, 0},
    {"bool", BRN_USD_BOOL, 1},
    {"uchar", BRN_USD_BOOL, 1},
    {"int", BRN_USD_INT, 1},
    {"uint", BRN_USD_UINT, 1},
    {"int64", BRN_USD_INT64, 1},
    {"uint64", BRN_USD_UINT64, 1},
    {"half", BRN_USD_HALF, 1},
    {"float", BRN_USD_FLOAT, 1},
    {"double", BRN_USD_DOUBLE, 1},
    {"string", BRN_USD_STRING, 1},
    {"token", BRN_USD_TOKEN, 1},
    {"asset", BRN_USD_ASSET, 1},
    {"matrix2d", BRN_USD_DOUBLE, 4},
    {"matrix3d", BRN_USD_DOUBLE, 9},
    {"matrix4d", BRN_USD_DOUBLE, 16},
    {"quatd", BRN_USD_DOUBLE, 4},
    {"quatf", BRN_USD_FLOAT, 4},
    {"quath", BRN_USD_HALF, 4},
    TUPLES(2),
    TUPLES(3),
    TUPLES(4),
};

static bool is_named(const char *name, size_t length, const char *known) {
    return strlen(known) == length && !memcmp(name, known, length);
}

BrnUsdType brn_usd_type_named(const char *name, size_t length) {
    static const char *const roles[] = {"point", "normal", "vector", "color", "texCoord"};
    static const char precisions[] = {'d', 'f', 'h'};
    for (BrnUsdType type = BRN_USD_BOOL; type <= BRN_USD_LAST_PLAIN_TYPE; type++)
        if (is_named(name, length, BRN_USD_TYPES[type].name))
            return type;
    for (size_t i = 0; length > 2 && i < sizeof roles / sizeof *roles; i++) {
        const char *precision = memchr(precisions, name[length - 1], sizeof precisions);
        int width = name[length - 2] - '0';
        if (precision && width >= 2 && width <= 4 && is_named(name, length - 2, roles[i]))
            return (BrnUsdType)(BRN_USD_DOUBLE2 + 4 * (width - 2) + (precision - precisions));
    }
    if (is_named(name, length, "timecode"))
        return BRN_USD_DOUBLE;
    return is_named(name, length, "frame4d") ? BRN_USD_MATRIX4 : BRN_USD_NO_TYPE;
}

BrnScalar brn_usd_scalar_of(BrnUsdType type) {
    switch (BRN_USD_TYPES[type].component) {
    case BRN_USD_BOOL:
        return BRN_UINT8;
    case BRN_USD_INT:
        return BRN_INT32;
    case BRN_USD_UINT:
        return BRN_UINT32;
    case BRN_USD_HALF:
    case BRN_USD_FLOAT:
        return BRN_FLOAT32;
    default:
        return BRN_FLOAT64;
    }
}

BrnUsdSpec *brn_usd_spec_add(BrnUsd *usd, BrnUsdSpecs *specs, const char *name, size_t length) {
    void **slot = brn_usd_slot(usd, specs, name, length);
    if (*slot)
        return *slot;
    BrnUsdSpec *spec = BRN_USD_NEW(usd, BrnUsdSpec, 1);
    spec->name = brn_usd_copy(usd, name, length);
    *(specs->last ? &specs->last->next : &specs->first) = spec;
    return *slot = specs->last = spec;
}

BrnUsdValue *brn_usd_field_add(BrnUsd *usd, BrnUsdSpec *spec, const char *name) {
    BrnUsdField **link = &spec->fields;
    for (int count = 1; *link; link = &(*link)->next, count++) {
        if (!strcmp((*link)->name, name))
            return (*link)->value;
        if (count == BRN_USD_MOST_FIELDS)
            brn_format_fail(usd->job, BRN_UNSUPPORTED, "\"%.100s\" has more than %d items of metadata; remove some",
                            spec->name, BRN_USD_MOST_FIELDS);
    }
    *link = BRN_USD_NEW(usd, BrnUsdField, 1);
    (*link)->name = name;
    return (*link)->value = BRN_USD_NEW(usd, BrnUsdValue, 1);
}

BrnUsdValue *brn_usd_field_find(const BrnUsdSpec *spec, const char *name) {
    for (const BrnUsdField *field = spec ? spec->fields : NULL; field; field = field->next)
        if (*field->name == *name && !strcmp(field->name, name))
            return field->value;
    return NULL;
}

const BrnUsdValue *brn_usd_open(BrnUsdValue *value, BrnUsdKind kind) {
    if (value && value->crate)
        brn_usd_unpack(value);
    return value && value->kind == kind ? value : NULL;
}

double brn_usd_number_or(BrnUsdValue *value, double otherwise) {
    return brn_usd_open(value, BRN_USD_NUMBERS) && value->count ? brn_usd_number_at(value, 0) : otherwise;
}

const char *brn_usd_text_or(BrnUsdValue *value, const char *otherwise) {
    return brn_usd_open(value, BRN_USD_TEXTS) && value->count ? brn_usd_text_at(value, 0) : otherwise;
}

BrnUsdValue brn_usd_array(BrnUsdType type, const void *data, size_t count) {
    return (BrnUsdValue){brn_usd_is_text(type) ? BRN_USD_TEXTS : BRN_USD_NUMBERS,
                         type,
                         brn_usd_scalar_of(type),
                         BRN_USD_TYPES[type].width,
                         .is_array = true,
                         .count = count,
                         .data = data};
}

static BrnUsdValue single(BrnUsdType type, const void *data) {
    BrnUsdValue value = brn_usd_array(type, data, 1);
    value.is_array = false;
    return value;
}

void brn_usd_store(BrnScalar scalar, double number, void *out) {
    if (scalar == BRN_FLOAT32)
        *(float *)out = fabs(number) > FLT_MAX * (1 + 0x1p-25) ? (float)(number * INFINITY) : (float)number;
    else if (scalar == BRN_INT32)
        *(int32_t *)out = (int32_t)brn_min(brn_max(number, INT32_MIN), INT32_MAX);
    else if (scalar == BRN_UINT32)
        *(uint32_t *)out = (uint32_t)brn_min(brn_max(number, 0), UINT32_MAX);
    else if (scalar == BRN_UINT8)
        *(uint8_t *)out = (uint8_t)brn_min(brn_max(number, 0), UINT8_MAX);
    else
        *(double *)out = number;
}

BrnUsdValue brn_usd_numbers(BrnUsd *usd, BrnUsdType type, const double *numbers) {
    BrnScalar scalar = brn_usd_scalar_of(type);
    uint8_t *data = brn_usd_alloc(usd, BRN_USD_TYPES[type].width, brn_scalar_size(scalar));
    for (size_t i = 0; i < BRN_USD_TYPES[type].width; i++)
        brn_usd_store(scalar, numbers[i], data + i * brn_scalar_size(scalar));
    return single(type, data);
}

BrnUsdValue brn_usd_text(BrnUsd *usd, BrnUsdType type, const char *text) {
    return single(type, brn_usd_copy(usd, (const void *)&text, sizeof text));
}
