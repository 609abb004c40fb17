/* SVG. Transforms are applied to the points wherever that changes nothing, which suits editors and plotters. Text is
 * its outlines, so that it needs no font, under transparent characters that can be selected and searched. */
#include "formats/vector/document.h"

#include "base/status.h"
#include "base/text.h"
#include "formats/image/image.h"

#include <string.h>

typedef struct Svg {
    BrnOutput *output;
    const BrnDocument *document;
    uint32_t dye_count; /* Of those that have been written. */
} Svg;

static void put(const Svg *svg, const char *text) { brn_output_write(svg->output, text, strlen(text)); }

/* To a thousandth, after `lead`. printf would take most of the time. */
static void put_number(const Svg *svg, const char *lead, float value) {
    char digits[32], *end = digits + sizeof digits, *at = end;
    uint64_t thousandths = (uint64_t)rint(brn_min(fabsf(value), 1e15) * 1000);
    bool negative = value < 0 && thousandths;
    for (int place = -3; thousandths || place < 1; place++, thousandths /= 10) {
        if (!place && at < end)
            *--at = '.';
        if (thousandths % 10 || place >= 0 || at < end)
            *--at = (char)('0' + thousandths % 10);
    }
    if (negative)
        *--at = '-';
    put(svg, lead);
    brn_output_write(svg->output, at, (size_t)(end - at));
}

static void put_attribute(const Svg *svg, const char *name, float value) {
    put(svg, " ");
    put(svg, name);
    put_number(svg, "=\"", value);
    put(svg, "\"");
}

static void put_matrix(const Svg *svg, const char *name, BrnAffine m) {
    char text[192];
    brn_print_text(text, sizeof text, " %s=\"matrix(%.7g %.7g %.7g %.7g %.7g %.7g)\"", name, m.a, m.b, m.c, m.d, m.tx,
                   m.ty);
    put(svg, text);
}

static unsigned level_of(float channel) { return (unsigned)lrintf(255 * brn_minf(brn_maxf(channel, 0), 1)); }

static void put_color(const Svg *svg, const char *name, const char *opacity_name, BrnColor color) {
    brn_output_print(svg->output, " %s=\"#%02x%02x%02x\"", name, level_of(color.r), level_of(color.g),
                     level_of(color.b));
    if (color.a < 1)
        put_attribute(svg, opacity_name, color.a);
}

static void put_point(const Svg *svg, const char *lead, BrnAffine transform, BrnVec2 point) {
    point = brn_affine_apply(transform, point);
    put_number(svg, lead, point.x);
    put_number(svg, " ", point.y);
}

static void put_segments(const Svg *svg, BrnSlice slice, BrnAffine transform) {
    for (uint32_t i = 0; i < slice.count; i++) {
        const BrnSegment *segment = &svg->document->segments.items[slice.first + i];
        if (segment->verb == BRN_CUBIC) {
            put_point(svg, "C", transform, segment->control[0]);
            put_point(svg, " ", transform, segment->control[1]);
        }
        if (segment->verb == BRN_CLOSE)
            put(svg, "Z");
        else
            put_point(svg,
                      segment->verb == BRN_MOVE   ? "M"
                      : segment->verb == BRN_LINE ? "L"
                                                  : " ",
                      transform, segment->to);
    }
}

static bool is_similarity(BrnAffine transform) {
    BrnVec2 stretch = brn_affine_stretch(transform);
    return stretch.y - stretch.x <= 1e-5F * stretch.y;
}

static bool keeps_transform(const BrnFigure *figure) {
    bool dashed_circle = figure->kind == BRN_FIGURE_CIRCLE && figure->dashes.count;
    return dashed_circle ||
           ((figure->width > 0 || figure->kind == BRN_FIGURE_CIRCLE) && !is_similarity(figure->to_page));
}

