#include "base/trig.h"
#include "color/spaces.h"

#include <stdbool.h>

float brn_srgb_decode(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : (float)pow((encoded + 0.055) / 1.055, 2.4);
}

float brn_srgb_encode(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : (float)(1.055 * pow(linear, 1 / 2.4) - 0.055);
}

BrnVec3 brn_color_light(BrnColor color) {
    return (BrnVec3){brn_srgb_decode(color.r), brn_srgb_decode(color.g), brn_srgb_decode(color.b)};
}

BrnVec3 brn_color_cones(BrnColor color) {
    BrnVec3 light = brn_color_light(color);
    return (BrnVec3){cbrtf(brn_v3_dot(light, (BrnVec3){0.4122214708F, 0.5363325363F, 0.0514459929F})),
                     cbrtf(brn_v3_dot(light, (BrnVec3){0.2119034982F, 0.6806995451F, 0.1073969566F})),
                     cbrtf(brn_v3_dot(light, (BrnVec3){0.0883024619F, 0.2817188376F, 0.6299787005F}))};
}

BrnVec3 brn_cones_light(BrnVec3 roots) {
    BrnVec3 cones = {roots.x * roots.x * roots.x, roots.y * roots.y * roots.y, roots.z * roots.z * roots.z};
    return (BrnVec3){brn_v3_dot(cones, (BrnVec3){4.0767416621F, -3.3077115913F, 0.2309699292F}),
                     brn_v3_dot(cones, (BrnVec3){-1.2684380046F, 2.6097574011F, -0.3413193965F}),
                     brn_v3_dot(cones, (BrnVec3){-0.0041960863F, -0.7034186147F, 1.7076147010F})};
}

static BrnColor from_light(BrnVec3 light, float alpha) {
    light = brn_v3_max(light, (BrnVec3){0});
    return (BrnColor){brn_srgb_encode(light.x), brn_srgb_encode(light.y), brn_srgb_encode(light.z), alpha};
}

BrnColor brn_linear_rgb(float r, float g, float b) { return from_light((BrnVec3){r, g, b}, 1); }

BrnColor brn_brighten(BrnColor color, float times) {
    return from_light(brn_v3_scale(brn_color_light(color), times), color.a);
}

BrnColor brn_hsb(float hue, float saturation, float brightness) {
    float channels[3];
    for (int i = 0; i < 3; i++) {
        float turns = hue - (float)i / 3, pure = 2 - 6 * fabsf(turns - rintf(turns));
        channels[i] = brightness * (1 - saturation * (1 - brn_minf(brn_maxf(pure, 0), 1)));
    }
    return brn_rgb(channels[0], channels[1], channels[2]);
}

static bool displayable(BrnVec3 light) {
    const float slack = 1e-4F;
    return brn_minf(light.x, brn_minf(light.y, light.z)) >= -slack &&
           brn_maxf(light.x, brn_maxf(light.y, light.z)) <= 1 + slack;
}

BrnColor brn_oklch(float lightness, float chroma, float hue) {
    float a = (float)brn_cos_turns(hue), b = (float)brn_sin_turns(hue), level = brn_minf(brn_maxf(lightness, 0), 1);
    BrnVec3 gray = {level, level, level};
    BrnVec3 outward = {0.3963377774F * a + 0.2158037573F * b, -0.1055613458F * a - 0.0638541728F * b,
                       -0.0894841775F * a - 1.2914855480F * b};
    BrnVec3 light = brn_cones_light(brn_v3_add(gray, brn_v3_scale(outward, chroma)));
    if (!displayable(light)) {
        float fits = 0, step = brn_minf(chroma, 0.5F);
        for (int halving = 0; halving < 12; halving++) {
            step /= 2;
            if (displayable(brn_cones_light(brn_v3_add(gray, brn_v3_scale(outward, fits + step)))))
                fits += step;
        }
        light = brn_cones_light(brn_v3_add(gray, brn_v3_scale(outward, fits)));
    }
    return from_light(brn_v3_min(light, (BrnVec3){1, 1, 1}), 1);
}

/* Weighted by alpha, so that a transparent end lends no colour. */
BrnColor brn_mix(BrnColor a, BrnColor b, float t) {
    float alpha = a.a + (b.a - a.a) * t, share = alpha > 0 ? b.a * t / alpha : t;
    return from_light(brn_cones_light(brn_v3_lerp(brn_color_cones(a), brn_color_cones(b), share)), alpha);
}
