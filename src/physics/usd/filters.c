/* Collision groups and filtered pairs. A prim may be in several of the file's groups, and a body is in one of the
 * world's, so each combination that occurs becomes a group. */
#include "physics/usd/import.h"
#include "physics/usd/parting.h"

enum { MOST_IN_FILE = 64 };

/* That of bodies without colliders. */
#define BARE_GROUP "no collider"

typedef struct Group {
    const char *name; /* Its mergeGroup, or its path. */
    uint64_t filtered;
    bool is_inverted;
} Group;

typedef struct Groups {
    Group in_file[MOST_IN_FILE];
    int count;
    uint64_t sets[BRN_MAX_GROUPS]; /* The combinations, of which the first is the empty one. */
    int in_world[BRN_MAX_GROUPS];
    int set_count;
} Groups;

static bool is_group(const BrnUsdSite *site) { return !strcmp(site->type, "PhysicsCollisionGroup"); }

static int group_at(BrnUsdImport *in, Groups *groups, const BrnUsdSite *site) {
    const char *name = brn_usd_get_text(in->reader.stage, site->place.prim, "physics:mergeGroup", "");
    name = *name ? name : brn_usd_path_text(in->reader.usd, site->path);
    for (int g = 0; g < groups->count; g++)
        if (!strcmp(groups->in_file[g].name, name))
            return g;
    if (groups->count == MOST_IN_FILE)
        brn_usd_fail(in->reader.usd, site->path, "there are over %d collision groups; merge some", MOST_IN_FILE);
    groups->in_file[groups->count].name = name;
    return groups->count++;
}

static void read_group(BrnUsdImport *in, Groups *groups, const BrnUsdSite *site) {
    const BrnUsdPrim *prim = site->place.prim;
    int g = group_at(in, groups, site);
    uint64_t bit = UINT64_C(1) << g;
    groups->in_file[g].is_inverted |= brn_usd_site_number(in, site, "physics:invertFilteredGroups", 0) != 0;
    BrnList filtered = brn_usd_site_targets(in, site, "physics:filteredGroups");
    for (size_t i = 0; i < filtered.count; i++)
        if (is_group(brn_usd_site(&filtered, i)))
            groups->in_file[g].filtered |= UINT64_C(1) << group_at(in, groups, brn_usd_site(&filtered, i));

    bool expands =
        strcmp(brn_usd_get_text(in->reader.stage, prim, "collection:colliders:expansionRule", ""), "explicitOnly") != 0;
    BrnList included = brn_usd_site_targets(in, site, "collection:colliders:includes");
    for (size_t i = 0; i < included.count; i++)
        *(expands ? &brn_usd_site(&included, i)->joins : &brn_usd_site(&included, i)->groups) |= bit;
    if (expands && brn_usd_site_number(in, site, "collection:colliders:includeRoot", 0) != 0)
        in->root.joins |= bit;
    BrnList excluded = brn_usd_site_targets(in, site, "collection:colliders:excludes");
    for (size_t i = 0; i < excluded.count; i++)
        brn_usd_site(&excluded, i)->leaves |= bit;
}

static bool refuses(const Groups *groups, uint64_t set, uint64_t other) {
    for (int g = 0; g < groups->count; g++) {
        const Group *group = &groups->in_file[g];
        if (set >> g & 1 && ((group->filtered & other) != 0) != group->is_inverted)
            return true;
    }
    return false;
}

static void keep_groups_apart(BrnSimulation *sim, int a, int b) {
    sim->groups.apart[a] |= UINT64_C(1) << b;
    sim->groups.apart[b] |= UINT64_C(1) << a;
}

static int world_group(BrnUsdImport *in, const BrnUsdSite *site, const char *name) {
    int group = brn_group_of(brn_usd_site_call(in, site), in->sim, name);
    brn_usd_import_check(in, group >= 0);
    return group;
}

