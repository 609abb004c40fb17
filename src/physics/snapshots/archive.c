/* Numbers, strings and references, into bytes and out again. Writing changes nothing that it is given, and makes the
 * checks that reading will, so that no snapshot is written that could not be read. */
#include "physics/snapshots/stream.h"

#include "base/status.h"
#include "physics/world/matter.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "snapshots copy little-endian arrays as they are");

enum { MOST_STRING_BYTES = 1 << 16 };

void brn_archive_fail(BrnArchive *archive, BrnStatus status, const char *format, ...) {
    if (archive->failed)
        return;
    BrnError *failure = &archive->inside->failure;
    va_list arguments;
    va_start(arguments, format);
    brn_vformat(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    failure->status = status;
    archive->failed = true;
}

bool brn_archive_check(BrnArchive *archive, bool condition, const char *what) {
    if (condition)
        return !archive->failed;
    const BrnThing *thing = archive->inside->current;
    BrnStatus status = archive->reading ? BRN_CORRUPT : BRN_UNSUPPORTED;
    const char *verdict = archive->reading ? "the snapshot is damaged" : "the world cannot be captured";
    if (thing)
        brn_archive_fail(archive, status, "%s: %s (%s in slot %u)", verdict, what, thing->kind->name, thing->slot);
    else
        brn_archive_fail(archive, status, "%s: %s", verdict, what);
    return false;
}

bool brn_archive_had_memory(BrnArchive *archive, bool had_memory) {
    if (!had_memory)
        brn_archive_fail(archive, BRN_NO_MEMORY, "memory ran out");
    return !archive->failed;
}

bool brn_archive_passed(BrnArchive *archive, bool passed) {
    if (passed || !brn_archive_had_memory(archive, brn_problem()->status != BRN_NO_MEMORY))
        return !archive->failed;
    const char *message = brn_problem()->message;
    size_t call_length = strlen(archive->call);
    const char *after_call = strstr(message + (strncmp(message, archive->call, call_length) ? 0 : call_length), ": ");
    return brn_archive_check(archive, false, after_call ? after_call + 2 : message);
}

bool brn_archive_close(BrnArchive *archive) {
    BrnArchiveInside *inside = archive->inside;
    free(inside->shared.items), free(inside->being_read.items), free(inside->shared_hash.items);
    if (archive->failed)
        brn_problem_set(inside->failure.status, archive->call, "%s", inside->failure.message);
    return !archive->failed;
}

bool brn_archive_has_room(BrnArchive *archive, size_t count, size_t item_bytes) {
    return brn_archive_check(archive, !archive->reading || count <= archive->inside->unread.size / item_bytes,
                             "its content ends too soon");
}

uint8_t *brn_archive_span(BrnArchive *archive, size_t size) {
    BrnArchiveInside *inside = archive->inside;
    if (!brn_archive_has_room(archive, size, 1))
        return NULL;
    if (archive->reading) {
        inside->unread.data += size, inside->unread.size -= size;
        return (uint8_t *)inside->unread.data - size;
    }
    if (size > BRN_MAX_SNAPSHOT_BYTES - inside->written.count) {
        brn_archive_fail(archive, BRN_UNSUPPORTED, "the world is past a snapshot's limit of 1 GiB; name its assets");
        return NULL;
    }
    uint8_t *span = BRN_ADD(inside->written, size);
    brn_archive_had_memory(archive, span);
    return span;
}

static void archive_bytes(BrnArchive *archive, void *bytes, size_t size) {
    uint8_t *span = size ? brn_archive_span(archive, size) : NULL;
    if (span)
        memcpy(archive->reading ? bytes : span, archive->reading ? span : bytes, size);
    else if (archive->reading && bytes)
        memset(bytes, 0, size);
}

/* What has been read and fails its check becomes zeros. */
static void need(BrnArchive *archive, bool condition, const char *what, void *values, size_t size) {
    if (!brn_archive_check(archive, condition, what) && archive->reading && values)
        memset(values, 0, size);
}

void brn_archive_u32(BrnArchive *archive, uint32_t *value) { archive_bytes(archive, value, sizeof *value); }
void brn_archive_u64(BrnArchive *archive, uint64_t *value) { archive_bytes(archive, value, sizeof *value); }

void brn_archive_bool(BrnArchive *archive, bool *value) {
    uint8_t byte = !archive->reading && *value;
    archive_bytes(archive, &byte, 1);
    need(archive, byte <= 1, "a flag is neither true nor false", &byte, 1);
    if (archive->reading)
        *value = byte;
}

void brn_archive_int(BrnArchive *archive, int *value, int low, int high) {
    _Static_assert(sizeof *value == 4, "the format has 32 bits");
    archive_bytes(archive, value, sizeof *value);
    if (!brn_archive_check(archive, *value >= low && *value <= high, "a count or a choice is out of its range") &&
        archive->reading)
        *value = low > 0 ? low : 0;
}

void brn_archive_doubles(BrnArchive *archive, double *values, size_t count) {
    archive_bytes(archive, values, count * sizeof *values);
    bool finite = true;
    for (size_t i = 0; i < count && !archive->failed; i++)
        finite &= isfinite(values[i]) != 0;
    need(archive, finite, "a number is NaN or infinite", values, count * sizeof *values);
}

void brn_archive_floats(BrnArchive *archive, float *values, size_t count) {
    archive_bytes(archive, values, count * sizeof *values);
    bool finite = true;
    for (size_t i = 0; i < count && !archive->failed; i++)
        finite &= isfinite(values[i]) != 0;
    need(archive, finite, "a number is NaN or infinite", values, count * sizeof *values);
}

void brn_archive_vectors(BrnArchive *archive, BrnDVec3 *values, size_t count) {
    brn_archive_doubles(archive, (double *)values, 3 * count);
}

static bool is_near(double a, double b) { return fabs(a - b) < 1e-5; }

static bool only_turns(const BrnMatrix *m) {
    BrnDVec3 off = brn_d3_sub(brn_d3_cross(m->x, m->y), m->z);
    return is_near(brn_d3_dot(m->x, m->x), 1) && is_near(brn_d3_dot(m->y, m->y), 1) &&
           is_near(brn_d3_dot(m->x, m->y), 0) && is_near(sqrt(brn_d3_dot(off, off)), 0);
}

void brn_archive_frame(BrnArchive *archive, BrnMatrix *frame) {
    brn_archive_doubles(archive, (double *)frame, sizeof *frame / sizeof(double));
    if (!brn_archive_check(archive, only_turns(frame), "a frame is scaled or mirrored") && archive->reading)
        *frame = BRN_MATRIX_IDENTITY;
}

void brn_archive_indices(BrnArchive *archive, uint32_t *values, size_t count, uint32_t limit) {
    archive_bytes(archive, values, count * sizeof *values);
    bool below = true;
    for (size_t i = 0; i < count && !archive->failed; i++)
        below &= values[i] < limit;
    need(archive, below, "an index is past the end of its list", values, count * sizeof *values);
}

void brn_archive_string(BrnArchive *archive, char **text) {
    int size = !archive->reading && *text ? (int)strnlen(*text, MOST_STRING_BYTES) + 1 : 0;
    brn_archive_int(archive, &size, 0, MOST_STRING_BYTES);
    if (archive->reading)
        *text = size ? calloc((size_t)size, 1) : NULL;
    if (!size || !brn_archive_had_memory(archive, *text) || !*text)
        return;
    archive_bytes(archive, *text, (size_t)size - 1);
    brn_archive_check(archive, strlen(*text) == (size_t)size - 1, "a name has a zero byte in it");
}

void brn_archive_count(BrnArchive *archive, void *items, uint32_t *count, uint32_t *capacity, size_t item_size,
                       size_t item_bytes) {
    uint32_t stored = *count;
    brn_archive_u32(archive, &stored);
    if (!archive->reading)
        return;
    *count = 0;
    if (!stored || !brn_archive_has_room(archive, stored, item_bytes ? item_bytes : 1) ||
        !brn_archive_had_memory(archive, brn_array_grow(items, capacity, &(bool){false}, stored, item_size)))
        return;
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memset(memory, 0, stored * item_size);
    *count = stored;
}

void brn_archive_thing(BrnArchive *archive, void *thing, const BrnThingKind *kind) {
    const BrnThingList *slots = &archive->sim->slots;
    const BrnThing *current = archive->inside->current;
    void *address = NULL;
    if (!archive->reading)
        memcpy(&address, thing, sizeof address);
    uint32_t mark = address ? ((BrnThing *)address)->slot + 1 : 0;
    brn_archive_u32(archive, &mark);
    BrnThing *found = mark && mark <= slots->count ? slots->items[mark - 1] : NULL;
    bool fits = found && (kind ? found->kind == kind : found->kind->body != NULL) &&
                (!current || found->generation < current->generation);
    address = brn_archive_check(archive, !mark || fits, "a thing needs another that is not there") ? found : NULL;
    if (archive->reading)
        memcpy(thing, &address, sizeof address);
}

void brn_archive_handle(BrnArchive *archive, uint32_t *slot, uint32_t *generation) {
    brn_archive_u32(archive, slot);
    brn_archive_u32(archive, generation);
}

/* Where the address is, or would go. */
static uint32_t *hash_entry(BrnArchiveInside *inside, const void *shared) {
    uint32_t mask = inside->shared_hash.count - 1, *entries = inside->shared_hash.items;
    uint32_t at = (uint32_t)((uintptr_t)shared * 0x9e3779b97f4a7c15U >> 32) & mask;
    while (entries[at] && inside->shared.items[entries[at] - 1] != shared)
        at = (at + 1) & mask;
    return entries + at;
}

static bool make_hash_room(BrnArchiveInside *inside) {
    uint32_t size = inside->shared_hash.count;
    if (2 * inside->shared.count < size)
        return true;
    size = size ? 2 * size : 64;
    if (!BRN_RESERVE(inside->shared_hash, size - inside->shared_hash.count))
        return false;
    inside->shared_hash.count = size;
    memset(inside->shared_hash.items, 0, size * sizeof(uint32_t));
    for (uint32_t i = 0; i < inside->shared.count; i++)
        *hash_entry(inside, inside->shared.items[i]) = i + 1;
    return true;
}

/* Each is numbered from 1 as it is first met. 0 is NULL. */
static bool write_shared(BrnArchive *archive, void *shared) {
    BrnArchiveInside *inside = archive->inside;
    if (!brn_archive_had_memory(archive, make_hash_room(inside) && BRN_RESERVE(inside->shared, 1)))
        return false;
    uint32_t none = 0, *number = shared ? hash_entry(inside, shared) : &none;
    bool is_new = shared && !*number;
    if (is_new) {
        BRN_PUSH(inside->shared, shared);
        *number = inside->shared.count;
    }
    brn_archive_u32(archive, number);
    return is_new && !archive->failed;
}

bool brn_archive_shared(BrnArchive *archive, void **shared) {
    BrnArchiveInside *inside = archive->inside;
    if (!archive->reading)
        return write_shared(archive, *shared);
    uint32_t number = 0;
    brn_archive_u32(archive, &number);
    *shared = number && number <= inside->shared.count ? inside->shared.items[number - 1] : NULL;
    if (number != inside->shared.count + 1) {
        brn_archive_check(archive, !number || *shared, "a thing shares a part that is not there");
        return false;
    }
    BRN_PUSH(inside->being_read, inside->shared.count);
    BRN_PUSH(inside->shared, NULL);
    return brn_archive_had_memory(archive, !inside->being_read.failed && !inside->shared.failed);
}

void brn_archive_keep(BrnArchive *archive, void *shared) {
    BrnArchiveInside *inside = archive->inside;
    if (archive->reading && !archive->failed && inside->being_read.count)
        inside->shared.items[inside->being_read.items[--inside->being_read.count]] = shared;
}
