/* Sampling the last frame, and DMX over Art-Net 4 and sACN (ANSI E1.31). */
#include "color/spaces.h"
#include "host/stage.h"

#include <burin/sketch/leds.h>

#include <ctype.h>
#include <string.h>

enum { CHANNELS = 512, ART_NET_HEADER = 18, SACN_HEADER = 126, ART_NET_PORT = 6454, SACN_PORT = 5568 };

static int pixel_within(float at, uint32_t first, uint32_t count) {
    return (int)first + (int)brn_clamp(floorf(at), 0, (float)count - 1);
}

static BrnColor mean_at(const BrnGrabbed *last, BrnVec2 point, float radius, const float light[256]) {
    BrnView view = last->view;
    float x = point.x * view.scale - (float)view.left, y = point.y * view.scale - (float)view.top;
    float reach = brn_maxf(radius * view.scale - 0.5F, 0);
    int left = pixel_within(x - reach, view.x, view.width), right = pixel_within(x + reach, view.x, view.width);
    int top = pixel_within(y - reach, view.y, view.height), bottom = pixel_within(y + reach, view.y, view.height);
    double sums[3] = {0}, count = (double)(right - left + 1) * (bottom - top + 1);
    for (int row = top; row <= bottom; row++) {
        const uint8_t *pixel =
            (const uint8_t *)last->pixels.data + 4 * ((size_t)row * view.picture_width + (size_t)left);
        for (int column = left; column <= right; column++, pixel += 4)
            sums[0] += light[pixel[0]], sums[1] += light[pixel[1]], sums[2] += light[pixel[2]];
    }
    return brn_linear_rgb((float)(sums[0] / count), (float)(sums[1] / count), (float)(sums[2] / count));
}

void brn_sample(BrnSketch *s, const BrnVec2 *points, int count, float radius, BrnColor *colors) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnStage *stage = brn_stage_of(s);
    if (!BRN_CHECK(canvas, count == 0 || (count > 0 && points && colors), "the count is negative, or an array is NULL"))
        return;
    const BrnGrabbed *last = &stage->grab.last;
    bool has_picture =
        BRN_CHECK(canvas, radius >= 0 && radius <= BRN_MAX_SAMPLE_RADIUS, "the radius must be from 0 to 256") &&
        stage->sampled_since && stage->sampled_since < stage->params.frame && last->pixels.data && last->view.width &&
        last->view.height;
    stage->sampled_since = stage->sampled_since || canvas->in_setup ? stage->sampled_since : stage->params.frame;
    float light[256];
    for (int i = 0; i < 256; i++)
        light[i] = brn_srgb_decode((float)i / 255);
    for (int i = 0; i < count; i++)
        colors[i] = has_picture && BRN_CHECK_NUMBERS(canvas, points[i].x, points[i].y)
                        ? mean_at(last, points[i], radius, light)
                        : brn_gray(0);
}

float brn_strip_points(BrnVec2 *points, int count, BrnVec2 first, BrnVec2 last) {
    for (int i = 0; i < count; i++)
        points[i] = brn_v2_lerp(first, last, count > 1 ? (float)i / (float)(count - 1) : 0.5F);
    return brn_clamp(brn_v2_length(brn_v2_sub(last, first)) / (2 * (float)(count > 1 ? count - 1 : 1)), 1, 32);
}

float brn_matrix_points(BrnVec2 *points, int columns, int rows, BrnVec2 corner, BrnVec2 size, bool serpentine) {
    if (columns < 1 || rows < 1)
        return 1;
    BrnVec2 cell = {size.x / (float)columns, size.y / (float)rows};
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < columns; i++)
            *points++ = (BrnVec2){corner.x + cell.x * ((float)(serpentine && row % 2 ? columns - 1 - i : i) + 0.5F),
                                  corner.y + cell.y * ((float)row + 0.5F)};
    return brn_clamp(brn_minf(fabsf(cell.x), fabsf(cell.y)) / 2, 1, 32);
}

static void put_big_endian(uint8_t *at, size_t value) { at[0] = (uint8_t)(value >> 8), at[1] = (uint8_t)value; }

/* These fill in a header of zeros, and return the packet's size. */

static size_t frame_art_net(uint8_t *packet, int universe, size_t channels, int frame) {
    channels += channels % 2;
    memcpy(packet, "Art-Net", sizeof "Art-Net");
    packet[9] = 0x50, packet[11] = 14;       /* The opcode ArtDmx, and the protocol's version. */
    packet[12] = (uint8_t)(frame % 255 + 1); /* 0 would turn the sequence off. */
    packet[14] = (uint8_t)universe, packet[15] = (uint8_t)(universe >> 8);
    put_big_endian(packet + 16, channels);
    return ART_NET_HEADER + channels;
}

