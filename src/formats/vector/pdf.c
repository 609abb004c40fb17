/* PDF, through Cairo. A unit is a point. The outlines become a font of the file's own, which knows its characters. */
#include "formats/vector/document.h"

#include "base/status.h"

#include <cairo-pdf.h>
#include <string.h>

typedef struct Pdf {
    cairo_t *cairo;
    const BrnDocument *document;
    cairo_surface_t **images;
    bool failed;
} Pdf;

static const cairo_user_data_key_t DOCUMENT_KEY;

static cairo_matrix_t matrix_of(BrnAffine m) { return (cairo_matrix_t){m.a, m.b, m.c, m.d, m.tx, m.ty}; }

static void trace(cairo_t *cairo, const BrnDocument *document, BrnSlice slice) {
    for (uint32_t i = 0; i < slice.count; i++) {
        const BrnSegment *segment = &document->segments.items[slice.first + i];
        const BrnVec2 *control = segment->control, to = segment->to;
        if (segment->verb == BRN_MOVE)
            cairo_move_to(cairo, to.x, to.y);
        else if (segment->verb == BRN_LINE)
            cairo_line_to(cairo, to.x, to.y);
        else if (segment->verb == BRN_CUBIC)
            cairo_curve_to(cairo, control[0].x, control[0].y, control[1].x, control[1].y, to.x, to.y);
        else
            cairo_close_path(cairo);
    }
}

static cairo_status_t draw_glyph(cairo_scaled_font_t *font, unsigned long glyph, cairo_t *cairo,
                                 cairo_text_extents_t *extents) {
    const BrnDocument *document = cairo_font_face_get_user_data(cairo_scaled_font_get_font_face(font), &DOCUMENT_KEY);
    if (glyph < document->outlines.count)
        trace(cairo, document, document->outlines.items[glyph]);
    cairo_fill(cairo);
    for (uint32_t i = 0; i < document->glyphs.count; i++) /* By its width, a reader tells where the words end. */
        if (document->glyphs.items[i].outline == glyph) {
            extents->x_advance = document->glyphs.items[i].advance;
            break;
        }
    return CAIRO_STATUS_SUCCESS;
}

/* Sets the figure's transform, too. */
static void trace_figure(const Pdf *pdf, const BrnFigure *figure) {
    cairo_t *cairo = pdf->cairo;
    for (uint32_t i = 0; figure->kind == BRN_FIGURE_TEXT && i < figure->parts.count; i++) {
        const BrnPageGlyph *glyph = &pdf->document->glyphs.items[figure->parts.first + i];
        cairo_matrix_t place = matrix_of(
            brn_affine_compose(figure->to_page, (BrnAffine){figure->size, 0, 0, figure->size, glyph->x, glyph->y}));
        cairo_set_matrix(cairo, &place);
        trace(cairo, pdf->document, pdf->document->outlines.items[glyph->outline]);
    }
    cairo_matrix_t matrix = matrix_of(figure->to_page);
    cairo_set_matrix(cairo, &matrix);
    cairo_set_fill_rule(cairo, figure->even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    if (figure->kind == BRN_FIGURE_PATH)
        trace(cairo, pdf->document, figure->parts);
    if (figure->kind == BRN_FIGURE_IMAGE)
        cairo_rectangle(cairo, 0, 0, 1, 1);
    if (figure->kind == BRN_FIGURE_CIRCLE) {
        cairo_arc(cairo, 0, 0, figure->size, 0, 2 * M_PI);
        cairo_close_path(cairo);
    }
}

static void ink_figure(const Pdf *pdf, const BrnFigure *figure) {
    static const cairo_line_join_t joins[] = {CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_BEVEL, CAIRO_LINE_JOIN_ROUND};
    static const cairo_line_cap_t caps[] = {CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_SQUARE};
    cairo_t *cairo = pdf->cairo;
    trace_figure(pdf, figure);
    if (figure->width > 0) {
        double dashes[2 * BRN_MAX_DASHES];
        for (uint32_t i = 0; i < figure->dashes.count; i++)
            dashes[i] = pdf->document->dashes.items[figure->dashes.first + i];
        cairo_set_dash(cairo, dashes, (int)figure->dashes.count, figure->dash_offset);
        cairo_set_line_width(cairo, figure->width);
        cairo_set_line_join(cairo, joins[figure->join]);
        cairo_set_line_cap(cairo, caps[figure->cap]);
        cairo_set_miter_limit(cairo, figure->miter_limit);
        cairo_stroke(cairo);
    } else {
        cairo_fill(cairo);
    }
    cairo_identity_matrix(cairo);
}

/* In the order in which they are seen, as readers expect. */
static void show_text(Pdf *pdf, const BrnFigure *figure) {
    const BrnPageGlyph *from = pdf->document->glyphs.items + figure->parts.first;
    cairo_glyph_t *glyphs = calloc(figure->parts.count, sizeof *glyphs);
    cairo_text_cluster_t *clusters = calloc(figure->parts.count, sizeof *clusters);
    BRN_ARRAY(char) text = {0};
    int count = 0;
    bool whole = glyphs && clusters;
    for (uint32_t i = 0; whole && i < figure->parts.count; i++) {
        glyphs[i] = (cairo_glyph_t){from[i].outline, from[i].x, from[i].y};
        if (!i || from[i].letters.first != from[i - 1].letters.first) {
            char *letters =
                brn_printable_text(pdf->document->letters.items + from[i].letters.first, from[i].letters.count);
            size_t length = letters ? strlen(letters) : 0;
            char *room = letters ? BRN_ADD(text, length) : NULL;
            whole = room;
            if (room) /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): Cairo is given its length. */
                memcpy(room, letters, length);
            free(letters);
            clusters[count++].num_bytes = (int)length;
        }
        clusters[count - 1].num_glyphs++;
    }
    cairo_matrix_t matrix = matrix_of(figure->to_page);
    cairo_set_matrix(pdf->cairo, &matrix);
    cairo_set_font_size(pdf->cairo, figure->size);
    if (whole)
        cairo_show_text_glyphs(pdf->cairo, text.items, (int)text.count, glyphs, (int)figure->parts.count, clusters,
                               count, 0);
    cairo_identity_matrix(pdf->cairo);
    pdf->failed |= !whole;
    free(glyphs);
    free(clusters);
    free(text.items);
}

