/* Cloth that a skeleton carries. Each particle has a seat, where the joints would put it if it were skin. */
#ifndef BRN_PHYSICS_CLOTH_GARMENT_H
#define BRN_PHYSICS_CLOTH_GARMENT_H

#include "physics/cloth/cloth.h"

enum { BRN_GARMENT_INFLUENCES = 4 };

typedef struct BrnGarmentJoint {
    int number;          /* In the skin. */
    BrnMatrix bind;      /* From the mesh's frame to the joint's. */
    BrnMatrix now, goal; /* From the mesh's frame to the world: after the last step, and once it has followed. */
} BrnGarmentJoint;

typedef struct BrnGarmentTie {
    uint32_t joints[BRN_GARMENT_INFLUENCES]; /* Among the garment's own. */
    float weights[BRN_GARMENT_INFLUENCES];   /* They count as shares of their sum, which is above 0. */
    float sway;                              /* Negative: any. */
} BrnGarmentTie;

typedef struct BrnGarment {
    int skin_joint_count;
    BRN_ARRAY(BrnGarmentJoint) joints; /* Those that carry something. */
    BrnGarmentTie *ties;
    double back_stop;
    bool faces_figure; /* The mesh's front does. */

    BrnTemps memory;
    BrnDVec3 *seats, *old_seats; /* At the end of the step, and at its start. */
    BrnDVec3 *outward;           /* Of unit length: away from the figure. */
} BrnGarment;

/* fitting.c. Fills in the joints and the ties, for cloth whose mesh has that frame. False with the problem set. */
bool brn_garment_fit(const char *call, BrnCloth *cloth, const BrnClothDesc *desc, const BrnMatrix *frame);

/* garment.c. The first is false with the problem set. */
bool brn_garment_add(const char *call, BrnCloth *cloth, const BrnClothDesc *desc, const BrnMatrix *frame);
void brn_garment_free(BrnCloth *cloth);
void brn_garment_archive(BrnArchive *archive, BrnCloth *cloth);
void brn_garment_begin(const BrnSimulation *sim, BrnCloth *cloth);
void brn_garment_hold(BrnCloth *cloth, double share);
void brn_garment_placed(BrnCloth *cloth, const BrnMatrix *by);

#endif
