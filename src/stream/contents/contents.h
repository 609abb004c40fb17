/* What a stream remembers of its package's contents. */
#ifndef BRN_STREAM_CONTENTS_CONTENTS_H
#define BRN_STREAM_CONTENTS_CONTENTS_H

#include "package/tree.h"
#include "stream/contents/properties.h"
#include "stream/runtime/stream.h"

enum { BRN_KEPT_FACE_LISTS = 16 };

typedef struct BrnFaceList {
    BrnBlob blob;
    uint8_t *bytes; /* NULL until they have come. */
} BrnFaceList;

typedef struct BrnContentsState {
    BrnError problem;

    BrnTree tree;
    bool has_tree;
    bool is_list; /* Of numbered objects, in place of the package's own tree. */

    BrnBlob properties_blob;
    BrnProperties properties;
    bool has_properties;

    BrnFaceList faces[BRN_KEPT_FACE_LISTS]; /* The latest asked for first. */
} BrnContentsState;

/* NULL until the package is open, and without memory, which fails the stream. */
BrnContentsState *brn_contents_state(BrnStream *stream);

#endif
