/* A mesh on the position-based solver. All but its particles and its garment follows from the mesh and the fabric. */
#ifndef BRN_PHYSICS_CLOTH_CLOTH_H
#define BRN_PHYSICS_CLOTH_CLOTH_H

#include "base/queue.h"
#include "base/temps.h"
#include "physics/soft/soft.h"

#include <burin/physics/cloth.h>

#define BRN_NO_PARTICLE UINT32_MAX

/* Two triangles that share an edge. The particles are its ends, and then the tips of the two. */
typedef struct BrnClothHinge {
    uint32_t particles[4];
    double give; /* The two's area over the edge's square: its compliance at a rigidity of 1. */
    union {
        double weights[4]; /* Of a flat one: the particles' weighted sum is 0 until it folds. */
        struct {
            double cosine, sine; /* Of a curved one's angle at rest. */
        };
    };
} BrnClothHinge;

typedef struct BrnClothThread {
    uint32_t a, b;
    double rest, compliance;
    double buckling; /* The push at which it gives way. */
    float breadth;   /* Of the cloth that it stands for, over its length. */
    bool is_diagonal;
} BrnClothThread;

typedef struct BrnCloth {
    BrnSoft soft;
    BrnTriMesh mesh; /* As it was given. */
    char *asset;
    BrnFabric fabric; /* As it was given. */
    double weight;    /* Under the gravity that it was made in. The dials are measured against it. */
    double density;
    double eddies; /* How far the wind's eddies have come, in sizes. */
    struct BrnGarment *garment;

    BrnTemps memory; /* Of the arrays below. */
    uint32_t particle_count;
    uint32_t *particle_of; /* For each vertex. */
    uint32_t *shaded_as;   /* For each vertex, the first that has the same normal. */
    BrnDVec3 *rest;        /* In the mesh's own frame. */
    double *areas;         /* Each particle's share of the area, which is never 0. */
    double area, volume;   /* At rest. The volume is 0 if it is open, and negative if it is inside out. */
    double size, mean_edge;
    int open_edges;
    BrnClothThread *threads;
    BrnClothHinge *hinges; /* The flat ones are first. */
    uint32_t thread_count, hinge_count, flat_count;

    double rigidity, max_stretch, air, flutter; /* From the fabric. Each is 0 for none. */
    double mass, buckled_modulus;
    BrnDVec3 ghost_twist; /* The angular momentum that the solver has made up in this step. */
    BrnDVec3 *blown;      /* The air's acceleration of each particle, in this step. */
    BrnDVec3 *scratch;    /* This and the next are working space, for each particle. */
    double *exposed;

    struct {
        uint32_t *first_corners, *next_corners; /* Each particle's corners, as a list that counts from 1. */
        uint32_t *anchors;
        double *distances;
        bool *settled;
        BrnQueue queue;
    } ways;
    BrnTriMesh shown;
} BrnCloth;

extern const BrnThingKind brn_cloth_kind;

/* weave.c. From the mesh, all but the particles themselves and the compliances. False with the problem set. */
bool brn_cloth_weave(const char *call, BrnCloth *cloth);

/* threads.c. The first needs the rigidity. A shear of 0 is none. */
void brn_cloth_tune_threads(BrnCloth *cloth, double stiffness, double shear);
void brn_cloth_pull_threads(BrnCloth *cloth, double dt);

/* hinges.c. False if a triangle has no area. */
bool brn_cloth_hinge(BrnClothHinge *hinge, const BrnDVec3 *rest, bool *is_flat);
double brn_cloth_fineness_to_bend(const BrnCloth *cloth);
void brn_cloth_bend(BrnCloth *cloth, double dt);

/* loads.c */
double brn_cloth_fineness_to_bear(BrnSimulation *sim, const BrnCloth *cloth);

/* volume.c */
double brn_cloth_enclosed(const BrnSoft *soft, const BrnDVec3 *places); /* Negative if it is inside out. */
/* The sum of the faces around each particle, which is six times the gradient of the volume. */
void brn_cloth_faces(const BrnSoft *soft, const BrnDVec3 *places, BrnDVec3 *faces);
double brn_cloth_floating_density(const BrnSimulation *sim, BrnCloth *cloth); /* For the solver, in this step. */

/* gas.c */
void brn_cloth_inflate(BrnCloth *cloth, double dt);
void brn_cloth_count_twist(BrnCloth *cloth, double dt); /* Once its own constraints have moved it. */
void brn_cloth_untwist(BrnCloth *cloth);

/* air.c */
void brn_cloth_blow(const BrnSimulation *sim, BrnCloth *cloth);

/* tethers.c. The first makes the room that the second needs, and is false if memory ran out. */
bool brn_cloth_prepare_tethers(BrnCloth *cloth);
void brn_cloth_tether(const BrnSimulation *sim, BrnCloth *cloth);

/* surface.c. The mesh as it shows. False with the problem set. */
bool brn_cloth_surface(const char *call, const BrnSimulation *sim, const BrnCloth *cloth, BrnTriMesh *out);

#endif
