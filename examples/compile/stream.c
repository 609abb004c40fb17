/* Streams a package as an engine would, flying toward it: one update a frame, and a list of clusters to draw. */
#include "hills.h"

#include <burin/compile.h>
#include <burin/stream.h>

#include <stdio.h>

static BrnStatus fly(BrnStream *stream, BrnError *error) {
    BrnStreamView view = {.eye = {32, 4000, 32}, .target = {32, 0, 32}, .width = 1280, .height = 720};
    for (int step = 0; step < 4; step++, view.eye[1] /= 4) {
        BrnStreamFrame frame = {0};
        while (!frame.settled) { /* An engine would draw frame.draws in every round, and never wait. */
            brn_stream_wait(stream, 1);
            BrnStatus status = brn_stream_update(stream, &view, &frame, error);
            if (status != BRN_OK)
                return status;
        }
        printf("From %4.0f: %5llu triangles in %u draws, within %.2f pixels; %zu bytes resident.\n", view.eye[1],
               (unsigned long long)frame.triangles, frame.draw_count, frame.error_px, frame.resident_bytes);
    }
    return BRN_OK;
}

int main(void) {
    BrnMeshData mesh = hills();
    BrnModel *model = NULL;
    BrnStream *stream = NULL;
    BrnError error;
    int failed = brn_model_create(&(BrnModelDesc){.meshes = &mesh, .mesh_count = 1}, &model, &error) ||
                 brn_build_to_file(model, "hills.lod.glb", NULL, NULL, &error) ||
                 brn_stream_open(&(BrnStreamDesc){.location = "hills.lod.glb"}, &stream, &error) || fly(stream, &error);
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    brn_stream_close(stream);
    brn_model_close(model);
    return failed;
}
