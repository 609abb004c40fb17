/* A binary record is the offset of its end, the count and the size of its properties, its name, the properties and its
 * children. In text it is "Name: properties", which a comma continues on the next line, and then children in braces. */
#include "formats/common/bytes.h"
#include "formats/modules/assimp/fbx.h"

#include <stdio.h>
#include <stdlib.h>

BrnFbxFile brn_fbx_open(BrnBytes bytes) {
    enum { VERSION_OFFSET = 23, HEADER_BYTES = 27, FIRST_WIDE_VERSION = 7500 };
    BrnFbxFile file = {bytes, .root = {.end = bytes.size, .children_end = bytes.size}};
    if (bytes.size >= HEADER_BYTES && brn_bytes_match(bytes, 0, "Kaydara FBX Binary")) {
        file.offset_bytes = BRN_LOAD(uint32_t, bytes.data + VERSION_OFFSET) >= FIRST_WIDE_VERSION ? 8 : 4;
        file.root.children_start = HEADER_BYTES;
    }
    return file;
}

static void add_id(BrnFbxRecord *record, int64_t id, size_t start, size_t end) {
    if (record->id_end) {
        record->ids[1] = id;
        return;
    }
    record->ids[0] = id;
    record->id_start = start;
    record->id_end = end;
}

static bool read_binary(const BrnFbxFile *file, size_t at, size_t limit, BrnFbxRecord *record) {
    const uint8_t *data = file->bytes.data;
    size_t width = file->offset_bytes, name_start = at + 3 * width + 1;
    if (name_start > limit)
        return false;
    uint64_t end = 0, property_bytes = 0;
    memcpy(&end, data + at, width);
    memcpy(&property_bytes, data + at + 2 * width, width);
    size_t p = name_start + data[name_start - 1];
    if (end > limit || end < p || property_bytes > end - p)
        return false;
    *record = (BrnFbxRecord){{data + name_start, p - name_start}, at, end, p + property_bytes, .children_end = end};
    for (int ids = 0; ids < 2 && p + 5 <= record->children_start;) {
        if (data[p] == 'S') {
            p += 5 + (size_t)BRN_LOAD(uint32_t, data + p + 1);
        } else if (data[p] == 'L' && p + 9 <= record->children_start) {
            add_id(record, BRN_LOAD(int64_t, data + p + 1), p + 1, p + 9);
            p += 9;
            ids++;
        } else {
            break;
        }
    }
    return true;
}

/* Past the character, or past the whole of the string or comment that it begins. */
static size_t step(const uint8_t *text, size_t at, size_t limit) {
    if (text[at] != '"' && text[at] != ';')
        return at + 1;
    const uint8_t *last = memchr(text + at + 1, text[at] == '"' ? '"' : '\n', limit - at - 1);
    return last ? (size_t)(last - text) + (*last == '"') : limit;
}

static bool is_numeral(uint8_t c) { return c == '-' || (c >= '0' && c <= '9'); }

/* Returns where the properties end. */
static size_t read_text_properties(const uint8_t *text, size_t at, size_t limit, BrnFbxRecord *record) {
    bool continues = false;
    for (int ids = 0; at < limit && text[at] != '{' && (text[at] != '\n' || continues);) {
        continues = text[at] == ',' || (continues && text[at] <= ' ');
        char number[24] = "";
        size_t length = 0;
        for (; ids < 2 && at + length < limit && length + 1 < sizeof number && is_numeral(text[at + length]); length++)
            number[length] = (char)text[at + length];
        if (length) {
            add_id(record, strtoll(number, NULL, 10), at, at + length);
            ids++;
        }
        at = length ? at + length : step(text, at, limit);
    }
    return at;
}

static bool read_text(const uint8_t *text, size_t at, size_t limit, BrnFbxRecord *record) {
    size_t start = at;
    while (at < limit && (text[at] <= ' ' || text[at] == ';'))
        at = step(text, at, limit);
    const uint8_t *colon = memchr(text + at, ':', limit - at);
    if (!colon)
        return false;
    *record = (BrnFbxRecord){{text + at, (size_t)(colon - text) - at}, .start = start};
    at = read_text_properties(text, at + record->name.size + 1, limit, record);
    size_t depth = at < limit && text[at] == '{';
    record->children_start = record->children_end = at += depth;
    for (; depth && at < limit; at = step(text, at, limit)) {
        depth += text[at] == '{';
        depth -= text[at] == '}';
        record->children_end = at;
    }
    record->end = at;
    return depth == 0;
}

