/* Numbers in text, as the C libraries, languages and locales of exporters print them. */
#include "formats/common/text.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Correctly rounded at any length. strtod sees no decimal point, which is all that a locale could change. */
static double convert_digits(const char *digits, const char *end, long exponent) {
    enum { MOST_DIGITS = 768 };
    char plain[MOST_DIGITS + 32] = "0";
    size_t length = 1;
    for (const char *c = digits; c < end; c++) {
        if (!brn_is_digit(*c) || (*c == '0' && length == 1))
            continue;
        if (length < MOST_DIGITS)
            plain[length++] = *c;
        else
            exponent++;
    }
    (void)snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    return strtod(plain, NULL);
}

static bool begins_with(BrnWord word, const char *lower_case) {
    int length = (int)strlen(lower_case);
    return word.length >= length && brn_word_is((BrnWord){word.start, length}, lower_case);
}

/* Before 2015, Microsoft's printf wrote 1.#INF00, 1.#QNAN0 or 1.#IND00, and rounded those to 1.#J or 1.#R. */
static bool is_old_windows_special(const char *c, const char *end) {
    return end - c >= 4 && c[0] == '1' && (c[1] == '.' || c[1] == ',') && c[2] == '#' && c[3] >= 'I' && c[3] <= 'S';
}

/* `c` is past any sign. */
static bool try_special(BrnText *text, const char *c, double sign, double *value) {
    BrnText cursor = *text;
    cursor.at = c;
    if (brn_text_at_gap(&cursor))
        return false;
    BrnWord word = brn_text_word(&cursor);
    bool infinite = brn_word_is(word, "inf") || brn_word_is(word, "infinity") || begins_with(word, "1.#inf");
    if (!infinite && !brn_word_is(word, "nan") && !begins_with(word, "nan(") && !is_old_windows_special(c, text->end))
        return false;
    *value = infinite ? sign * INFINITY : NAN;
    text->at = cursor.at;
    return true;
}

static inline const char *read_digits(const char *c, const char *end, uint64_t *value) {
    for (; c < end && brn_is_digit(*c); c++)
        *value = *value * 10 + (uint64_t)(*c - '0');
    return c;
}

/* Returns `c` itself if no exponent starts there. Fortran's begin with D. */
static const char *read_exponent(const char *c, const char *end, long *exponent) {
    if (end - c < 2 || (*c != 'e' && *c != 'E' && *c != 'd' && *c != 'D'))
        return c;
    const char *digits = c + 1 + (c[1] == '-' || c[1] == '+');
    const char *after = digits;
    long value = 0;
    for (; after < end && brn_is_digit(*after); after++)
        value = value < 100000 ? value * 10 + (*after - '0') : value;
    *exponent += c[1] == '-' ? -value : value;
    return after > digits ? after : c;
}

typedef struct Decimal {
    const char *digits, *point, *digits_end, *end; /* `point` is where the whole part ends. */
    uint64_t mantissa;                             /* Right up to 19 digits. */
    long digit_count, exponent;
} Decimal;

static inline Decimal scan_decimal(const char *c, const char *end, bool comma_may_be_point) {
    Decimal d = {.digits = c + (*c == '-' || *c == '+')};
    d.point = read_digits(d.digits, end, &d.mantissa);
    bool has_point =
        d.point < end && (*d.point == '.' || (comma_may_be_point && *d.point == ',' && d.point > d.digits &&
                                              d.point + 1 < end && brn_is_digit(d.point[1])));
    d.digits_end = has_point ? read_digits(d.point + 1, end, &d.mantissa) : d.point;
    d.digit_count = d.digits_end - d.digits - has_point;
    d.exponent = has_point ? d.point + 1 - d.digits_end : 0;
    d.end = read_exponent(d.digits_end, end, &d.exponent);
    return d;
}

static bool has_comma(const Decimal *d) { return d->point < d->digits_end && *d->point == ','; }

static bool could_be_thousands(const Decimal *d) {
    return d->end - d->point == 4 && d->end == d->digits_end && d->point - d->digits <= 3 && *d->digits != '0';
}

/* 1,250 is a little over one only if some other number in the file, such as 0,250 or 1,25, can be read no other way. */
static void settle_commas(BrnText *text) {
    BrnText cursor = *text;
    for (cursor.at = cursor.start; !text->has_decimal_commas && brn_text_seek(&cursor);) {
        BrnWord word = brn_text_word(&cursor);
        Decimal d = scan_decimal(word.start, cursor.at, true);
        text->has_decimal_commas = d.end == cursor.at && has_comma(&d) && !could_be_thousands(&d);
    }
    if (!text->has_decimal_commas)
        brn_text_unexpected(text, "a number whose comma cannot stand for thousands");
}

static inline double magnitude_of(const Decimal *d) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    /* Clinger's fast path: both operands are exact, so the one operation rounds correctly. */
    double mantissa = (double)d->mantissa;
    if (d->digit_count <= 19 && d->mantissa <= 1ULL << DBL_MANT_DIG && labs(d->exponent) <= 22)
        return d->exponent < 0 ? mantissa / powers[-d->exponent] : mantissa * powers[d->exponent];
    return convert_digits(d->digits, d->digits_end, d->exponent);
}

bool brn_text_try_decimal(BrnText *text, double *value) {
    if (text->at == text->end)
        return false;
    Decimal d = scan_decimal(text->at, text->end, false);
    if (d.digit_count == 0)
        return false;
    *value = *text->at == '-' ? -magnitude_of(&d) : magnitude_of(&d);
    text->at = d.end;
    return true;
}

bool brn_text_try_number(BrnText *text, double *value) {
    if (!brn_text_more(text))
        return false;
    double sign = *text->at == '-' ? -1 : 1;
    Decimal d = scan_decimal(text->at, text->end, true);
    if (d.digit_count == 0 || (d.digit_count == 1 && is_old_windows_special(d.digits, text->end)))
        return try_special(text, d.digits, sign, value);
    if (!brn_text_at_gap(&(BrnText){.at = d.end, .end = text->end}))
        return false;
    if (has_comma(&d) && !text->has_decimal_commas)
        settle_commas(text);
    text->at = d.end;
    *value = sign * magnitude_of(&d);
    return true;
}

double brn_text_number(BrnText *text) {
    double value = 0;
    if (!brn_text_try_number(text, &value))
        brn_text_unexpected(text, "a number");
    return value;
}

double brn_text_coordinate(BrnText *text) {
    double value = brn_text_number(text);
    if (!(fabs(value) <= FLT_MAX))
        brn_text_fail(text, "a position is NaN, infinite or beyond 3e38; repair or remove that vertex");
    return value;
}
