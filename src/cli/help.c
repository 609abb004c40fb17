#include "cli/command.h"

#include <string.h>

enum { WIDTH = 80, HELP_COLUMN = 24 };

/* Continues a line that has reached `indent`, and wraps it between words. */
static void print_wrapped(FILE *stream, const char *text, int indent) {
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > WIDTH)
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    (void)fputc('\n', stream);
}

static void print_usage(FILE *stream, const CliCommand *command) {
    (void)fprintf(stream, "Usage: %s %s", cli_program.name, command->name);
    for (const char *const *operand = command->operands; *operand; operand++)
        (void)fprintf(stream, " %s", *operand);
    if (command->last_operand_repeats)
        (void)fputs("...", stream);
    bool in_goals = false;
    for (const CliOption *const *each = command->options; *each; each++) {
        const CliOption *option = *each;
        if (in_goals && option->role != CLI_GOAL && option->role != CLI_GOAL_PART) {
            (void)fputs(")\n      ", stream);
            in_goals = false;
        }
        if (option->role == CLI_OPTIONAL || option->role == CLI_GOAL_EXTRA)
            continue;
        const char *goal_mark = in_goals ? "| " : "(";
        (void)fprintf(stream, " %s%s %s", option->role == CLI_GOAL ? goal_mark : "",
                      option->short_name ? option->short_name : option->name, option->value);
        in_goals = in_goals || option->role == CLI_GOAL;
    }
    (void)fputs(" [options]\n\n", stream);
}

static void print_option(FILE *stream, const CliOption *option) {
    int column = fprintf(stream, "  ");
    if (option->short_name)
        column += fprintf(stream, "%s, ", option->short_name);
    column += fprintf(stream, "%s %s", option->name, option->value ? option->value : "");
    (void)fprintf(stream, "%s%*s", column < HELP_COLUMN ? "" : "\n",
                  column < HELP_COLUMN ? HELP_COLUMN - column : HELP_COLUMN, "");
    print_wrapped(stream, option->help, HELP_COLUMN);
}

static void print_command(FILE *stream, const CliCommand *command) {
    print_usage(stream, command);
    print_wrapped(stream, command->description, 0);
    (void)fputs("\nOptions:\n", stream);
    bool takes_distance = false;
    for (const CliOption *const *option = command->options; *option; option++) {
        print_option(stream, *option);
        takes_distance = takes_distance || (*option)->kind == CLI_DISTANCE;
    }
    if (takes_distance)
        (void)fputs("\nA distance D is in the file's units (0.5), has a unit (2mm: um, mm, cm, m, km,\n"
                    "in, ft), or is a share of the model's diagonal (0.1%). Without a unit it is in\n"
                    "metres for glTF, STEP and IFC, whatever unit a CAD file was drawn in.\n",
                    stream);
    (void)fprintf(stream, "\nExample:\n  %s\n", command->example);
}

void cli_print_help(FILE *stream, const CliCommand *command) {
    if (command) {
        print_command(stream, command);
        return;
    }
    (void)fprintf(stream, "Usage: %s %s\n\n", cli_program.name, cli_program.usage);
    print_wrapped(stream, cli_program.about, 0);
    (void)fputs("\nCommands:\n", stream);
    for (command = cli_commands; command->name; command++)
        (void)fprintf(stream, "  %-10s%s\n", command->name, command->summary);
    (void)fprintf(stream,
                  "\nExample:\n  %s\n\n"
                  "\"COMMAND --help\" describes a command, and --version prints the version.\n"
                  "The exit status is 0 on success, 1 for bad input or a failed check, and 2 for\n"
                  "a wrong call.\n",
                  cli_commands[0].example);
}
