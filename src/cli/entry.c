#include "base/file.h"
#include "cli/report.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

/* The signal is blocked until this returns, and then ends the process as it would have without a handler. */
static void leave_no_partial_file(int signal_number) {
    if (brn_output_defer_signal(signal_number))
        return;
    brn_output_remove_unfinished();
    (void)signal(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

static void report_lost_input(int signal_number, siginfo_t *info, void *context) {
    (void)signal_number, (void)context;
    const char *path = brn_file_mapped_at(info->si_addr);
    const char *words[] = {"burin: ", path ? path : "an input",
                           ": was cut short, or its disk failed, while it was being read; run the command again\n"};
    for (size_t i = 0; i < sizeof words / sizeof *words && write(STDERR_FILENO, words[i], strlen(words[i])) > 0;)
        i++;
    brn_output_remove_unfinished();
    _exit(1);
}

void cli_on_signal(int signal_number, void (*handler)(int)) {
    struct sigaction before;
    if (sigaction(signal_number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        (void)sigaction(signal_number, &(struct sigaction){.sa_handler = handler}, NULL);
}

static void handle_signals(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        cli_on_signal(fatal[i], leave_no_partial_file);
    (void)sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = report_lost_input, .sa_flags = SA_SIGINFO}, NULL);
    (void)signal(SIGXFSZ, SIG_IGN); /* A file size limit then fails the write, like a full disk. */
}

int cli_main(int argc, char **argv) {
    CliCall call;
    BrnError err = {0};
    BrnStatus status = cli_parse(argc, argv, &call, &err);
    CliReport report = cli_report_start(call.json && !(status == BRN_OK && call.help));
    if (status == BRN_OK && call.version) {
        cli_set_text(report.fields, "version", BRN_VERSION);
        cli_say(&report, "burin %s", BRN_VERSION);
    } else if (status == BRN_OK && call.help) {
        cli_print_help(stdout, call.command);
    } else if (status == BRN_OK) {
        handle_signals();
        status = call.command->run(&call, &report, &err);
    }
    cli_call_free(&call);
    return cli_report_finish(&report, call.command, status, &err);
}
