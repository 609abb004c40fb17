/* The Studio's commands: view and render, which a program with the GPU's libraries carries out, and serve. */
#include "base/status.h"
#include "cli/folders.h"
#include "cli/site.h"
#include "formats/modules/module.h"
#include "package/format.h"

#include <dlfcn.h>
#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

BrnStatus cli_become_studio(const CliCall *call, CliReport *report, BrnError *err) {
    (void)report;
    return cli_become("burin-studio", call, err);
}

static BrnStatus load_server(const BrnServe **serve, BrnError *err) {
    char path[PATH_MAX];
    if (!brn_module_path("burin_serve.so", path))
        return brn_fail(
            err, BRN_UNSUPPORTED,
            "serving needs the module burin_serve.so, which this Burin lacks; install libmicrohttpd-dev, or "
            "put micromamba on PATH, and run make again");
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    *serve = module ? dlsym(module, "brn_serve") : NULL;
    return *serve ? BRN_OK
                  : brn_fail(err, BRN_IO, "the server cannot be loaded (%s); build or install Burin again", dlerror());
}

static BrnStatus start_server(const BrnServe *serve, BrnServer *server, const CliCall *call, BrnError *err) {
    bool chosen = cli_given(call, &call->port);
    server->port = chosen ? (uint16_t)call->port : CLI_DEFAULT_PORT;
    int failure = serve->start(server);
    if (failure == EADDRINUSE && !chosen) {
        server->port = 0;
        failure = serve->start(server);
    }
    return failure ? brn_fail(err, BRN_IO, "port %d cannot be used (%s); choose another, or 0 for any that is free",
                              server->port, strerror(failure))
                   : BRN_OK;
}

static sem_t stopping;

static void ask_to_stop(int signal_number) {
    (void)signal_number;
    sem_post(&stopping);
}

static BrnStatus serve_until_stopped(const BrnServe *serve, const CliSite *site, const CliCall *call, CliReport *report,
                                     BrnError *err) {
    sem_init(&stopping, 0, 0);
    cli_on_signal(SIGINT, ask_to_stop);
    cli_on_signal(SIGTERM, ask_to_stop);
    cli_on_signal(SIGHUP, ask_to_stop);
    (void)signal(SIGPIPE, SIG_IGN); /* A browser hangs up whenever it likes. */
    BrnServer server = {.files = site->files.items, .file_count = site->files.count};
    BrnStatus status = start_server(serve, &server, call, err);
    if (status != BRN_OK)
        return status;
    char url[32];
    (void)snprintf(url, sizeof url, "http://127.0.0.1:%d/", server.port);
    cli_set_text(report->fields, "url", url);
    cli_set_count(report->fields, "port", server.port);
    cli_set_text(report->fields, "package", site->files.items[site->viewer_count].name);
    cli_say(report, "Serving %s at %s", call->operands[0], url);
    cli_say(report, "Ctrl-C stops it.");
    bool announced = cli_report_publish(report, BRN_OK);
    while (announced && sem_wait(&stopping) && errno == EINTR) {
    }
    serve->stop(&server);
    return BRN_OK;
}

static BrnStatus build_and_serve(CliSite *site, CliSource *source, const CliCall *call, CliReport *report,
                                 BrnError *err) {
    const BrnServe *serve = NULL;
    BrnStatus status = load_server(&serve, err);
    if (status == BRN_OK)
        status = cli_source_build(source, call, report, err);
    if (status == BRN_OK && source->needs_building) {
        BrnServedFile *package = &BRN_LAST(site->files);
        package->bytes = source->built.bytes;
        package->size = source->built.size;
        package->digest = brn_digest(package->bytes, package->size, 0);
    }
    return status == BRN_OK ? serve_until_stopped(serve, site, call, report, err) : status;
}

BrnStatus cli_serve(const CliCall *call, CliReport *report, BrnError *err) {
    if (brn_is_url(call->operands[0]))
        return brn_fail(err, BRN_BAD_ARGUMENT, "serve takes a file; burin view opens a URL");
    if (call->export_folder && cli_given(call, &call->port))
        return brn_fail(err, BRN_BAD_ARGUMENT, "give --port or --export, not both");
    CliSource source = cli_source(call, report);
    CliSite site = {0};
    BrnStatus status = cli_source_check(&source, err);
    if (status == BRN_OK)
        status = cli_site_gather(&site, &source, call->export_folder ? ".lod.glb" : ".lod.bin", err);
    if (status == BRN_OK)
        status = call->export_folder ? cli_site_export(&site, call, report, err)
                                     : build_and_serve(&site, &source, call, report, err);
    cli_site_free(&site);
    brn_built_free(&source.built);
    return status;
}
