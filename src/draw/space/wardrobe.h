/* The materials and images of a model or a scene. It is drawn without those that have not come. */
#ifndef BRN_DRAW_SPACE_WARDROBE_H
#define BRN_DRAW_SPACE_WARDROBE_H

#include "draw/canvas.h"

typedef enum BrnImageStage { BRN_IMAGE_WANTED, BRN_IMAGE_DECODING, BRN_IMAGE_DONE } BrnImageStage;

typedef struct BrnModelImage {
    uint8_t stage, uses; /* A bit for each BrnPictureUse that some material makes of it. */
    BrnDecoding *decoding;
    BrnPicture *picture; /* NULL until it is done, and if it failed. */
} BrnModelImage;

/* Each is as in contents.h, and is false for what has yet to come. */
typedef struct BrnTailor {
    void *context;
    uint32_t material_count, image_count;
    bool (*material)(void *context, uint32_t index, BrnBakedMaterial *out);
    bool (*take_image)(void *context, uint32_t index, uint8_t **bytes, size_t *size);
} BrnTailor;

typedef struct BrnWardrobe {
    BrnCanvas *canvas;
    char *name;                            /* From malloc. */
    BRN_ARRAY(BrnBakedMaterial) materials; /* From the first, as far as they have come. */
    BrnModelImage *images;
    uint32_t image_count, first_unfinished;
    size_t image_bytes;
    bool dressed; /* Every material and image has come, or failed. */
} BrnWardrobe;

/* Takes in the materials and images that have come, and asks for more. True if an image is being decoded. */
bool brn_wardrobe_fill(BrnWardrobe *wardrobe, const BrnTailor *tailor);
/* A material that it does not have is plain grey. */
BrnOutfit brn_wardrobe_outfit(const BrnWardrobe *wardrobe, uint32_t material);
void brn_wardrobe_free(BrnWardrobe *wardrobe);
void brn_wait_for_decoders(void);

#endif
