/* One call that draws many. After brn_repeat, each solid is drawn at every copy, and the GPU culls them. The 3D
 * transform at that call places the whole crowd, and starts again for what is in each copy. It lasts until brn_pop or
 * the end of the frame. */
#ifndef BURIN_SKETCH_COPIES_H
#define BURIN_SKETCH_COPIES_H

#include <burin/sketch/space.h>

enum { BRN_MAX_COPIES = 2000000 };

typedef struct BrnCopy {
    BrnVec3 place;
    BrnVec3 turn;  /* An axis, times radians. */
    BrnVec3 scale; /* Required. Its signs are ignored. */
    BrnColor tint; /* Multiplies the colour. Zero: white. */
} BrnCopy;

/* All zero: none. */
typedef struct BrnCrowd {
    uint32_t slot, generation;
} BrnCrowd;

void brn_repeat(BrnSketch *s, const BrnCopy *copies, int count);

/* Keeps them on the GPU, so that a frame costs the same however many they are. */
BrnCrowd brn_crowd_create(BrnSketch *s, const BrnCopy *copies, int count);
void brn_repeat_crowd(BrnSketch *s, BrnCrowd crowd);
/* Optional: the end of the sketch frees every crowd. Ignores zero and stale handles. */
void brn_crowd_free(BrnSketch *s, BrnCrowd crowd);

/* The copies are the items of the kernel that made that image. Its stride is 4, for the four fields of a BrnCopy, and
 * no copy's place is further than `reach` from the origin along any axis. */
void brn_repeat_kernel(BrnSketch *s, BrnImage kernel, float reach);

#endif
