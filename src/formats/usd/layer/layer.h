/* A layer, whatever its encoding: a tree of specs, each with named fields, as in the crate format. */
#ifndef BRN_FORMATS_USD_LAYER_LAYER_H
#define BRN_FORMATS_USD_LAYER_LAYER_H

#include "formats/common/bytes.h"
#include "formats/usd/layer/store.h"

/* The numbers are the crate format's. */
typedef enum BrnUsdType {
    BRN_USD_NO_TYPE = 0,
    BRN_USD_BOOL = 1,
    BRN_USD_INT = 3,
    BRN_USD_UINT = 4,
    BRN_USD_INT64 = 5,
    BRN_USD_UINT64 = 6,
    BRN_USD_HALF = 7,
    BRN_USD_FLOAT = 8,
    BRN_USD_DOUBLE = 9,
    BRN_USD_STRING = 10,
    BRN_USD_TOKEN = 11,
    BRN_USD_ASSET = 12,
    BRN_USD_MATRIX2 = 13,
    BRN_USD_MATRIX4 = 15,
    BRN_USD_QUATD = 16,
    BRN_USD_QUATH = 18,
    BRN_USD_DOUBLE2 = 19,
    BRN_USD_FLOAT2 = 20,
    BRN_USD_DOUBLE3 = 23,
    BRN_USD_FLOAT3 = 24,
    BRN_USD_FLOAT4 = 28,
    BRN_USD_LAST_PLAIN_TYPE = 30,
    BRN_USD_TOKEN_LIST = 32,
    BRN_USD_STRING_LIST = 33,
    BRN_USD_PATH_LIST = 34,
    BRN_USD_REFERENCE_LIST = 35,
    BRN_USD_TOKEN_VECTOR = 41,
    BRN_USD_SPECIFIER = 42,
    BRN_USD_VARIABILITY = 44,
    BRN_USD_SELECTIONS = 45,
    BRN_USD_TIME_SAMPLES = 46,
    BRN_USD_PAYLOAD = 47,
    BRN_USD_DOUBLE_VECTOR = 48,
    BRN_USD_OFFSET_VECTOR = 49,
    BRN_USD_STRING_VECTOR = 50,
    BRN_USD_BLOCK = 51,
    BRN_USD_PAYLOAD_LIST = 55,
    BRN_USD_TIME_CODE = 56,
} BrnUsdType;

typedef struct BrnUsdTypeInfo {
    const char *name;
    BrnUsdType component; /* The type itself, unless it is a tuple. */
    uint32_t width;
} BrnUsdTypeInfo;

extern const BrnUsdTypeInfo BRN_USD_TYPES[BRN_USD_LAST_PLAIN_TYPE + 1];

/* Of a name such as "float3" or "point3f". BRN_USD_NO_TYPE if it is unknown. */
BrnUsdType brn_usd_type_named(const char *name, size_t length);
/* How its components are held here: halves as floats, and 64-bit integers as doubles. */
BrnScalar brn_usd_scalar_of(BrnUsdType type);
static inline bool brn_usd_is_text(BrnUsdType type) { return type >= BRN_USD_STRING && type <= BRN_USD_ASSET; }
static inline bool brn_usd_is_quaternion(BrnUsdType type) { return type >= BRN_USD_QUATD && type <= BRN_USD_QUATH; }

typedef enum BrnUsdKind {
    BRN_USD_NOTHING, /* A block, or what Burin has no use for. */
    BRN_USD_NUMBERS, /* Which may be unaligned. A quaternion's real part is last. */
    BRN_USD_TEXTS,   /* C strings. */
    BRN_USD_ITEMS,   /* BrnUsdItem. */
    BRN_USD_SAMPLES, /* BrnUsdSample, by rising time. */
} BrnUsdKind;

typedef struct BrnUsdValue {
    BrnUsdKind kind;
    BrnUsdType type;
    BrnScalar scalar;
    uint32_t width; /* Numbers or texts in each element. */
    bool is_array;
    bool is_explicit; /* The items replace those of weaker layers. */
    size_t count;     /* Of elements. */
    const void *data;
    /* While this is set, the value lies still packed in that file, and `count` is what the file has for it. */
    struct BrnUsdCrate *crate;
} BrnUsdValue;

typedef enum BrnUsdEdit { BRN_USD_PREPEND, BRN_USD_APPEND, BRN_USD_DELETE, BRN_USD_REORDER } BrnUsdEdit;

