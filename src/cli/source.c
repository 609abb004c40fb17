#include "cli/source.h"

#include "compile/work.h"

BrnBuildOptions cli_build_options(const CliCall *call, CliReport *report) {
    return (BrnBuildOptions){.effort = call->effort,
                             .precision = call->precision,
                             .weld = call->weld,
                             .tolerance = call->tolerance,
                             .lock_border = call->lock_border,
                             .threads = (int)call->threads,
                             .root = call->root,
                             .listener = cli_report_listener(report)};
}

CliSource cli_source(const CliCall *call, CliReport *report) {
    const char *location = call->operands[0];
    BrnReadiness readiness = brn_readiness(location);
    BrnListener listener = cli_report_listener(report);
    bool has_options = call->effort || call->precision.value > 0 || call->weld.value > 0 || call->tolerance.value > 0 ||
                       call->lock_border;
    if (readiness == BRN_BARE)
        brn_tell(
            &listener,
            "%s is from an earlier Burin, and is built again for its materials and names; burin build spares that wait",
            location);
    if (readiness == BRN_READY && has_options)
        brn_tell(&listener, "%s is not built here, so build's options have no effect", location);
    return (CliSource){.stream = {.location = location, .budget_bytes = call->budget_bytes},
                       .needs_building = readiness != BRN_READY};
}

BrnStatus cli_source_check(const CliSource *source, BrnError *err) {
    if (source->needs_building)
        return BRN_OK;
    BrnStream *stream = NULL;
    BrnStreamFrame frame = {0};
    BrnStatus status = brn_stream_open(&source->stream, &stream, err);
    while (status == BRN_OK && !frame.opened) {
        brn_stream_wait(stream, 1);
        status = brn_stream_update(stream, NULL, &frame, err);
        if (status == BRN_OK && !frame.opened && frame.problem)
            status = brn_fail(err, BRN_IO, "%s", frame.problem);
    }
    brn_stream_close(stream);
    return status;
}

BrnStatus cli_source_build(CliSource *source, const CliCall *call, CliReport *report, BrnError *err) {
    if (!source->needs_building)
        return BRN_OK;
    source->stream.read = brn_built_read;
    source->stream.context = &source->built;
    BrnBuildOptions options = cli_build_options(call, report);
    BrnStatus status = brn_built_make(source->stream.location, &options, &source->built, err);
    cli_report_clear_progress(report);
    return status;
}
