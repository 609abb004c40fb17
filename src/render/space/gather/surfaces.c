/* Materials as the GPU takes them, and the bins that they fall into. */
#include "draw/ink.h"
#include "render/space/gather/gather.h"

static void add_map_uses(BrnGatherer *gatherer, const BrnMaterial *material, BrnBin *key) {
    for (int map = 0; map < BRN_MAP_COUNT; map++) {
        const BrnMapUse *use = &material->maps[map];
        const float *m = use->transform;
        BRN_PUSH(gatherer->map_uses, (BrnWord){m[0], m[1], m[2], m[3]});
        BRN_PUSH(gatherer->map_uses, (BrnWord){m[4], m[5], key->maps[map] ? (float)use->uv_set : -1, 0});
        key->samplers[map] = key->maps[map] ? brn_sampler_number(use->wrap_u, use->wrap_v, use->pixelated) : 0;
    }
}

BrnDressed brn_gather_surface(const BrnGathering *g, const BrnMaterial *material, BrnPicture *const *maps,
                              const uint32_t *ink) {
    BrnGatherer *gatherer = g->gatherer;
    bool blended = material->alpha_mode == BRN_ALPHA_BLEND;
    BrnDressed dressed = {{.stage = blended ? BRN_STAGE_BLENDED : BRN_STAGE_OPAQUE,
                           .features = (blended ? BRN_SOLID_BLENDED : 0) | (g->cut ? BRN_SOLID_CUT : 0) |
                                       (material->alpha_mode == BRN_ALPHA_MASK ? BRN_SOLID_MASKED : 0),
                           .one_sided = !material->double_sided && !g->cut},
                          UINT32_MAX,
                          gatherer->surfaces.count,
                          g->solid};
    for (int map = 0; maps && map < BRN_MAP_COUNT; map++) {
        dressed.key.maps[map] = maps[map];
        dressed.key.features |= maps[map] ? BRN_SOLID_TEXTURED : 0;
    }
    BrnInk white = brn_ink_of(brn_gray(1));
    ink = ink ? ink : white.color;
    const float *color = material->color, *emissive = material->emissive;
    BRN_PUSH(gatherer->surfaces, (BrnGpuSurface){{color[0], color[1], color[2], color[3]},
                                                 {emissive[0], emissive[1], emissive[2], material->alpha_cutoff},
                                                 {material->metallic, material->roughness, material->normal_scale,
                                                  material->occlusion_strength},
                                                 {ink[0], ink[1]},
                                                 material->unlit,
                                                 gatherer->map_uses.count});
    if (dressed.key.features & BRN_SOLID_TEXTURED)
        add_map_uses(gatherer, material, &dressed.key);
    return dressed;
}

BrnDressed brn_gather_lines(const BrnGathering *g, const uint32_t *ink) {
    BrnDressed dressed = brn_gather_surface(g, &(BrnMaterial){0}, NULL, ink);
    dressed.key = (BrnBin){.stage = BRN_STAGE_LINES};
    return dressed;
}

static bool same_bin(const BrnBin *a, const BrnBin *b) {
    bool same =
        a->stage == b->stage && a->features == b->features && a->bank == b->bank && a->one_sided == b->one_sided;
    for (int map = 0; same && map < BRN_MAP_COUNT; map++)
        same = a->maps[map] == b->maps[map] && a->samplers[map] == b->samplers[map];
    return same;
}

void brn_gather_bin(BrnGatherer *gatherer, BrnDressed *dressed, uint32_t bank) {
    dressed->key.bank = (uint8_t)bank;
    uint64_t hash = 0;
    for (int map = 0; map < BRN_MAP_COUNT; map++)
        hash = (hash + (uintptr_t)dressed->key.maps[map]) * 0x9e3779b97f4a7c15U;
    uint32_t *latest = &gatherer->latest_bins[(hash >> 32) % BRN_BIN_CHAINS], found = *latest;
    while (found && !same_bin(&gatherer->bins.items[found - 1], &dressed->key))
        found = gatherer->bins.items[found - 1].earlier;
    if (!found && BRN_RESERVE(gatherer->bins, 1)) {
        dressed->key.earlier = *latest;
        gatherer->bins.items[gatherer->bins.count++] = dressed->key;
        found = *latest = gatherer->bins.count;
    }
    dressed->bin = found - 1;
}
