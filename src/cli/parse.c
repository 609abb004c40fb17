/* Turns arguments into a call, or into a sentence that says what to type instead. */
#include "base/status.h"
#include "cli/values.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 32 };

/* The known word nearest to what was typed. */
typedef struct Guess {
    const char *typed;
    size_t length;
    const char *word; /* NULL until one is near enough. */
    size_t edits;
} Guess;

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {0};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = least(edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]), least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    return edits[a_length][b_length];
}

static Guess guess_start(const char *typed) {
    typed += strspn(typed, "-");
    size_t length = least(strcspn(typed, "="), LONGEST_WORD);
    return (Guess){typed, length, NULL, length < 5 ? 2 : 3};
}

static void guess_consider(Guess *guess, const char *word) {
    const char *letters = word + strspn(word, "-");
    bool starts_it = guess->length >= 3 && !strncmp(guess->typed, letters, guess->length);
    size_t edits = starts_it ? 1 : count_edits(guess->typed, guess->length, letters, strnlen(letters, LONGEST_WORD));
    if (edits < guess->edits) {
        guess->word = word;
        guess->edits = edits;
    }
}

static BrnStatus find_command(const char *name, CliCall *call, BrnError *err) {
    Guess guess = guess_start(name);
    for (const CliCommand *command = cli_commands; command->name; command++) {
        if (!strcmp(name, command->name)) {
            call->command = command;
            return BRN_OK;
        }
        guess_consider(&guess, command->name);
    }
    guess_consider(&guess, "--help");
    guess_consider(&guess, "--version");
    if (guess.word)
        return brn_fail(err, BRN_BAD_ARGUMENT, "there is no command \"%s\"; did you mean %s?", name, guess.word);
    return brn_fail(err, BRN_BAD_ARGUMENT, "there is no command \"%s\"; the command comes first, as in: %s", name,
                    cli_commands[0].example);
}

static bool names(const char *argument, const char *name) {
    size_t length = strcspn(argument, "=");
    return name && strlen(name) == length && !strncmp(argument, name, length);
}

/* The option's place in the command's list, or -1. */
static int find_option(const CliCommand *command, const char *argument) {
    for (int i = 0; command->options[i]; i++)
        if (names(argument, command->options[i]->name) || names(argument, command->options[i]->short_name))
            return i;
    return -1;
}

static BrnStatus refuse_option(const CliCommand *command, const char *argument, BrnError *err) {
    int length = (int)strcspn(argument, "=");
    for (const CliCommand *other = cli_commands; other->name; other++)
        if (find_option(other, argument) >= 0)
            return brn_fail(err, BRN_BAD_ARGUMENT, "%.*s is an option of %s, not of %s", length, argument, other->name,
                            command->name);
    Guess guess = guess_start(argument);
    for (const CliOption *const *option = command->options; *option; option++)
        guess_consider(&guess, (*option)->name);
    if (guess.word)
        return brn_fail(err, BRN_BAD_ARGUMENT, "there is no option %.*s; did you mean %s?", length, argument,
                        guess.word);
    return brn_fail(err, BRN_BAD_ARGUMENT, "there is no option %.*s", length, argument);
}

typedef struct Parser {
    char **rest; /* The arguments not read yet, up to a NULL. */
    CliCall *call;
    int next_operand; /* In the command's list. */
} Parser;

static BrnStatus read_option(Parser *parser, const char *argument, BrnError *err) {
    int index = find_option(parser->call->command, argument);
    if (index < 0)
        return refuse_option(parser->call->command, argument, err);
    const CliOption *option = parser->call->command->options[index];
    if (parser->call->given[index] && option->value && option->kind != CLI_PATHS)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s is given twice", option->name);
    parser->call->given[index] = true;

    const char *equals = strchr(argument, '=');
    if (equals && !option->value)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s takes no value", option->name);
    if (equals || !option->value)
        return cli_store_value(option, equals ? equals + 1 : "", parser->call, err);
    /* One dash may start a negative number. Two mean that the value was forgotten. */
    if (!*parser->rest || !strncmp(*parser->rest, "--", 2))
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s needs a value: %s %s", argument, argument, option->value);
    return cli_store_value(option, *parser->rest++, parser->call, err);
}

static BrnStatus read_operand(Parser *parser, const char *argument, BrnError *err) {
    const CliCommand *command = parser->call->command;
    if (command->operands[parser->next_operand])
        parser->next_operand++;
    else if (!command->last_operand_repeats)
        return brn_fail(err, BRN_BAD_ARGUMENT, "\"%s\" is one file too many for %s%s", argument, command->name,
                        find_option(command, "-o") >= 0 ? "; an output goes after -o" : "");
    parser->call->operands[parser->call->operand_count++] = argument;
    return BRN_OK;
}

