/* What a walk must have in memory before it can use a group or an object. */
#include "stream/runtime/runtime.h"

/* Notes the need, and says whether the thing is in memory. */
static bool demand(BrnRuntime *runtime, BrnDemand *of, float need, bool *ask) {
    bool first = of->needed_in != runtime->walk;
    *ask = first && brn_may_ask(runtime, of);
    runtime->lacks_failed |= of->failed_in && of->presence != BRN_PRESENT;
    of->need = first ? need : brn_maxf(of->need, need);
    of->drawn &= !first;
    of->needed_in = runtime->walk;
    return of->presence == BRN_PRESENT;
}

bool brn_have_records(BrnRuntime *runtime, BrnTableKind kind, uint32_t first, uint32_t count, float need) {
    const BrnTable *table = &runtime->reader.root.tables[kind];
    if (!count)
        return true;
    bool all = true, ask = false;
    for (uint32_t i = first / table->slice_records; i <= (first + count - 1) / table->slice_records; i++) {
        if (runtime->reader.fetched[kind][i])
            continue;
        all &= demand(runtime, &runtime->slices[kind][i], need, &ask);
        if (ask) {
            BrnSlice slice = brn_table_slice(table, i);
            BRN_PUSH(runtime->wants,
                     (BrnWant){slice.offset, slice.bytes, kind, i, .demand = &runtime->slices[kind][i]});
        }
    }
    return all;
}

/* Its record, its members', their producers', and its mesh's parts. The scene's are every mesh's, which is too many to
 * wait for. */
static bool have_directory_of(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need) {
    const BrnGroupRecord *group = &runtime->reader.directory.groups[index];
    bool all = hierarchy == &runtime->reader.root.scene ||
               brn_have_records(runtime, BRN_TABLE_PARTS, hierarchy->first_part, hierarchy->part_count, need);
    if (!brn_have_records(runtime, BRN_TABLE_GROUPS, index, 1, need) ||
        !brn_have_records(runtime, BRN_TABLE_CLUSTERS, group->first_cluster, group->cluster_count, need) ||
        runtime->failure.status != BRN_OK ||
        brn_reader_fetch_group(&runtime->reader, hierarchy, index, &runtime->failure) != BRN_OK)
        return false;
    for (const BrnClusterRecord *member = brn_members_of(runtime, group), *end = member + group->cluster_count;
         member < end; member++)
        if (member->kind == BRN_CLUSTER_SIMPLIFIED || member->kind == BRN_CLUSTER_BRANCH)
            all &= brn_have_records(runtime, BRN_TABLE_GROUPS, member->link, 1, need);
    return all;
}

bool brn_have_group(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need) {
    BrnGroupState *state = &runtime->groups[index];
    const BrnGroupRecord *group = &runtime->reader.directory.groups[index];
    if (!state->hierarchy && have_directory_of(runtime, hierarchy, index, need))
        state->hierarchy = hierarchy;
    if (state->hierarchy && state->hierarchy != hierarchy) /* Its links were checked for another. */
        brn_reader_fail_link(&runtime->reader, index, &runtime->failure);
    if (state->hierarchy != hierarchy)
        return false;
    bool ask = false, present = !group->page_bytes || demand(runtime, &state->holding.demand, need, &ask);
    state->holding.demand.kept |= isinf(need);
    if (ask)
        BRN_PUSH(runtime->wants, (BrnWant){group->page_offset, group->page_bytes, BRN_WANT_PAGE, index,
                                           .demand = &state->holding.demand});
    return present;
}

const BrnHierarchyRecord *brn_have_mesh(BrnRuntime *runtime, uint32_t object, float need) {
    const BrnDirectory *directory = &runtime->reader.directory;
    bool here = brn_have_records(runtime, BRN_TABLE_INSTANCES, object, 1, need) &&
                brn_have_records(runtime, BRN_TABLE_MESHES, directory->instances[object].mesh, 1, need);
    return here ? &directory->meshes[directory->instances[object].mesh] : NULL;
}

static bool have_roots(BrnRuntime *runtime, const BrnHierarchyRecord *mesh, float need, bool *known) {
    bool all = true;
    for (uint32_t root = mesh->first_group; root < mesh->first_group + mesh->root_count; root++) {
        all &= brn_have_group(runtime, mesh, root, need);
        *known &= runtime->groups[root].hierarchy == mesh;
    }
    return all;
}

/* An object's records lie in four tables, and each names the next. One at a time, those misses are most of a walk. */
void brn_prefetch_objects(const BrnRuntime *runtime, const BrnGroupRecord *group) {
    const BrnDirectory *directory = &runtime->reader.directory;
    const BrnClusterRecord *members = brn_members_of(runtime, group);
    const BrnHierarchyRecord *meshes[BRN_PAGE_CLUSTERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->cluster_count; i++)
        if (members[i].kind == BRN_CLUSTER_INSTANCE) {
            const BrnInstanceRecord *instance = &directory->instances[members[i].link];
            __builtin_prefetch(instance);
            __builtin_prefetch(&instance->matrix[8]);
            meshes[count++] = &directory->meshes[instance->mesh];
        }
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&runtime->groups[meshes[i]->first_group]);
        __builtin_prefetch(&runtime->groups[meshes[i]->first_group].holds);
        __builtin_prefetch(&directory->groups[meshes[i]->first_group].cluster_count);
        __builtin_prefetch(&directory->groups[meshes[i]->first_group]);
        __builtin_prefetch(&meshes[i]->flags);
    }
}

bool brn_have_members(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need) {
    const BrnDirectory *directory = &runtime->reader.directory;
    const BrnGroupRecord *group = &directory->groups[index];
    BrnGroupState *state = &runtime->groups[index];
    bool all = brn_have_group(runtime, hierarchy, index, need), known = true;
    if (hierarchy != &runtime->reader.root.scene || state->hierarchy != hierarchy)
        return all;
    if (state->objects_known)
        brn_prefetch_objects(runtime, group);
    for (const BrnClusterRecord *member = brn_members_of(runtime, group), *end = member + group->cluster_count;
         member < end; member++) {
        if (member->kind != BRN_CLUSTER_INSTANCE)
            continue;
        if (!isinf(need) && brn_is_hidden(&runtime->hidden, member->link)) {
            known = false;
            continue;
        }
        const BrnHierarchyRecord *mesh = state->objects_known
                                             ? &directory->meshes[directory->instances[member->link].mesh]
                                             : brn_have_mesh(runtime, member->link, need);
        known &= mesh != NULL;
        all &= mesh && have_roots(runtime, mesh, need, &known);
    }
    state->objects_known |= known;
    return all;
}

bool brn_have_edges(BrnRuntime *runtime, uint32_t mesh, float need) {
    if (mesh >= brn_reader_count(&runtime->reader, BRN_TABLE_CAD_MESHES) ||
        !brn_have_records(runtime, BRN_TABLE_CAD_MESHES, mesh, 1, need))
        return false;
    const BrnCadMeshRecord *record = &runtime->reader.directory.cad_meshes[mesh];
    const BrnBlob *blob = &record->faces_and_edges;
    BrnDemand *of = &runtime->edges[mesh].demand;
    bool ask = false, present = record->edge_count && blob->bytes <= runtime->budget && demand(runtime, of, need, &ask);
    if (ask)
        BRN_PUSH(runtime->wants, (BrnWant){blob->offset, blob->bytes, BRN_WANT_EDGES, mesh, .demand = of});
    return present;
}
