#include "formats/usd/layer/store.h"

#include "formats/modules/module.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BASE_ALLOWANCE_BYTES = 256 << 20, BLOCK_BYTES = 1 << 16, FIRST_SLOTS = 256 };

typedef struct BrnUsdEntry {
    const void *owner;
    union {
        void *pointer;
        uint32_t index;
    };
    uint32_t hash, key_bytes;
    char key[];
} Entry;

BrnUsd brn_usd_begin(BrnFormatJob *job) {
    return (BrnUsd){job, job->is_writing ? UINT64_MAX : BASE_ALLOWANCE_BYTES, .root.name = ""};
}

void brn_usd_end(BrnUsd *usd) {
    for (size_t i = 0; i < usd->blocks.count; i++)
        brn_drop(usd->job->worker, ((void **)usd->blocks.items)[i]);
    brn_drop(usd->job->worker, usd->blocks.items);
    brn_drop(usd->job->worker, (void *)usd->slots);
}

void brn_usd_spend(BrnUsd *usd, uint64_t count, uint64_t size) {
    uint64_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > usd->allowance_bytes - usd->spent_bytes)
        brn_format_fail(usd->job, BRN_UNSUPPORTED,
                        "expands past the limit of %llu MiB for its size, through compression, references, instances "
                        "or animation; if it is not damaged, split it",
                        (unsigned long long)(usd->allowance_bytes >> 20));
    usd->spent_bytes += bytes;
}

static void *own(BrnUsd *usd, void *block) { return *BRN_LIST_ADD(usd->job->worker, &usd->blocks, void *, 1) = block; }

void *brn_usd_alloc(BrnUsd *usd, uint64_t count, uint64_t size) {
    brn_usd_spend(usd, count, size);
    size_t bytes = (count * size + 7) / 8 * 8;
    if (bytes > BLOCK_BYTES / 8)
        return memset(own(usd, brn_keep(usd->job->worker, NULL, bytes, 1)), 0, bytes);
    if (bytes >= usd->free_bytes) {
        usd->free_start = own(usd, brn_keep(usd->job->worker, NULL, BLOCK_BYTES, 1));
        usd->free_bytes = BLOCK_BYTES;
    }
    usd->free_start += bytes;
    usd->free_bytes -= bytes;
    return memset(usd->free_start - bytes, 0, bytes);
}

