#include "draw/images.h"

#include "draw/ink.h"
#include "draw/record.h"

#include <burin/sketch/shapes.h>

#define NO_PIXELS "the pixels of a layer or an effect are only on the GPU"

static void destroy_picture(BrnResource *resource) {
    BrnPicture *picture = (BrnPicture *)resource;
    if (picture->node)
        brn_resource_release(&picture->node->resource);
    free(picture->rgba);
    free(picture);
}

BrnPicture *brn_resource_picture(BrnResource *resource) {
    return resource->destroy == destroy_picture ? (BrnPicture *)resource : NULL;
}

BrnPicture *brn_picture_of_node(const BrnNode *node, float pixel_scale) {
    BrnPicture *picture = malloc(sizeof *picture);
    BrnNode *copy = picture ? malloc(sizeof *copy) : NULL;
    if (!copy) {
        free(picture);
        return NULL;
    }
    *copy = *node;
    double density = pixel_scale * node->scale,
           bytes = brn_min(8 * density * density * node->size.x * node->size.y, 1 << 28);
    *picture = (BrnPicture){{.holders = 1, .destroy = destroy_picture, .bytes = (size_t)bytes},
                            (int)lrintf(node->size.x),
                            (int)lrintf(node->size.y),
                            UINT8_MAX,
                            .node = copy};
    return picture;
}

BrnPicture *brn_picture_hold(BrnPicture *picture) {
    if (picture)
        picture->resource.holders++;
    return picture;
}

void brn_picture_release(BrnPicture *picture) {
    if (picture)
        brn_resource_release(&picture->resource);
}

BrnPicture *brn_picture_create(int width, int height, uint8_t *rgba) {
    BrnPicture *picture = rgba ? malloc(sizeof *picture) : NULL;
    if (picture)
        *picture = (BrnPicture){{.holders = 1, .destroy = destroy_picture, .bytes = 4 * (size_t)width * (size_t)height},
                                width,
                                height,
                                UINT8_MAX,
                                .rgba = rgba};
    else
        free(rgba);
    return picture;
}

static BrnPicture *copy_picture(int width, int height, const uint8_t *rgba) {
    uint8_t *copy = calloc((size_t)width * (size_t)height, 4);
    if (copy && rgba)
        memcpy(copy, rgba, 4 * (size_t)width * (size_t)height);
    return brn_picture_create(width, height, copy);
}

BrnImage brn_add_image(BrnCanvas *canvas, const char *call, BrnPicture *picture) {
    int width = picture ? picture->width : 0, height = picture ? picture->height : 0;
    BrnHandle handle = picture ? brn_handle_add(&canvas->handles, &picture->resource) : (BrnHandle){0};
    if (handle.generation)
        return (BrnImage){handle.slot, handle.generation, width, height};
    brn_report(canvas, call, "memory ran out");
    return (BrnImage){0};
}

static BrnSlot *find_slot(BrnCanvas *canvas, BrnImage image) {
    return brn_handle_find(&canvas->handles, (BrnHandle){image.slot, image.generation}, destroy_picture);
}

BrnPicture *brn_find_picture(BrnCanvas *canvas, BrnImage image) {
    BrnSlot *slot = find_slot(canvas, image);
    return slot ? (BrnPicture *)slot->resource : NULL;
}

BrnImage brn_image_create(BrnSketch *s, int width, int height, const uint8_t *rgba) {
    if (!BRN_CHECK(brn_canvas(s),
                   width > 0 && height > 0 && width <= BRN_MAX_IMAGE_SIDE && height <= BRN_MAX_IMAGE_SIDE,
                   "each side must be from 1 to 16384"))
        return (BrnImage){0};
    return brn_add_image(brn_canvas(s), __func__, copy_picture(width, height, rgba));
}

