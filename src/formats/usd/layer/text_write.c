/* Prints a layer as .usda. */
#include "formats/usd/layer/layer.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Printer {
    BrnUsd *usd;
    BrnOutput *output;
    int depth;
} Printer;

static void put(const Printer *p, const char *text) { brn_output_write(p->output, text, strlen(text)); }

static void start_line(const Printer *p) { brn_output_print(p->output, "\n%*s", 4 * p->depth, ""); }

static void print_string(const Printer *p, const char *text) {
    put(p, "\"");
    for (const char *c = text; *c; c++)
        brn_output_print(p->output, (unsigned char)*c < ' ' ? "\\%03o" : *c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
    put(p, "\"");
}

/* It reads back exactly. A number that stands alone is first tried with the digits that a person would have typed. */
static void print_number(const Printer *p, const BrnUsdValue *value, size_t index) {
    double number = brn_usd_number_at(value, index);
    bool is_float = value->scalar == BRN_FLOAT32;
    char text[32] = "";
    if (value->scalar < BRN_FLOAT32)
        (void)snprintf(text, sizeof text, "%lld", (long long)number);
    else if (!value->is_array)
        (void)snprintf(text, sizeof text, "%.*g", is_float ? FLT_DIG : DBL_DIG, number);
    if (value->scalar >= BRN_FLOAT32 && (!*text || (is_float ? strtof(text, NULL) : strtod(text, NULL)) != number))
        (void)snprintf(text, sizeof text, "%.*g", is_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG, number);
    put(p, text);
}

static void print_element(const Printer *p, const BrnUsdValue *value, size_t index) {
    if (value->type == BRN_USD_ASSET) {
        const char *name = brn_usd_text_at(value, index), *mark = strchr(name, '@') ? "@@@" : "@";
        brn_output_print(p->output, "%s%s%s", mark, name, mark);
    } else if (value->kind == BRN_USD_TEXTS) {
        print_string(p, brn_usd_text_at(value, index));
    } else if (value->type == BRN_USD_BOOL) {
        put(p, brn_usd_number_at(value, index) != 0 ? "true" : "false");
    } else {
        bool is_matrix = value->type == BRN_USD_MATRIX4;
        put(p, is_matrix ? "((" : value->width > 1 ? "(" : "");
        for (size_t k = 0; k < value->width; k++) {
            put(p, k == 0 ? "" : is_matrix && k % 4 == 0 ? "), (" : ", ");
            print_number(p, value, index * value->width + k);
        }
        put(p, is_matrix ? "))" : value->width > 1 ? ")" : "");
    }
}

static void print_item(const Printer *p, const BrnUsdItem *item) {
    if (item->path)
        brn_output_print(p->output, "<%s>", brn_usd_path_text(p->usd, item->path));
    else
        print_string(p, item->text);
}

static void print_value(const Printer *p, const BrnUsdValue *value) {
    bool in_brackets = value->is_array || value->type == BRN_USD_TOKEN_LIST || value->count != 1;
    put(p, in_brackets ? " = [" : " = ");
    for (size_t i = 0; i < value->count; i++) {
        put(p, i ? ", " : "");
        if (value->kind == BRN_USD_ITEMS)
            print_item(p, (const BrnUsdItem *)value->data + i);
        else
            print_element(p, value, i);
    }
    put(p, in_brackets ? "]" : "");
}

static void print_metadata(Printer *p, const BrnUsdSpec *spec, const char *opening) {
    static const char *const in_statement[] = {"specifier", "typeName",    "variability",
                                               "default",   "targetPaths", "connectionPaths"};
    bool is_open = false;
    for (const BrnUsdField *field = spec->fields; field; field = field->next) {
        bool is_metadata = true;
        for (size_t i = 0; i < sizeof in_statement / sizeof *in_statement; i++)
            is_metadata &= strcmp(field->name, in_statement[i]) != 0;
        if (!is_metadata)
            continue;
        put(p, is_open ? "" : opening);
        is_open = true;
        start_line(p);
        put(p, field->value->kind == BRN_USD_ITEMS && !field->value->is_explicit ? "    prepend " : "    ");
        put(p, field->name);
        print_value(p, field->value);
    }
    if (is_open) {
        start_line(p);
        put(p, ")");
    }
}

static void print_property(Printer *p, const BrnUsdSpec *spec) {
    const char *type = brn_usd_text_or(brn_usd_field_find(spec, "typeName"), NULL);
    const BrnUsdValue *connections = brn_usd_field_find(spec, "connectionPaths");
    const BrnUsdValue *value = brn_usd_field_find(spec, type ? "default" : "targetPaths");
    if (value || !connections) {
        start_line(p);
        brn_output_print(p->output, "%s%s %s", type && brn_usd_field_find(spec, "variability") ? "uniform " : "",
                         type ? type : "rel", spec->name);
        if (value)
            print_value(p, value);
        print_metadata(p, spec, " (");
    }
    if (connections) {
        start_line(p);
        brn_output_print(p->output, "%s %s.connect", type, spec->name);
        print_value(p, connections);
    }
}

static void print_children(Printer *p, const BrnUsdSpec *parent) {
    for (const BrnUsdSpec *spec = parent->children.first; spec; spec = spec->next) {
        put(p, spec != parent->children.first || parent->properties.first || p->depth == 0 ? "\n" : "");
        start_line(p);
        bool is_class = brn_usd_number_or(brn_usd_field_find(spec, "specifier"), 0) == BRN_USD_CLASS;
        brn_output_print(p->output, "%s %s \"%s\"", is_class ? "class" : "def",
                         brn_usd_text_or(brn_usd_field_find(spec, "typeName"), ""), spec->name);
        print_metadata(p, spec, " (");
        start_line(p);
        put(p, "{");
        p->depth++;
        for (const BrnUsdSpec *property = spec->properties.first; property; property = property->next)
            print_property(p, property);
        print_children(p, spec);
        p->depth--;
        start_line(p);
        put(p, "}");
    }
}

void brn_usd_print_text(BrnUsd *usd, const BrnUsdSpec *root, BrnOutput *output) {
    Printer p = {usd, output, 0};
    put(&p, "#usda 1.0");
    print_metadata(&p, root, "\n(");
    print_children(&p, root);
    put(&p, "\n");
}
