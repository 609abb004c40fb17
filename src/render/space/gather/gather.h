/* A shot's solids as flat lists for the GPU, with its items in the order in which they are drawn. */
#ifndef BRN_RENDER_SPACE_GATHER_GATHER_H
#define BRN_RENDER_SPACE_GATHER_GATHER_H

#include "render/space/pool.h"
#include "render/space/shared.h"

typedef enum BrnSolidStage { BRN_STAGE_OPAQUE, BRN_STAGE_LINES, BRN_STAGE_BLENDED } BrnSolidStage;

enum { BRN_BIN_CHAINS = 1024 };

/* All that items must share to be one draw. */
typedef struct BrnBin {
    BrnPicture *maps[BRN_MAP_COUNT];
    uint8_t samplers[BRN_MAP_COUNT];
    uint8_t stage, features, bank;
    bool one_sided;
    uint32_t earlier; /* One more than the bin before it in its chain. */
} BrnBin;

/* Items in a row that share a bin. */
typedef struct BrnItemRun {
    uint32_t bin;
    BrnRange items;
} BrnItemRun;

typedef struct BrnLooseItem {
    BrnGpuItem item;
    uint32_t bin;
} BrnLooseItem;

typedef struct BrnRanked {
    uint64_t rank;
    uint32_t index;
} BrnRanked;

/* A material, ready for items. */
typedef struct BrnDressed {
    BrnBin key;
    uint32_t bin, surface;
    uint32_t solid; /* One more than the number, in its shot, of the one that it is for. */
} BrnDressed;

typedef struct BrnGatherer {
    BrnPool *pool;
    /* For the whole frame. */
    BRN_ARRAY(BrnGpuItem) items;
    BRN_ARRAY(BrnGpuPlacement) placements;
    BRN_ARRAY(BrnGpuSurface) surfaces;
    BrnWords map_uses;
    const char *problem;

    /* For the last shot. */
    BRN_ARRAY(BrnBin) bins;
    BRN_ARRAY(BrnItemRun) runs;
    uint32_t latest_bins[BRN_BIN_CHAINS]; /* Chained by the hash of their images. */
    double nearest, farthest;             /* Of all that it has, along its axis. */

    BRN_ARRAY(BrnLooseItem) loose;
    BRN_ARRAY(BrnRanked) ranked;
    BRN_ARRAY(uint32_t) starts;
    BRN_ARRAY(BrnDressed) dressed;                                /* By a model's materials. */
    uint32_t tints[BRN_COLOR_BY_OBJECT + 1][BRN_COLORING_COLORS]; /* Each is 0 until it is first needed. */
} BrnGatherer;

void brn_gather_begin_frame(BrnGatherer *gatherer);
/* `scale` is pixels to a unit of the canvas. False if memory ran out. */
bool brn_gather_shot(BrnGatherer *gatherer, const BrnRecording *recording, const BrnShot *shot, float scale);
void brn_gatherer_free(BrnGatherer *gatherer);

/* What follows is shared by the gatherer's own files. */

/* The solid that is being gathered. */
typedef struct BrnGathering {
    BrnGatherer *gatherer;
    const BrnCamera *camera;
    BrnMatrix frame;
    float scale;
    uint32_t solid; /* As in BrnDressed. */
    const BrnFinish *finish;
    BrnMatrix seen; /* From its coordinates to the camera's. */
    BrnGpuPlacement placement;
    uint32_t flags;
    bool cut;
} BrnGathering;

enum { BRN_EVERY_ATTRIBUTE = (1 << BRN_ATTRIBUTE_COUNT) - 1 };

/* gather.c */
void brn_gather_pose(BrnGathering *g, const BrnMatrix *seen);
void brn_gather_box(BrnGathering *g, BrnDVec3 low, BrnDVec3 high);
/* Makes the page, in that pose, the placement of the next items. Returns its bank. */
uint32_t brn_gather_page(BrnGathering *g, BrnPooled *pooled, const BrnStreamPage *page);

/* meshes.c and models.c */
void brn_gather_mesh(BrnGathering *g, const BrnSolid *solid);
void brn_gather_model(BrnGathering *g, const BrnSolid *solid);

/* surfaces.c. `maps` has the picture for each of the material's, or NULL. It and `ink`, for white, may be NULL. */
BrnDressed brn_gather_surface(const BrnGathering *g, const BrnMaterial *material, BrnPicture *const *maps,
                              const uint32_t *ink);
BrnDressed brn_gather_lines(const BrnGathering *g, const uint32_t *ink);
void brn_gather_bin(BrnGatherer *gatherer, BrnDressed *dressed, uint32_t bank);

/* order.c. Moves the loose items to the frame's, and finds their runs. */
void brn_gather_order(BrnGatherer *gatherer);

static inline BrnGpuItem brn_item_of(const BrnGathering *g, const BrnStreamCluster *cluster, BrnStreamRun run,
                                     uint32_t attributes) {
    return (BrnGpuItem){{cluster->center[0], cluster->center[1], cluster->center[2], cluster->radius},
                        g->gatherer->placements.count - 1,
                        .range = run.first_triangle | (uint32_t)run.triangle_count << BRN_ITEM_COUNT_SHIFT |
                                 (attributes & BRN_EVERY_ATTRIBUTE) << BRN_ITEM_ATTRIBUTE_SHIFT | g->flags};
}

static inline void brn_gather_item(BrnGatherer *gatherer, BrnGpuItem item, BrnDressed *dressed, uint32_t bank) {
    if (dressed->bin == UINT32_MAX || dressed->key.bank != bank)
        brn_gather_bin(gatherer, dressed, bank);
    item.surface = dressed->surface;
    item.range |= (dressed->key.stage == BRN_STAGE_LINES ? BRN_ITEM_LINES : 0) |
                  (dressed->key.stage != BRN_STAGE_OPAQUE ? BRN_ITEM_LATE : 0);
    BRN_PUSH(gatherer->loose, (BrnLooseItem){item, dressed->bin});
}

#endif