static size_t frame_sacn(uint8_t *packet, int universe, size_t channels, int frame, const uint64_t sender[2]) {
    enum { ROOT = 16, FRAMING = 38, DMP = 115, FLAGS = 0x7000 };
    size_t size = SACN_HEADER + channels;
    memcpy(packet, "\0\x10\0\0ASC-E1.17", 14);
    put_big_endian(packet + ROOT, FLAGS | (size - ROOT));
    packet[ROOT + 5] = 4;
    memcpy(packet + ROOT + 6, sender, 16);
    put_big_endian(packet + FRAMING, FLAGS | (size - FRAMING));
    packet[FRAMING + 5] = 2;
    memcpy(packet + FRAMING + 6, "Burin", 6);
    packet[108] = 100; /* The usual priority. */
    packet[111] = (uint8_t)frame;
    put_big_endian(packet + 113, (size_t)universe);
    put_big_endian(packet + DMP, FLAGS | (size - DMP));
    packet[DMP + 2] = 2, packet[DMP + 3] = 0xa1, packet[DMP + 7] = 1;
    put_big_endian(packet + DMP + 8, channels + 1);
    return size;
}

/* A white channel takes over the light that the three others share. */
static uint8_t *put_levels(uint8_t *at, BrnColor color, const char *order, bool linear) {
    BrnVec3 light = brn_v3_scale(
        brn_color_light(brn_rgb(brn_clamp(color.r, 0, 1), brn_clamp(color.g, 0, 1), brn_clamp(color.b, 0, 1))),
        brn_clamp(color.a, 0, 1));
    float white = strpbrk(order, "Ww") ? brn_minf(light.x, brn_minf(light.y, light.z)) : 0;
    for (; *order; order++) {
        int channel = toupper((unsigned char)*order);
        float level = channel == 'W' ? white : (channel == 'R' ? light.x : channel == 'G' ? light.y : light.z) - white;
        *at++ = level > 0 ? (uint8_t)lrintf(255 * (linear ? level : brn_srgb_encode(level))) : 0;
    }
    return at;
}

void brn_dmx(BrnSketch *s, BrnDmxDesc desc, const BrnColor *colors, int count) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnStage *stage = brn_stage_of(s);
    const char *order = desc.order ? desc.order : "RGB";
    size_t width = strlen(order);
    bool sacn = desc.protocol == BRN_DMX_SACN;
    int universe = sacn && !desc.universe ? 1 : desc.universe;
    if (!BRN_CHECK(canvas, count == 0 || (count > 0 && colors), "the count is negative, or the colours are NULL") ||
        !BRN_CHECK_CHOICE(canvas, desc.protocol, BRN_DMX_SACN) ||
        !BRN_CHECK(canvas, width && width <= 8 && strspn(order, "RGBWrgbw") == width,
                   "the order takes 1 to 8 of R, G, B and W") ||
        !BRN_CHECK(canvas, desc.port >= 0 && desc.port <= UINT16_MAX, "the port must be from 0 to 65535") ||
        !BRN_CHECK(canvas,
                   universe >= 0 && (int64_t)universe + (count - 1) / (int)(CHANNELS / width) <= (sacn ? 63999 : 32767),
                   "a universe is negative, or past the protocol's last") ||
        !stage->is_live)
        return;
    for (int sent = 0; sent < count; universe++) {
        uint8_t packet[SACN_HEADER + CHANNELS] = {0}, *levels = packet + (sacn ? SACN_HEADER : ART_NET_HEADER),
                                     *end = levels;
        while (sent < count && end + width <= levels + CHANNELS)
            end = put_levels(end, colors[sent++], order, desc.linear);
        size_t size = sacn ? frame_sacn(packet, universe, (size_t)(end - levels), s->frame, stage->identity)
                           : frame_art_net(packet, universe, (size_t)(end - levels), s->frame);
        BrnError err;
        if (!BRN_CHECK(canvas,
                       brn_services_send(stage, desc.address ? desc.address : "127.0.0.1",
                                         desc.port ? desc.port
                                         : sacn    ? SACN_PORT
                                                   : ART_NET_PORT,
                                         packet, size, &err) == BRN_OK,
                       err.message))
            return;
    }
}
