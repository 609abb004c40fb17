#include "cli/values.h"

#include "base/status.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* True if the text is exactly that many finite numbers with commas between them. */
static bool read_numbers(const char *text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

static BrnStatus refuse(const CliOption *option, const char *wanted, const char *text, BrnError *err) {
    return brn_fail(err, BRN_BAD_ARGUMENT, "%s takes %s, not \"%s\"", option->name, wanted, text);
}

static BrnStatus store_count(const CliOption *option, const char *text, uint64_t *count, BrnError *err) {
    double number = 0, most = option->most ? (double)option->most : 0x1p53;
    int least = option->kind == CLI_COUNT;
    if (read_numbers(text, &number, 1) && number >= least && number <= most && number == floor(number)) {
        *count = (uint64_t)number;
        return BRN_OK;
    }
    char wanted[64];
    (void)snprintf(wanted, sizeof wanted, "a whole number from %d up", least);
    if (option->most)
        (void)snprintf(wanted, sizeof wanted, "a whole number from %d to %" PRIu64, least, option->most);
    return refuse(option, wanted, text, err);
}

static BrnStatus store_size(const CliOption *option, const char *text, int size[2], BrnError *err) {
    char *end = NULL;
    long width = strtol(text, &end, 10);
    bool has_cross = *end == 'x' || *end == 'X',
         has_one = option->kind == CLI_SIDES && has_cross && (end == text) != !end[1];
    long height = has_cross ? strtol(end + 1, &end, 10) : 0;
    if (*end || (has_one ? width + height < 1 : width < 1 || height < 1) || width > 1 << 20 || height > 1 << 20)
        return refuse(option,
                      option->kind == CLI_SIDES ? "a width and a height such as 1920x1080, or one of them as 480x"
                                                : "a width and a height such as 1920x1080",
                      text, err);
    size[0] = (int)width, size[1] = (int)height;
    return BRN_OK;
}

/* K, M and G are powers of 1024, with or without B or iB. A bare 64 is refused, since it is not meant as bytes. */
static BrnStatus store_bytes(const CliOption *option, const char *text, uint64_t *bytes, BrnError *err) {
    static const char units[] = "KMG";
    char *end = NULL;
    double number = strtod(text, &end);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        number = ldexp(number, 10 * (int)(unit - units + 1));
        end += !strcasecmp(end + 1, "B") || !strcasecmp(end + 1, "iB") ? strlen(end) : 1;
    }
    if (*end || !(number >= 0x1p16 && number <= 0x1p40))
        return refuse(option, "a size from 64K to 1024G, such as 256M", text, err);
    *bytes = (uint64_t)number;
    return BRN_OK;
}

static BrnStatus store_choice(const CliOption *option, const char *text, int *choice, BrnError *err) {
    char wanted[128] = "";
    *choice = 0;
    for (const char *word = option->choices; *word; ++*choice) {
        size_t length = strcspn(word, "|"), used = strlen(wanted);
        if (strlen(text) == length && !strncmp(text, word, length))
            return BRN_OK;
        const char *joint = word[length] ? ", " : " or ";
        (void)snprintf(wanted + used, sizeof wanted - used, "%s%.*s", used ? joint : "", (int)length, word);
        word += length + (word[length] == '|');
    }
    return refuse(option, wanted, text, err);
}

BrnStatus cli_store_value(const CliOption *option, const char *text, CliCall *call, BrnError *err) {
    void *field = (char *)call + option->field;
    double *number = field;
    switch (option->kind) {
    case CLI_FLAG:
        *(bool *)field = true;
        return BRN_OK;
    case CLI_PATH:
        *(const char **)field = text;
        return *text ? BRN_OK : refuse(option, "a path", text, err);
    case CLI_PATHS: {
        CliPaths *list = field;
        list->paths[list->count++] = text;
        return *text ? BRN_OK : refuse(option, "a path", text, err);
    }
    case CLI_DISTANCE:
        if (brn_distance_parse(text, field, NULL) != BRN_OK)
            return refuse(option, "a distance such as 0.5, 2mm or 0.1%", text, err);
        return BRN_OK;
    case CLI_LENGTH:
        if (brn_distance_parse(text, field, NULL) != BRN_OK || ((const BrnDistance *)field)->value == 0)
            return refuse(option, "a distance above 0 such as 40, 25m or 100%", text, err);
        return BRN_OK;
    case CLI_SIZE:
    case CLI_SIDES:
        return store_size(option, text, field, err);
    case CLI_INDEX:
    case CLI_COUNT:
        return store_count(option, text, field, err);
    case CLI_RATIO:
        if (!read_numbers(text, number, 1) || *number <= 0 || *number > 1)
            return refuse(option, "a share above 0 and up to 1, such as 0.25", text, err);
        return BRN_OK;
    case CLI_NUMBER:
        return read_numbers(text, number, 1) && *number >= 0 ? BRN_OK : refuse(option, "a number from 0 up", text, err);
    case CLI_POSITIVE:
        return read_numbers(text, number, 1) && *number > 0 ? BRN_OK : refuse(option, "a number above 0", text, err);
    case CLI_POINT:
        return read_numbers(text, number, 3) ? BRN_OK : refuse(option, "three numbers such as 0,1.5,-4", text, err);
    case CLI_CHECKS:
        *(BrnChecks *)field = BRN_CHECKS_CAD;
        return !strcmp(text, "cad") ? BRN_OK : refuse(option, "cad", text, err);
    case CLI_BYTES:
        return store_bytes(option, text, field, err);
    case CLI_CHOICE:
        return store_choice(option, text, field, err);
    }
    return BRN_OK;
}
