/* A model of a sketch: its stream, the ways in which the recording shows it, and its materials. */
#ifndef BRN_DRAW_SPACE_STREAMED_H
#define BRN_DRAW_SPACE_STREAMED_H

#include "draw/canvas.h"

typedef struct BrnAppearance {
    BrnCamera camera;
    BrnMatrix matrix;
    BrnPlane section;
    BrnModelStyle style;
    BrnRange draws; /* In the model's frame, once it has advanced. */
} BrnAppearance;

typedef enum BrnImageStage { BRN_IMAGE_WANTED, BRN_IMAGE_DECODING, BRN_IMAGE_DONE } BrnImageStage;

typedef struct BrnModelImage {
    uint8_t stage, uses; /* A bit for each BrnPictureUse that some material makes of it. */
    BrnDecoding *decoding;
    BrnPicture *picture; /* NULL until it is done, and if it failed. */
} BrnModelImage;

struct BrnStreamed {
    BrnResource resource;
    BrnCanvas *canvas;
    char *name;
    BrnStream *stream;
    BrnError failure;
    BrnStreamFrame frame;
    BRN_ARRAY(uint32_t) evicted; /* Pages, for the renderer to take. */

    BRN_ARRAY(BrnAppearance) appearances;
    BRN_ARRAY(BrnStreamView) views;
    uint64_t taken_count; /* The canvas's, when the appearances were recorded. */
    int drawn_in;         /* The frame of the last. */
    bool advanced;        /* The stream's frame is for those appearances. */
    bool ahead;           /* It has moved on since they were drawn. */

    BRN_ARRAY(BrnMaterial) materials; /* The package's, from the first, as far as they have come. */
    BrnModelImage *images;
    uint32_t image_count, first_unfinished;
    size_t image_bytes;
    bool dressed; /* Every material and image has come, or failed. */
};

/* Chooses the cuts for its appearances, unless that has been done. Returns why it cannot be drawn whole, or NULL. */
const char *brn_streamed_advance(BrnStreamed *model);

/* Takes in the materials and images that have come, and asks for more. True if an image is being decoded. */
bool brn_streamed_dress(BrnStreamed *model);
void brn_streamed_undress(BrnStreamed *model);

#endif
