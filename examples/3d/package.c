/* A package with its own colours, and beside it coloured by cluster and cut open. Click to measure what is under the
 * mouse. `make demo` leaves a knot.lod.glb in build/demo, so run this from there. */
#include <burin/sketch.h>

static BrnOrbit orbit = {.pose = {.distance = 11, .pitch = 0.3}, .field_of_view = 0.7};
static double deviation;

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x14161c));
    brn_orbit(s, &orbit);
    BrnModelId knot = brn_model_load(s, "knot.lod.glb");
    BrnModelState state = brn_model_state(s, knot);
    if (state.stream && brn_pressed(s, BRN_MOUSE_LEFT)) {
        BrnRay ray = brn_ray(s, s->mouse.x, s->mouse.y);
        deviation = brn_stream_pick(state.stream, 0, &ray).error;
    }

    brn_translate3(s, -1.9, 0, 0);
    brn_model(s, knot);
    brn_translate3(s, 3.8, 0, 0);
    brn_section(s, (BrnPlane){.point = {0, 0.9, 0}, .normal = {0, 1, 0}});
    brn_model_styled(s, knot, (BrnModelStyle){.pixels = 2, .coloring = BRN_COLOR_BY_CLUSTER});

    brn_fill(s, brn_gray(0.9F));
    if (state.frame.triangles > 0) /* The state is the last frame's, so the first has no bound yet. */
        brn_textf(s, 30, 56, "Within %.2f px of the source", state.frame.error_px);
    if (deviation > 0)
        brn_textf(s, 30, 100, "What you clicked is within %.2g of it", deviation);
}
