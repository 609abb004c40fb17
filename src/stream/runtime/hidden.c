/* Hidden objects, and which of the scene's groups stand for them. */
#include "stream/runtime/stream.h"

#include <string.h>

static uint32_t object_limit(const BrnRuntime *runtime) {
    return runtime->opening == BRN_OPENED ? brn_reader_count(&runtime->reader, BRN_TABLE_INSTANCES) : BRN_MOST_RECORDS;
}

static bool cover(BrnHidden *set, uint32_t objects) {
    uint32_t words = (objects + 63) / 64, more = words > set->words.count ? words - set->words.count : 0;
    uint64_t *added = BRN_ADD(set->words, more);
    if (added)
        memset(added, set->rest ? 0xff : 0, more * sizeof *added);
    return added;
}

void brn_stream_hide(BrnStream *stream, uint32_t first, uint32_t count, bool hidden) {
    BrnRuntime *runtime = &stream->runtime;
    BrnHidden *set = &runtime->hidden;
    uint32_t limit = object_limit(runtime);
    if (first >= limit || !count)
        return;
    bool to_the_last = count >= limit - first;
    if (!cover(set, to_the_last ? first : first + count)) {
        brn_runtime_out_of_memory(runtime);
        return;
    }
    bool changed = to_the_last && set->rest != hidden;
    set->rest = to_the_last ? hidden : set->rest;
    for (uint32_t at = first, end = to_the_last ? 64 * set->words.count : first + count, width = 0; at < end;
         at += width) {
        width = end - at < 64 - at % 64 ? end - at : 64 - at % 64;
        uint64_t *word = &set->words.items[at / 64], mask = UINT64_MAX >> (64 - width) << at % 64;
        changed |= (*word & mask) != (hidden ? mask : 0);
        *word = hidden ? *word | mask : *word & ~mask;
    }
    set->changed |= changed;
    if (changed)
        brn_runtime_reconsider(runtime);
}

bool brn_stream_hidden(const BrnStream *stream, uint32_t object) {
    return object < object_limit(&stream->runtime) && brn_is_hidden(&stream->runtime.hidden, object);
}

static bool hides_any(const BrnHidden *set) {
    uint64_t any = set->rest;
    for (uint32_t i = 0; i < set->words.count; i++)
        any |= set->words.items[i];
    return any;
}

/* The scene's groups and their members: about a tenth of what its objects' own records take. */
static bool have_scene_records(BrnRuntime *runtime, const BrnHierarchyRecord *scene) {
    if (!brn_have_records(runtime, BRN_TABLE_GROUPS, scene->first_group, scene->group_count, BRN_ERRAND_NEED))
        return false;
    bool all = true;
    for (uint32_t i = scene->first_group; i < scene->first_group + scene->group_count; i++) {
        const BrnGroupRecord *group = &runtime->reader.directory.groups[i];
        all &=
            brn_have_records(runtime, BRN_TABLE_CLUSTERS, group->first_cluster, group->cluster_count, BRN_ERRAND_NEED);
    }
    return all;
}

static uint8_t held_by(BrnRuntime *runtime, const BrnHierarchyRecord *scene, uint32_t index) {
    if (runtime->failure.status != BRN_OK ||
        brn_reader_fetch_group(&runtime->reader, scene, index, &runtime->failure) != BRN_OK)
        return 0;
    const BrnGroupRecord *group = &runtime->reader.directory.groups[index];
    uint8_t holds = 0;
    for (const BrnClusterRecord *member = brn_members_of(runtime, group), *end = member + group->cluster_count;
         member < end; member++)
        holds |= member->kind != BRN_CLUSTER_INSTANCE            ? runtime->groups[member->link].holds
                 : brn_is_hidden(&runtime->hidden, member->link) ? BRN_HOLDS_HIDDEN
                                                                 : BRN_HOLDS_SHOWN;
    return holds;
}

void brn_mark_hidden_groups(BrnRuntime *runtime) {
    const BrnHierarchyRecord *scene = &runtime->reader.root.scene;
    if (!runtime->hidden.changed)
        return;
    bool any = hides_any(&runtime->hidden);
    if (any && !have_scene_records(runtime, scene))
        return;
    for (uint32_t i = scene->first_group + scene->group_count; i-- > scene->first_group;) /* Links go to later ones. */
        runtime->groups[i].holds = any ? held_by(runtime, scene, i) : 0;
    runtime->hidden.changed = false;
}