static void put_stroke(const Svg *svg, const BrnFigure *figure, float scale) {
    put(svg, " fill=\"none\"");
    put_attribute(svg, "stroke-width", figure->width * scale);
    if (figure->join != BRN_JOIN_MITER)
        put(svg, figure->join == BRN_JOIN_ROUND ? " stroke-linejoin=\"round\"" : " stroke-linejoin=\"bevel\"");
    else if (figure->miter_limit != 4)
        put_attribute(svg, "stroke-miterlimit", figure->miter_limit);
    if (figure->cap != BRN_CAP_BUTT)
        put(svg, figure->cap == BRN_CAP_ROUND ? " stroke-linecap=\"round\"" : " stroke-linecap=\"square\"");
    for (uint32_t i = 0; i < figure->dashes.count; i++)
        put_number(svg, i ? " " : " stroke-dasharray=\"",
                   scale * svg->document->dashes.items[figure->dashes.first + i]);
    if (figure->dashes.count) {
        put(svg, "\"");
        put_attribute(svg, "stroke-dashoffset", scale * figure->dash_offset);
    }
}

/* Leaves the element open, for its paint. */
static void put_shape(const Svg *svg, const BrnFigure *figure) {
    BrnAffine applied = keeps_transform(figure) ? BRN_AFFINE_IDENTITY : figure->to_page;
    float scale = brn_affine_stretch(applied).y;
    if (figure->kind == BRN_FIGURE_CIRCLE) {
        put(svg, "<circle");
        put_attribute(svg, "cx", applied.tx);
        put_attribute(svg, "cy", applied.ty);
        put_attribute(svg, "r", figure->size * scale);
    } else {
        put(svg, "<path d=\"");
        if (figure->kind == BRN_FIGURE_PATH)
            put_segments(svg, figure->parts, applied);
        for (uint32_t i = 0; figure->kind == BRN_FIGURE_TEXT && i < figure->parts.count; i++) {
            const BrnPageGlyph *glyph = &svg->document->glyphs.items[figure->parts.first + i];
            put_segments(
                svg, svg->document->outlines.items[glyph->outline],
                brn_affine_compose(applied, (BrnAffine){figure->size, 0, 0, figure->size, glyph->x, glyph->y}));
        }
        put(svg, figure->even_odd ? "\" fill-rule=\"evenodd\" clip-rule=\"evenodd\"" : "\"");
    }
    if (keeps_transform(figure))
        put_matrix(svg, "transform", figure->to_page);
    if (figure->width > 0)
        put_stroke(svg, figure, scale);
}

/* A line at a time, in the order in which it is read. */
static void put_characters(const Svg *svg, const BrnFigure *figure) {
    const BrnPageGlyph *glyphs = svg->document->glyphs.items + figure->parts.first;
    for (uint32_t first = 0, end = 0; first < figure->parts.count; first = end) {
        uint32_t from = UINT32_MAX, to = 0;
        float right = glyphs[first].x;
        for (; end < figure->parts.count &&
               (end == first || glyphs[end].advance == 0 || fabsf(glyphs[end].y - glyphs[first].y) <= figure->size / 2);
             end++) {
            BrnSlice letters = glyphs[end].letters;
            from = letters.first < from ? letters.first : from;
            to = letters.first + letters.count > to ? letters.first + letters.count : to;
            right = brn_maxf(right, glyphs[end].x + glyphs[end].advance * figure->size);
        }
        if (to <= from)
            continue;
        put(svg, "<text xml:space=\"preserve\" fill-opacity=\"0\" lengthAdjust=\"spacingAndGlyphs\"");
        put_attribute(svg, "x", glyphs[first].x);
        put_attribute(svg, "y", glyphs[first].y);
        put_attribute(svg, "font-size", figure->size);
        put_attribute(svg, "textLength", right - glyphs[first].x);
        put_matrix(svg, "transform", figure->to_page);
        put(svg, ">");
        brn_write_escaped(svg->output, svg->document->letters.items + from, to - from);
        put(svg, "</text>\n");
    }
}

static BrnAffine of_pixels(const Svg *svg, BrnAffine of_unit_square, uint32_t image) {
    const BrnPageImage *pixels = &svg->document->images.items[image];
    return brn_affine_compose(of_unit_square,
                              (BrnAffine){.a = 1 / (float)pixels->width, .d = 1 / (float)pixels->height});
}

