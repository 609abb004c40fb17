/* The text ends in its only zero byte, which no rule accepts, so nothing here reads past it. */
#include "stream/contents/properties.h"

#include "base/array.h"
#include "package/utf8.h"

#include <string.h>

#define ELLIPSIS "\xe2\x80\xa6"
enum { REPLACEMENT_CHARACTER = 0xfffd };

typedef BRN_ARRAY(char) Text;

typedef struct Row {
    uint32_t set, name, value; /* In the text, where 0 is the empty one. */
} Row;

typedef struct Parser {
    const char *next;
    Text text, path, value;
    BRN_ARRAY(Row) rows;
    uint32_t set;
    bool full; /* Reading stopped at a limit. */
} Parser;

static void append(Text *text, const char *more, size_t size) {
    char *end = size ? BRN_ADD(*text, size) : NULL;
    if (end)
        memcpy(end, more, size);
}

static void append_string(Text *text, const char *more) { append(text, more, strlen(more)); }

static void append_character(Text *text, uint32_t code) {
    uint32_t more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    BRN_PUSH(*text, (char)((more ? 0xff80U >> more : 0) | code >> 6 * more));
    while (more--)
        BRN_PUSH(*text, (char)(0x80 | (code >> 6 * more & 0x3f)));
}

static void append_index(Text *text, uint32_t index) {
    if (index >= 10)
        append_index(text, index / 10);
    BRN_PUSH(*text, (char)('0' + index % 10));
}

static void skip_space(Parser *p) { p->next += strspn(p->next, " \t\n\r"); }

static bool accept(Parser *p, const char *token) {
    skip_space(p);
    bool found = !strncmp(p->next, token, strlen(token));
    p->next += found ? strlen(token) : 0;
    return found;
}

/* The number of the \uXXXX that the text starts with, or UINT32_MAX. */
static uint32_t code_unit(const char *text) {
    uint32_t unit = 0;
    if (strncmp(text, "\\u", 2) != 0)
        return UINT32_MAX;
    for (int i = 2; i < 6; i++) {
        if (!text[i] || !strchr("0123456789abcdefABCDEF", text[i]))
            return UINT32_MAX;
        unit = unit << 4 | (uint32_t)(text[i] <= '9' ? text[i] - '0' : (text[i] | 0x20) - 'a' + 10);
    }
    return unit;
}

static bool read_escape(Parser *p, Text *out) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = p->next[1] ? strchr(letters, p->next[1]) : NULL;
    uint32_t code = letter ? (uint32_t)meanings[letter - letters] : code_unit(p->next);
    if (code == UINT32_MAX)
        return false;
    p->next += letter ? 2 : 6;
    if (code >> 10 == 0xd800 >> 10 && code_unit(p->next) >> 10 == 0xdc00 >> 10) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (code_unit(p->next) & 0x3ff));
        p->next += 6;
    }
    append_character(out, code == 0 || (code >= 0xd800 && code < 0xe000) ? REPLACEMENT_CHARACTER : code);
    return true;
}

static bool read_string(Parser *p, Text *out) {
    if (!accept(p, "\""))
        return false;
    for (;;) {
        const char *start = p->next;
        while ((uint8_t)*p->next >= ' ' && *p->next != '"' && *p->next != '\\')
            p->next++;
        append(out, start, (size_t)(p->next - start));
        if (*p->next != '\\')
            return *p->next == '"' && accept(p, "\"");
        if (!read_escape(p, out))
            return false;
    }
}

static bool skip_digits(Parser *p) {
    size_t count = strspn(p->next, "0123456789");
    p->next += count;
    return count > 0;
}

static bool skip_number(Parser *p) {
    p->next += *p->next == '-';
    bool sound = skip_digits(p);
    if (sound && *p->next == '.') {
        p->next++;
        sound = skip_digits(p);
    }
    if (sound && (*p->next | 0x20) == 'e') {
        p->next += 1 + (p->next[1] == '+' || p->next[1] == '-');
        sound = skip_digits(p);
    }
    return sound;
}

/* Adds it to the value. Numbers stay as they are written, so none is rounded. */
static bool read_scalar(Parser *p) {
    if (accept(p, "null"))
        return true;
    if (*p->next == '"')
        return read_string(p, &p->value);
    const char *start = p->next;
    bool sound = accept(p, "true") || accept(p, "false") || skip_number(p);
    append(&p->value, start, (size_t)(p->next - start));
    return sound;
}

static bool read_list(Parser *p) {
    bool sound = read_scalar(p);
    while (sound && accept(p, ",")) {
        append_string(&p->value, ", ");
        sound = read_scalar(p);
    }
    return sound && accept(p, "]");
}

static bool read_quantity(Parser *p) {
    if (!accept(p, "\"Value\"") || !accept(p, ":") || !read_scalar(p) || !accept(p, ","))
        return false;
    append_string(&p->value, " ");
    return accept(p, "\"Unit\"") && accept(p, ":") && read_scalar(p) && accept(p, "}");
}

