/* The passes that paint a recording onto a canvas. */
#ifndef BRN_RENDER_MARKS_PAINTER_H
#define BRN_RENDER_MARKS_PAINTER_H

#include "render/marks/lists.h"
#include "render/space/shots.h"

/* One draw call, with all of its state. */
typedef struct BrnStep {
    WGPURenderPipeline pipeline;
    const BrnGpuList *list;
    WGPUBindGroup group, picture; /* It holds the first, which a batch has anew for each layer that draws it. */
    uint32_t uniform_offset, index_count;
    BrnRange marks;
    BrnScissor scissor;
} BrnStep;

typedef struct BrnPainter {
    BrnGpu *gpu;
    BrnGraph *graph;
    BrnUploads *uploads;
    BrnShots *shots;
    BrnLowerer *lowerer;
    BRN_ARRAY(BrnGpuList *) lists; /* One for each recording of a run. */
    uint32_t lists_used;
    uint64_t frame_number;
    BRN_ARRAY(BrnStep) steps;
    BrnBuffer indices;
    const char *problem; /* Why something of this run was left out, or NULL. */
} BrnPainter;

/* The painter must not move afterwards. */
void brn_painter_open(BrnPainter *painter, BrnGpu *gpu, BrnGraph *graph, BrnUploads *uploads, BrnShots *shots,
                      const BrnOutlines *outlines);
void brn_painter_close(BrnPainter *painter);

void brn_painter_begin(BrnPainter *painter); /* Before each run of the graph. */
/* `pass` names the canvas, and may clear it. Adds every pass but the last, which it
 * returns for the caller to resolve and add. */
BrnPass brn_paint(BrnPainter *painter, const BrnRecording *recording, BrnPass pass, float scale, BrnVec2 origin,
                  bool opaque);

#endif
