/* A world's forms, in a table by digest. */
#include "physics/bullet/shapes.h"
#include "physics/colliders/pieces.h"
#include "physics/snapshots/archive.h"

typedef struct BrnFormTable {
    BrnForm **buckets;
    uint32_t bucket_count, count;
    BrnFormParts listed; /* Of the collider in hand, so that finding a known one allocates nothing. */
} BrnFormTable;

static BrnForm **bucket_of(const BrnFormTable *table, uint64_t digest) {
    return &table->buckets[digest & (table->bucket_count - 1)];
}

static void enter(BrnFormTable *table, BrnForm *form) {
    BrnForm **bucket = bucket_of(table, form->digest);
    form->inside->next = *bucket;
    *bucket = form;
}

/* With room for one more, or NULL. */
static BrnFormTable *table_of(const char *call, BrnSimulation *sim) {
    if (!sim->forms)
        sim->forms = calloc(1, sizeof *sim->forms);
    BrnFormTable *table = sim->forms;
    if (!BRN_HAD_MEMORY_IN(call, table))
        return NULL;
    if (table->count < table->bucket_count)
        return table;
    uint32_t old_count = table->bucket_count, count = old_count ? 2 * old_count : 16;
    BrnForm **old = table->buckets, **buckets = calloc(count, sizeof(BrnForm *));
    if (!BRN_HAD_MEMORY_IN(call, buckets))
        return NULL;
    table->buckets = buckets, table->bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++)
        for (BrnForm *form = old[i], *next; form; form = next) {
            next = form->inside->next;
            enter(table, form);
        }
    free(old);
    return table;
}

static void destroy(BrnForm *form) {
    BrnFormInside *inside = form->inside;
    brn_bullet_shape_free(form->shape);
    brn_form_pieces_free(inside);
    brn_parts_free(&inside->parts);
    brn_trimesh_free(&inside->surface);
    brn_path_free(&inside->outline);
    free(form);
}

static BrnBulletShape *shape_of(const BrnForm *form) {
    const BrnFormInside *inside = form->inside;
    const BrnFormPiece *piece = inside->pieces.items;
    BrnShapeSummary summary = {.form = form};
    if (inside->pieces.count == 1 && brn_d3_is_zero(inside->balance.ballast) &&
        brn_d3_is_zero(inside->balance.unit_inertia)) {
        summary.radius = brn_piece_is_ball(piece) ? piece->radii[0] : 0;
        summary.half = piece->half;
    }
    return brn_bullet_shape_create(&summary);
}

/* It takes the parts, and leaves the list empty. */
static BrnForm *create(const char *call, BrnSimulation *sim, BrnFormParts *parts, BrnBalance balance, uint64_t digest) {
    struct {
        BrnForm form;
        BrnFormInside inside;
    } *both = calloc(1, sizeof *both);
    if (!BRN_HAD_MEMORY_IN(call, both)) {
        brn_parts_free(parts);
        return NULL;
    }
    BrnForm *form = &both->form;
    *form = (BrnForm){.digest = digest, .inside = &both->inside};
    both->inside = (BrnFormInside){.flat = sim->flat, .meter = sim->meter, .parts = *parts, .balance = balance};
    *parts = (BrnFormParts){0};
    bool made = true;
    for (uint32_t i = 0; made && i < both->inside.parts.count; i++)
        made = brn_part_keep(call, &both->inside.parts.items[i]);
    if (made && brn_form_pieces_cut(call, form->inside)) {
        brn_form_weigh(form);
        form->shape = shape_of(form);
        if (BRN_HAD_MEMORY_IN(call, form->shape)) {
            form->inside->holds = 1, sim->forms->count++;
            enter(sim->forms, form);
            return form;
        }
    }
    destroy(form);
    return NULL;
}

