/* Each layer may replace a list, or prepend, append and delete items. The strongest edit of an item decides, so one
 * pass from the strongest opinion down settles each item when it first meets it. */
#include "formats/usd/stage/stage.h"

enum { FEW_ITEMS = 16 };

typedef struct Composition {
    BrnUsd *usd;
    BrnList front, back; /* The second is reversed. */
    BrnList met;
    const void *table; /* Stands in for `met` in a long list. */
} Composition;

static bool same_item(const BrnUsdItem *a, const BrnUsdItem *b) {
    return a->path == b->path && a->offset == b->offset && a->scale == b->scale && !strcmp(a->text, b->text);
}

static bool is_new(Composition *c, const BrnUsdItem *item) {
    for (size_t i = 0; i < c->met.count; i++)
        if (same_item(item, (const BrnUsdItem *)c->met.items + i))
            return false;
    if (c->met.count < FEW_ITEMS) {
        *BRN_LIST_ADD(c->usd->job->worker, &c->met, BrnUsdItem, 1) = *item;
        return true;
    }
    c->table = c->table ? c->table : brn_usd_alloc(c->usd, 1, 1);
    const char *key =
        brn_usd_format(c->usd, "%p %a %a %s", (const void *)item->path, item->offset, item->scale, item->text);
    void **slot = brn_usd_slot(c->usd, c->table, key, strlen(key));
    bool was_empty = !*slot;
    *slot = c->usd;
    return was_empty;
}

/* Within one opinion, deleting comes first and appending last, so they are met in the opposite order. */
static void apply(Composition *c, const BrnUsdValue *list, const BrnUsdOpinion *opinion, bool on_stage) {
    static const BrnUsdEdit order[] = {BRN_USD_APPEND, BRN_USD_PREPEND, BRN_USD_DELETE};
    brn_usd_spend(c->usd, list->count, sizeof(BrnUsdListed));
    for (size_t e = 0; e < sizeof order / sizeof *order; e++) {
        bool appends = order[e] == BRN_USD_APPEND;
        for (size_t i = 0; i < list->count; i++) {
            BrnUsdItem item = ((const BrnUsdItem *)list->data)[appends ? list->count - 1 - i : i];
            if (item.edit != order[e])
                continue;
            item.path = on_stage && item.path ? brn_usd_path_on_stage(c->usd, opinion, item.path) : item.path;
            if (is_new(c, &item) && item.edit != BRN_USD_DELETE)
                *BRN_LIST_ADD(c->usd->job->worker, appends ? &c->back : &c->front, BrnUsdListed, 1) =
                    (BrnUsdListed){item, opinion};
        }
    }
}

BrnUsdList brn_usd_compose_list(BrnUsd *usd, const BrnUsdOpinion *opinions, size_t count, const char *property,
                                const char *field) {
    Composition c = {.usd = usd};
    for (const BrnUsdOpinion *o = opinions; o < opinions + count; o++) {
        const BrnUsdSpec *spec = property ? brn_usd_spec_find(usd, &o->spec->properties, property) : o->spec;
        const BrnUsdValue *list = brn_usd_field(spec, field, BRN_USD_ITEMS);
        if (list)
            apply(&c, list, o, property != NULL);
        if (list && list->is_explicit)
            break;
    }
    for (size_t i = c.back.count; i-- > 0;)
        *BRN_LIST_ADD(usd->job->worker, &c.front, BrnUsdListed, 1) = ((const BrnUsdListed *)c.back.items)[i];
    brn_drop(usd->job->worker, c.back.items);
    brn_drop(usd->job->worker, c.met.items);
    BrnUsdList result = {.count = c.front.count};
    result.entries = result.count ? brn_usd_adopt(usd, &c.front, sizeof(BrnUsdListed)) : NULL;
    return result;
}
