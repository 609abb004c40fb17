#include "formats/usd/layer/syntax.h"

#include <stdlib.h>

enum { LONGEST_NAME = 1 << 14 };

static bool starts(const BrnText *text, const char *mark) {
    size_t length = strlen(mark);
    return (size_t)(text->end - text->at) >= length && !memcmp(text->at, mark, length);
}

static bool skip_comment(BrnText *text) {
    if (*text->at == '#' || starts(text, "//")) {
        brn_text_end_line(text);
        return true;
    }
    if (!starts(text, "/*"))
        return false;
    const char *end = memmem(text->at + 2, (size_t)(text->end - text->at) - 2, "*/", 2);
    if (!end)
        brn_text_fail(text, "a comment begins and the file ends; copy or export it again");
    text->at = end + 2;
    return true;
}

char brn_usd_peek(BrnUsdText *t) {
    BrnText *text = &t->text;
    while (text->at < text->end) {
        char c = *text->at;
        if (c && brn_is_space(c))
            text->at++;
        else if (!c)
            brn_text_fail(text, "the text has a zero byte; copy or export it again");
        else if ((c != '#' && c != '/') || !skip_comment(text))
            return c;
    }
    return 0;
}

static _Noreturn void unexpected(BrnUsdText *t, const char *expected) {
    brn_usd_peek(t);
    brn_text_unexpected(&t->text, expected);
}

bool brn_usd_accept(BrnUsdText *t, char mark) {
    bool found = brn_usd_peek(t) == mark;
    t->text.at += found;
    return found;
}

void brn_usd_expect(BrnUsdText *t, char mark) {
    if (!brn_usd_accept(t, mark))
        unexpected(t, (const char[]){'"', mark, '"', 0});
}

bool brn_usd_more(BrnUsdText *t, char closing) {
    char c = brn_usd_peek(t);
    t->text.at += c == ',' || c == ';';
    if (!brn_usd_peek(t))
        brn_usd_expect(t, closing);
    return !brn_usd_accept(t, closing);
}

static bool is_letter(char c) { return (unsigned char)((c | 32) - 'a') < 26 || c == '_' || (unsigned char)c >= 0x80; }

static BrnWord next_word(BrnUsdText *t) {
    bool is_word = is_letter(brn_usd_peek(t));
    const char *start = t->text.at, *c = start;
    while (is_word && c < t->text.end && (is_letter(*c) || brn_is_digit(*c) || *c == ':'))
        c++;
    if (c - start > LONGEST_NAME)
        brn_text_too_many(&t->text, LONGEST_NAME, "bytes in a word or name");
    return (BrnWord){start, (int)(c - start)};
}

BrnWord brn_usd_word(BrnUsdText *t, const char *expected) {
    BrnWord word = next_word(t);
    if (!word.length)
        unexpected(t, expected);
    t->text.at += word.length;
    return word;
}

bool brn_usd_accept_word(BrnUsdText *t, const char *known) {
    bool found = brn_usd_peek(t) == *known && brn_usd_word_is(next_word(t), known);
    t->text.at += found ? strlen(known) : 0;
    return found;
}

/* What lies between two marks, each of which may be tripled. Only a tripled one may span lines. */
static BrnBytes between(BrnUsdText *t, char mark) {
    BrnText *text = &t->text;
    char closing[] = {mark, mark, mark, 0};
    size_t length = starts(text, closing) ? 3 : 1;
    closing[length] = 0;
    bool has_escapes = mark != '@' || length == 3;
    BrnText cursor = *text;
    for (cursor.at += length; !starts(&cursor, closing); cursor.at++) {
        if (cursor.at == cursor.end || (length == 1 && brn_is_line_end(*cursor.at)))
            brn_text_fail(text, "%s is not closed; correct it or export the file again", closing);
        cursor.at += has_escapes && *cursor.at == '\\' && cursor.at + 1 < cursor.end;
    }
    BrnBytes inside = {(const uint8_t *)text->at + length, (size_t)(cursor.at - text->at) - length};
    text->at = cursor.at + length;
    return inside;
}

