/* A whole world as bytes, to rewind to or to keep. Every later release will open what this one writes. */
#ifndef BURIN_PHYSICS_SNAPSHOTS_H
#define BURIN_PHYSICS_SNAPSHOTS_H

#include <burin/geometry/raster.h>
#include <burin/mesh.h>
#include <burin/physics/world.h>

#include <stddef.h>

enum { BRN_MAX_SNAPSHOT_BYTES = 1 << 30 }; /* Before it is compressed. */

/* The zero value is empty. The bytes are those of a snapshot's file. */
typedef struct BrnSnapshot {
    uint8_t *bytes;
    size_t size;
} BrnSnapshot;

/* The one of these that was given with an `asset` name. It is copied before the resolver is asked again. */
typedef struct BrnPhysicsAsset {
    const BrnMeshData *mesh;
    const BrnRaster *heights;
} BrnPhysicsAsset;

/* The zero value serves a snapshot that names no assets. */
typedef struct BrnAssetResolver {
    BrnPhysicsAsset (*find)(void *context, const char *name); /* The zero value: there is none. */
    void *context;
} BrnAssetResolver;

/* Replaces what `out` held. All is captured but the hand, and the contacts of the latest step. */
bool brn_physics_capture(BrnSnapshot *out, const BrnPhysics *world);
/* Replaces all that the world held, or else nothing. It need not be started. The captured world's handles are good
 * again, and those of things that were made since are stale. */
bool brn_physics_restore(BrnPhysics *world, BrnSnapshot snapshot, BrnAssetResolver assets);
void brn_snapshot_free(BrnSnapshot *snapshot);

/* The same with a file, which appears whole or not at all. */
bool brn_physics_save(const BrnPhysics *world, const char *path);
bool brn_physics_load(BrnPhysics *world, const char *path, BrnAssetResolver assets);

#endif
