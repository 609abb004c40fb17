/* Pairs last in a hash table, so a step costs one look-up for each, and only the few that change are sorted. */
#include "physics/world/touches.h"

#include "physics/bodies/rigid.h"
#include "physics/snapshots/archive.h"

#include <string.h>

typedef struct Touch {
    BrnBody a, b;  /* The older is first. */
    int32_t begun; /* Its contact, if it began in this step, or -1. */
    bool is_noted, sensed;
} Touch;

typedef struct Side {
    BrnBody body, other;
} Side;

struct BrnTouches {
    BRN_ARRAY(Touch) pairs;
    BRN_ARRAY(uint32_t) table; /* Places among the pairs, from 1. Its size is a power of two. */
    BRN_ARRAY(BrnContact) contacts;
    uint32_t earlier_contacts; /* Of this frame's earlier steps. */
    BRN_ARRAY(Side) sides;     /* Each pair both ways, in order. Made when it is asked for. */
    bool has_sides;
};

BrnTouches *brn_touches_create(void) { return calloc(1, sizeof(BrnTouches)); }

void brn_touches_free(BrnTouches *touches) {
    if (!touches)
        return;
    free(touches->pairs.items);
    free(touches->table.items);
    free(touches->contacts.items);
    free(touches->sides.items);
    free(touches);
}

static uint64_t key_of(BrnBody a, BrnBody b) { return (uint64_t)a.generation << 32 | b.generation; }

/* Where the pair is, or would go. */
static uint32_t *entry_of(const BrnTouches *touches, uint64_t key) {
    uint32_t mask = touches->table.count - 1;
    for (uint32_t at = (uint32_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15U >> 32);; at++) {
        uint32_t *entry = &touches->table.items[at & mask];
        if (!*entry || key_of(touches->pairs.items[*entry - 1].a, touches->pairs.items[*entry - 1].b) == key)
            return entry;
    }
}

static void fill_table(BrnTouches *touches) {
    memset(touches->table.items, 0, touches->table.count * sizeof *touches->table.items);
    for (uint32_t i = 0; i < touches->pairs.count; i++)
        *entry_of(touches, key_of(touches->pairs.items[i].a, touches->pairs.items[i].b)) = i + 1;
}

/* NULL if memory ran out. A new one has no bodies yet. */
static Touch *touch_of(BrnTouches *touches, uint64_t key) {
    if (2 * touches->pairs.count >= touches->table.count) {
        uint32_t more = touches->table.count ? touches->table.count : 64;
        if (!BRN_RESERVE(touches->table, more))
            return NULL;
        touches->table.count += more;
        fill_table(touches);
    }
    uint32_t *entry = entry_of(touches, key);
    if (!*entry && BRN_RESERVE(touches->pairs, 1)) {
        BRN_PUSH(touches->pairs, (Touch){.begun = -1});
        *entry = touches->pairs.count;
    }
    return *entry ? &touches->pairs.items[*entry - 1] : NULL;
}

static BrnContact contact_of(const BrnSimulation *sim, const Touch *touch, bool began) {
    return (BrnContact){.began = began, .sensed = touch->sensed, .a = touch->a, .b = touch->b, .time = sim->time};
}

void brn_note_touch(BrnSimulation *sim, const BrnMatter *a, const BrnMatter *b, BrnDVec3 point, BrnDVec3 normal,
                    double speed) {
    BrnTouches *touches = sim->touches;
    bool in_order = a->thing.generation < b->thing.generation;
    BrnBody first = brn_body_of(in_order ? a : b), second = brn_body_of(in_order ? b : a);
    Touch *touch = a != b ? touch_of(touches, key_of(first, second)) : NULL;
    if (!touch)
        return;
    touch->is_noted = true;
    bool is_new = !touch->a.generation;
    if (is_new) {
        touch->a = first, touch->b = second, touch->sensed = a->is_sensor || b->is_sensor;
        BRN_PUSH(touches->contacts, contact_of(sim, touch, true));
        touch->begun = touches->contacts.failed ? -1 : (int32_t)touches->contacts.count - 1;
    }
    BrnContact *contact = touch->begun >= 0 ? &touches->contacts.items[touch->begun] : NULL;
    if (contact && (is_new || speed > contact->speed)) {
        contact->point = (BrnDVec3){point.x, point.y, sim->flat ? 0 : point.z};
        contact->normal = in_order ? normal : brn_d3_negated(normal);
        contact->speed = speed;
    }
}

void brn_touches_begin_frame(BrnSimulation *sim) {
    BRN_EMPTY(sim->touches->contacts);
    sim->touches->earlier_contacts = 0;
}

static bool rests(const BrnSimulation *sim, BrnBody body) {
    const BrnThing *thing = brn_thing_at(sim, body.slot, body.generation);
    return thing && thing->kind == &brn_rigid_kind && !((const BrnRigid *)thing)->now.awake;
}

