#include "package/page_symbols.h"

enum { SYMBOLS = 256, LONGEST = 10, TABLE_SIZE = 1 << LONGEST, STRANDS = 4, WORDS_IN_A_PEEK = 5 };

/* For each length, the symbols whose words have it, rising. */
typedef struct Code {
    uint32_t counts[LONGEST + 1];
    uint8_t symbols[LONGEST + 1][SYMBOLS];
    uint16_t words[SYMBOLS];
} Code;

static inline void add_symbol(Code *code, uint32_t symbol, uint32_t length) {
    code->symbols[length][code->counts[length]++] = (uint8_t)symbol;
}

/* The lengths fill the code exactly, so no more words are ever free than symbols wait for one. */
static void assign_words(Code *code) {
    uint16_t free_words[SYMBOLS] = {0};
    for (uint32_t length = 0, count = 1; count > 0; length++, count *= 2) {
        for (uint32_t i = 0; i < code->counts[length] && count > 0; i++)
            code->words[code->symbols[length][i]] = free_words[--count];
        for (uint32_t i = 0; i < count; i++)
            free_words[count + i] = (uint16_t)(free_words[i] + (1U << length));
    }
}

static uint32_t strand_size_width(uint32_t count) {
    return brn_bit_length(LONGEST * ((count + STRANDS - 1) / STRANDS));
}

/* Writing. */

/* `sorted` holds 256 times a symbol's count, plus the symbol, rising. A count is taken to be at least `least`. Returns
 * the longest length. */
static uint32_t find_lengths(const uint32_t *sorted, uint32_t used, uint32_t least, uint8_t *lengths) {
    uint32_t weights[2 * SYMBOLS + 1], parents[2 * SYMBOLS], depths[2 * SYMBOLS], root = 2 * used - 1;
    for (uint32_t i = 0; i < used; i++)
        weights[i] = sorted[i] / SYMBOLS > least ? sorted[i] / SYMBOLS : least;
    weights[used] = UINT32_MAX;
    for (uint32_t leaf = 0, inner = used + 1, made = inner; made <= root; made++) {
        uint32_t sum = 0;
        weights[made] = UINT32_MAX;
        for (int child = 0; child < 2; child++) {
            bool is_leaf = weights[leaf] <= weights[inner];
            uint32_t lightest = is_leaf ? leaf : inner;
            leaf += is_leaf;
            inner += !is_leaf;
            sum += weights[lightest];
            parents[lightest] = made;
        }
        weights[made] = sum;
    }
    depths[root] = 0;
    for (uint32_t node = root - 1; node > used; node--)
        depths[node] = depths[parents[node]] + 1;
    for (uint32_t i = 0; i < used; i++)
        lengths[sorted[i] % SYMBOLS] = (uint8_t)(used > 1 ? depths[parents[i]] + 1 : 0);
    return lengths[sorted[0] % SYMBOLS];
}

/* Each key goes straight to its rank, which takes no branch. */
static void sort_distinct(const int32_t *keys, uint32_t count, uint32_t *sorted) {
    for (size_t i = 0; i < count; i++) {
        uint32_t rank = 0;
        for (size_t k = 0; k < count; k++)
            rank += keys[k] < keys[i];
        sorted[rank] = (uint32_t)keys[i];
    }
}

static void put_code(BrnBitWriter *fields, BrnBitWriter *unary, const uint32_t *counts, uint32_t highest,
                     uint32_t total, Code *code, uint8_t *lengths) {
    int32_t keys[SYMBOLS];
    uint32_t sorted[SYMBOLS], used = 0;
    for (uint32_t symbol = 0; symbol <= highest; symbol++) {
        keys[used] = (int32_t)(counts[symbol] * SYMBOLS + symbol);
        used += counts[symbol] > 0;
    }
    sort_distinct(keys, used, sorted);
    for (uint32_t least = total / TABLE_SIZE + 1; find_lengths(sorted, used, least, lengths) > LONGEST;)
        least *= 2;
    memset(code->counts, 0, sizeof code->counts);
    for (uint32_t i = 0, next = 0, before = 0; i < used; i++) {
        uint32_t symbol = (uint32_t)keys[i] % SYMBOLS, gap = symbol - next + 1, width = brn_bit_length(gap / 2);
        uint32_t length = lengths[symbol];
        brn_unary_put(unary, width);
        brn_bits_put(fields, gap - (1U << width), width);
        brn_unary_put(unary, length >= before ? 2 * (length - before) : 2 * (before - length) - 1);
        add_symbol(code, symbol, length);
        next = symbol + 1;
        before = length;
    }
    assign_words(code);
}

