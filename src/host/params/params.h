/* A sketch's parameters. What is given for one is kept as text, since its kind is known only once it is declared. */
#ifndef BRN_HOST_PARAMS_PARAMS_H
#define BRN_HOST_PARAMS_PARAMS_H

#include "base/array.h"

#include <burin/sketch/params.h>
#include <burin/status.h>

typedef enum BrnParamKind {
    BRN_PARAM_SLIDER,
    BRN_PARAM_NUMBER,
    BRN_PARAM_INT,
    BRN_PARAM_TOGGLE,
    BRN_PARAM_CHOICE,
    BRN_PARAM_COLOR,
    BRN_PARAM_VEC2,
    BRN_PARAM_PAD,
    BRN_PARAM_VEC3,
    BRN_PARAM_RECT,
    BRN_PARAM_INSETS,
    BRN_PARAM_RANGE,
    BRN_PARAM_TEXT,
} BrnParamKind;

typedef struct BrnKindInfo {
    const char *name;
    int count;         /* Of its numbers. */
    const char *parts; /* A letter for each, where it has several. */
    const char *wanted;
} BrnKindInfo;

extern const BrnKindInfo brn_param_kinds[];

/* A choice is its place, and a toggle 0 or 1. But for an int, each number is exactly a float. */
typedef struct BrnParamValue {
    double numbers[4];
    char text[BRN_MAX_PARAM_TEXT];
} BrnParamValue;

/* Each comes before those above it. Keyframes come between the first two. */
typedef enum BrnGiver { BRN_BY_FILE, BRN_BY_TAKE, BRN_BY_SETTING, BRN_BY_PANEL, BRN_GIVER_COUNT } BrnGiver;

typedef struct BrnKeyframe {
    float seconds;
    char *value;
    BrnEase ease;
    bool has_handles; /* Then they are its ease. */
    float handles[4];
} BrnKeyframe;

typedef struct BrnParam {
    char name[BRN_MAX_PARAM_NAME];
    char *given[BRN_GIVER_COUNT];
    BRN_ARRAY(BrnKeyframe) keys; /* In order of time. */
    bool keys_from_code;

    bool known;     /* It has been declared, so that the rest is set. */
    bool declared;  /* By the code that is running, */
    bool in_setup;  /* and in its set-up. */
    uint32_t place; /* In the order of declaration. */
    uint64_t evaluated_in;
    BrnParamKind kind;
    double low[4], high[4];
    char *choices;
    float step, smoothing;
    char icon[8];
    bool menu;
    BrnParamValue initial, goal, value; /* The last follows the goal, if it is smoothed. */
} BrnParam;

/* The zero value is empty. */
typedef struct BrnParams {
    BRN_ARRAY(BrnParam *) all;
    uint32_t last_found, declared_count;
    uint64_t frame; /* Counts set-ups and frames. */
    bool is_new_code, unsaved;
    uint32_t edits;   /* Counts the panel's, */
    bool stale_setup; /* one of which was to a parameter that the set-up has used. */
} BrnParams;

/* NULL if the name is too long, there are too many, or memory ran out. */
BrnParam *brn_params_find(BrnParams *params, const char *name, bool adds);
bool brn_param_give(BrnParam *param, BrnGiver giver, const char *text); /* NULL takes it back. False without memory. */
/* From "name=value". */
BrnStatus brn_params_set(BrnParams *params, const char *setting, BrnError *err);
/* The first that was given by them and has not been declared, or NULL. */
const BrnParam *brn_params_unclaimed(const BrnParams *params, BrnGiver giver);
/* What comes first of what was given, or NULL if that is its keyframes or its default. */
const char *brn_param_given(const BrnParam *param);
void brn_params_edited(BrnParams *params, const BrnParam *param);
void brn_params_undeclare(BrnParams *params, bool is_new_code); /* Before the set-up runs again. */
/* The indices of the `declared_count` that the sketch has declared, in the order in which it did. */
void brn_params_order(const BrnParams *params, uint32_t order[BRN_MAX_PARAMS]);
void brn_params_free(BrnParams *params);

/* values.c. The parameter must be known. */
bool brn_param_parse(const BrnParam *param, const char *text, BrnParamValue *out);
void brn_param_print(const BrnParam *param, const BrnParamValue *value, char text[BRN_MAX_PARAM_TEXT]);
bool brn_param_confine(const BrnParam *param, BrnParamValue *value); /* False if it was not within its limits. */
double brn_shortest_decimal(double number);                          /* That is the same float. */
int brn_choice_count(const char *choices);
void brn_choice_name(const char *choices, int index, char name[BRN_MAX_PARAM_TEXT]);

/* keyframes.c */
extern const char *const brn_ease_names[BRN_EASE_HOLD + 1];
bool brn_param_add_key(BrnParam *param, BrnKeyframe key);   /* Copies its value, and replaces one at the same time. */
int brn_param_key_at(const BrnParam *param, float seconds); /* The last that is not later, or -1. */
void brn_param_remove_key(BrnParam *param, uint32_t index);
void brn_param_clear_keys(BrnParam *param);
/* Returns the value of a key that cannot be read, or NULL. */
const char *brn_param_keyed_value(const BrnParam *param, float seconds, BrnParamValue *out);

#endif