void brn_touches_keep_resting(BrnSimulation *sim) {
    for (uint32_t i = 0; i < sim->touches->pairs.count; i++) {
        Touch *touch = &sim->touches->pairs.items[i];
        touch->is_noted = touch->is_noted || (rests(sim, touch->b) && rests(sim, touch->a));
    }
}

static int order_of(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int contact_order(const void *first, const void *second) {
    const BrnContact *a = first, *b = second;
    return order_of(key_of(a->a, a->b), key_of(b->a, b->b));
}

bool brn_touches_end_step(BrnSimulation *sim) {
    BrnTouches *touches = sim->touches;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < touches->pairs.count; i++) {
        Touch touch = touches->pairs.items[i];
        if (touch.is_noted)
            touches->pairs.items[kept++] = (Touch){.a = touch.a, .b = touch.b, .begun = -1, .sensed = touch.sensed};
        else
            BRN_PUSH(touches->contacts, contact_of(sim, &touch, false));
    }
    if (kept < touches->pairs.count) {
        touches->pairs.count = kept;
        fill_table(touches);
    }
    uint32_t first = touches->earlier_contacts, count = touches->contacts.count - first;
    for (uint32_t i = 0; i < count; i++)
        touches->contacts.items[first + i].time = sim->time;
    if (count) {
        qsort(touches->contacts.items + first, count, sizeof(BrnContact), contact_order);
        touches->has_sides = false;
    }
    touches->earlier_contacts = touches->contacts.count;
    return !touches->contacts.failed && !touches->pairs.failed && !touches->table.failed;
}

BrnContacts brn_physics_contacts(const BrnPhysics *world) {
    const BrnSimulation *sim = brn_simulation(__func__, world);
    return sim ? (BrnContacts){sim->touches->contacts.items, (int)sim->touches->contacts.count} : (BrnContacts){0};
}

static int side_order(const void *first, const void *second) {
    const Side *a = first, *b = second;
    return order_of(key_of(a->body, a->other), key_of(b->body, b->other));
}

static bool make_sides(BrnTouches *touches) {
    if (touches->has_sides)
        return true;
    BRN_EMPTY(touches->sides);
    if (!BRN_RESERVE(touches->sides, 2 * touches->pairs.count))
        return false;
    for (uint32_t i = 0; i < touches->pairs.count; i++) {
        const Touch *touch = &touches->pairs.items[i];
        BRN_PUSH(touches->sides, (Side){touch->a, touch->b});
        BRN_PUSH(touches->sides, (Side){touch->b, touch->a});
    }
    qsort(touches->sides.items, touches->sides.count, sizeof(Side), side_order);
    return touches->has_sides = true;
}

bool brn_body_touching(BrnBodies *out, const BrnPhysics *world, BrnBody body) {
    if (!BRN_NEED(out, "the result is NULL"))
        return false;
    BRN_EMPTY(*out);
    if (!brn_matter_find(__func__, world, body) || !BRN_HAD_MEMORY(make_sides(world->inside->touches)))
        return false;
    const BrnTouches *touches = world->inside->touches;
    uint32_t low = 0;
    for (uint32_t high = touches->sides.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (touches->sides.items[middle].body.generation < body.generation)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < touches->sides.count && brn_same_body(touches->sides.items[low].body, body); low++)
        if (brn_body_exists(world, touches->sides.items[low].other))
            BRN_PUSH(*out, touches->sides.items[low].other);
    return BRN_HAD_MEMORY(!out->failed);
}

bool brn_bodies_touch(const BrnPhysics *world, BrnBody a, BrnBody b) {
    if (!brn_matter_find(__func__, world, a) || !brn_matter_find(__func__, world, b))
        return false;
    const BrnTouches *touches = world->inside->touches;
    return touches->table.count && *entry_of(touches, a.generation < b.generation ? key_of(a, b) : key_of(b, a));
}

void brn_touches_archive(BrnArchive *archive) {
    BrnTouches *touches = archive->sim->touches;
    int count = (int)touches->pairs.count;
    brn_archive_int(archive, &count, 0, INT32_MAX);
    for (int i = 0; i < count && !archive->failed; i++) {
        Touch touch = archive->reading ? (Touch){.begun = -1} : touches->pairs.items[i];
        brn_archive_handle(archive, &touch.a.slot, &touch.a.generation);
        brn_archive_handle(archive, &touch.b.slot, &touch.b.generation);
        brn_archive_bool(archive, &touch.sensed);
        if (!archive->reading ||
            !brn_archive_check(archive, touch.a.generation && touch.a.generation < touch.b.generation, "a touch"))
            continue;
        Touch *kept = touch_of(touches, key_of(touch.a, touch.b));
        if (brn_archive_passed(archive, BRN_HAD_MEMORY_IN(archive->call, kept)) && kept)
            *kept = touch;
        /* One of them may have been removed just before, and its number is not to be used again. */
        if (archive->sim->generations < touch.b.generation)
            archive->sim->generations = touch.b.generation;
    }
}