void brn_symbols_put(BrnBitWriter *fields, BrnBitWriter *unary, const uint8_t *symbols, uint32_t count) {
    if (count == 0)
        return;
    uint32_t counts[SYMBOLS] = {0};
    uint8_t lengths[SYMBOLS] = {0}, highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = symbols[i] > highest ? symbols[i] : highest;
    for (size_t i = 0; i < count; i++)
        counts[symbols[i]]++;
    Code code;
    put_code(fields, unary, counts, highest, count, &code, lengths);
    BrnBitWriter writer = *fields;
    for (size_t strand = 0; strand < STRANDS; strand++) {
        uint32_t size = 0;
        for (size_t i = strand; i < count; i += STRANDS)
            size += lengths[symbols[i]];
        brn_bits_put(&writer, size, strand_size_width(count));
    }
    for (size_t strand = 0; strand < STRANDS; strand++)
        for (size_t i = strand; i < count; i += STRANDS)
            brn_bits_put(&writer, code.words[symbols[i]], lengths[symbols[i]]);
    *fields = writer;
}

/* Reading. */

static bool get_code(BrnBitReader *reader, uint32_t alphabet, Code *code) {
    BrnBitReader bits = *reader;
    uint32_t filled = 0;
    memset(code->counts, 0, sizeof code->counts);
    for (uint32_t next = 0, length = 0; filled < TABLE_SIZE; filled += TABLE_SIZE >> length) {
        if (brn_unary_left(&bits) < 2)
            return false;
        uint32_t width = *bits.numbers++, change = *bits.numbers++;
        uint64_t symbol = next + (1ULL << width) + brn_bits_get(&bits, width) - 1;
        length += change / 2 ^ -(change % 2);
        if (symbol >= alphabet || length > LONGEST)
            return false;
        add_symbol(code, (uint32_t)symbol, length);
        next = (uint32_t)symbol + 1;
    }
    *reader = bits;
    return filled == TABLE_SIZE;
}

/* For each value of the next bits: the symbol whose word they start with, and its length. */
typedef struct Entry {
    uint8_t length, symbol;
} Entry;

static void fill_table(const Code *code, Entry *table) {
    table[0] = (Entry){0};
#pragma GCC unroll 11
    for (uint32_t length = 0; length <= LONGEST; length++) {
        for (const uint8_t *symbol = code->symbols[length], *end = symbol + code->counts[length]; symbol < end;
             symbol++)
            table[code->words[*symbol]] = (Entry){(uint8_t)length, *symbol};
        if (length < LONGEST)
            memcpy(table + (1 << length), table, sizeof *table << length);
    }
}

bool brn_symbols_get(BrnBitReader *reader, uint32_t alphabet, uint32_t count, uint8_t *out) {
    if (count == 0)
        return true;
    Code code;
    Entry table[TABLE_SIZE];
    if (!get_code(reader, alphabet, &code))
        return false;
    assign_words(&code);
    fill_table(&code, table);
    BrnBitReader bits = *reader;
    size_t at[STRANDS], end = bits.field_bit + STRANDS * (size_t)strand_size_width(count);
    for (int strand = 0; strand < STRANDS; strand++) {
        at[strand] = end;
        end += brn_bits_get(&bits, strand_size_width(count));
    }
    reader->field_bit = end;
    /* Without `volatile`, gcc gathers the bytes into words, and takes twice as long. */
    for (volatile uint8_t *next = out; next < out + count;) {
        uint64_t ahead[STRANDS];
        for (int strand = 0; strand < STRANDS; strand++)
            ahead[strand] = brn_bits_peek(&bits, at[strand]);
#pragma GCC unroll 20
        for (int i = 0; i < STRANDS * WORDS_IN_A_PEEK; i++) {
            const Entry *entry = &table[ahead[i % STRANDS] % TABLE_SIZE];
            ahead[i % STRANDS] >>= entry->length;
            at[i % STRANDS] += entry->length;
            *next++ = entry->symbol;
        }
    }
    return true;
}
