/* Where cameras and tracked solids were in the frame before. */
#include "draw/canvas.h"

static int by_key(const void *a, const void *b) {
    uint64_t x = ((const BrnTracked *)a)->key, y = ((const BrnTracked *)b)->key;
    return (x > y) - (x < y);
}

static void forget_former(BrnTracks *tracks) {
    for (uint32_t i = 0; i < tracks->former.count; i++)
        if (tracks->former.items[i].mesh)
            brn_resource_release(&tracks->former.items[i].mesh->resource);
    BRN_EMPTY(tracks->former);
}

void brn_tracks_begin_frame(BrnTracks *tracks) {
    forget_former(tracks);
    BrnTrackedList empty = tracks->former;
    tracks->former = tracks->current, tracks->current = empty;
    if (tracks->former.count)
        qsort(tracks->former.items, tracks->former.count, sizeof(BrnTracked), by_key);
    tracks->former_camera_count = tracks->camera_count;
    tracks->camera_count = tracks->place = 0;
}

void brn_tracks_free(BrnTracks *tracks) {
    brn_tracks_begin_frame(tracks);
    forget_former(tracks);
    free(tracks->former.items);
    free(tracks->current.items);
    *tracks = (BrnTracks){0};
}

BrnCamera brn_track_camera(BrnTracks *tracks, const BrnCamera *camera) {
    uint32_t number = tracks->camera_count;
    if (number == BRN_TRACKED_CAMERAS)
        return *camera;
    BrnCamera former = number < tracks->former_camera_count ? tracks->cameras[number] : *camera;
    tracks->cameras[tracks->camera_count++] = *camera;
    return former;
}

void brn_track_solid(BrnTracks *tracks, uint64_t track, const BrnSolid *solid, BrnSolidExtra *extra) {
    BrnTracked now = {track << 24 | (tracks->place++ & 0xffffff), solid->matrix, solid->mesh};
    const BrnTracked *then =
        tracks->former.count ? bsearch(&now, tracks->former.items, tracks->former.count, sizeof now, by_key) : NULL;
    if (then) {
        extra->moves = true, extra->former = then->matrix;
        if (then->mesh && now.mesh && then->mesh != now.mesh && then->mesh->topology == now.mesh->topology)
            extra->former_mesh = then->mesh;
    }
    if (now.mesh && BRN_RESERVE(tracks->current, 1))
        now.mesh->resource.holders++;
    BRN_PUSH(tracks->current, now);
}

void brn_track(BrnSketch *s, uint32_t id) {
    brn_space_pen(brn_canvas(s))->track = id;
    brn_canvas(s)->space.tracks.place = 0;
}
