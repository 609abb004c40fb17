#include "cli/prototypes.h"

#include <string.h>

enum { TABLE_ROWS = 20, NAME_COLUMNS = 28 };

static void set_checks(json_t *object, const BrnCheckResult *results) {
    for (int check = 0; check < BRN_CHECK_COUNT; check++) {
        if (results[check].verdict == BRN_VERDICT_NONE)
            continue;
        json_t *result = cli_set_object(object, brn_check_name(check));
        if (results[check].verdict != BRN_VERDICT_NOT_APPLICABLE) {
            cli_set_number(result, "value", results[check].value);
            cli_set_number(result, "limit", results[check].limit);
        }
        cli_set_text(result, "verdict", brn_verdict_name(results[check].verdict));
    }
}

static void set_prototype(json_t *object, const BrnPrototypeReport *prototype) {
    cli_set_text(object, "name", prototype->name);
    cli_set_count(object, "mesh", prototype->mesh);
    cli_set_text(object, "kind", brn_method_kind(prototype->method));
    cli_set_text(object, "method", brn_method_name(prototype->method));
    if (prototype->tolerance > 0) {
        cli_set_number(object, "tolerance", prototype->tolerance);
        cli_set_number(object, "angle", prototype->angle);
    }
    cli_set_number(object, "error", prototype->error);
    if (prototype->error_to_cad > 0)
        cli_set_number(object, "error_to_cad", prototype->error_to_cad);
    cli_set_count(object, "triangles", prototype->triangles);
    cli_set_count(object, "source_triangles", prototype->source_triangles);
    if (prototype->reason != BRN_NOT_KEPT)
        cli_set_text(object, "reason", brn_kept_reason_name(prototype->reason));
    set_checks(cli_set_object(object, "checks"), prototype->checks);
}

/* Of exactly NAME_COLUMNS characters, each of which may be several bytes of UTF-8. */
static void fit_name(const BrnPrototypeReport *prototype, char out[4 * NAME_COLUMNS + 1]) {
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "mesh %u", prototype->mesh);
    const char *name = *prototype->name ? prototype->name : numbered;
    for (int column = 0; column < NAME_COLUMNS; column++) {
        *out++ = (char)(*name ? *name++ : ' ');
        for (int more = 0; more < 3 && (*name & 0xc0) == 0x80; more++)
            *out++ = *name++;
    }
    *out = '\0';
}

static void say_prototype(CliReport *report, const BrnPrototypeReport *prototype) {
    char name[4 * NAME_COLUMNS + 1], outcome[160];
    fit_name(prototype, name);
    if (prototype->reason == BRN_NOT_KEPT)
        (void)snprintf(outcome, sizeof outcome, "simplified by %s", brn_method_name(prototype->method));
    else
        (void)snprintf(outcome, sizeof outcome, "kept: %s",
                       prototype->reason == BRN_KEPT_NO_REDUCTION ? "no reduction" : "failed");
    for (int check = 0; check < BRN_CHECK_COUNT && prototype->reason != BRN_KEPT_NO_REDUCTION; check++)
        if (prototype->checks[check].verdict == BRN_VERDICT_FAILED)
            (void)snprintf(outcome + strlen(outcome), sizeof outcome - strlen(outcome), " %s", brn_check_name(check));
    cli_say(report, "  %s %9s %9s %9s %9s  %s", name, cli_count(prototype->source_triangles).text,
            cli_count(prototype->triangles).text, cli_bound(prototype->error).text,
            prototype->error_to_cad > 0 ? cli_bound(prototype->error_to_cad).text : "-", outcome);
}

/* Lists those with the most source triangles, and returns how many that is. */
static uint32_t find_largest(const BrnPrototypeReport *prototypes, uint32_t count, const BrnPrototypeReport **rows) {
    uint32_t used = 0;
    for (const BrnPrototypeReport *prototype = prototypes; prototype < prototypes + count; prototype++) {
        uint32_t at = used;
        for (; at > 0 && rows[at - 1]->source_triangles < prototype->source_triangles; at--)
            rows[at] = rows[at - 1];
        rows[at] = prototype;
        used += used < TABLE_ROWS;
    }
    return used;
}

static void say_table(CliReport *report, const BrnPrototypeReport *prototypes, uint32_t count) {
    const BrnPrototypeReport *rows[TABLE_ROWS + 1];
    uint32_t shown = find_largest(prototypes, count, rows), reasons[BRN_KEPT_CHECKS_FAILED + 1] = {0};
    cli_say(report, "  %-*s %9s %9s %9s %9s  %s", NAME_COLUMNS, "prototype", "source", "reduced", "error", "to CAD",
            "outcome");
    for (uint32_t row = 0; row < shown; row++)
        say_prototype(report, rows[row]);
    if (shown < count)
        cli_say(report, "  and %s smaller, which --json lists", cli_count(count - shown).text);
    for (uint32_t i = 0; i < count; i++)
        reasons[prototypes[i].reason]++;
    cli_say(report, "  %s: %s simplified and passed every check, %s had no reduction, %s failed checks",
            cli_counted(count, "prototype").text, cli_count(reasons[BRN_NOT_KEPT]).text,
            cli_count(reasons[BRN_KEPT_NO_REDUCTION]).text, cli_count(reasons[BRN_KEPT_CHECKS_FAILED]).text);
}

void cli_report_prototypes(CliReport *report, json_t *object, const BrnPrototypeReport *prototypes, uint32_t count) {
    if (!report->as_json) {
        say_table(report, prototypes, count);
        return;
    }
    json_t *array = cli_set_array(object, "prototypes");
    for (uint32_t i = 0; i < count; i++)
        set_prototype(cli_append_object(array), &prototypes[i]);
}
