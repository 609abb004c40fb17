/* The pen's material, and how it becomes an outfit. */
#include "color/spaces.h"
#include "draw/images.h"
#include "draw/ink.h"
#include "package/format.h"

static float fraction(float value) { return brn_minf(brn_maxf(value, 0), 1); }

void brn_material(BrnSketch *s, float metallic, float roughness) {
    if (!BRN_CHECK_NUMBERS(brn_canvas(s), metallic, roughness))
        return;
    BrnSurfaceFinish *surface = &brn_space_pen(brn_canvas(s))->surface;
    surface->metallic = fraction(metallic), surface->roughness = fraction(roughness);
}

void brn_emissive(BrnSketch *s, BrnColor light) {
    if (BRN_CHECK(brn_canvas(s), brn_color_sound(light), BRN_UNSOUND))
        brn_space_pen(brn_canvas(s))->surface.emissive = brn_color_light(light);
}

void brn_unlit(BrnSketch *s, bool unlit) { brn_space_pen(brn_canvas(s))->surface.unlit = unlit; }

/* The pen's, to change. */
static BrnTrim *own_trim(BrnCanvas *canvas) {
    BrnSpacePen *pen = brn_space_pen(canvas);
    BrnTrim *own = &canvas->tables[canvas->depth].trim;
    *own = pen->trim ? *pen->trim : (BrnTrim){0};
    own->outfit = 0;
    return pen->trim = own;
}

void brn_texture(BrnSketch *s, BrnMap map, BrnImage image) {
    BrnCanvas *canvas = brn_canvas(s);
    if (!BRN_CHECK_CHOICE(canvas, map, BRN_ALL_MAPS - 1) ||
        !BRN_CHECK(canvas, !image.generation || brn_find_picture(canvas, image), "the image has been freed"))
        return;
    *(map < BRN_MAP_COUNT ? &brn_space_pen(canvas)->maps[map] : &own_trim(canvas)->maps[map - BRN_MAP_COUNT]) = image;
}

static const char *fault_of(const BrnFinish *of) {
    const float sizes[] = {of->ior,
                           of->clearcoat,
                           of->clearcoat_roughness,
                           of->sheen_roughness,
                           of->anisotropy,
                           of->iridescence,
                           of->film_nm,
                           of->transmission,
                           of->thickness,
                           of->dispersion,
                           of->absorption_distance,
                           of->translucency,
                           of->scatter_radius,
                           of->wrap,
                           of->glow,
                           of->rim_power,
                           of->sparkle,
                           of->sparkle_size,
                           of->depth,
                           of->triplanar,
                           of->detail_repeats,
                           (float)of->bands,
                           fabsf(of->anisotropy_angle)};
    const BrnColor colors[] = {of->cool, of->warm, of->sheen, of->absorbed, of->scatter, of->rim};
    bool sound = brn_all_sound(sizes, sizeof sizes / sizeof *sizes);
    for (size_t i = 0; i < sizeof colors / sizeof *colors; i++)
        sound &= brn_color_sound(colors[i]);
    return !sound                                                    ? BRN_UNSOUND
           : !brn_none_negative(sizes, sizeof sizes / sizeof *sizes) ? "an amount or a size is negative"
           : (unsigned)of->shading > BRN_SHADING_WIRES               ? "there is no such shading"
           : of->ior > 0 && of->ior < 1                              ? "an index of refraction is at least 1"
                                                                     : NULL;
}

void brn_finish(BrnSketch *s, BrnFinish finish) {
    const char *fault = fault_of(&finish);
    if (BRN_CHECK(brn_canvas(s), !fault, fault))
        own_trim(brn_canvas(s))->surface = finish;
}

void brn_preset(BrnSketch *s, BrnPreset preset, float size) {
    const struct {
        float metallic, roughness;
        BrnFinish surface;
    } presets[] = {
        [BRN_PLASTIC] = {.roughness = 0.3F},
        [BRN_POLISHED_METAL] = {1, .roughness = 0.06F},
        [BRN_BRUSHED_METAL] = {1, 0.3F, {.anisotropy = 0.8F}},
        [BRN_LACQUER] = {0, 0.55F, {.clearcoat = 1, .clearcoat_roughness = 0.04F}},
        [BRN_VELVET] = {0, 0.9F, {.ior = 1.1F, .sheen = brn_gray(0.75F), .sheen_roughness = 0.45F}},
        [BRN_GLASS] = {0, 0.02F, {.transmission = 1, .thickness = size}},
        [BRN_FROSTED_GLASS] = {0, 0.35F, {.transmission = 1, .thickness = size}},
        [BRN_SKIN] = {0, 0.45F, {.ior = 1.4F, .scatter = brn_rgb(1, 0.37F, 0.25F), .scatter_radius = size / 16}},
        [BRN_MARBLE] = {0, 0.2F, {.scatter = brn_rgb(1, 0.85F, 0.7F), .scatter_radius = size / 10}}};
    if (!BRN_CHECK_CHOICE(brn_canvas(s), preset, BRN_MARBLE) || !BRN_CHECK_SIZES(brn_canvas(s), size))
        return;
    brn_material(s, presets[preset].metallic, presets[preset].roughness);
    brn_finish(s, presets[preset].surface);
}

