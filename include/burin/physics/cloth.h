/* Any mesh as a soft surface in a space: cloth, a body full of gas, or a garment that a skeleton carries. The calls of
 * soft.h pin it and read its particles. It meets rigid bodies, but neither itself nor other soft ones. */
#ifndef BURIN_PHYSICS_CLOTH_H
#define BURIN_PHYSICS_CLOTH_H

#include <burin/physics/skins.h>
#include <burin/physics/soft.h>

/* How it behaves. The first three are dials up to 1, which mean the same at any weight, size and rate. Where a 0 stands
 * for something else, a negative number is none. */
typedef struct BrnFabric {
    double stiffness;   /* A hanging square grows by about (1 / stiffness - 1) / 40 of its length. 0: 1. */
    double shear;       /* How well the squares of a grid stay square. 0: 0.3. */
    double bend;        /* About the share of its size that it can hold out level. 0: 0.05. */
    double max_stretch; /* Nothing gets further from a pin than this multiple of the way along the surface, from 1 up.
                         * 0: 1.01 at a stiffness of 1, and otherwise none. */
    double pressure;    /* For a closed mesh: the gas pushes on its skin with this many times its weight. */
    double damping;     /* Its ripples and swings fall by a factor of e this many times a second. 0: 1. */
    double air;         /* A multiple of the air's hold on it, in a wind or without. 0: 1. */
    double flutter;     /* The eddies in a wind, as a share of its speed, up to 1. 0: 0.25. */
    int fineness;       /* Up to 32 times the work, which makes it give less. 0: from 1 to 8, as its bend and the
                         * bodies that may weigh on it need. */
} BrnFabric;

/* The skeleton's present pose is the one in which the cloth fits it. */
typedef struct BrnGarmentDesc {
    const BrnSkin *skin; /* NULL: nothing carries it. */
    /* For each vertex of the mesh, as in a skin. Without them, it takes those of the nearest vertices, or bones. */
    int influences;
    const uint16_t *joints;
    const float *weights;

    double sway;        /* How far it may get from where the skeleton puts it. 0: any distance. */
    const float *sways; /* Or one for each vertex, in which 0 holds it fast and INFINITY leaves it free. */
    double back_stop;   /* How far it may sink from there toward the figure. 0: any distance. */
} BrnGarmentDesc;

typedef struct BrnClothDesc {
    const BrnMeshData *mesh; /* Required: its shape at rest. Vertices at one position become one particle. */
    BrnDVec3 at, turn, velocity;
    BrnFabric fabric;
    double mass;      /* 0: what the density gives a closed mesh, or else 0.2 kilograms to a square metre. */
    double density;   /* For floating, as a multiple of water's. 0: what the mass gives a closed mesh, or else 1. */
    double thickness; /* 0: a third of the mean edge, up to 3 centimetres. */
    const int *pins;  /* Vertices that are held where they are: to the world, or in a garment to the skeleton. */
    int pin_count;
    BrnGarmentDesc garment;
    const char *asset; /* With a name, a snapshot leaves out the mesh, and asks for it again. */
    BrnTraits traits;
} BrnClothDesc;

BrnBody brn_cloth_add(BrnPhysics *world, BrnClothDesc desc);

/* As it shows at the world's clock, with the vertices, UVs and colours that it was given, and fresh normals. */
bool brn_cloth_mesh(BrnTriMesh *out, const BrnPhysics *world, BrnBody cloth);
/* The particle of a vertex. They have the same numbers if no vertices were joined. -1 if no triangle uses it. */
int brn_cloth_particle(const BrnPhysics *world, BrnBody cloth, int vertex);
/* Pins each particle that is in the box to the world, and gives how many there were. */
int brn_cloth_pin_box(BrnPhysics *world, BrnBody cloth, BrnDVec3 low, BrnDVec3 high);

BrnFabric brn_cloth_fabric(const BrnPhysics *world, BrnBody cloth); /* As it was given. */
bool brn_cloth_set_fabric(BrnPhysics *world, BrnBody cloth, BrnFabric fabric);

/* These are for a garment. The skin has the joints that it was made with, and only their `world` counts. */
bool brn_cloth_follow(BrnPhysics *world, BrnBody cloth, const BrnSkin *skin); /* During the next brn_physics_step. */
bool brn_cloth_snap(BrnPhysics *world, BrnBody cloth, const BrnSkin *skin);   /* At once, unswayed and at rest. */
bool brn_cloth_take_off(BrnPhysics *world, BrnBody cloth);                    /* It is plain cloth from then on. */

#endif
