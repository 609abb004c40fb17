#include "host/live/live.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/status.h"
#include "base/text.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* A save is over when the files look the same twice in a row. One that goes on after that is only compiled twice. */
enum { POLL_MS = 8 };
static const double QUICK_SECONDS = 0.12, FIRST_MOMENTS = 0.25, STUCK_SECONDS = 2;

static BrnEdit *build(BrnLive *live, BrnBuildKind kind) {
    BrnEdit *edit = calloc(1, sizeof *edit);
    if (!edit)
        return NULL;
    double start = brn_clock_seconds();
    int module = 0;
    edit->error.status = brn_builder_build(&live->builder, kind, &module, &edit->error);
    if (edit->error.status == BRN_OK)
        edit->error.status = brn_code_open(&edit->code, live->builder.sources.paths[0], module, &edit->error);
    edit->messages = live->builder.messages;
    live->builder.messages = NULL;
    edit->seconds = brn_clock_seconds() - start;
    if (kind == BRN_BUILD_OPTIMISED && edit->code.library)
        live->optimised_seconds = edit->seconds;
    return edit;
}

void brn_edit_free(BrnEdit *edit) {
    if (!edit)
        return;
    brn_code_close(&edit->code);
    free(edit->messages);
    free(edit);
}

BrnStatus brn_live_open(BrnLive *live, const BrnSources *sources, BrnError *err) {
    *live = (BrnLive){.builder.sources = *sources};
    BrnEdit *edit = build(live, BRN_BUILD_OPTIMISED);
    if (!edit)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to compile the sketch");
    (void)fputs(edit->messages ? edit->messages : "", stderr);
    BrnStatus status = edit->code.library ? BRN_OK : brn_fail(err, edit->error.status, "%s", edit->error.message);
    for (uint32_t i = 0; i < live->builder.units.count; i++)
        if (!i || !strcmp(brn_path_name(live->builder.units.items[i].path), "sketch.c"))
            brn_copy_text(live->main_file, sizeof live->main_file, live->builder.units.items[i].path);
    brn_code_use(edit->code);
    edit->code = (BrnCode){0};
    brn_edit_free(edit);
    return status;
}

static void rebuild(BrnLive *live) {
    BrnEdit *edit = build(live, live->optimised_seconds < QUICK_SECONDS ? BRN_BUILD_OPTIMISED : BRN_BUILD_PLAIN);
    bool compiled = edit && edit->code.library;
    if (!compiled && brn_builder_change(&live->builder)) /* It read half of a save. */
        brn_edit_free(edit);
    else
        brn_edit_free(atomic_exchange(&live->latest, edit));
    live->saved_at = 0;
    if (!compiled || brn_builder_is_optimised(&live->builder))
        return;
    while (live->latest && !live->closing && !brn_builder_change(&live->builder)) {
        brn_code_interrupt(STUCK_SECONDS);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    /* The first frame of the edit has the cores to itself. */
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    if (live->closing || brn_builder_change(&live->builder))
        return;
    live->builder.gives_way = true;
    edit = build(live, BRN_BUILD_OPTIMISED);
    live->builder.gives_way = false;
    if (edit && edit->code.library) {
        edit->is_rebuild = true;
        edit = atomic_exchange(&live->latest, edit);
    }
    brn_edit_free(edit);
}

static void *watch(void *context) {
    BrnLive *live = context;
    for (uint64_t last = 0; !live->closing;) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_MS * 1000000L}, NULL);
        if (live->latest)
            brn_code_interrupt(STUCK_SECONDS);
        uint64_t change = brn_builder_change(&live->builder);
        if (!change || !last)
            live->saved_at = change ? brn_clock_seconds() : 0;
        if (change && change == last)
            rebuild(live);
        last = change == last ? 0 : change;
    }
    return NULL;
}

BrnStatus brn_live_watch(BrnLive *live, BrnError *err) {
    live->watches = !pthread_create(&live->thread, NULL, watch, live);
    return live->watches ? BRN_OK : brn_fail(err, BRN_NO_MEMORY, "no thread can be started to watch the sketch");
}

bool brn_live_needs_cores(const BrnLive *live, double now) {
    return !live->latest && now < live->saved_at + FIRST_MOMENTS;
}

BrnEdit *brn_live_take(BrnLive *live) { return atomic_exchange(&live->latest, NULL); }

void brn_live_close(BrnLive *live) {
    live->closing = true;
    if (live->watches)
        pthread_join(live->thread, NULL);
    brn_edit_free(brn_live_take(live));
    brn_builder_free(&live->builder);
    brn_code_use((BrnCode){0});
}
