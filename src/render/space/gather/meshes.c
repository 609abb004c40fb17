/* The items of a sketch's own meshes, primitives and lines. */
#include "render/space/gather/gather.h"

enum { OPAQUE_HALF = 0x5bf8 }; /* 255 */

static bool holds_camera(const BrnGathering *g, const BrnPagedMesh *mesh) {
    BrnVec3 at = brn_v3_load(g->placement.anchor);
    return !(g->camera->ortho_height > 0) && at.x > mesh->low.x && at.y > mesh->low.y && at.z > mesh->low.z &&
           at.x < mesh->high.x && at.y < mesh->high.y && at.z < mesh->high.z;
}

static BrnDressed dress(const BrnGathering *g, const BrnSolid *solid) {
    const BrnFinish *finish = g->finish;
    BrnVec3 emissive = finish->surface.emissive;
    bool has_holes = finish->maps[BRN_MAP_COLOR], blended = solid->ink[1] >> 16 < OPAQUE_HALF;
    BrnMaterial material = {{1, 1, 1, 1},
                            {emissive.x, emissive.y, emissive.z},
                            finish->surface.metallic,
                            finish->surface.roughness,
                            .normal_scale = 1,
                            .occlusion_strength = 1,
                            .alpha_cutoff = 0.5F,
                            .alpha_mode = blended     ? BRN_ALPHA_BLEND
                                          : has_holes ? BRN_ALPHA_MASK
                                                      : BRN_ALPHA_OPAQUE,
                            .double_sided =
                                !solid->mesh->closed || (has_holes && !blended) || holds_camera(g, solid->mesh),
                            .unlit = (uint8_t)finish->surface.unlit};
    for (int map = 0; map < BRN_MAP_COUNT; map++)
        if (finish->maps[map])
            material.maps[map] = (BrnMapUse){.pixelated = (uint8_t)finish->pixelated, .transform = {1, 0, 0, 1, 0, 0}};
    return brn_gather_surface(g, &material, finish->maps, solid->ink);
}

void brn_gather_mesh(BrnGathering *g, const BrnSolid *solid) {
    BrnPagedMesh *mesh = solid->mesh;
    BrnPooled *pooled = mesh->pages.count ? brn_pooled(g->gatherer->pool, &mesh->resource, mesh->pages.count) : NULL;
    if (!pooled)
        return;
    g->placement.anchor[3] = g->finish->line_width * g->scale;
    brn_gather_pose(g, &g->seen);
    brn_gather_box(g, brn_d3_from(mesh->low), brn_d3_from(mesh->high));
    BrnDressed dressed = mesh->pages.items[0]->edges ? brn_gather_lines(g, solid->ink) : dress(g, solid);
    for (uint32_t p = 0; p < mesh->pages.count; p++) {
        const BrnStreamPage *page = mesh->pages.items[p];
        uint32_t bank = brn_gather_page(g, pooled, page);
        for (uint32_t i = 0; i < page->cluster_count; i++) /* Without parts, each is one run. */
            brn_gather_item(g->gatherer, brn_item_of(g, &page->clusters[i], page->runs[i], BRN_EVERY_ATTRIBUTE),
                            &dressed, bank);
    }
}