/* `*from` is past the backslash. */
static char escaped(const char **from) {
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    const char *c = *from, *letter = *c ? strchr(letters, *c) : NULL;
    bool is_hex = *c == 'x';
    char digits[4] = {0};
    size_t count = strspn(strncpy(digits, c + is_hex, is_hex ? 2 : 3), is_hex ? "0123456789abcdefABCDEF" : "01234567");
    digits[count] = 0;
    *from += count ? count + is_hex : *c != 0;
    if (count)
        return (char)strtol(digits, NULL, is_hex ? 16 : 8);
    return *(letter ? &meanings[letter - letters] : c);
}

const char *brn_usd_string(BrnUsdText *t) {
    char mark = brn_usd_peek(t);
    if (mark != '"' && mark != '\'')
        unexpected(t, "text in quotes");
    BrnBytes inside = between(t, mark);
    char *string = brn_usd_copy(t->usd, inside.data, inside.size), *out = string;
    for (const char *c = string; *c; out++) {
        char first = *c++;
        *out = (char)(first == '\\' ? escaped(&c) : first);
    }
    *out = 0;
    return string;
}

const char *brn_usd_asset_name(BrnUsdText *t) {
    if (brn_usd_peek(t) != '@')
        unexpected(t, "a file's name between @ and @");
    BrnBytes inside = between(t, '@');
    return brn_usd_copy(t->usd, inside.data, inside.size);
}

const BrnUsdPath *brn_usd_path(BrnUsdText *t) {
    brn_usd_expect(t, '<');
    const char *c = t->text.at, *end = memchr(c, '>', (size_t)(t->text.end - c));
    if (!end)
        brn_text_fail(&t->text, "< is not closed; correct it or export the file again");
    const BrnUsdPath *path = *c == '/' ? &t->usd->root : t->prim;
    bool is_empty = c == end;
    while (c < end) {
        if (*c == '.' && c[1] == '.') {
            path = path->parent ? path->parent : path;
            c += 2;
            continue;
        }
        bool is_property = *c == '.';
        const char *name = c += is_property;
        while (c < end && *c != '/' && *c != '.')
            c++;
        if (c > name)
            path = brn_usd_path_child(t->usd, path, name, (size_t)(c - name), is_property);
        c += *c == '/';
    }
    t->text.at = end + 1;
    return is_empty ? NULL : path;
}

static bool try_number(BrnUsdText *t, double *number) {
    static const struct {
        const char *word;
        double number;
    } words[] = {{"inf", INFINITY}, {"nan", NAN}, {"true", 1}, {"false", 0}, {"True", 1}, {"False", 0}};
    brn_usd_peek(t);
    if (brn_text_try_decimal(&t->text, number))
        return true;
    bool negative = starts(&t->text, "-inf");
    t->text.at += negative;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (brn_usd_accept_word(t, words[i].word)) {
            *number = negative ? -words[i].number : words[i].number;
            return true;
        }
    return false;
}

double brn_usd_number(BrnUsdText *t) {
    double number = 0;
    if (!try_number(t, &number))
        unexpected(t, "a number");
    return number;
}

bool brn_usd_at_number(BrnUsdText *t) {
    BrnUsdText ahead = *t;
    return try_number(&ahead, &(double){0});
}

/* To the nearest half, which is what a crate would hold. */
static double as_half(double number) {
    int exponent = 0;
    (void)frexp(number, &exponent);
    double step = ldexp(1, (exponent > -13 ? exponent : -13) - 11);
    return isfinite(number) ? rint(number / step) * step : number;
}

static void read_tuple(BrnUsdText *t, uint32_t width, double *out) {
    brn_usd_expect(t, '(');
    for (uint32_t i = 0; i < width; i++) {
        if (i)
            brn_usd_expect(t, ',');
        out[i] = brn_usd_number(t);
    }
    (void)brn_usd_accept(t, ',');
    brn_usd_expect(t, ')');
}