static int group_of_set(BrnUsdImport *in, Groups *groups, const BrnUsdSite *site, uint64_t set) {
    for (int s = 0; s < groups->set_count; s++)
        if (groups->sets[s] == set)
            return groups->in_world[s];
    if (groups->set_count == BRN_MAX_GROUPS)
        brn_usd_fail(in->reader.usd, site->path, "collision groups combine in over %d ways; merge some",
                     BRN_MAX_GROUPS);
    const char *name = NULL;
    for (int g = 0; g < groups->count; g++)
        if (set >> g & 1)
            name =
                name ? brn_usd_format(in->reader.usd, "%s+%s", name, groups->in_file[g].name) : groups->in_file[g].name;
    int group = world_group(in, site, name);
    groups->sets[groups->set_count] = set, groups->in_world[groups->set_count++] = group;
    for (int s = 0; s < groups->set_count; s++)
        if (refuses(groups, set, groups->sets[s]) || refuses(groups, groups->sets[s], set))
            keep_groups_apart(in->sim, group, groups->in_world[s]);
    return group;
}

static void choose_group(BrnUsdImport *in, Groups *groups, BrnUsdSite *site) {
    if (site->parts.count == 0) {
        int bare = world_group(in, site, BARE_GROUP);
        for (int other = 0; other < in->sim->groups.count; other++)
            keep_groups_apart(in->sim, bare, other);
        site->group = BARE_GROUP;
        return;
    }
    uint64_t set = brn_usd_site(&site->parts, 0)->groups;
    for (size_t i = 1; i < site->parts.count; i++)
        if (brn_usd_site(&site->parts, i)->groups != set)
            brn_usd_site_note(in, brn_usd_site(&site->parts, i), "it is in the groups of its body's first collider");
    site->group = in->sim->groups.names[group_of_set(in, groups, site, set)];
}

void brn_usd_add_groups(BrnUsdImport *in) {
    Groups groups = {.set_count = 1};
    for (size_t i = 0; i < in->sites.count; i++)
        if (is_group(brn_usd_site(&in->sites, i)))
            read_group(in, &groups, brn_usd_site(&in->sites, i));
    for (size_t i = 0; i < in->sites.count; i++) {
        BrnUsdSite *site = brn_usd_site(&in->sites, i);
        site->joins = (site->joins | site->parent->joins) & ~site->leaves;
        site->groups = (site->groups | site->joins) & ~site->leaves;
    }
    for (int bare = 0; bare < 2; bare++) /* Those come last, to be kept from every group. */
        for (size_t i = 0; i < in->sites.count; i++) {
            BrnUsdSite *site = brn_usd_site(&in->sites, i);
            if (site->owner == site && (site->parts.count == 0) == bare)
                choose_group(in, &groups, site);
        }
}

/* The body that the site is a part of, or else all that are below it. */
static BrnList bodies_of(BrnUsdImport *in, const BrnUsdSite *site) {
    BrnList owners = {0};
    size_t first = site->owner ? site->owner->index : site->index, end = site->owner ? first + 1 : site->end;
    brn_usd_spend(in->reader.usd, end - first, sizeof(BrnUsdSite *));
    for (size_t i = first; i < end; i++)
        if (brn_usd_site(&in->sites, i)->body)
            *BRN_LIST_ADD(in->job.worker, &owners, BrnUsdSite *, 1) = brn_usd_site(&in->sites, i);
    return owners;
}

void brn_usd_add_filtered_pairs(BrnUsdImport *in, const BrnUsdSite *site) {
    enum { PAIR_BYTES = 512 };
    if (!brn_usd_site_has(in, site, "PhysicsFilteredPairsAPI"))
        return;
    const char *call = brn_usd_site_call(in, site);
    BrnList own = bodies_of(in, site), targets = brn_usd_site_targets(in, site, "physics:filteredPairs");
    for (size_t t = 0; t < targets.count; t++) {
        BrnList others = bodies_of(in, brn_usd_site(&targets, t));
        brn_usd_spend(in->reader.usd, own.count * others.count, PAIR_BYTES);
        for (size_t i = 0; i < own.count; i++)
            for (size_t k = 0; k < others.count; k++) {
                BrnMatter *a = &brn_usd_site(&own, i)->body->matter, *b = &brn_usd_site(&others, k)->body->matter;
                brn_usd_import_check(in, a == b || brn_parting_add(call, in->sim, a, b));
            }
    }
}
