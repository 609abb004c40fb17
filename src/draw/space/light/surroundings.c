/* Light from all around: a file, an image, or one of two generators in effects/catalog/panoramas.wgsl. */
#include "base/trig.h"
#include "draw/images.h"
#include "draw/ink.h"

#include <burin/sketch/effects.h>

enum { PANORAMA_WIDTH = 1024 };

void brn_set_surroundings(BrnLighting *lighting, BrnSurroundingKind kind, BrnSurroundings surroundings) {
    brn_picture_hold(surroundings.picture);
    brn_picture_release(lighting->setting.surroundings.picture);
    lighting->around = kind;
    lighting->setting.surroundings = surroundings;
}

static void surround(BrnCanvas *canvas, BrnSurroundingKind kind, BrnSurroundings surroundings) {
    brn_set_surroundings(&canvas->space.lighting, kind, surroundings);
    if (!surroundings.hidden)
        brn_show_surroundings(canvas);
}

static float gain_of(float stops) { return exp2f(brn_minf(brn_maxf(stops, -60), 60)); }

void brn_environment(BrnSketch *s, BrnEnvironment environment) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK_NUMBERS(canvas, environment.stops, environment.turn, environment.blur))
        return;
    BrnSurroundings surroundings = {NULL, gain_of(environment.stops), environment.turn,
                                    brn_minf(brn_maxf(environment.blur, 0), 1), environment.hidden};
    if (!environment.file && !environment.image.generation) {
        surround(canvas, BRN_AROUND_BOXES, surroundings);
        return;
    }
    surroundings.picture = environment.file ? brn_baked_picture(canvas, __func__, BRN_BAKED_PANORAMA, environment.file)
                                            : brn_picture_for_solids(canvas, __func__, environment.image);
    if (!surroundings.picture)
        return;
    if (surroundings.picture->mean_light > 0)
        surroundings.gain /=
            environment.as_stored ? surroundings.picture->stored_scale : 2 * surroundings.picture->mean_light;
    surround(canvas, BRN_AROUND_PICTURE, surroundings);
}

static bool looks_the_same(const BrnSky *a, const BrnSky *b) {
    return brn_d3_distance(a->toward_sun, b->toward_sun) == 0 && a->haze == b->haze && a->clouds == b->clouds &&
           a->drift == b->drift && a->ground.r == b->ground.r && a->ground.g == b->ground.g &&
           a->ground.b == b->ground.b;
}

void brn_sky(BrnSketch *s, BrnSky sky) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK_NUMBERS(canvas, sky.haze, sky.clouds, sky.drift, sky.stops) ||
        !BRN_CHECK(canvas, brn_point_sound(sky.toward_sun) && brn_color_sound(sky.ground), BRN_UNSOUND))
        return;
    sky.toward_sun = brn_d3_unit(brn_d3_length(sky.toward_sun) > 0 ? sky.toward_sun : brn_xyz(-0.6, 0.574, 0.558));
    sky.haze = brn_minf(brn_maxf(sky.haze, 0), 1), sky.clouds = brn_minf(brn_maxf(sky.clouds, 0), 1);
    sky.ground = brn_color_or(sky.ground, brn_hex(0x6e675c));
    /* An eye opens as the sun sets, but not so far that dusk looks like noon. */
    float opening = 1.25F / (0.4F + 0.6F * sqrtf(brn_maxf((float)sky.toward_sun.y, 0)));
    surround(canvas, BRN_AROUND_SKY, (BrnSurroundings){.gain = opening * gain_of(sky.stops), .hidden = sky.hidden});
    canvas->space.lighting.sky = sky;
}

/* The depths at the zenith are those of the generator, and the air mass is Rozenberg's. */
BrnPlacedLamp brn_sky_sun(const BrnSky *sky, float gain) {
    float height = brn_maxf((float)sky->toward_sun.y, 0), mass = 1 / (height + 0.025F * expf(-11 * height));
    float haze = 0.012F + 0.25F * sky->haze * sky->haze;
    float shown = brn_minf(brn_maxf(1 + 100 * (float)sky->toward_sun.y, 0), 1) * (1 - powf(sky->clouds, 4));
    BrnVec3 passed = {expf(-(0.046F + haze) * mass), expf(-(0.108F + haze) * mass), expf(-(0.265F + haze) * mass)};
    BrnPlacedLamp sun = brn_sun_lamp(sky->toward_sun, brn_v3_scale(passed, gain * shown));
    sun.is_seen = true;
    return sun;
}

static BrnPicture *generate(BrnCanvas *canvas, const BrnMadePanorama *wanted) {
    BrnSketch *s = &canvas->sketch;
    const BrnSky *sky = &wanted->sky;
    BrnVec2 sun = {(float)atan2(sky->toward_sun.x, -sky->toward_sun.z),
                   (float)asin(brn_min(brn_max(sky->toward_sun.y, -1), 1))};
    BrnImage image =
        wanted->kind == BRN_AROUND_SKY
            ? brn_fx_sky(s, .sun = sun, .haze = sky->haze, .clouds = sky->clouds, .drift = sky->drift,
                         .ground = sky->ground, .width = PANORAMA_WIDTH, .height = PANORAMA_WIDTH / 2.0F,
                         .scale = wanted->scale)
            : brn_fx_soft_boxes(s, .width = PANORAMA_WIDTH, .height = PANORAMA_WIDTH / 2.0F, .scale = wanted->scale);
    BrnPicture *picture = brn_picture_hold(brn_find_picture(canvas, image));
    brn_image_free(s, image);
    return picture;
}

void brn_forget_panorama(BrnMadePanorama *made) {
    brn_picture_release(made->picture);
    *made = (BrnMadePanorama){0};
}

static bool serves(const BrnMadePanorama *made, const BrnMadePanorama *wanted) {
    return made->picture && made->kind == wanted->kind && made->scale == wanted->scale &&
           (made->kind != BRN_AROUND_SKY || looks_the_same(&made->sky, &wanted->sky));
}

void brn_make_surroundings(BrnCanvas *canvas) {
    BrnLighting *lighting = &canvas->space.lighting;
    BrnSurroundings surroundings = lighting->setting.surroundings;
    if (lighting->around < BRN_AROUND_BOXES || surroundings.picture)
        return;
    bool is_detailed = lighting->around == BRN_AROUND_SKY && lighting->sky.clouds > 0 && !surroundings.hidden;
    float share = is_detailed ? (float)(1 << brn_quality_of(canvas)) / 4 : 0.5F;
    BrnMadePanorama *made = canvas->space.panoramas,
                    wanted = {NULL, lighting->around, lighting->sky,
                              brn_minf(share / brn_maxf(canvas->sketch.pixel_scale, 0.01F), 4)};
    if (!serves(&made[0], &wanted)) {
        if (!serves(&made[1], &wanted)) {
            brn_forget_panorama(&made[1]);
            made[1] = wanted, made[1].picture = generate(canvas, &wanted);
        }
        wanted = made[1], made[1] = made[0], made[0] = wanted;
    }
    surroundings.picture = made[0].picture;
    brn_set_surroundings(lighting, lighting->around, surroundings);
}
