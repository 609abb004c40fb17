/* The command line as data. Parsing and help are both driven by the table in commands.c. */
#ifndef BRN_CLI_COMMAND_H
#define BRN_CLI_COMMAND_H

#include <burin/compile.h>

#include <stdbool.h>
#include <stdio.h>

enum { CLI_MAX_OPERANDS = 2, CLI_MAX_OPTIONS = 20, CLI_MAX_THREADS = 1024 };

typedef struct CliCommand CliCommand;

typedef struct CliPaths {
    const char **paths; /* With room for every argument. */
    uint32_t count;
} CliPaths;

/* A parsed call. An option that was not given is zero. */
typedef struct CliCall {
    const CliCommand *command; /* NULL for a bare --help or --version. */
    char **arguments;          /* As they were given, the program's name first. */
    const char **operands;
    uint32_t operand_count;
    CliPaths sources;
    const char *output, *heatmap, *root, *object;
    int goal; /* CliOption.goal of the goal that was given. */
    BrnDistance error, precision, weld, tolerance, ortho_height;
    double ratio, pixels, camera[3];
    uint64_t triangles, levels, threads, frame, frames, seed, render_scale;
    int size[2];
    BrnEffort effort;
    BrnChecks checks;
    bool tree, lock_border, cross_uv_seams, json, help, version;
} CliCall;

/* What an option takes, and the type of its field in CliCall. */
typedef enum CliKind {
    CLI_FLAG,     /* bool */
    CLI_PATH,     /* const char * */
    CLI_PATHS,    /* CliPaths: the option may be repeated */
    CLI_DISTANCE, /* BrnDistance */
    CLI_LENGTH,   /* BrnDistance, above 0 */
    CLI_COUNT,    /* uint64_t, from 1 */
    CLI_INDEX,    /* uint64_t, from 0 */
    CLI_SIZE,     /* int[2], from 1 */
    CLI_RATIO,    /* double, above 0 and up to 1 */
    CLI_NUMBER,   /* double, from 0 */
    CLI_POINT,    /* double[3] */
    CLI_EFFORT,   /* BrnEffort */
    CLI_CHECKS,   /* BrnChecks */
} CliKind;

typedef enum CliRole {
    CLI_OPTIONAL,
    CLI_REQUIRED,
    CLI_GOAL,       /* A call has exactly one of its command's goals. */
    CLI_GOAL_PART,  /* Given if, and only if, the goal before it is. */
    CLI_GOAL_EXTRA, /* Optional, and only with the goal part before it. */
} CliRole;

typedef struct CliOption {
    const char *name, *short_name; /* With their dashes. short_name may be NULL. */
    const char *value;             /* What help calls the value. NULL for a flag. */
    CliKind kind;
    size_t field; /* An offset into CliCall. */
    CliRole role;
    int goal;
    uint64_t most; /* The largest CLI_COUNT or CLI_INDEX. 0: any. */
    const char *help;
} CliOption;

typedef struct CliReport CliReport;
typedef BrnStatus CliRun(const CliCall *call, CliReport *report, BrnError *err);

struct CliCommand {
    const char *name, *summary, *description, *example;
    const char *operands[CLI_MAX_OPERANDS + 1];    /* NULL ends each list. */
    const CliOption *options[CLI_MAX_OPTIONS + 1]; /* Goals first. */
    bool last_operand_repeats;
    CliRun *run;
};

/* `burin` defines these two, and so does the program that a sketch is compiled into. */
extern const CliCommand cli_commands[]; /* Ends with one that has no name. */
typedef struct CliProgram {
    const char *name, *usage, *about;
} CliProgram;
extern CliProgram cli_program;

int cli_main(int argc, char **argv);

/* Fails with BRN_BAD_ARGUMENT. Even then, call->command and call->json hold what could be made out. */
BrnStatus cli_parse(int argc, char **argv, CliCall *call, BrnError *err);
void cli_call_free(CliCall *call); /* Whatever the parse gave. */

void cli_print_help(FILE *stream, const CliCommand *command); /* NULL: the list of commands. */

CliRun cli_build, cli_info, cli_audit, cli_cut, cli_simplify, cli_compare, cli_new, cli_launch;

#endif
