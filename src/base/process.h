/* Other programs, run without a shell. */
#ifndef BRN_BASE_PROCESS_H
#define BRN_BASE_PROCESS_H

#include "base/array.h"

#include <sys/types.h>

/* A command line that owns its words. The zero value is empty. */
typedef BRN_ARRAY(char *) BrnArguments;

__attribute__((format(printf, 2, 3))) void brn_argument(BrnArguments *arguments, const char *format, ...);
void brn_arguments_split(BrnArguments *arguments, const char *words); /* At blanks. Ignores NULL. */
void brn_arguments_free(BrnArguments *arguments);

/* What a program that is given `file` calls it. */
#define BRN_GIVEN_FILE "/dev/fd/3"

/* Descriptors. 0: /dev/null, or no file. */
typedef struct BrnPlumbing {
    int input, messages, file;
    bool detached; /* The terminal's Ctrl-C does not reach it. */
} BrnPlumbing;

/* Finds the first word on PATH. Returns an errno. */
int brn_process_start(BrnArguments *arguments, BrnPlumbing plumbing, pid_t *out);
bool brn_process_succeeds(pid_t process); /* Waits for it. */

/* A file in memory, for a program's messages. Negative on failure. */
int brn_memory_file(void);
/* All of a file, with a NUL after it, from malloc. NULL on failure. `size` may be NULL. */
char *brn_descriptor_contents(int descriptor, size_t *size);
bool brn_write_all(int descriptor, const void *data, size_t size);

#endif
