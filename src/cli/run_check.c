/* The commands that measure: audit and compare. */
#include "cli/report.h"

#include <burin/check.h>

BrnStatus cli_audit(const CliCall *call, CliReport *report, BrnError *err) {
    BrnAuditOptions options = {.sources = call->sources.paths,
                               .source_count = call->sources.count,
                               .root = call->root,
                               .threads = (int)call->threads};
    BrnAuditReport audit;
    cli_report_working(report, "audit");
    BrnStatus status = brn_audit_file(call->operands[0], &options, &audit, err);
    if (status != BRN_OK)
        return status;

    cli_set_count(report->fields, "pages", audit.pages);
    cli_set_count(report->fields, "groups", audit.groups);
    cli_set_count(report->fields, "clusters", audit.clusters);
    cli_set_count(report->fields, "triangles", audit.triangles);
    cli_say(report, "%s: no fault in %s, %s and %s", call->operands[0], cli_counted(audit.pages, "page").text,
            cli_counted(audit.groups, "group").text, cli_counted(audit.clusters, "cluster").text);
    if (call->sources.count == 0) {
        cli_say(report, "  distances were not measured; --source does that");
        return BRN_OK;
    }
    cli_set_count(report->fields, "source_triangles", audit.source_triangles);
    cli_set_count(report->fields, "cuts", audit.cuts);
    cli_set_count(report->fields, "undecided_triangles", audit.undecided_triangles);
    cli_say(report, "  declared errors hold against %s: %s, %s",
            call->sources.count == 1 ? call->sources.paths[0] : cli_counted(call->sources.count, "source").text,
            cli_counted(audit.source_triangles, "triangle").text, cli_counted(audit.cuts, "cut").text);
    if (audit.undecided_triangles)
        cli_say(report, "  on %s the proof ran out of work, with no point found beyond its bound",
                cli_counted(audit.undecided_triangles, "triangle").text);
    return BRN_OK;
}

static void report_deviation(CliReport *report, const char *key, const char *label, const BrnDeviation *deviation) {
    json_t *object = cli_set_object(report->fields, key);
    cli_set_number(object, "max", deviation->max);
    cli_set_number(object, "max_bound", deviation->max_bound);
    cli_set_point(object, "farthest", deviation->farthest);
    cli_set_number(object, "mean", deviation->mean);
    cli_set_number(object, "rms", deviation->rms);
    cli_set_number(object, "normal_mean_degrees", deviation->normal_mean_degrees);
    cli_set_number(object, "normal_p95_degrees", deviation->normal_p95_degrees);
    cli_set_number(object, "normal_max_degrees", deviation->normal_max_degrees);
    cli_set_number(object, "normal_share_over_30", deviation->normal_share_over_30);
    cli_say(report, "%-6s %9.3g %9.3g %9.3g %9s %9.2f %6.2f %6.1f %7.2f%%", label, deviation->mean, deviation->rms,
            deviation->max, cli_bound(deviation->max_bound).text, deviation->normal_mean_degrees,
            deviation->normal_p95_degrees, deviation->normal_max_degrees, 100 * deviation->normal_share_over_30);
}

BrnStatus cli_compare(const CliCall *call, CliReport *report, BrnError *err) {
    BrnCompareOptions options = {
        .heatmap = call->heatmap, .tolerance = call->tolerance, .root = call->root, .threads = (int)call->threads};
    BrnComparison found;
    cli_report_working(report, "compare");
    BrnStatus status = brn_compare_files(call->operands[0], call->operands[1], &options, &found, err);
    if (status != BRN_OK)
        return status;

    cli_set_count(report->fields, "a_triangles", found.a_triangles);
    cli_set_count(report->fields, "b_triangles", found.b_triangles);
    cli_set_number(report->fields, "diagonal", found.diagonal);
    cli_set_number(report->fields, "rounding", found.rounding);
    cli_say(report, "A: %s, %s, diagonal %.4g", call->operands[0], cli_counted(found.a_triangles, "triangle").text,
            found.diagonal);
    cli_say(report, "B: %s, %s", call->operands[1], cli_counted(found.b_triangles, "triangle").text);
    cli_say(report, "%s", "");
    cli_say(report, "%-12s%-40s%s", "", "distance", "angle between normals, deg.");
    cli_say(report, "%-6s %9s %9s %9s %9s %9s %6s %6s %8s", "", "mean", "rms", "max", "at most", "mean", "95%", "max",
            "over 30");
    report_deviation(report, "a_to_b", "A to B", &found.a_to_b);
    report_deviation(report, "b_to_a", "B to A", &found.b_to_a);
    report_deviation(report, "both", "both", &found.both);
    cli_say(report, "%s", "");
    cli_say(report, "The farthest point is %.9g, %.9g, %.9g.", found.both.farthest[0], found.both.farthest[1],
            found.both.farthest[2]);
    if (found.rounding > 0.01 * found.both.max_bound)
        cli_say(report, "Reading positions as floats leaves every distance uncertain by %s.",
                cli_bound(found.rounding).text);
    if (call->heatmap) {
        cli_set_text(report->fields, "heatmap", call->heatmap);
        cli_set_number(report->fields, "heatmap_scale", found.heatmap_scale);
        cli_say(report, "%s: A, coloured by distance from 0 to %.3g", call->heatmap, found.heatmap_scale);
    }
    return BRN_OK;
}