static BrnNamedImage *find_name(BrnCanvas *canvas, const char *path, bool *is_new) {
    for (uint32_t i = 0; i < canvas->named_images.count; i++)
        if (!strcmp(canvas->named_images.items[i].path, path))
            return &canvas->named_images.items[i];
    char *copy = BRN_RESERVE(canvas->named_images, 1) ? strdup(path) : NULL;
    if (!copy)
        return NULL;
    *is_new = true;
    canvas->named_images.items[canvas->named_images.count++] = (BrnNamedImage){.path = copy};
    return &BRN_LAST(canvas->named_images);
}

BrnImage brn_image_load(BrnSketch *s, const char *path) {
    BrnCanvas *canvas = brn_canvas(s);
    bool is_new = false;
    BrnNamedImage *named = path ? find_name(canvas, path, &is_new) : NULL;
    if (!BRN_CHECK(canvas, named, path ? "memory ran out" : "the path is NULL"))
        return (BrnImage){0};
    if (!is_new && (!named->image.generation || find_slot(canvas, named->image)))
        return named->image;
    int width = 0, height = 0;
    uint8_t *rgba = NULL;
    BrnError err;
    bool loaded = canvas->platform.load_image(canvas->platform.context, path, &width, &height, &rgba, &err) == BRN_OK;
    named->image = BRN_CHECK(canvas, loaded, err.message)
                       ? brn_add_image(canvas, __func__, brn_picture_create(width, height, rgba))
                       : (BrnImage){0};
    return named->image;
}

void brn_image_free(BrnSketch *s, BrnImage image) {
    brn_handle_remove(&brn_canvas(s)->handles, find_slot(brn_canvas(s), image));
}

/* A recording that holds the picture keeps it as it was drawn, and the handle moves on to a copy. */
static BrnPicture *own_picture(BrnCanvas *canvas, const char *call, BrnImage image) {
    BrnSlot *slot = find_slot(canvas, image);
    BrnPicture *picture = slot ? (BrnPicture *)slot->resource : NULL;
    if (picture && picture->node) {
        brn_report(canvas, call, NO_PIXELS);
        return NULL;
    }
    if (picture && picture->resource.holders > 1) {
        picture = copy_picture(picture->width, picture->height, picture->rgba);
        if (picture) {
            brn_resource_release(slot->resource);
            slot->resource = &picture->resource;
        }
    }
    if (picture) {
        picture->stale = UINT8_MAX;
        picture->edited = true;
    } else {
        brn_report(canvas, call, slot ? "memory ran out" : BRN_NO_IMAGE);
    }
    return picture;
}

uint8_t *brn_image_pixels(BrnSketch *s, BrnImage image) {
    BrnPicture *picture = own_picture(brn_canvas(s), __func__, image);
    return picture ? picture->rgba : NULL;
}

static uint8_t *nearest_pixel(const BrnPicture *picture, int x, int y) {
    x = x < 0 ? 0 : x < picture->width ? x : picture->width - 1;
    y = y < 0 ? 0 : y < picture->height ? y : picture->height - 1;
    return picture->rgba + 4 * ((size_t)y * (size_t)picture->width + (size_t)x);
}