static void read_numbers(BrnUsdText *t, BrnUsdType type, double out[16]) {
    const BrnUsdTypeInfo *info = &BRN_USD_TYPES[type];
    if (info->width == 1) {
        *out = brn_usd_number(t);
    } else if (type >= BRN_USD_MATRIX2 && type <= BRN_USD_MATRIX4) {
        size_t side = 2 + type - BRN_USD_MATRIX2;
        for (size_t row = 0; row < side; row++) {
            brn_usd_expect(t, row ? ',' : '(');
            read_tuple(t, (uint32_t)side, out + row * side);
        }
        (void)brn_usd_accept(t, ',');
        brn_usd_expect(t, ')');
    } else {
        read_tuple(t, info->width, out);
    }
    if (brn_usd_is_quaternion(type))
        memcpy(out, (double[]){out[1], out[2], out[3], out[0]}, 4 * sizeof *out);
    for (uint32_t i = 0; info->component == BRN_USD_HALF && i < info->width; i++)
        out[i] = as_half(out[i]);
    if (info->component >= BRN_USD_INT && info->component <= BRN_USD_UINT64 && *out != floor(*out))
        brn_text_fail(&t->text, "expected a whole number, but found %g; correct it or export the file again", *out);
}

static const char *read_text(BrnUsdText *t, BrnUsdType type) {
    return type == BRN_USD_ASSET && brn_usd_peek(t) == '@' ? brn_usd_asset_name(t) : brn_usd_string(t);
}

static BrnUsdValue read_array(BrnUsdText *t, BrnUsdType type) {
    BrnUsdValue value = brn_usd_array(type, NULL, 0);
    size_t step = brn_usd_is_text(type) ? sizeof(char *) : brn_scalar_size(value.scalar);
    BrnList elements = {0};
    double numbers[16] = {0};
    brn_usd_expect(t, '[');
    while (!brn_usd_accept(t, ']')) {
        uint8_t *element = brn_list_add(t->usd->job->worker, &elements, 1, step * value.width);
        if (value.kind == BRN_USD_TEXTS) {
            *(const char **)element = read_text(t, type);
        } else {
            read_numbers(t, type, numbers);
            for (size_t i = 0; i < value.width; i++)
                brn_usd_store(value.scalar, numbers[i], element + i * step);
        }
        if (!brn_usd_accept(t, ',') && brn_usd_peek(t) != ']')
            unexpected(t, "\",\" or \"]\"");
    }
    value.count = elements.count;
    value.data = brn_usd_adopt(t->usd, &elements, step * value.width);
    return value;
}

BrnUsdValue brn_usd_value(BrnUsdText *t, BrnUsdType type, bool is_array) {
    if (brn_usd_accept_word(t, "None") || brn_usd_accept_word(t, "AnimationBlock"))
        return (BrnUsdValue){.type = BRN_USD_BLOCK};
    if (brn_usd_accept_word(t, "edit")) {
        brn_scene_note(t->usd->job->scene, "USD: edits of arrays are not read");
        type = BRN_USD_NO_TYPE;
    }
    if (type == BRN_USD_NO_TYPE) {
        brn_usd_skip_value(t);
        return (BrnUsdValue){0};
    }
    if (is_array)
        return read_array(t, type);
    if (brn_usd_is_text(type))
        return brn_usd_text(t->usd, type, read_text(t, type));
    double numbers[16] = {0};
    read_numbers(t, type, numbers);
    return brn_usd_numbers(t->usd, type, numbers);
}

void brn_usd_skip_value(BrnUsdText *t) {
    size_t depth = 0;
    do {
        char c = brn_usd_peek(t);
        if (!c || (!depth && strchr(")]},;=", c)))
            unexpected(t, depth ? "a closing bracket" : "a value");
        if (c == '"' || c == '\'' || c == '@')
            between(t, c);
        else if (c == '<')
            brn_usd_path(t);
        else if (is_letter(c))
            brn_usd_word(t, "a value");
        else if (!try_number(t, &(double){0}))
            t->text.at++;
        depth += c == '(' || c == '[' || c == '{';
        depth -= c == ')' || c == ']' || c == '}';
    } while (depth);
}