void *brn_usd_copy(BrnUsd *usd, const void *bytes, size_t size) {
    void *copy = brn_usd_alloc(usd, size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

void *brn_usd_adopt(BrnUsd *usd, BrnList *list, size_t item_size) {
    void *items = list->items;
    size_t count = list->count;
    *list = (BrnList){0};
    if (count * item_size > BLOCK_BYTES) {
        brn_usd_spend(usd, count, item_size);
        return own(usd, brn_keep(usd->job->worker, items, count, item_size));
    }
    void *copy = brn_usd_copy(usd, items, count * item_size);
    brn_drop(usd->job->worker, items);
    return copy;
}

char *brn_usd_format(BrnUsd *usd, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = brn_usd_alloc(usd, size, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static uint32_t hash_of(const void *owner, const void *key, size_t key_bytes) {
    return (uint32_t)XXH3_64bits_withSeed(key, key_bytes, (uintptr_t)owner * 0x9e3779b97f4a7c15U);
}

/* The key's slot, or the empty one where it belongs. */
static Entry **probe(const BrnUsd *usd, const void *owner, const void *key, size_t key_bytes, uint32_t hash) {
    for (size_t i = hash;; i++) {
        Entry **slot = &usd->slots[i & (usd->slot_count - 1)];
        const Entry *e = *slot;
        if (!e ||
            (e->hash == hash && e->owner == owner && e->key_bytes == key_bytes && !memcmp(e->key, key, key_bytes)))
            return slot;
    }
}

static void grow(BrnUsd *usd) {
    Entry **old = usd->slots;
    size_t old_count = usd->slot_count, count = old_count ? 2 * old_count : FIRST_SLOTS;
    brn_usd_spend(usd, count - old_count, sizeof(Entry *));
    usd->slots = (Entry **)memset(brn_keep(usd->job->worker, NULL, count, sizeof(Entry *)), 0, count * sizeof(Entry *));
    usd->slot_count = count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i])
            *probe(usd, old[i]->owner, old[i]->key, old[i]->key_bytes, old[i]->hash) = old[i];
    brn_drop(usd->job->worker, (void *)old);
}

static Entry *entry_of(BrnUsd *usd, const void *owner, const void *key, size_t key_bytes, bool *is_new) {
    if (2 * usd->entry_count >= usd->slot_count)
        grow(usd);
    uint32_t hash = hash_of(owner, key, key_bytes);
    Entry **slot = probe(usd, owner, key, key_bytes, hash);
    *is_new = !*slot;
    if (*is_new) {
        Entry *entry = brn_usd_alloc(usd, sizeof *entry + key_bytes + 1, 1);
        entry->owner = owner;
        entry->hash = hash;
        entry->key_bytes = (uint32_t)key_bytes;
        memcpy(entry->key, key, key_bytes);
        usd->entry_count++;
        *slot = entry;
    }
    return *slot;
}

void **brn_usd_slot(BrnUsd *usd, const void *owner, const void *key, size_t key_bytes) {
    return &entry_of(usd, owner, key, key_bytes, &(bool){0})->pointer;
}

uint32_t *brn_usd_index_slot(BrnUsd *usd, const void *owner, const void *key, size_t key_bytes) {
    bool is_new = false;
    Entry *entry = entry_of(usd, owner, key, key_bytes, &is_new);
    entry->index = is_new ? BRN_SCENE_NONE : entry->index;
    return &entry->index;
}

void *brn_usd_find(const BrnUsd *usd, const void *owner, const void *key, size_t key_bytes) {
    const Entry *entry = usd->slots ? *probe(usd, owner, key, key_bytes, hash_of(owner, key, key_bytes)) : NULL;
    return entry ? entry->pointer : NULL;
}

const BrnUsdPath *brn_usd_path_child(BrnUsd *usd, const BrnUsdPath *parent, const char *name, size_t length,
                                     bool is_property) {
    void **slot = brn_usd_slot(usd, is_property ? (const void *)&parent->is_property : parent, name, length);
    if (*slot)
        return *slot;
    if (parent->depth == BRN_USD_DEEPEST)
        brn_format_fail(usd->job, BRN_UNSUPPORTED, "\"%.*s\" is nested past the limit of %d prims; flatten the tree",
                        length < 100 ? (int)length : 100, name, BRN_USD_DEEPEST);
    BrnUsdPath *path = BRN_USD_NEW(usd, BrnUsdPath, 1);
    *path = (BrnUsdPath){parent, brn_usd_copy(usd, name, length), parent->depth + 1, is_property};
    return *slot = path;
}

bool brn_usd_path_within(const BrnUsdPath *path, const BrnUsdPath *ancestor) {
    while (path->depth > ancestor->depth)
        path = path->parent;
    return path == ancestor;
}

const char *brn_usd_path_text(BrnUsd *usd, const BrnUsdPath *path) {
    size_t length = 0;
    for (const BrnUsdPath *p = path; p->parent; p = p->parent)
        length += 1 + strlen(p->name);
    char *text = (char *)brn_usd_alloc(usd, length + 1, 1) + length;
    for (const BrnUsdPath *p = path; p->parent; p = p->parent) {
        text -= 1 + strlen(p->name);
        *text = p->is_property ? '.' : '/';
        memmove(text + 1, p->name, strlen(p->name));
    }
    return length ? text : "/";
}

const BrnUsdCodecs *brn_usd_load_codecs(BrnUsd *usd) {
    static const BrnModule module = {"burin_usd.so", "binary or zipped USD",
                                     .packages = "liblz4-dev, libzip-dev and zlib1g-dev"};
    if (!usd->codecs)
        usd->codecs = brn_module_load(usd->job, &module, BRN_USD_SYMBOL);
    return usd->codecs;
}
