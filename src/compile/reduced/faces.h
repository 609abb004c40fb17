/* A triangle and the CAD face that it names. */
#ifndef BRN_COMPILE_REDUCED_FACES_H
#define BRN_COMPILE_REDUCED_FACES_H

#include "scene/scene.h"

/* BRN_SCENE_NONE unless all three corners name the same one of the faces. */
uint32_t brn_triangle_face(const BrnCadMesh *cad, const BrnMeshData *mesh, size_t triangle);

/* How far any point of the triangle gets from its face's plane, cylinder or sphere. 0 if it has none. */
double brn_analytic_distance(const BrnCadMesh *cad, const BrnMeshData *mesh, size_t triangle);

#endif
