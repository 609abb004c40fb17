/* Reaction and diffusion, grown from a ring and lit as a relief. The mouse sows more. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_no_stroke(s);
    for (int i = 0; !s->frame && i < 40; i++)
        brn_circle(s, 540 + 280 * brn_cos((float)i * BRN_TAU / 40) + brn_random(s, -40, 40),
                   540 + 280 * brn_sin((float)i * BRN_TAU / 40), 9);
    if (brn_down(s, BRN_MOUSE_LEFT))
        brn_circle(s, s->mouse.x, s->mouse.y, 12);
    BrnImage seeds = brn_end_layer(s);
    BrnImage coral = brn_fx_reaction_diffusion(s, "coral", seeds, .feed = brn_param(s, "feed", 0.0545F, 0.01F, 0.09F),
                                               .steps = 30, .scale = 0.25F);
    coral = brn_fx_resample(s, coral);
    brn_background(s, brn_gray(0));
    brn_show(s, brn_fx_relight(s, coral, .finish = BRN_RELIGHT_LIQUID, .depth = 14, .radius = 1.5F,
                               .color = brn_hex(0xff8f70)));
}
