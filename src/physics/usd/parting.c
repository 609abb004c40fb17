#include "physics/usd/parting.h"

#include "physics/snapshots/archive.h"

typedef struct Parting {
    BrnThing thing;
    BrnMatter *a, *b;
    bool holds;
} Parting;

static bool start(const char *call, BrnSimulation *sim, Parting *p) {
    p->holds = brn_thing_need(&p->thing, &p->a->thing) && brn_thing_need(&p->thing, &p->b->thing) &&
               brn_keep_apart(sim, p->a, p->b, true);
    return BRN_HAD_MEMORY_IN(call, p->holds);
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    Parting *p = (Parting *)thing;
    if (p->holds)
        brn_keep_apart(sim, p->a, p->b, false);
}

static void archive_parting(BrnArchive *archive, BrnThing *thing) {
    Parting *p = (Parting *)thing;
    brn_archive_thing(archive, (void *)&p->a, NULL);
    brn_archive_thing(archive, (void *)&p->b, NULL);
    if (archive->reading && brn_archive_check(archive, p->a && p->b && p->a != p->b, "a filtered pair lacks a body"))
        brn_archive_passed(archive, start(archive->call, archive->sim, p));
}

const BrnThingKind brn_parting_kind = {
    .name = "filtered pair", .size = sizeof(Parting), .destroy = destroy, .archive = archive_parting};

bool brn_parting_add(const char *call, BrnSimulation *sim, BrnMatter *a, BrnMatter *b) {
    Parting *p = brn_thing_add(call, sim, &brn_parting_kind);
    if (!p)
        return false;
    p->a = a, p->b = b;
    if (start(call, sim, p))
        return true;
    brn_thing_remove(sim, &p->thing);
    return false;
}