static BrnStatus check_goal(const Parser *parser, BrnError *err) {
    const CliCommand *command = parser->call->command;
    const CliOption *chosen = NULL;
    char goals[128] = "";
    for (int i = 0; command->options[i]; i++) {
        const CliOption *option = command->options[i];
        if (option->role == CLI_GOAL_PART && i > 0 && parser->call->given[i] != parser->call->given[i - 1])
            return brn_fail(err, BRN_BAD_ARGUMENT, "%s and %s go together", command->options[i - 1]->name,
                            option->name);
        if (option->role == CLI_GOAL_EXTRA && i > 1 && parser->call->given[i] && !parser->call->given[i - 1])
            return brn_fail(err, BRN_BAD_ARGUMENT, "%s needs %s and %s", option->name, command->options[i - 2]->name,
                            command->options[i - 1]->name);
        if (option->role != CLI_GOAL)
            continue;
        size_t used = strlen(goals);
        (void)snprintf(goals + used, sizeof goals - used, "%s%s %s", used ? ", " : "", option->name, option->value);
        if (parser->call->given[i] && chosen)
            return brn_fail(err, BRN_BAD_ARGUMENT, "give %s or %s, not both", chosen->name, option->name);
        if (parser->call->given[i])
            chosen = option;
    }
    if (*goals && !chosen)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s needs one of %s", command->name, goals);
    parser->call->goal = chosen ? chosen->goal : 0;
    return BRN_OK;
}

static BrnStatus check_complete(const Parser *parser, BrnError *err) {
    const CliCommand *command = parser->call->command;
    if (command->operands[parser->next_operand])
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s needs a file for %s, as in: %s", command->name,
                        command->operands[parser->next_operand], command->example);
    for (int i = 0; command->options[i]; i++) {
        const CliOption *option = command->options[i];
        if (option->role == CLI_REQUIRED && !parser->call->given[i])
            return brn_fail(err, BRN_BAD_ARGUMENT, "%s needs %s %s", command->name,
                            option->short_name ? option->short_name : option->name, option->value);
    }
    return check_goal(parser, err);
}

static bool has_flag(char **arguments, const char *flag) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (!strcmp(*arguments, flag))
            return true;
    return false;
}

BrnStatus cli_parse(int argc, char **argv, CliCall *call, BrnError *err) {
    *call = (CliCall){.arguments = argv};
    if (argc < 2)
        return brn_fail(err, BRN_BAD_ARGUMENT, "a command is needed, as in: %s", cli_commands[0].example);
    /* Found first, so that they hold whatever else is wrong with the call. */
    call->json = has_flag(argv + 1, "--json");
    call->version = has_flag(argv + 1, "--version");
    call->help = has_flag(argv + 1, "--help") || has_flag(argv + 1, "-h") || !strcmp(argv[1], "help");

    const char *name = !strcmp(argv[1], "help") ? argv[2] : argv[1];
    if (call->version || !name || (call->help && name[0] == '-'))
        return BRN_OK;
    BrnStatus status = find_command(name, call, err);
    if (status != BRN_OK || call->help)
        return status;

    call->operands = calloc((size_t)argc, sizeof *call->operands);
    call->sources.paths = calloc((size_t)argc, sizeof *call->sources.paths);
    call->sketch.settings.paths = calloc((size_t)argc, sizeof *call->sketch.settings.paths);
    if (!call->operands || !call->sources.paths || !call->sketch.settings.paths)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to read the arguments");
    Parser parser = {.rest = argv + 2, .call = call};
    for (bool options_ended = false; status == BRN_OK && *parser.rest;) {
        const char *argument = *parser.rest++;
        if (options_ended || argument[0] != '-' || !argument[1])
            status = read_operand(&parser, argument, err);
        else if (!strcmp(argument, "--"))
            options_ended = true;
        else
            status = read_option(&parser, argument, err);
    }
    return status == BRN_OK ? check_complete(&parser, err) : status;
}

bool cli_given(const CliCall *call, const void *field) {
    for (int i = 0; call->command->options[i]; i++)
        if ((const char *)call + call->command->options[i]->field == field)
            return call->given[i];
    return false;
}

void cli_call_free(CliCall *call) {
    free(call->operands);
    free(call->sources.paths);
    free(call->sketch.settings.paths);
}