bool brn_fbx_next(const BrnFbxFile *file, const BrnFbxRecord *parent, BrnFbxRecord *child) {
    size_t at = child->end ? child->end : parent->children_start;
    BrnFbxRecord next;
    bool found = file->offset_bytes ? read_binary(file, at, parent->children_end, &next)
                                    : read_text(file->bytes.data, at, parent->children_end, &next);
    if (found)
        *child = next;
    return found;
}

bool brn_fbx_is(const BrnFbxRecord *record, const char *name) {
    return record->name.size == strlen(name) && brn_bytes_match(record->name, 0, name);
}

BrnFbxRecord brn_fbx_child(const BrnFbxFile *file, const BrnFbxRecord *parent, const char *name) {
    for (BrnFbxRecord record = {0}; brn_fbx_next(file, parent, &record);)
        if (brn_fbx_is(&record, name))
            return record;
    return (BrnFbxRecord){0};
}

static void add_string(BrnFbxValues *values, const uint8_t *text, size_t size) {
    if (values->string_count < sizeof values->strings / sizeof *values->strings)
        values->strings[values->string_count++] = (BrnBytes){text, size};
}

static void add_number(BrnFbxValues *values, double number) {
    if (values->number_count < sizeof values->numbers / sizeof *values->numbers)
        values->numbers[values->number_count++] = number;
}

/* These return where the next value may begin. */
static size_t read_binary_value(const uint8_t *data, size_t at, size_t limit, BrnFbxValues *values) {
    static const char codes[] = "CYIFDLS";
    static const BrnScalar types[] = {BRN_UINT8,   BRN_INT16,   BRN_INT32, BRN_FLOAT32,
                                      BRN_FLOAT64, BRN_FLOAT64, BRN_UINT32};
    const char *code = memchr(codes, data[at++], sizeof codes - 1);
    size_t size = code ? brn_scalar_size(types[code - codes]) : 0;
    if (!code || size > limit - at)
        return limit;
    double number =
        *code == 'L' ? (double)BRN_LOAD(int64_t, data + at) : brn_scalar_load(types[code - codes], data + at);
    at += size;
    if (*code != 'S') {
        add_number(values, number);
        return at;
    }
    if ((size_t)number > limit - at)
        return limit;
    add_string(values, data + at, (size_t)number);
    return at + (size_t)number;
}

static size_t read_text_value(const uint8_t *text, size_t at, size_t limit, BrnFbxValues *values) {
    char number[40] = "", *end = number;
    if (is_numeral(text[at]) || text[at] == '.') {
        memcpy(number, text + at, limit - at < sizeof number ? limit - at : sizeof number - 1);
        add_number(values, strtod(number, &end));
    }
    size_t next = end > number ? at + (size_t)(end - number) : step(text, at, limit);
    if (text[at] == '"' && next - at >= 2)
        add_string(values, text + at + 1, next - at - 2);
    return next;
}

BrnFbxValues brn_fbx_values(const BrnFbxFile *file, const BrnFbxRecord *record) {
    BrnFbxValues values = {0};
    size_t at = record->name.data ? (size_t)(record->name.data - file->bytes.data) + record->name.size : 0;
    while (at < record->children_start)
        at = (file->offset_bytes ? read_binary_value : read_text_value)(file->bytes.data, at, record->children_start,
                                                                        &values);
    return values;
}

static void append(BrnWorker *worker, BrnList *out, const void *bytes, size_t size) {
    memcpy(BRN_LIST_ADD(worker, out, char, size), bytes, size);
}

size_t brn_fbx_begin(BrnWorker *worker, BrnList *out, const BrnFbxFile *file, const BrnFbxRecord *record, int64_t id) {
    size_t start = out->count, from = record->start;
    if (record->id_end && id != record->ids[0]) {
        char text[24];
        size_t length = (size_t)snprintf(text, sizeof text, "%lld", (long long)id);
        append(worker, out, file->bytes.data + from, record->id_start - from);
        append(worker, out, file->offset_bytes ? (const void *)&id : text, file->offset_bytes ? sizeof id : length);
        from = record->id_end;
    }
    append(worker, out, file->bytes.data + from, record->children_start - from);
    return start;
}

void brn_fbx_end(BrnWorker *worker, BrnList *out, const BrnFbxFile *file, const BrnFbxRecord *record,
                 const BrnFbxRecord *last, size_t start) {
    size_t from = last->end ? last->end : record->children_start;
    append(worker, out, file->bytes.data + from, record->end - from);
    if (record != &file->root)
        memcpy((char *)out->items + start, &(uint64_t){out->count}, file->offset_bytes);
}
