/* A sketch's images. A document has no tints or parts, so each use of one is an image of its own. */
#include "host/export/vector/tracer.h"

#include "color/spaces.h"

#include <string.h>

static BrnPageImage cropped(const BrnPicture *picture, BrnBox2 pixels, const BrnPaint *paint) {
    BrnPageImage image = {(int)(pixels.high.x - pixels.low.x), (int)(pixels.high.y - pixels.low.y),
                          .pixelated = paint->options & BRN_PAINT_PIXELATED};
    uint8_t tinted[4][256], *out = image.rgba = malloc(4 * (size_t)image.width * (size_t)image.height);
    for (int i = 0; i < 4 * 256; i++) {
        float level = (float)(i % 256) / 255, alpha = paint->tint[3];
        level = i / 256 == 3 ? level * alpha
                             : brn_srgb_encode(brn_srgb_decode(level) * paint->tint[i / 256] / brn_maxf(alpha, 1e-6F));
        tinted[i / 256][i % 256] = (uint8_t)lrintf(255 * brn_minf(level, 1));
    }
    for (size_t y = 0; out && y < (size_t)image.height; y++) {
        const uint8_t *in =
            picture->rgba + 4 * ((y + (size_t)pixels.low.y) * (size_t)picture->width + (size_t)pixels.low.x);
        for (int i = 0; i < 4 * image.width; i++)
            *out++ = tinted[i % 4][in[i]];
    }
    return image;
}

static uint32_t find_image(BrnTracer *tracer, const BrnPaint *paint, BrnBox2 pixels) {
    BrnImageUse use = {tracer->state.picture, {.options = paint->options}};
    memcpy(use.paint.tint, paint->tint, sizeof paint->tint);
    memcpy(use.paint.part, &pixels, sizeof pixels);
    for (uint32_t i = tracer->image_uses.count; i--;)
        if (!memcmp(&tracer->image_uses.items[i], &use, sizeof use)) /* NOLINT: equal bits are what is meant. */
            return i;
    BrnDocument *document = &tracer->document;
    BRN_PUSH(tracer->image_uses, use);
    BRN_PUSH(document->images, cropped(use.picture, pixels, paint));
    document->images.failed = document->images.failed || tracer->image_uses.failed || !BRN_LAST(document->images).rgba;
    return document->images.count - 1;
}

const char *brn_trace_image(BrnTracer *tracer, BrnFigure figure, const BrnPaint *paint) {
    if (tracer->state.picture->node)
        return "a layer or an effect";
    BrnVec2 size = {(float)tracer->state.picture->width, (float)tracer->state.picture->height};
    BrnAffine to_page = brn_affine_compose(tracer->to_page, brn_affine_inverse(BRN_GET_AFFINE(*paint)));
    BrnBox2 whole = {{0, 0}, size};
    if (paint->options & BRN_PAINT_REPEAT) {
        brn_tracer_add(tracer, figure,
                       (BrnDye){BRN_DYE_TILES, .to_page = to_page, .spread = BRN_REPEAT,
                                .image = find_image(tracer, paint, whole)});
        return NULL;
    }
    BrnBox2 part = brn_affine_box((BrnAffine){.a = size.x, .d = size.y},
                                  (BrnBox2){{paint->part[0], paint->part[1]}, {paint->part[2], paint->part[3]}});
    BrnBox2 pixels = {{floorf(part.low.x + 0.01F), floorf(part.low.y + 0.01F)},
                      {ceilf(part.high.x - 0.01F), ceilf(part.high.y - 0.01F)}};
    if (brn_minf(pixels.low.x, pixels.low.y) < 0 || pixels.high.x > size.x || pixels.high.y > size.y ||
        !brn_box2_has_area(pixels))
        return "a part that reaches beyond its image";
    bool is_whole_pixels =
        brn_v2_length(brn_v2_sub(part.low, pixels.low)) + brn_v2_length(brn_v2_sub(part.high, pixels.high)) < 0.03F;
    to_page = brn_affine_compose(to_page, (BrnAffine){(pixels.high.x - pixels.low.x) / size.x, 0, 0,
                                                      (pixels.high.y - pixels.low.y) / size.y, pixels.low.x / size.x,
                                                      pixels.low.y / size.y});
    BrnFigure image = {to_page, .kind = BRN_FIGURE_IMAGE,
                       .clip = is_whole_pixels ? figure.clip : brn_tracer_clip(tracer, &figure, figure.clip, false)};
    brn_tracer_add(tracer, image,
                   (BrnDye){BRN_DYE_TILES, .to_page = to_page, .image = find_image(tracer, paint, pixels)});
    return NULL;
}
