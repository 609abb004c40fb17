/* Which nodes of a package's tree are rows: those whose parents are unfolded, or those that a search finds. */
#ifndef BRN_STUDIO_OUTLINE_H
#define BRN_STUDIO_OUTLINE_H

#include "studio/panel/panel.h"

#include <burin/contents.h>

/* The zero value has no tree yet. */
typedef struct BrnOutline {
    const BrnStream *stream; /* NULL until the tree has come. */
    uint32_t node_count;
    uint8_t *marks;
    uint32_t *rows, row_count; /* Their nodes, in order. */
    char search[BRN_FIELD_BYTES];
    bool searching;
    uint32_t match_count, first_match;
} BrnOutline;

/* Unfolds as many levels as make a short list. False if memory ran out. */
bool brn_outline_open(BrnOutline *outline, const BrnStream *stream, uint32_t node_count);
void brn_outline_free(BrnOutline *outline);

/* Keeps the nodes whose name, class or id has each of the words, in either case, and their parents. */
void brn_outline_search(BrnOutline *outline, const char *words);
void brn_outline_fold(BrnOutline *outline, uint32_t node); /* Or unfolds it. */
/* Unfolds what is above it, and ends a search that did not find it. Returns its row. */
uint32_t brn_outline_reveal(BrnOutline *outline, uint32_t node);
uint32_t brn_outline_row_of(const BrnOutline *outline, uint32_t node); /* Or of the next node that has one. */
/* BRN_FOLDED, BRN_UNFOLDED, or 0 for a node with none under it. */
uint32_t brn_outline_folding(const BrnOutline *outline, uint32_t node);

#endif