/* One of a list that layers edit: a token, a path, or a reference, which has both. */
typedef struct BrnUsdItem {
    const char *text;       /* Never NULL. */
    const BrnUsdPath *path; /* Or NULL. */
    double offset, scale;   /* Of a reference's time. */
    BrnUsdEdit edit;
} BrnUsdItem;

typedef struct BrnUsdSample {
    double time;
    BrnUsdValue value;
} BrnUsdSample;

typedef struct BrnUsdField {
    const char *name;
    BrnUsdValue *value;
    struct BrnUsdField *next;
} BrnUsdField;

enum { BRN_USD_MOST_FIELDS = 256 };
typedef enum BrnUsdSpecifier { BRN_USD_DEF, BRN_USD_OVER, BRN_USD_CLASS } BrnUsdSpecifier;

typedef struct BrnUsdSpecs {
    struct BrnUsdSpec *first, *last;
} BrnUsdSpecs;

/* A prim, a variant, a property, or the root with the layer's own fields. A variant is a child named "{set=choice}". */
typedef struct BrnUsdSpec {
    const char *name;
    BrnUsdField *fields;
    struct BrnUsdSpec *next;
    BrnUsdSpecs children, properties;
} BrnUsdSpec;

/* Finds it, or adds it last. */
BrnUsdSpec *brn_usd_spec_add(BrnUsd *usd, BrnUsdSpecs *specs, const char *name, size_t length);
static inline BrnUsdSpec *brn_usd_spec_find(const BrnUsd *usd, const BrnUsdSpecs *specs, const char *name) {
    return specs->first ? brn_usd_find(usd, specs, name, strlen(name)) : NULL;
}

/* The field's value, to be filled in. A new field goes last, and keeps `name`. */
BrnUsdValue *brn_usd_field_add(BrnUsd *usd, BrnUsdSpec *spec, const char *name);
/* NULL if the spec is, or lacks the field. The value may still be packed. */
BrnUsdValue *brn_usd_field_find(const BrnUsdSpec *spec, const char *name);
/* The value, unpacked, if there is one and it is of that kind. Otherwise NULL. */
const BrnUsdValue *brn_usd_open(BrnUsdValue *value, BrnUsdKind kind);

static inline const BrnUsdValue *brn_usd_field(const BrnUsdSpec *spec, const char *name, BrnUsdKind kind) {
    return brn_usd_open(brn_usd_field_find(spec, name), kind);
}

/* The index counts numbers, not elements. */
static inline double brn_usd_number_at(const BrnUsdValue *value, size_t index) {
    return brn_scalar_load(value->scalar, (const uint8_t *)value->data + index * brn_scalar_size(value->scalar));
}
static inline const char *brn_usd_text_at(const BrnUsdValue *value, size_t index) {
    return ((const char *const *)value->data)[index];
}

/* The first that the value has, which may be NULL. */
double brn_usd_number_or(BrnUsdValue *value, double otherwise);
const char *brn_usd_text_or(BrnUsdValue *value, const char *otherwise);

/* Values of a plain type. The first borrows its data, which is as brn_usd_scalar_of says, or C strings. */
BrnUsdValue brn_usd_array(BrnUsdType type, const void *data, size_t count);
BrnUsdValue brn_usd_numbers(BrnUsd *usd, BrnUsdType type, const double *numbers);
BrnUsdValue brn_usd_text(BrnUsd *usd, BrnUsdType type, const char *text);
/* Stores one number as that scalar, to whose range it is clamped. */
void brn_usd_store(BrnScalar scalar, double number, void *out);

/* Each fills `root`. `name` is for messages. A crate's values point into its bytes. */
void brn_usd_parse_text(BrnUsd *usd, const char *name, BrnBytes bytes, BrnUsdSpec *root);
void brn_usd_parse_crate(BrnUsd *usd, const char *name, BrnBytes bytes, BrnUsdSpec *root);
void brn_usd_unpack(BrnUsdValue *value);

/* Each writes what write/ makes: plain values and lists, and no variants or time samples. */
void brn_usd_print_text(BrnUsd *usd, const BrnUsdSpec *root, BrnOutput *output);
/* The file, as BrnBytes to be written one after another. */
BrnList brn_usd_pack_crate(BrnUsd *usd, const BrnUsdSpec *root);

#endif