static void store_light(float out[3], BrnColor color) {
    BrnVec3 light = brn_color_light(color);
    out[0] = fraction(light.x), out[1] = fraction(light.y), out[2] = fraction(light.z);
}

static BrnLobes lobes_of(const BrnFinish *surface) {
    BrnLobes lobes = brn_no_lobes();
    lobes.ior = surface->ior > 0 ? surface->ior : lobes.ior;
    lobes.clearcoat = fraction(surface->clearcoat), lobes.clearcoat_roughness = fraction(surface->clearcoat_roughness);
    store_light(lobes.sheen, surface->sheen);
    lobes.sheen_roughness = fraction(surface->sheen_roughness);
    lobes.anisotropy = fraction(surface->anisotropy), lobes.anisotropy_rotation = surface->anisotropy_angle;
    lobes.iridescence = fraction(surface->iridescence);
    lobes.film_most_nm = surface->film_nm > 0 ? surface->film_nm : lobes.film_most_nm;
    lobes.film_least_nm = lobes.film_most_nm / 4;
    lobes.transmission = fraction(surface->transmission), lobes.thickness = surface->thickness,
    lobes.dispersion = surface->dispersion;
    store_light(lobes.attenuation, brn_color_or(surface->absorbed, brn_gray(1)));
    lobes.attenuation_distance = surface->absorption_distance > 0 ? surface->absorption_distance : surface->thickness;
    lobes.translucency = fraction(surface->translucency);
    return lobes;
}

static const char *fault_of_picture(const BrnPicture *picture) {
    return !picture ? BRN_NO_IMAGE : picture->node && picture->node->of_frame ? BRN_ONLY_FOR_POST : NULL;
}

BrnPicture *brn_picture_for_solids(BrnCanvas *canvas, const char *call, BrnImage image) {
    BrnPicture *picture = brn_find_picture(canvas, image);
    const char *fault = fault_of_picture(picture);
    if (fault)
        brn_report(canvas, call, fault);
    return fault ? NULL : picture;
}

const char *brn_find_maps(BrnCanvas *canvas, const BrnImage *images, BrnPicture **maps, int count) {
    for (int map = 0; map < count; map++) {
        if (!images[map].generation)
            continue;
        maps[map] = brn_find_picture(canvas, images[map]);
        if (fault_of_picture(maps[map]))
            return maps[map] ? BRN_ONLY_FOR_POST : "an image of brn_texture has been freed";
    }
    return NULL;
}

const char *brn_record_outfit(BrnRecording *recording, const BrnOutfit *outfit, uint64_t *number) {
    bool held = BRN_RESERVE(recording->outfits, 1);
    for (int map = 0; map < BRN_ALL_MAPS; map++)
        held = held && brn_recording_hold_picture(recording, outfit->maps[map]);
    if (!held)
        return "memory ran out";
    recording->outfits.items[recording->outfits.count++] = *outfit;
    *number = recording->outfits.count;
    return NULL;
}

const char *brn_record_trim(BrnCanvas *canvas, uint64_t *number) {
    BrnTrim *trim = canvas->pen.space->trim;
    const char *problem = NULL;
    if (!trim->outfit || trim->recorded_in != canvas->epoch) {
        BrnOutfit outfit = {.lobes = lobes_of(&trim->surface), .style = trim->surface};
        trim->outfit = 0, trim->recorded_in = canvas->epoch;
        problem = brn_find_maps(canvas, trim->maps, outfit.maps + BRN_MAP_COUNT, BRN_ALL_MAPS - BRN_MAP_COUNT);
        problem = problem ? problem : brn_record_outfit(&canvas->recording, &outfit, &trim->outfit);
    }
    *number = trim->outfit;
    return problem;
}