BrnColor brn_image_get(BrnSketch *s, BrnImage image, int x, int y) {
    const BrnPicture *picture = brn_find_picture(brn_canvas(s), image);
    if (!BRN_CHECK(brn_canvas(s), picture, BRN_NO_IMAGE) || !BRN_CHECK(brn_canvas(s), !picture->node, NO_PIXELS))
        return (BrnColor){0};
    const uint8_t *pixel = nearest_pixel(picture, x, y);
    return brn_rgba((float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255, (float)pixel[3] / 255);
}

void brn_image_set(BrnSketch *s, BrnImage image, int x, int y, BrnColor color) {
    const BrnPicture *picture = own_picture(brn_canvas(s), __func__, image);
    if (!picture || x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return;
    const float channels[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++)
        nearest_pixel(picture, x, y)[i] = (uint8_t)lrintf(brn_minf(brn_maxf(channels[i], 0), 1) * 255);
}

void brn_tint(BrnSketch *s, BrnColor color) {
    if (BRN_CHECK(brn_canvas(s), brn_color_sound(color), BRN_UNSOUND))
        brn_canvas(s)->pen.tint = brn_premultiplied(color);
}

void brn_pixelated(BrnSketch *s, bool pixelated) { brn_canvas(s)->pen.pixelated = pixelated; }

void brn_paint_image_style(const BrnPen *pen, BrnPaint *paint) {
    memcpy(paint->tint, &pen->tint, sizeof paint->tint);
    paint->options |= pen->pixelated ? BRN_PAINT_PIXELATED : 0;
}

/* `whole` takes the unit square to where all of the image lies. */
static BrnInk image_ink(BrnPattern *pattern, BrnImage image, BrnAffine whole, BrnPaint paint) {
    pattern->from_user = brn_affine_inverse(whole);
    pattern->image = image;
    pattern->paint = paint;
    return (BrnInk){.kind = BRN_INK_IMAGE, .pattern = pattern};
}

void brn_fill_image(BrnSketch *s, BrnImage image, float x, float y, float width, float height) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK(canvas, find_slot(canvas, image), BRN_NO_IMAGE) && BRN_CHECK_NUMBERS(canvas, x, y, width, height) &&
        BRN_CHECK(canvas, width != 0 && height != 0, "the rectangle is empty"))
        canvas->pen.fill = image_ink(&canvas->tables[canvas->depth].fill, image, (BrnAffine){width, 0, 0, height, x, y},
                                     (BrnPaint){.options = BRN_PAINT_REPEAT});
}

/* `part` is a share of the image. */
static void draw_part(BrnCanvas *canvas, BrnImage image, BrnVec2 corner, BrnVec2 size, BrnBox2 part) {
    if (canvas->in_clip || canvas->fields.depth) {
        brn_rect(&canvas->sketch, corner.x, corner.y, size.x, size.y);
        return;
    }
    BrnVec2 span = {size.x / (part.high.x - part.low.x), size.y / (part.high.y - part.low.y)};
    BrnAffine whole = {span.x, 0, 0, span.y, corner.x - part.low.x * span.x, corner.y - part.low.y * span.y};
    BrnPattern pattern;
    BrnInk ink =
        image_ink(&pattern, image, whole, (BrnPaint){.part = {part.low.x, part.low.y, part.high.x, part.high.y}});
    BrnPrimitive shape = {.half = {fabsf(size.x) / 2, fabsf(size.y) / 2},
                          .flags = BRN_MARK_BOX | brn_pen_seams(&canvas->pen)};
    brn_record_primitive(canvas, brn_v2_step(corner, size, 0.5F), NULL, shape, &ink, &BRN_NO_INK);
}

void brn_image(BrnSketch *s, BrnImage image, float x, float y, float width, float height) {
    BrnCanvas *canvas = brn_canvas(s);
    if (BRN_CHECK(canvas, find_slot(canvas, image), BRN_NO_IMAGE) && BRN_CHECK_NUMBERS(canvas, x, y, width, height))
        draw_part(canvas, image, (BrnVec2){x, y}, (BrnVec2){width, height}, (BrnBox2){{0, 0}, {1, 1}});
}

void brn_image_part(BrnSketch *s, BrnImage image, float x, float y, float width, float height, float part_x,
                    float part_y, float part_width, float part_height) {
    BrnCanvas *canvas = brn_canvas(s);
    const BrnPicture *picture = brn_find_picture(canvas, image);
    if (!BRN_CHECK(canvas, picture, BRN_NO_IMAGE) ||
        !BRN_CHECK_NUMBERS(canvas, x, y, width, height, part_x, part_y, part_width, part_height))
        return;
    BrnVec2 size = brn_picture_size(picture);
    BrnBox2 part = {{part_x / size.x, part_y / size.y},
                    {(part_x + part_width) / size.x, (part_y + part_height) / size.y}};
    if (BRN_CHECK(canvas, brn_box2_has_area(part), "the part is empty"))
        draw_part(canvas, image, (BrnVec2){x, y}, (BrnVec2){width, height}, part);
}