/* A dye lies in the coordinates of the element that uses it. */
static void put_dye(Svg *svg, const BrnDye *dye, BrnAffine element_to_page) {
    static const char *const spreads[] = {[BRN_PAD] = "pad", [BRN_REPEAT] = "repeat", [BRN_REFLECT] = "reflect"};
    BrnAffine place = brn_affine_compose(brn_affine_inverse(element_to_page), dye->to_page);
    if (dye->kind == BRN_DYE_TILES) {
        const BrnPageImage *image = &svg->document->images.items[dye->image];
        brn_output_print(svg->output, "<pattern id=\"p%u\" patternUnits=\"userSpaceOnUse\" width=\"%d\" height=\"%d\"",
                         ++svg->dye_count, image->width, image->height);
        put_matrix(svg, "patternTransform", of_pixels(svg, place, dye->image));
        brn_output_print(svg->output, "><use xlink:href=\"#i%u\"/></pattern>\n", dye->image);
        return;
    }
    bool linear = dye->kind == BRN_DYE_LINEAR;
    brn_output_print(svg->output, "<%s id=\"p%u\" gradientUnits=\"userSpaceOnUse\" spreadMethod=\"%s\"",
                     linear ? "linearGradient x2=\"1\"" : "radialGradient cx=\"0\" cy=\"0\" r=\"1\"", ++svg->dye_count,
                     spreads[dye->spread]);
    put_matrix(svg, "gradientTransform", place);
    put(svg, ">");
    for (uint32_t i = 0; i < dye->stops.count; i++) {
        BrnStop stop = svg->document->stops.items[dye->stops.first + i];
        char offset[48];
        brn_print_text(offset, sizeof offset, "<stop offset=\"%.6g\"", stop.at);
        put(svg, offset);
        put_color(svg, "stop-color", "stop-opacity", stop.color);
        put(svg, "/>");
    }
    put(svg, linear ? "</linearGradient>\n" : "</radialGradient>\n");
}

static void put_figure(Svg *svg, const BrnFigure *figure) {
    const BrnDye *dye = &svg->document->dyes.items[figure->dye];
    if (figure->kind == BRN_FIGURE_IMAGE) {
        brn_output_print(svg->output, "<use xlink:href=\"#i%u\"", dye->image);
        put_matrix(svg, "transform", of_pixels(svg, figure->to_page, dye->image));
        put(svg, "/>\n");
        return;
    }
    if (dye->kind != BRN_DYE_COLOR)
        put_dye(svg, dye, keeps_transform(figure) ? figure->to_page : BRN_AFFINE_IDENTITY);
    put_shape(svg, figure);
    bool stroked = figure->width > 0;
    if (dye->kind == BRN_DYE_COLOR)
        put_color(svg, stroked ? "stroke" : "fill", stroked ? "stroke-opacity" : "fill-opacity", dye->color);
    else
        brn_output_print(svg->output, " %s=\"url(#p%u)\"", stroked ? "stroke" : "fill", svg->dye_count);
    put(svg, "/>\n");
    if (figure->kind == BRN_FIGURE_TEXT)
        put_characters(svg, figure);
}

static void put_page_area(const Svg *svg) {
    put_attribute(svg, "width", svg->document->width);
    put_attribute(svg, "height", svg->document->height);
}

static void put_clip(const Svg *svg, uint32_t number) {
    const BrnPageClip *clip = &svg->document->clips.items[number - 1];
    bool plain = brn_clip_is_plain(svg->document, clip);
    brn_output_print(svg->output, "<%s id=\"c%u\"",
                     plain ? "clipPath" : "mask maskUnits=\"userSpaceOnUse\" x=\"0\" y=\"0\"", number);
    if (!plain)
        put_page_area(svg);
    put(svg, ">");
    if (clip->outside) {
        put(svg, "<rect fill=\"#fff\"");
        put_page_area(svg);
        put(svg, "/>");
    }
    for (uint32_t i = 0; i < clip->members.count; i++) {
        const BrnFigure *member = &svg->document->members.items[clip->members.first + i];
        put_shape(svg, member);
        brn_output_print(svg->output, " %s=\"%s\"/>", member->width > 0 ? "stroke" : "fill",
                         clip->outside ? "#000" : "#fff");
    }
    put(svg, plain ? "</clipPath>\n" : "</mask>\n");
}

