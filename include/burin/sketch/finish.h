/* What a solid's material has besides its colour, metal and roughness. Each part costs only where it is used. */
#ifndef BURIN_SKETCH_FINISH_H
#define BURIN_SKETCH_FINISH_H

#include <burin/sketch/space.h>

typedef enum BrnShading {
    BRN_SHADING_PHYSICAL,
    BRN_SHADING_PHONG,
    BRN_SHADING_TOON,
    BRN_SHADING_GOOCH,  /* From `cool`, away from the first light, to `warm`. */
    BRN_SHADING_MATCAP, /* The colour map is a picture of a lit ball, and the normal says where to read it. */
    BRN_SHADING_WIRES,  /* Each triangle's edges, in the fill's colour and as wide as the stroke. */
} BrnShading;

/* The zero value adds nothing. Amounts run from 0 to 1, and lengths are in the scene's units. */
typedef struct BrnFinish {
    BrnShading shading;
    int bands;           /* Of toon shading. 0: 3. */
    BrnColor cool, warm; /* Zero: blue and yellow. */

    float ior; /* The index of refraction, which sets how much it reflects. 0: 1.5. */
    float clearcoat, clearcoat_roughness;
    BrnColor sheen; /* Of cloth. */
    float sheen_roughness;
    float anisotropy, anisotropy_angle; /* Highlights stretch at that angle from the way of u. */
    float iridescence, film_nm;         /* How thick its film is. 0: 400. */

    float transmission; /* Glass. The roughness frosts it. */
    float thickness;    /* 0: a thin sheet, which does not bend light. */
    float dispersion;   /* 20 over the Abbe number. */
    BrnColor absorbed;  /* What is left of white after `absorption_distance`. */
    float absorption_distance;

    float translucency; /* The share of matt light that leaves by the other side, as from a leaf. */
    BrnColor scatter;   /* Light spreads beneath it by `scatter_radius` times each channel. Zero: white. */
    float scatter_radius;

    float wrap; /* Light reaches that far round its dark side. */
    float glow; /* It gives off its own colour, times this. */
    BrnColor rim;
    float rim_power;             /* 0: 3. */
    float sparkle, sparkle_size; /* 0: a hundredth. */

    float depth;          /* Of black in the height map. It moves the other maps, and not the outline. */
    float triplanar;      /* Above 0, the material's five maps are cast along the solid's axes, with this period. */
    float detail_repeats; /* Of the two detail maps, across the others. 0: 8. */
    bool no_shadow;
} BrnFinish;

/* It lasts as the fill does. */
void brn_finish(BrnSketch *s, BrnFinish finish);

typedef enum BrnPreset {
    BRN_PLASTIC,
    BRN_POLISHED_METAL,
    BRN_BRUSHED_METAL,
    BRN_LACQUER,
    BRN_VELVET,
    BRN_GLASS,
    BRN_FROSTED_GLASS,
    BRN_SKIN,
    BRN_MARBLE,
} BrnPreset;

/* Sets the material and the finish, for a solid that is about `size` across. */
void brn_preset(BrnSketch *s, BrnPreset preset, float size);

enum { BRN_MAX_DECALS = 16 };

/* Paints the image on whatever of the scene lies in that box about the origin, and faces +z. It lasts as a lamp does.
 */
void brn_decal(BrnSketch *s, BrnImage image, float width, float height, float depth);

#endif
