/* What 3D calls leave in a recording. A shot is one camera's solids, which share their depth. */
#ifndef BRN_DRAW_SPACE_SOLID_H
#define BRN_DRAW_SPACE_SOLID_H

#include "base/matrix.h"
#include "draw/resource.h"

#include <burin/sketch/model.h>

typedef struct BrnPicture BrnPicture;

typedef struct BrnLighting {
    bool has_sun; /* Otherwise it is the default light, and the rest is zero. */
    BrnDVec3 toward_sun;
    BrnVec3 sun, ambient;
} BrnLighting;

typedef struct BrnShot {
    BrnCamera camera; /* With every default filled in. */
    BrnLighting lighting;
    uint32_t first_solid, solid_count;
} BrnShot;

typedef struct BrnSurfaceFinish {
    float metallic, roughness;
    BrnVec3 emissive;
    uint32_t unlit;
} BrnSurfaceFinish;

/* What solids in a row usually share. It has no padding, so that it can be compared as bytes. */
typedef struct BrnFinish {
    BrnPlane section; /* Its normal is zero or of unit length. */
    BrnSurfaceFinish surface;
    float line_width;
    uint32_t pixelated;
    union {
        BrnPicture *maps[BRN_MAP_COUNT];
        uint64_t whole_words[BRN_MAP_COUNT];
    };
} BrnFinish;

/* Triangles or segments that are all in memory. */
typedef struct BrnPagedMesh {
    BrnResource resource;
    BRN_ARRAY(BrnStreamPage *) pages;
    BrnVec3 low, high;
    bool closed; /* Its inside shows only from within its box, or through a section. */
} BrnPagedMesh;

typedef struct BrnStreamed BrnStreamed;

enum { BRN_COLORING_COLORS = 256 }; /* Those of brn_coloring_color then repeat. */

typedef struct BrnSolid {
    BrnMatrix matrix;
    BrnPagedMesh *mesh; /* Either this, with an ink's colour, */
    uint32_t ink[2];
    BrnStreamed *model; /* or this, with one of its appearances. */
    uint32_t appearance;
    uint32_t finish;
} BrnSolid;

#endif
