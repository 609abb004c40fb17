#include "sketch/support/likeness.h"

#include "base/status.h"
#include "color/spaces.h"

#include <stdio.h>
#include <stdlib.h>

enum { GRID = 24, MOST_REACH = 16 };
#define MIXED (BRN_NO_OBJECT - 1)

typedef struct Pixel {
    uint8_t levels[3];
    float cover;
} Pixel;

typedef struct Picture {
    int side;
    Pixel *pixels;
    uint32_t objects[GRID][GRID];
    uint64_t triangles;
    double bound_px;
} Picture;

static uint32_t object_at(BrnSketch *s, BrnStream *stream, float x, float y) {
    BrnRay ray = brn_ray(s, x, y);
    return brn_stream_pick(stream, 0, &ray).object;
}

static void pick_grid(BrnSketch *s, BrnStream *stream, bool finest, Picture *picture) {
    for (int i = 0; i < GRID * GRID; i++) {
        int row = i / GRID, column = i % GRID;
        float x = s->width * ((float)column + 0.37F) / GRID, y = s->height * ((float)row + 0.61F) / GRID;
        uint32_t object = object_at(s, stream, x, y);
        for (int k = 0; finest && k < 24 && object != MIXED; k++) {
            float reach = (float)(k % 3 + 1) * 2 / 3, turn = BRN_TAU * (float)k / 24;
            object =
                object_at(s, stream, x + reach * brn_cos(turn), y + reach * brn_sin(turn)) == object ? object : MIXED;
        }
        picture->objects[row][column] = object;
    }
}

static BrnStatus draw(BrnOffscreen *offscreen, BrnModelId model, BrnCamera camera, double pixels, Picture *picture,
                      BrnError *err) {
    BrnSketch *s = NULL;
    BrnPixels read;
    for (int frame = 0; frame < 2; frame++) { /* The second has the first's depth to cull by. */
        BrnStatus status = brn_offscreen_frame(offscreen, &s, err);
        if (status != BRN_OK)
            return status;
        brn_clear(s);
        brn_camera(s, camera);
        brn_model_styled(s, model, (BrnModelStyle){.pixels = pixels});
        status = brn_offscreen_read(offscreen, BRN_PIXELS_LINEAR, &read, err);
        if (status != BRN_OK)
            return status;
    }
    BrnModelState state = brn_model_state(s, model);
    *picture = (Picture){read.width, calloc((size_t)read.width * (size_t)read.width, sizeof(Pixel)),
                         .triangles = brn_drawn_triangles(s), .bound_px = state.frame.error_px};
    if (!picture->pixels)
        return brn_fail(err, BRN_NO_MEMORY, "no memory for a picture");
    for (int i = 0; i < read.width * read.width; i++) {
        const float *light = (const float *)read.data + 4 * i;
        picture->pixels[i].cover = light[3];
        for (int k = 0; k < 3; k++)
            picture->pixels[i].levels[k] =
                (uint8_t)lrintf(255 * brn_srgb_encode(fminf(light[k] + (1 - light[3]) * brn_srgb_decode(0.15F), 1)));
    }
    pick_grid(s, state.stream, pixels == BRN_FINEST, picture);
    return BRN_OK;
}

/* Between the pixels' squares, since a pixel does not say where in it the cover is. */
static double gap_to_cover(const Picture *picture, int x, int y) {
    double least = MOST_REACH;
    for (int reach = 0; reach - 1 < least; reach++)
        for (int j = y - reach; j <= y + reach; j++)
            for (int i = x - reach; i <= x + reach; i++)
                if (i < 0 || j < 0 || i >= picture->side || j >= picture->side ||
                    picture->pixels[j * picture->side + i].cover > 0)
                    least = fmin(least, hypot(fmax(abs(i - x) - 1, 0), fmax(abs(j - y) - 1, 0)));
    return least;
}

static Likeness compare(const Picture *finest, const Picture *light) {
    Likeness out = {light->triangles, finest->triangles, .bound_px = light->bound_px};
    for (int i = 0; i < finest->side * finest->side; i++) {
        Pixel a = finest->pixels[i], b = light->pixels[i];
        if (a.cover == 0 && b.cover == 0)
            continue;
        bool within = true;
        for (int k = 0; k < 3; k++) {
            out.mean += abs(a.levels[k] - b.levels[k]) / 3.0;
            within &= abs(a.levels[k] - b.levels[k]) <= 8;
        }
        out.drawn_pixels++;
        out.within_8 += within;
        if (fmaxf(a.cover, b.cover) >= 0.5F && fminf(a.cover, b.cover) == 0)
            out.moved_px =
                fmax(out.moved_px, gap_to_cover(a.cover > 0 ? light : finest, i % finest->side, i / finest->side));
    }
    out.mean /= out.drawn_pixels;
    out.within_8 /= out.drawn_pixels;
    for (int i = 0; i < GRID * GRID; i++) {
        uint32_t object = finest->objects[i / GRID][i % GRID];
        out.picks += object < MIXED;
        out.wrong_picks += object != MIXED && object != light->objects[i / GRID][i % GRID];
    }
    return out;
}

static void write_comparison(const char *name, const Picture *finest, const Picture *light) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s.ppm", name);
    FILE *out = fopen(path, "we");
    if (!out)
        return;
    int side = finest->side;
    (void)fprintf(out, "P6 %d %d 255\n", 3 * side, side);
    for (int i = 0; i < 9 * side * side; i++) {
        int at = i / (9 * side) * side + i / 3 % side, panel = i / (3 * side) % 3;
        int a = finest->pixels[at].levels[i % 3], b = light->pixels[at].levels[i % 3];
        (void)fputc(panel == 0 ? a : panel == 1 ? b : abs(a - b) > 8 ? 255 : 8 * abs(a - b), out);
    }
    (void)fclose(out);
}

BrnStatus measure_likeness(BrnOffscreen *offscreen, BrnModelId model, double distance, double pixels, const char *keep,
                           Likeness *out, BrnError *err) {
    BrnSketch *s = NULL;
    BrnStatus status = brn_offscreen_frame(offscreen, &s, err);
    if (status != BRN_OK)
        return status;
    BrnModelState state = brn_model_state(s, model);
    if (state.failure)
        return brn_fail(err, BRN_CORRUPT, "%s", state.failure);
    const double *low = state.frame.low, *high = state.frame.high;
    BrnOrbit orbit = {.pose = {.distance = 1, .yaw = 0.6, .pitch = 0.45}};
    brn_orbit_fit(s, &orbit, brn_xyz(low[0], low[1], low[2]), brn_xyz(high[0], high[1], high[2]));
    orbit.pose.distance *= distance;
    brn_orbit_jump(&orbit);
    Picture finest = {0}, light = {0};
    /* The finest comes first, so that the other cut starts with no level admitted. */
    status = draw(offscreen, model, brn_orbit_camera(&orbit), BRN_FINEST, &finest, err);
    if (status == BRN_OK)
        status = draw(offscreen, model, brn_orbit_camera(&orbit), pixels, &light, err);
    if (status == BRN_OK)
        *out = compare(&finest, &light);
    if (status == BRN_OK && keep)
        write_comparison(keep, &finest, &light);
    free(finest.pixels);
    free(light.pixels);
    return status;
}
