/* A parameter's value as text: what people type, and what files, takes and pages hold. */
#include "host/params/params.h"

#include "base/text.h"
#include "base/vector.h"

#include <ctype.h>
#include <float.h>
#include <string.h>
#include <strings.h>

const BrnKindInfo brn_param_kinds[] = {
    [BRN_PARAM_SLIDER] = {"slider", 1, "", "a number such as 0.5"},
    [BRN_PARAM_NUMBER] = {"number", 1, "", "a number such as 0.5"},
    [BRN_PARAM_INT] = {"int", 1, "", "a whole number"},
    [BRN_PARAM_TOGGLE] = {"toggle", 1, "", "on or off"},
    [BRN_PARAM_CHOICE] = {"choice", 1, "", "one of "},
    [BRN_PARAM_COLOR] = {"color", 4, "rgba", "a colour such as #ff8040, or 1,0.5,0.25"},
    [BRN_PARAM_VEC2] = {"vec2", 2, "xy", "two numbers, as x,y"},
    [BRN_PARAM_PAD] = {"pad", 2, "xy", "two numbers, as x,y"},
    [BRN_PARAM_VEC3] = {"vec3", 3, "xyz", "three numbers, as x,y,z"},
    [BRN_PARAM_RECT] = {"rect", 4, "xywh", "four numbers, as x,y,width,height"},
    [BRN_PARAM_INSETS] = {"insets", 4, "trbl", "four numbers, as top,right,bottom,left"},
    [BRN_PARAM_RANGE] = {"range", 2, "  ", "two numbers, as from,to"},
    [BRN_PARAM_TEXT] = {"text", 0, "", "up to 511 bytes of text"},
};

int brn_choice_count(const char *choices) {
    int count = 1;
    for (; *choices; choices++)
        count += *choices == '|';
    return count;
}

void brn_choice_name(const char *choices, int index, char name[BRN_MAX_PARAM_TEXT]) {
    for (; index > 0 && strchr(choices, '|'); index--)
        choices = strchr(choices, '|') + 1;
    size_t size = strcspn(choices, "|") + 1;
    brn_copy_text(name, size < BRN_MAX_PARAM_TEXT ? size : BRN_MAX_PARAM_TEXT, choices);
}

static int find_choice(const char *choices, const char *text) {
    int found = -1;
    for (int i = brn_choice_count(choices) - 1; i >= 0; i--) {
        char name[BRN_MAX_PARAM_TEXT];
        brn_choice_name(choices, i, name);
        if (!strcmp(name, text))
            return i;
        found = strcasecmp(name, text) ? found : i;
    }
    return found;
}

/* Returns how many there are, or 0 if there is anything else. */
static int parse_numbers(const char *text, double numbers[4]) {
    for (int count = 0; count < 4;) {
        char *end = NULL;
        numbers[count] = brn_parse_double(text, &end);
        if (end == text || !(fabs(numbers[count++]) <= FLT_MAX))
            return 0;
        text = end + strspn(end, " ");
        if (!*text)
            return count;
        if (*text++ != ',')
            return 0;
    }
    return 0;
}

/* A shell takes # for a comment, so it may be left out. */
static bool parse_hex(const char *text, double channels[4]) {
    text += *text == '#';
    size_t length = strlen(text), digits = length > 4 ? 2 : 1;
    if (strspn(text, "0123456789abcdefABCDEF") != length || (length != 3 && length != 4 && length != 6 && length != 8))
        return false;
    for (size_t i = 0; i < length / digits; i++)
        channels[i] = (float)strtol((char[]){text[i * digits], text[i * digits + digits - 1], 0}, NULL, 16) / 255;
    return true;
}

static bool parse_color(const char *text, double channels[4]) {
    channels[3] = 1;
    return parse_hex(text, channels) || parse_numbers(text, channels) >= 3;
}

bool brn_param_parse(const BrnParam *param, const char *text, BrnParamValue *out) {
    *out = (BrnParamValue){0};
    double *numbers = out->numbers;
    if (param->kind == BRN_PARAM_TEXT) {
        brn_copy_text(out->text, sizeof out->text, text);
        return strlen(text) < sizeof out->text;
    }
    int choice = param->kind == BRN_PARAM_CHOICE ? find_choice(param->choices, text) : -1;
    char word[BRN_MAX_PARAM_TEXT];
    brn_copy_text(word, sizeof word, text + strspn(text, " \t"));
    for (size_t length = strlen(word); length && isspace((unsigned char)word[length - 1]);)
        word[--length] = '\0';
    if (param->kind == BRN_PARAM_TOGGLE || param->kind == BRN_PARAM_CHOICE) {
        bool toggles = param->kind == BRN_PARAM_TOGGLE;
        choice = choice >= 0 ? choice : find_choice(toggles ? "off|on|false|true|no|yes|0|1" : param->choices, word);
        numbers[0] = toggles ? choice % 2 : choice;
        return choice >= 0;
    }
    int count = brn_param_kinds[param->kind].count;
    if (param->kind == BRN_PARAM_COLOR ? !parse_color(word, numbers) : parse_numbers(word, numbers) != count)
        return false;
    for (int i = 0; param->kind != BRN_PARAM_INT && i < count; i++)
        numbers[i] = (float)numbers[i];
    return param->kind != BRN_PARAM_INT || numbers[0] == rint(numbers[0]);
}

double brn_shortest_decimal(double number) {
    for (int digits = 6; digits <= 9; digits++) {
        char text[32];
        brn_print_text(text, sizeof text, "%.*g", digits, number);
        double decimal = brn_parse_double(text, NULL);
        if ((float)decimal == (float)number)
            return decimal;
    }
    return number;
}

static bool print_hex(const double channels[4], char *text) {
    unsigned bits = 0;
    for (int i = 0; i < 4; i++) {
        float level = rintf(255 * (float)channels[i]);
        if (level < 0 || level > 255 || level / 255 != (float)channels[i])
            return false;
        bits = bits << 8 | (unsigned)level;
    }
    brn_print_text(text, BRN_MAX_PARAM_TEXT, "#%0*x", channels[3] == 1 ? 6 : 8, channels[3] == 1 ? bits >> 8 : bits);
    return true;
}

void brn_param_print(const BrnParam *param, const BrnParamValue *value, char text[BRN_MAX_PARAM_TEXT]) {
    if (param->kind == BRN_PARAM_TEXT)
        brn_copy_text(text, BRN_MAX_PARAM_TEXT, value->text);
    else if (param->kind == BRN_PARAM_TOGGLE || param->kind == BRN_PARAM_CHOICE)
        brn_choice_name(param->kind == BRN_PARAM_TOGGLE ? "off|on" : param->choices, (int)value->numbers[0], text);
    else if (param->kind != BRN_PARAM_COLOR || !print_hex(value->numbers, text))
        for (int i = 0; i < brn_param_kinds[param->kind].count; i++, text += strlen(text))
            brn_print_text(text, 32, "%s%.10g", i ? "," : "",
                           param->kind == BRN_PARAM_INT ? value->numbers[i] : brn_shortest_decimal(value->numbers[i]));
}

bool brn_param_confine(const BrnParam *param, BrnParamValue *value) {
    bool within = true;
    for (int i = 0; i < brn_param_kinds[param->kind].count; i++) {
        double low = param->kind == BRN_PARAM_RANGE && i ? value->numbers[0] : param->low[i];
        double number = brn_min(brn_max(value->numbers[i], low), param->high[i]);
        within &= number == value->numbers[i];
        value->numbers[i] = param->kind == BRN_PARAM_INT ? rint(number) : (float)number;
    }
    return within;
}
