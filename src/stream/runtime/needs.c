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

static bool have_object(BrnRuntime *runtime, uint32_t object, float need) {
    const BrnHierarchyRecord *mesh = brn_have_mesh(runtime, object, need);
    bool all = mesh;
    for (uint32_t i = 0; mesh && i < mesh->root_count; i++)
        all &= brn_have_group(runtime, mesh, mesh->first_group + i, need);
    return all;
}

bool brn_have_members(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need) {
    bool all = brn_have_group(runtime, hierarchy, index, need);
    const BrnGroupRecord *group = &runtime->reader.directory.groups[index];
    if (hierarchy != &runtime->reader.root.scene || runtime->groups[index].hierarchy != hierarchy)
        return all;
    for (const BrnClusterRecord *member = brn_members_of(runtime, group), *end = member + group->cluster_count;
         member < end; member++)
        if (member->kind == BRN_CLUSTER_INSTANCE && (isinf(need) || !brn_is_hidden(&runtime->hidden, member->link)))
            all &= have_object(runtime, member->link, need);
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
