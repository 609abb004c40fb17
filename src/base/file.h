/* Whole files in, and files out that appear whole or not at all. */
#ifndef BRN_BASE_FILE_H
#define BRN_BASE_FILE_H

#include <burin/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct BrnBytes {
    const uint8_t *data;
    size_t size;
} BrnBytes;

/* Makes a regular file's bytes readable until brn_file_unmap. A large file is read only where it is touched. */
BrnStatus brn_file_map(const char *path, BrnBytes *out, BrnError *err);
void brn_file_unmap(BrnBytes file); /* Ignores the zero value. */

/* The path of the file that is mapped at an address, or NULL. For a handler of SIGBUS, which the system sends when such
 * a file has shrunk or its disk is gone. */
const char *brn_file_mapped_at(const void *address);

/* Like pread, but reads fewer than `size` bytes only where the file ends. */
ssize_t brn_file_read_at(int descriptor, void *out, size_t size, uint64_t offset);

/* True if both paths exist and lead to one file, through whatever links. */
bool brn_file_same(const char *a, const char *b);

/* The part of a path after its last slash, and the part of that from its last dot on ("" without one). */
const char *brn_path_name(const char *path);
const char *brn_path_extension(const char *path);

/* For what cannot be made a second time, and so is written in place and replaces nothing: creates the file, or else the
 * first of NAME-2, NAME-3 and so on that is not there. `chosen` has PATH_MAX bytes. */
BrnStatus brn_file_create_new(const char *path, char *chosen, int *descriptor, BrnError *err);

/* Bytes go to a temporary file beside the destination, which is untouched until the commit. One thread at a time. */
typedef struct BrnOutput BrnOutput;

BrnStatus brn_output_open(const char *path, BrnOutput **out, BrnError *err);
/* Buffered. A failure is remembered, and the commit reports it. */
void brn_output_write(BrnOutput *output, const void *data, size_t size);
__attribute__((format(printf, 2, 3))) void brn_output_print(BrnOutput *output, const char *format, ...);
void brn_output_base64(BrnOutput *output, const void *data, size_t size);
/* Anywhere in the file, for a format that goes back to fill in a table. */
void brn_output_write_at(BrnOutput *output, uint64_t offset, const void *data, size_t size);
/* For another program to write the file through, instead. */
int brn_output_descriptor(const BrnOutput *output);
uint64_t brn_output_size(const BrnOutput *output);
/* Optional. Lets a complete file give up its descriptor, so that any number of them can wait for one commit. */
void brn_output_close(BrnOutput *output);

/* Puts all the files in place, in order, or none of them. Frees the outputs either way. */
BrnStatus brn_output_commit(BrnOutput *const *outputs, size_t count, BrnError *err);
void brn_output_discard(BrnOutput *output); /* Ignores NULL. */

/* Complete outputs that wait for one commit. The zero value is empty. */
typedef struct BrnOutputSet {
    BrnOutput **outputs;
    size_t count;
} BrnOutputSet;

/* Closes the output and takes it, or frees it if it could not be written. */
BrnStatus brn_output_set_add(BrnOutputSet *set, BrnOutput *output, BrnError *err);
/* Commits the set if `status` is BRN_OK, and otherwise discards it and returns `status`. Leaves it empty. */
BrnStatus brn_output_set_finish(BrnOutputSet *set, BrnStatus status, BrnError *err);

/* For the handler of a signal that ends the process. True if a commit is renaming its files: the handler then returns,
 * and the commit raises the signal again. Otherwise the handler removes every open output's temporary file. */
bool brn_output_defer_signal(int signal_number);
void brn_output_remove_unfinished(void);

#endif