/* Sets the value if what comes next fits one row, and otherwise reads nothing. */
static bool read_one_row(Parser *p) {
    const char *start = p->next;
    p->value.count = 0;
    bool fits = accept(p, "[")   ? accept(p, "]") || read_list(p)
                : accept(p, "{") ? accept(p, "}") || read_quantity(p)
                                 : read_scalar(p);
    p->next = fits ? p->next : start;
    return fits;
}

/* Passes over an object or an array of any depth, without recursion. */
static bool skip_container(Parser *p) {
    size_t depth = 0;
    do {
        if (*p->next != '"') {
            depth += (size_t)((*p->next == '{' || *p->next == '[') - (*p->next == '}' || *p->next == ']'));
            if (!*p->next++)
                return false;
        } else if (!read_string(p, &p->value)) {
            return false;
        }
    } while (depth);
    p->value.count = 0;
    append_string(&p->value, ELLIPSIS);
    return true;
}

static uint32_t keep(Parser *p, const Text *text) {
    uint32_t offset = p->text.count;
    append(&p->text, text->items, text->count);
    BRN_PUSH(p->text, 0);
    return offset;
}

static bool add_row(Parser *p) {
    p->full = p->rows.count == BRN_PROPERTIES_MOST_ROWS ||
              (uint64_t)p->text.count + p->path.count + p->value.count > BRN_PROPERTIES_MOST_BYTES;
    if (p->full)
        return false;
    uint32_t name = keep(p, &p->path);
    BRN_PUSH(p->rows, (Row){p->set, name, keep(p, &p->value)});
    return true;
}

static bool read_value(Parser *p, int depth);

/* After its opening brace. It has at least one member. */
static bool read_members(Parser *p, int depth) {
    uint32_t above = p->path.count;
    do {
        p->path.count = above;
        append_string(&p->path, above ? "." : "");
        if (!read_string(p, &p->path) || !accept(p, ":") || !read_value(p, depth + 1))
            return false;
    } while (accept(p, ","));
    return accept(p, "}");
}

static bool read_items(Parser *p, int depth) {
    uint32_t above = p->path.count, index = 0;
    do {
        p->path.count = above;
        append_string(&p->path, "[");
        append_index(&p->path, index++);
        append_string(&p->path, "]");
        if (!read_value(p, depth + 1))
            return false;
    } while (accept(p, ","));
    return accept(p, "]");
}

/* The path is its name. At a depth of 1, an object is a set. */
static bool read_value(Parser *p, int depth) {
    if (read_one_row(p))
        return add_row(p);
    skip_space(p);
    if (depth >= BRN_PROPERTIES_MOST_DEPTH)
        return (*p->next == '{' || *p->next == '[') && skip_container(p) && add_row(p);
    if (accept(p, "["))
        return read_items(p, depth);
    if (!accept(p, "{"))
        return false;
    if (depth > 1)
        return read_members(p, depth);
    p->set = keep(p, &p->path);
    p->path.count = 0;
    bool sound = read_members(p, depth);
    p->set = 0;
    return sound;
}

static bool read_document(Parser *p, size_t size) {
    if (strnlen(p->next, size) != size - 1 || !brn_is_utf8(p->next, size - 1) || !accept(p, "{") ||
        !(accept(p, "}") || read_members(p, 0)))
        return false;
    skip_space(p);
    return !*p->next;
}

/* Those that are in no set come first, so that each set's rows are together. */
static void point_at_rows(const Parser *p, BrnProperties *out) {
    for (int in_set = 0; in_set < 2; in_set++)
        for (uint32_t i = 0; i < p->rows.count; i++) {
            const Row *row = &p->rows.items[i];
            if ((out->text[row->set] != 0) == in_set)
                out->rows[out->count++] =
                    (BrnProperty){out->text + row->set, out->text + row->name, out->text + row->value};
        }
    if (p->full)
        out->rows[out->count++] = (BrnProperty){ELLIPSIS, ELLIPSIS, "More than can be listed"};
}

BrnStatus brn_properties_parse(const char *json, size_t size, BrnProperties *out) {
    Parser p = {json, .full = size > BRN_PROPERTIES_MOST_BYTES};
    BRN_PUSH(p.text, 0);
    bool sound = size == 0 || p.full || read_document(&p, size) || p.full;
    *out = (BrnProperties){malloc((p.rows.count + 1) * sizeof *out->rows), .text = p.text.items};
    bool lacked_memory = !out->rows || p.text.failed || p.path.failed || p.value.failed || p.rows.failed;
    if (sound && !lacked_memory)
        point_at_rows(&p, out);
    else
        brn_properties_free(out);
    free(p.path.items);
    free(p.value.items);
    free(p.rows.items);
    return lacked_memory ? BRN_NO_MEMORY : sound ? BRN_OK : BRN_CORRUPT;
}

void brn_properties_free(BrnProperties *properties) {
    free(properties->rows);
    free(properties->text);
    *properties = (BrnProperties){0};
}