static cairo_surface_t *make_image(const BrnPageImage *image) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    uint32_t *texels = (uint32_t *)cairo_image_surface_get_data(surface);
    for (size_t i = 0; texels && i < (size_t)image->width * (size_t)image->height; i++) {
        const uint8_t *pixel = image->rgba + 4 * i;
        texels[i] = pixel[3];
        for (int channel = 0; channel < 3; channel++)
            texels[i] = texels[i] << 8 | (pixel[channel] * pixel[3] + 127U) / 255;
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

static void set_dye(Pdf *pdf, const BrnFigure *figure) {
    static const cairo_extend_t spreads[] = {CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_REFLECT};
    const BrnDye *dye = &pdf->document->dyes.items[figure->dye];
    if (dye->kind == BRN_DYE_COLOR) {
        cairo_set_source_rgba(pdf->cairo, dye->color.r, dye->color.g, dye->color.b, dye->color.a);
        return;
    }
    BrnAffine from_page = brn_affine_inverse(dye->to_page);
    cairo_pattern_t *pattern = NULL;
    if (dye->kind == BRN_DYE_TILES) {
        const BrnPageImage *image = &pdf->document->images.items[dye->image];
        if (!pdf->images[dye->image])
            pdf->images[dye->image] = make_image(image);
        pattern = cairo_pattern_create_for_surface(pdf->images[dye->image]);
        cairo_pattern_set_filter(pattern, image->pixelated ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
        from_page = brn_affine_compose((BrnAffine){.a = (float)image->width, .d = (float)image->height}, from_page);
    } else {
        pattern = dye->kind == BRN_DYE_LINEAR ? cairo_pattern_create_linear(0, 0, 1, 0)
                                              : cairo_pattern_create_radial(0, 0, 0, 0, 0, 1);
    }
    for (uint32_t i = 0; i < dye->stops.count; i++) {
        BrnStop stop = pdf->document->stops.items[dye->stops.first + i];
        cairo_pattern_add_color_stop_rgba(pattern, stop.at, stop.color.r, stop.color.g, stop.color.b, stop.color.a);
    }
    cairo_matrix_t matrix = matrix_of(from_page);
    cairo_pattern_set_matrix(pattern, &matrix);
    cairo_pattern_set_extend(pattern, figure->kind == BRN_FIGURE_IMAGE ? CAIRO_EXTEND_NONE : spreads[dye->spread]);
    cairo_set_source(pdf->cairo, pattern);
    cairo_pattern_destroy(pattern);
}

/* Cairo has no inverted mask that stays a vector, so this is the page less the member, under the even-odd rule. */
static void clip_outside(const Pdf *pdf, const BrnFigure *member) {
    cairo_rectangle(pdf->cairo, -1, -1, pdf->document->width + 2, pdf->document->height + 2);
    trace_figure(pdf, member);
    cairo_set_fill_rule(pdf->cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_clip(pdf->cairo);
    cairo_identity_matrix(pdf->cairo);
}

static void draw_clipped(Pdf *pdf, const BrnFigure *figures, uint32_t count, uint32_t number) {
    cairo_t *cairo = pdf->cairo;
    if (!number) {
        for (uint32_t i = 0; i < count; i++) {
            set_dye(pdf, &figures[i]);
            if (figures[i].kind == BRN_FIGURE_TEXT)
                show_text(pdf, &figures[i]);
            else
                ink_figure(pdf, &figures[i]);
        }
        return;
    }
    const BrnPageClip *clip = &pdf->document->clips.items[number - 1];
    const BrnFigure *members = pdf->document->members.items + clip->members.first;
    cairo_save(cairo);
    if (clip->outside) {
        for (uint32_t i = 0; i < clip->members.count; i++)
            clip_outside(pdf, &members[i]);
        draw_clipped(pdf, figures, count, clip->parent);
    } else if (brn_clip_is_plain(pdf->document, clip)) {
        trace_figure(pdf, members);
        cairo_clip(cairo);
        cairo_identity_matrix(cairo);
        draw_clipped(pdf, figures, count, clip->parent);
    } else {
        cairo_push_group(cairo);
        cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
        cairo_set_source_rgb(cairo, 1, 1, 1);
        for (uint32_t i = 0; i < clip->members.count; i++)
            ink_figure(pdf, &members[i]);
        cairo_pattern_t *mask = cairo_pop_group(cairo);
        cairo_push_group(cairo);
        cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
        draw_clipped(pdf, figures, count, clip->parent);
        cairo_pop_group_to_source(cairo);
        cairo_mask(cairo, mask);
        cairo_pattern_destroy(mask);
    }
    cairo_restore(cairo);
}

static void draw_page(Pdf *pdf) {
    static const cairo_operator_t blends[] = {
        [BRN_BLEND_NORMAL] = CAIRO_OPERATOR_OVER,           [BRN_BLEND_MULTIPLY] = CAIRO_OPERATOR_MULTIPLY,
        [BRN_BLEND_LIGHTEN] = CAIRO_OPERATOR_LIGHTEN,       [BRN_BLEND_DARKEN] = CAIRO_OPERATOR_DARKEN,
        [BRN_BLEND_DIFFERENCE] = CAIRO_OPERATOR_DIFFERENCE, [BRN_BLEND_OVERLAY] = CAIRO_OPERATOR_OVERLAY,
        [BRN_BLEND_HARD_LIGHT] = CAIRO_OPERATOR_HARD_LIGHT, [BRN_BLEND_SOFT_LIGHT] = CAIRO_OPERATOR_SOFT_LIGHT,
        [BRN_BLEND_DODGE] = CAIRO_OPERATOR_COLOR_DODGE,     [BRN_BLEND_BURN] = CAIRO_OPERATOR_COLOR_BURN};
    const BrnDocument *document = pdf->document;
    BrnColor background = document->background;
    cairo_set_source_rgba(pdf->cairo, background.r, background.g, background.b, background.a);
    cairo_paint(pdf->cairo);
    const BrnFigure *figures = document->figures.items;
    for (uint32_t first = 0, end = 1; first < document->figures.count; first = end++) {
        while (end < document->figures.count && figures[end].clip == figures[first].clip && !figures[end].blend &&
               !figures[first].blend)
            end++;
        cairo_set_operator(pdf->cairo, blends[figures[first].blend]);
        draw_clipped(pdf, figures + first, end - first, figures[first].clip);
    }
}

static cairo_status_t write_bytes(void *output, const unsigned char *data, unsigned size) {
    brn_output_write(output, data, size);
    return CAIRO_STATUS_SUCCESS;
}

static void describe(cairo_surface_t *surface, const BrnDocument *document) {
    char *title = document->title ? brn_printable_text(document->title, strlen(document->title)) : NULL;
    if (title)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    free(title);
    if (document->note)
        cairo_pdf_surface_set_custom_metadata(surface, "burin", document->note);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Burin");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, ""); /* So that the bytes repeat. */
}

BrnStatus brn_pdf_write(BrnOutput *output, const BrnDocument *document, BrnError *err) {
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(write_bytes, output, document->width, document->height);
    describe(surface, document);
    Pdf pdf = {cairo_create(surface), document,
               .images = calloc(document->images.count + 1, sizeof(cairo_surface_t *))};
    cairo_font_face_t *font = cairo_user_font_face_create();
    cairo_user_font_face_set_render_glyph_func(font, draw_glyph);
    cairo_font_face_set_user_data(font, &DOCUMENT_KEY, (void *)document, NULL);
    cairo_set_font_face(pdf.cairo, font);
    cairo_set_tolerance(pdf.cairo, 0.01);
    if (pdf.images)
        draw_page(&pdf);
    cairo_status_t status = pdf.images && !pdf.failed ? cairo_status(pdf.cairo) : CAIRO_STATUS_NO_MEMORY;
    cairo_destroy(pdf.cairo);
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    cairo_font_face_destroy(font);
    for (uint32_t i = 0; pdf.images && i < document->images.count; i++)
        cairo_surface_destroy(pdf.images[i]);
    free(pdf.images);
    return status ? brn_fail(err, BRN_UNSUPPORTED, "the PDF cannot be made: %s", cairo_status_to_string(status))
                  : BRN_OK;
}
