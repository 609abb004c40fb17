/* Models as colliders. Only brn_scene_scenery needs a sketch. */
#ifndef BURIN_SKETCH_SCENERY_H
#define BURIN_SKETCH_SCENERY_H

#include <burin/package.h>
#include <burin/physics/colliders.h>
#include <burin/sketch/scene.h>

/* The zero value is empty. The calls below replace what it held, or else change nothing. */
typedef struct BrnScenery {
    BrnTriMesh mesh; /* Its triangles, as one. */
    BrnDVec3 origin; /* Of the mesh, in the model's coordinates. Zero unless that is far from zero. */
    double error;    /* Certified: no point of the mesh or of its source is further than this from the other. */
    int triangles;
} BrnScenery;

/* The package's lightest cut within the error. 0: its finest level. */
bool brn_package_scenery(BrnScenery *out, BrnPackage *package, BrnDistance error);
/* The same for a package's file. Any other model's is simplified to that error. */
bool brn_model_scenery(BrnScenery *out, const char *path, BrnDistance error);
bool brn_mesh_scenery(BrnScenery *out, const BrnMeshData *mesh, BrnDistance error); /* The same from memory. */
/* A node and all under it, or with -1 the whole scene, where brn_scene would draw it now: as it is posed, under the 3D
 * transform, and without what is hidden. */
bool brn_scene_scenery(BrnScenery *out, BrnSketch *s, BrnSceneId scene, int node);
void brn_scenery_free(BrnScenery *scenery);

/* Its mesh, at its origin. The scenery need only last until the body is added. */
BrnCollider brn_scenery_collider(const BrnScenery *scenery);

#endif
