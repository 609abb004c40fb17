/* Sizes, fonts, scripts, wrapping, outlines, single glyphs and text on a path. */
#include <burin/sketch.h>

static void plain(BrnSketch *s) {
    float y = 50;
    for (int size = 7; size < 40; size += size / 3) {
        brn_text_size(s, (float)size);
        brn_textf(s, 50, y += 1.3F * (float)size, "%d: Office waffles, AVATAR, déjà vu", size);
    }
    brn_text_size(s, 34);
    brn_text(s, "Ελληνικά, кириллица, שלום (עולם) 2027, مرحبا بالعالم", 50, y + 56);
    brn_font(s, "serif:italic");
    brn_text_size(s, 20);
    brn_text_leading(s, 1.4F);
    brn_text_wrap(s, 300);
    brn_text_align(s, BRN_RIGHT, BRN_TOP);
    brn_text(
        s,
        "A paragraph breaks between its words so as to fit a width, and is set to the left, the right or the middle.",
        1030, 50);
}

static void glyph_by_glyph(BrnSketch *s) {
    brn_font(s, "monospace:bold");
    brn_text_size(s, 64);
    brn_text_tracking(s, 0.1F);
    BrnTextLayout layout = brn_text_layout(s, "one at a time", 50, 430);
    for (int i = 0; i < layout.glyph_count; i++) {
        brn_fill(s, brn_oklch(0.6F, 0.15F, (float)i / 13));
        brn_glyph(s, layout.glyphs[i].id, layout.glyphs[i].x,
                  layout.glyphs[i].y + 12 * brn_sin(3 * s->time + (float)i));
    }
}

static void outlined(BrnSketch *s) {
    brn_font(s, "serif:bold");
    brn_text_size(s, 420);
    BrnPath *letters = brn_begin_path(s);
    brn_text_path(s, letters, "&g", 40, 900);
    brn_fill_gradient(s, brn_linear_gradient(0, 560, 0, 1000, brn_hex(0xf2b134), brn_hex(0xd7263d)));
    brn_stroke_align(s, BRN_STROKE_OUTSIDE);
    brn_stroke_width(s, 5);
    brn_path(s, letters);
}

static void on_a_path(BrnSketch *s) {
    BrnPath *circle = brn_begin_path(s);
    brn_path_arc(circle, 880, 640, 120, 120, 0, BRN_TAU);
    brn_path_close(circle);
    brn_text_size(s, 30);
    brn_text_on_path(s, "round and round the rugged rock it ran ·", circle, 40 * s->time);
}

void brn_draw(BrnSketch *s) {
    void (*const parts[])(BrnSketch *) = {plain, glyph_by_glyph, outlined, on_a_path};
    brn_background(s, brn_hex(0xf7f4ec));
    brn_fill(s, brn_hex(0x14161c));
    for (int i = 0; i < 4; i++) {
        brn_push(s);
        parts[i](s);
        brn_pop(s);
    }
}