static bool balance_is_sound(const char *call, const BrnSimulation *sim, BrnBalance balance) {
    BrnDVec3 ballast = balance.ballast, inertia_turn = balance.turn, inertia = balance.unit_inertia;
    double least = sim->flat ? inertia.z : brn_min(inertia.x, brn_min(inertia.y, inertia.z));
    return BRN_NEED_XYZ(call, sim, ballast) && BRN_NEED_TURN(call, sim, inertia_turn) &&
           BRN_NEED_TURN(call, sim, inertia) &&
           BRN_NEED_IN(call, brn_d3_is_zero(inertia) || least > 1e-18, "inertia must be above 0 about each axis");
}

static void archive_balance(BrnArchive *archive, BrnBalance *balance) {
    brn_archive_vector(archive, &balance->ballast);
    brn_archive_vector(archive, &balance->unit_inertia);
    brn_archive_vector(archive, &balance->turn);
}

BrnForm *brn_form_get(const char *call, BrnSimulation *sim, const BrnCollider *collider, BrnBalance balance) {
    BrnFormTable *table = table_of(call, sim);
    if (!table)
        return NULL;
    BRN_EMPTY(table->listed);
    if (!balance_is_sound(call, sim, balance) || !brn_parts_list(call, sim, collider, &table->listed))
        return NULL;
    uint64_t digest = brn_parts_digest(&table->listed, balance);
    for (BrnForm *form = *bucket_of(table, digest); form; form = form->inside->next)
        if (form->digest == digest) {
            form->inside->holds++;
            return form;
        }
    return create(call, sim, &table->listed, balance, digest);
}

void brn_form_release(BrnSimulation *sim, BrnForm *form) {
    if (!form || --form->inside->holds)
        return;
    BrnForm **link = bucket_of(sim->forms, form->digest);
    while (*link != form)
        link = &(*link)->inside->next;
    *link = form->inside->next;
    sim->forms->count--;
    destroy(form);
}

void brn_forms_free(BrnSimulation *sim) {
    BrnFormTable *table = sim->forms;
    if (!table)
        return;
    for (uint32_t i = 0; i < table->bucket_count; i++)
        for (BrnForm *form = table->buckets[i], *next; form; form = next) {
            next = form->inside->next;
            destroy(form);
        }
    free(table->buckets), free(table->listed.items), free(table);
    sim->forms = NULL;
}

static BrnForm *read_form(BrnArchive *archive) {
    BrnSimulation *sim = archive->sim;
    BrnFormParts parts = {0};
    BrnBalance balance = {0};
    BrnMatrix mass_frame = {0};
    archive_balance(archive, &balance);
    brn_archive_frame(archive, &mass_frame);
    brn_parts_archive(archive, &parts);
    if (archive->failed ||
        !brn_archive_passed(archive, balance_is_sound(archive->call, sim, balance) && table_of(archive->call, sim))) {
        brn_parts_free(&parts);
        return NULL;
    }
    BrnForm *form = create(archive->call, sim, &parts, balance, brn_parts_digest(&parts, balance));
    if (brn_archive_passed(archive, form) && form) {
        form->restored_mass_frame = mass_frame;
        brn_archive_keep(archive, form);
    }
    return form;
}

void brn_form_archive(BrnArchive *archive, BrnForm **form) {
    void *shared = archive->reading ? NULL : *form;
    bool is_first = brn_archive_shared(archive, &shared);
    if (!archive->reading) {
        if (is_first) {
            archive_balance(archive, &(*form)->inside->balance);
            brn_archive_frame(archive, &(*form)->mass_frame);
            brn_parts_archive(archive, &(*form)->inside->parts);
        }
    } else if (is_first) {
        *form = read_form(archive);
    } else {
        *form = brn_archive_check(archive, shared, "a collider is missing") ? shared : NULL;
        if (*form)
            (*form)->inside->holds++;
    }
}

void brn_shape_box(const BrnForm *form, const BrnMatrix *frame, BrnDVec3 *low, BrnDVec3 *high) {
    BrnMatrix origin = brn_matrix_multiply(frame, &form->inside->origin);
    BrnBox3 box = brn_box3_placed(form->box, &origin);
    BrnBox3 ball = brn_box3_grow((BrnBox3){frame->translation, frame->translation}, form->reach);
    *low = brn_d3_max(box.low, ball.low), *high = brn_d3_min(box.high, ball.high);
}
