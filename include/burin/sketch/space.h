/* Drawing in 3D. Space is right-handed with y up, in any unit. Places are doubles, so that a scene far from the origin
 * is as steady as one near it. */
#ifndef BURIN_SKETCH_SPACE_H
#define BURIN_SKETCH_SPACE_H

#include <burin/contents.h>
#include <burin/sketch/image.h>
#include <burin/sketch/path.h>

static inline BrnDVec3 brn_xyz(double x, double y, double z) {
    BrnDVec3 point = {x, y, z};
    return point;
}

typedef struct BrnCamera {
    BrnDVec3 eye, target;
    BrnDVec3 up;          /* Zero: +y. */
    double field_of_view; /* Vertical, in radians. 0: 60 degrees. */
    double ortho_height;  /* Above 0: an orthographic view that is this high, and also shows what is behind the eye. */
    double near;          /* Nothing nearer is shown. 0: a thousandth of the way to the target. Nothing is too far. */
    float x, y, width, height; /* The part of the canvas that it fills. Without a width and a height: all of it. */
    BrnVec2 shift;             /* From the middle of that part to where the target shows, as with a shifted lens. */
} BrnCamera;

/* Starts a scene. What is drawn in it hides what is behind, and all of it lies among the 2D drawing where its first
 * solid does. The camera lasts from frame to frame, and at first looks at the origin from (2, 1.5, 3). */
void brn_camera(BrnSketch *s, BrnCamera camera);
/* Where the camera shows a point, before the 3D transform. False if it is behind the near distance. */
bool brn_project(const BrnSketch *s, BrnDVec3 point, BrnVec2 *out);
/* The ray that the camera sees at a place on the canvas. Its direction is of unit length. */
BrnRay brn_ray(const BrnSketch *s, float x, float y);

/* The 3D transform is apart from the 2D one. brn_push saves it, brn_reset_transform resets it, and so does each frame.
 */
void brn_translate3(BrnSketch *s, double x, double y, double z);
void brn_rotate3(BrnSketch *s, BrnDVec3 axis, double radians); /* Counter-clockwise, with the axis toward you. */
void brn_scale3(BrnSketch *s, double x, double y, double z);
void brn_transform3(BrnSketch *s, BrnMatrix transform);
/* Cuts what is drawn from now on, until the frame ends or brn_pop. The plane is not moved by the 3D transform. */
void brn_section(BrnSketch *s, BrnPlane plane);

/* A solid has the fill's colour, and lets through as much as that does. These are the rest of its material. */
void brn_material(BrnSketch *s, float metallic, float roughness); /* Each from 0 to 1. At first 0 and 0.5. */
void brn_emissive(BrnSketch *s, BrnColor light);                  /* At first black. */
void brn_unlit(BrnSketch *s, bool unlit);                         /* True: it shows its colour as it is. */
/* The image multiplies that part of the material, as in glTF, and repeats. The zero image: none. */
void brn_texture(BrnSketch *s, BrnMap map, BrnImage image);

/* At first the light is a photographer's, which follows the camera. This puts a sun, in that direction, and an even
 * light from all around in its place. Under either alone, a matt white surface that faces it takes its colour. A scene
 * has the light that was set last. lights.h has the other kinds. */
void brn_light(BrnSketch *s, BrnDVec3 toward_sun, BrnColor sun, BrnColor ambient);
void brn_default_light(BrnSketch *s); /* Also takes away the lamps and the environment. */

/* Each is centred on the origin, and the round ones turn about y. */
void brn_box(BrnSketch *s, float width, float height, float depth);
void brn_sphere(BrnSketch *s, float radius);
void brn_cylinder(BrnSketch *s, float radius, float height);
void brn_cone(BrnSketch *s, float radius, float height);
void brn_torus(BrnSketch *s, float radius, float tube_radius);
void brn_plane(BrnSketch *s, float width, float depth); /* It faces up, and shows both sides. */
/* In the stroke's colour, and as wide on the canvas as the stroke at any distance. */
void brn_line3(BrnSketch *s, BrnDVec3 from, BrnDVec3 to);

/* All zero: no mesh. */
typedef struct BrnMesh {
    uint32_t slot, generation;
} BrnMesh;

/* Copies the arrays. A mesh shows both sides, and is shaded flat if it has no normals. */
BrnMesh brn_mesh_create(BrnSketch *s, const BrnMeshData *data);
/* The same, with each vertex moved along its normal: not at all where the image's red is full, and `depth` inward where
 * it is 0. It needs UVs. Vertices at one position move together, and the normals are made again. */
BrnMesh brn_mesh_displaced(BrnSketch *s, const BrnMeshData *data, BrnImage heights, float depth);
void brn_mesh(BrnSketch *s, BrnMesh mesh);
/* Optional: the end of the sketch frees every mesh. Ignores zero and stale handles. */
void brn_mesh_free(BrnSketch *s, BrnMesh mesh);

/* How many were left after culling, in the latest frame with solids that the GPU has finished. */
uint64_t brn_drawn_triangles(const BrnSketch *s);

#endif
