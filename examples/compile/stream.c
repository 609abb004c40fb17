/* Streams a package as an engine would, flying toward it: one update a frame, and a list of clusters to draw.
 * Then it places, cuts, picks and hides it. */
#include "hills.h"

#include <burin/compile.h>
#include <burin/stream.h>

#include <stdio.h>

/* An engine would draw frame->draws in every round, and never wait. */
static BrnStatus settle(BrnStream *stream, const BrnStreamView *view, BrnStreamFrame *frame, BrnError *error) {
    BrnStatus status = BRN_OK;
    do {
        brn_stream_wait(stream, 1);
        status = brn_stream_update(stream, view, frame, error);
    } while (status == BRN_OK && !frame->settled);
    return status;
}

static BrnStatus fly(BrnStream *stream, BrnError *error) {
    BrnStreamView view = {.eye = {32, 4000, 32}, .target = {32, 0, 32}, .width = 1280, .height = 720};
    BrnStreamFrame frame;
    for (int step = 0; step < 4; step++, view.eye[1] /= 4) {
        if (settle(stream, &view, &frame, error))
            return error->status;
        printf("From %4.0f: %5llu triangles in %u draws, within %.2f pixels; %zu bytes resident.\n", view.eye[1],
               (unsigned long long)frame.triangles, frame.draw_count, frame.error_px, frame.resident_bytes);
    }
    return BRN_OK;
}

/* Twice as steep, and cut along x = 30. */
static BrnStatus survey(BrnStream *stream, BrnError *error) {
    BrnStreamView view = {.eye = {120, 60, 32},
                          .target = {32, 0, 32},
                          .width = 1280,
                          .height = 720,
                          .placement = &(BrnMatrix){.x = {1, 0, 0}, .y = {0, 2, 0}, .z = {0, 0, 1}},
                          .section = {.point = {30, 0, 0}, .normal = {1, 0, 0}}};
    BrnStreamFrame frame;
    if (settle(stream, &view, &frame, error))
        return error->status;
    BrnStreamHit hit = brn_stream_pick(stream, 0, &(BrnRay){.origin = {20, 100, 20}, .direction = {0, -1, 0}});
    printf("At (20, 20) the ground is %.2f high, and within %.2f of the source.\n", hit.position.y, hit.error);
    BrnSection section = brn_stream_section(stream, 0);
    for (uint32_t i = 0; i < section.contour_count; i++)
        printf("The profile has %u points, and is %s.\n", section.contours[i].point_count,
               section.contours[i].closed ? "closed" : "open");

    brn_stream_hide(stream, hit.object, 1, true);
    if (settle(stream, &view, &frame, error))
        return error->status;
    printf("With the hills hidden there are %u draws.\n", frame.draw_count);
    return BRN_OK;
}

int main(void) {
    BrnMeshData mesh = hills();
    BrnModel *model = NULL;
    BrnStream *stream = NULL;
    BrnError error;
    int failed = brn_model_create(&(BrnModelDesc){.meshes = &mesh, .mesh_count = 1}, &model, &error) ||
                 brn_build_to_file(model, "hills.lod.glb", NULL, NULL, &error) ||
                 brn_stream_open(&(BrnStreamDesc){.location = "hills.lod.glb"}, &stream, &error) ||
                 fly(stream, &error) || survey(stream, &error);
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    brn_stream_close(stream);
    brn_model_close(model);
    return failed;
}
