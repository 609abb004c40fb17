/* A page of type that the wind takes away: the text is laid out, and then its glyphs are moved one by one. */
#include <burin/sketch.h>

static const char line[] = "the wind reads every page, and keeps the words that it likes; ";

void brn_draw(BrnSketch *s) {
    char page[2900] = {0};
    for (size_t i = 0; i + 1 < sizeof page; i++)
        page[i] = line[i % (sizeof line - 1)];
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0xf6f2e9));
    brn_font(s, "serif");
    brn_text_size(s, 20);
    brn_text_leading(s, 1.05F);
    brn_text_wrap(s, 880);
    BrnTextLayout layout = brn_text_layout(s, page, 108, 120);

    for (int i = 0; i < layout.glyph_count; i++) {
        BrnGlyph glyph = layout.glyphs[i];
        float x = glyph.x, y = glyph.y;
        float exposure = y + 0.35F * (x - 540) + 150 * brn_noise(s, x / 170, y / 400, 3.5F);
        float loose = brn_smoothstep(330, 830, exposure), fall = loose * brn_random(s, 0, 1);
        y += fall * (990 - y);
        x += loose * 110 * brn_noise(s, x / 300, y / 190, 0.5F + s->time * 0.06F) - 0.8F * fall * (x - 540);
        bool kept = brn_random(s, 0, 1) < 0.05F * loose;
        float size = brn_lerp(1, kept ? 3 : 0.35F, fall);
        brn_push(s);
        brn_translate(s, x, y);
        brn_rotate(s, loose * brn_gaussian(s, 0, 1.4F));
        brn_scale(s, size, size);
        brn_fill(s, brn_hex(kept ? 0xcc3420 : 0x16161a));
        brn_glyph(s, glyph.id, 0, 0);
        brn_pop(s);
    }
}
