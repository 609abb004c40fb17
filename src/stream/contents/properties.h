/* From a JSON object to rows of text. docs/contents.md has the rules. */
#ifndef BRN_STREAM_CONTENTS_PROPERTIES_H
#define BRN_STREAM_CONTENTS_PROPERTIES_H

#include <burin/contents.h>

enum {
    BRN_PROPERTIES_MOST_BYTES = 16 << 20, /* Of the JSON, and again of the rows, which repeat the names above them. */
    BRN_PROPERTIES_MOST_ROWS = 10000,
    BRN_PROPERTIES_MOST_DEPTH = 16,
};

/* The zero value has no rows. */
typedef struct BrnProperties {
    BrnProperty *rows;
    uint32_t count;
    char *text;
} BrnProperties;

/* `size` is 0, or counts a final zero byte. Past the limit on it, `json` is not read. On failure *out has no rows. */
BrnStatus brn_properties_parse(const char *json, size_t size, BrnProperties *out);
void brn_properties_free(BrnProperties *properties); /* Leaves it zero. */

#endif