/* A clipped group hides its contents from what is behind, so the blend goes on the outermost. Returns how many. */
static int open_groups(const Svg *svg, uint32_t clip, BrnBlend blend) {
    static const char *const blends[] = {
        [BRN_BLEND_MULTIPLY] = "multiply",     [BRN_BLEND_LIGHTEN] = "lighten",   [BRN_BLEND_DARKEN] = "darken",
        [BRN_BLEND_DIFFERENCE] = "difference", [BRN_BLEND_OVERLAY] = "overlay",   [BRN_BLEND_HARD_LIGHT] = "hard-light",
        [BRN_BLEND_SOFT_LIGHT] = "soft-light", [BRN_BLEND_DODGE] = "color-dodge", [BRN_BLEND_BURN] = "color-burn"};
    int count = 0;
    for (; clip || (blend && !count); count++) {
        const BrnPageClip *inner = clip ? &svg->document->clips.items[clip - 1] : NULL;
        put(svg, "<g");
        if (blend && !count)
            brn_output_print(svg->output, " style=\"mix-blend-mode:%s\"", blends[blend]);
        if (inner)
            brn_output_print(svg->output, " %s=\"url(#c%u)\"",
                             brn_clip_is_plain(svg->document, inner) ? "clip-path" : "mask", clip);
        put(svg, ">");
        clip = inner ? inner->parent : 0;
    }
    return count;
}

static void close_groups(const Svg *svg, int count) {
    while (count--)
        put(svg, count ? "</g>" : "</g>\n");
}

/* Figures that share their groups, and returns where they end. A browser gives up on thousands of clipped blends, so
 * those that may be blended with each other first share a clip too. */
static uint32_t put_run(Svg *svg, uint32_t start) {
    const BrnFigure *figures = svg->document->figures.items, *first = figures + start;
    bool shares =
        !first->blend || (first->clip && (first->blend == BRN_BLEND_MULTIPLY || first->blend == BRN_BLEND_LIGHTEN ||
                                          first->blend == BRN_BLEND_DARKEN));
    int groups = open_groups(svg, first->clip, first->blend);
    put_figure(svg, first);
    uint32_t end = start + 1;
    for (; shares && end < svg->document->figures.count && figures[end].clip == first->clip &&
           figures[end].blend == first->blend;
         end++) {
        int own = open_groups(svg, 0, first->blend);
        put_figure(svg, figures + end);
        close_groups(svg, own);
    }
    close_groups(svg, groups);
    return end;
}

static bool put_image(const Svg *svg, uint32_t index) {
    const BrnPageImage *image = &svg->document->images.items[index];
    size_t size = 0;
    uint8_t *png = brn_png_encode(image->width, image->height, image->rgba, &size);
    brn_output_print(svg->output, "<image id=\"i%u\" width=\"%d\" height=\"%d\"%s xlink:href=\"data:image/png;base64,",
                     index, image->width, image->height,
                     image->pixelated ? " style=\"image-rendering:pixelated\"" : "");
    brn_output_base64(svg->output, png, size);
    put(svg, "\"/>\n");
    bool encoded = png;
    free(png);
    return encoded;
}

static void put_head(const Svg *svg) {
    const BrnDocument *document = svg->document;
    put(svg, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
             "xmlns:xlink=\"http://www.w3.org/1999/xlink\" style=\"isolation:isolate\"");
    put_page_area(svg);
    put_number(svg, " viewBox=\"0 0 ", document->width);
    put_number(svg, " ", document->height);
    put(svg, "\">\n");
    if (document->title) {
        put(svg, "<title>");
        brn_write_escaped(svg->output, document->title, strlen(document->title));
        put(svg, "</title>\n");
    }
    if (document->note)
        brn_output_print(svg->output, "<metadata>%s</metadata>\n", document->note);
}

BrnStatus brn_svg_write(BrnOutput *output, const BrnDocument *document, BrnError *err) {
    Svg svg = {.output = output, .document = document};
    put_head(&svg);
    put(&svg, "<defs>\n");
    for (uint32_t i = 0; i < document->images.count; i++)
        if (!put_image(&svg, i))
            return brn_fail(err, BRN_NO_MEMORY, "not enough memory to put an image in the SVG");
    for (uint32_t i = 1; i <= document->clips.count; i++)
        put_clip(&svg, i);
    put(&svg, "</defs>\n");
    if (document->background.a > 0) {
        put(&svg, "<rect");
        put_page_area(&svg);
        put_color(&svg, "fill", "fill-opacity", document->background);
        put(&svg, "/>\n");
    }
    for (uint32_t i = 0; i < document->figures.count;)
        i = put_run(&svg, i);
    put(&svg, "</svg>\n");
    return BRN_OK;
}
