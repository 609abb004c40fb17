#include "studio/outline.h"

#include "studio/runs.h"

#include <stdlib.h>
#include <string.h>

/* A search has its own folding, so that the tree is as it was when the search ends. */
enum { UNFOLDED = 1, UNFOLDED_IN_SEARCH = 2, FOUND = 4, FOUND_UNDER = 8 };
enum { SHORT_LIST = 40, DEEPEST_UNFOLDED = 8 };

static uint8_t unfolded_mark(const BrnOutline *outline) { return outline->searching ? UNFOLDED_IN_SEARCH : UNFOLDED; }

/* Under what is found, with nothing else found there, every node may be reached. */
static void list_rows(BrnOutline *outline) {
    outline->row_count = 0;
    uint32_t all_before = outline->searching ? 0 : outline->node_count;
    for (uint32_t i = 0; i < outline->node_count;) {
        uint8_t marks = outline->marks[i];
        uint32_t end = brn_stream_node(outline->stream, i).end;
        bool listed = i < all_before || marks & (FOUND | FOUND_UNDER);
        if (listed)
            outline->rows[outline->row_count++] = i;
        if (i >= all_before && (marks & (FOUND | FOUND_UNDER)) == FOUND)
            all_before = end;
        i = listed && marks & unfolded_mark(outline) ? i + 1 : end;
    }
}

bool brn_outline_open(BrnOutline *outline, const BrnStream *stream, uint32_t node_count) {
    outline->marks = calloc((size_t)node_count + 1, sizeof *outline->marks);
    outline->rows = calloc((size_t)node_count + 1, sizeof *outline->rows);
    outline->stream = stream;
    if (!outline->marks || !outline->rows)
        return false;
    outline->node_count = node_count;
    uint32_t at_depth[DEEPEST_UNFOLDED + 1] = {0}, levels = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        uint32_t depth = brn_stream_node(stream, i).depth;
        if (depth <= DEEPEST_UNFOLDED)
            at_depth[depth]++;
    }
    for (uint32_t rows = at_depth[0];
         levels < DEEPEST_UNFOLDED && (rows + at_depth[levels + 1] <= SHORT_LIST || at_depth[levels] == 1);)
        rows += at_depth[++levels];
    for (uint32_t i = 0; i < node_count; i++)
        outline->marks[i] = brn_stream_node(stream, i).depth < levels ? UNFOLDED : 0;
    brn_outline_search(outline, outline->search);
    return true;
}

void brn_outline_free(BrnOutline *outline) {
    free(outline->marks);
    free(outline->rows);
    *outline = (BrnOutline){0};
}

/* A byte of UTF-8, with the capitals of ASCII and Latin-1 made small. */
static uint8_t small_at(const char *text, size_t i) {
    uint8_t byte = (uint8_t)text[i];
    bool capital = (byte >= 'A' && byte <= 'Z') ||
                   (byte >= 0x80 && byte < 0x9f && byte != 0x97 && i && (uint8_t)text[i - 1] == 0xc3);
    return capital ? byte + 32 : byte;
}

static bool has_word(const char *text, const char *word, size_t length) {
    for (; *text; text++) {
        size_t same = 0;
        while (same < length && small_at(text, same) == small_at(word, same))
            same++;
        if (same == length)
            return true;
    }
    return false;
}

/* An id is a jumble of letters, in which a short word would often turn up by chance. */
static bool has_words(BrnTreeNode node, const char *words) {
    for (size_t length = 0; *(words += strspn(words, " ")); words += length) {
        length = strcspn(words, " ");
        if (!has_word(node.name, words, length) && !has_word(node.class_name, words, length) &&
            !((length >= 6 || length == strlen(node.id)) && has_word(node.id, words, length)))
            return false;
    }
    return true;
}

void brn_outline_search(BrnOutline *outline, const char *words) {
    if (words != outline->search)
        brn_copy_text(outline->search, sizeof outline->search, words);
    outline->searching = outline->search[strspn(outline->search, " ")];
    outline->match_count = 0;
    for (uint32_t i = 0; i < outline->node_count; i++)
        outline->marks[i] &= UNFOLDED;
    for (uint32_t i = outline->node_count; outline->searching && i--;) {
        BrnTreeNode node = brn_stream_node(outline->stream, i);
        if (has_words(node, outline->search)) {
            outline->marks[i] |= FOUND;
            outline->match_count++;
            outline->first_match = i;
        }
        if (outline->marks[i] & (FOUND | FOUND_UNDER) && node.parent != BRN_NO_OBJECT)
            outline->marks[node.parent] |= FOUND_UNDER | UNFOLDED_IN_SEARCH;
    }
    list_rows(outline);
}

void brn_outline_fold(BrnOutline *outline, uint32_t node) {
    outline->marks[node] ^= unfolded_mark(outline);
    list_rows(outline);
}

uint32_t brn_outline_row_of(const BrnOutline *outline, uint32_t node) {
    return brn_count_below(outline->rows, outline->row_count, node);
}

uint32_t brn_outline_reveal(BrnOutline *outline, uint32_t node) {
    for (uint32_t above = node; (above = brn_stream_node(outline->stream, above).parent) != BRN_NO_OBJECT;)
        outline->marks[above] |= UNFOLDED | UNFOLDED_IN_SEARCH;
    list_rows(outline);
    uint32_t row = brn_outline_row_of(outline, node);
    if (row == outline->row_count || outline->rows[row] != node)
        brn_outline_search(outline, "");
    return brn_outline_row_of(outline, node);
}

uint32_t brn_outline_folding(const BrnOutline *outline, uint32_t node) {
    return brn_stream_node(outline->stream, node).end == node + 1 ? 0
           : outline->marks[node] & unfolded_mark(outline)        ? BRN_UNFOLDED
                                                                  : BRN_FOLDED;
}
