/* A model with its tree, cameras, lamps and animations, from any file that `burin build` reads. All of it is in memory
 * and is drawn in full. For one that is large and still, use model.h. */
#ifndef BURIN_SKETCH_SCENE_H
#define BURIN_SKETCH_SCENE_H

#include <burin/sketch/space.h>

/* All zero: no scene. */
typedef struct BrnSceneId {
    uint32_t slot, generation;
} BrnSceneId;

/* The same path gives the same scene again, so this may be called in every frame. */
BrnSceneId brn_scene_load(BrnSketch *s, const char *path);
/* Draws it as it is posed, under the 3D transform. */
void brn_scene(BrnSketch *s, BrnSceneId scene);
/* The same, with the fill, material, finish and images that a box would have in place of its own. */
void brn_scene_styled(BrnSketch *s, BrnSceneId scene);

typedef struct BrnSceneInfo {
    int nodes, cameras, lamps, animations;
    BrnDVec3 low, high; /* Its box at rest. */
} BrnSceneInfo;

BrnSceneInfo brn_scene_info(BrnSketch *s, BrnSceneId scene);

typedef struct BrnPose {
    BrnDVec3 place, scale;
    double turn[4]; /* A quaternion: x, y, z, w. */
} BrnPose;

typedef struct BrnSceneNode {
    const char *name; /* It lasts as long as the scene. */
    int parent;       /* An earlier node, or -1. */
    int targets;      /* How many morph targets its mesh has. */
    BrnPose pose;     /* Within its parent. */
    BrnMatrix world;  /* Within the scene. */
} BrnSceneNode;

/* Nodes are numbered depth first. This gives the first of that name, or -1. */
int brn_scene_find(BrnSketch *s, BrnSceneId scene, const char *name);
BrnSceneNode brn_scene_node(BrnSketch *s, BrnSceneId scene, int node);

/* Each frame starts at rest, or as brn_setup left it. These change the pose for what follows. */
void brn_scene_pose(BrnSketch *s, BrnSceneId scene, int node, BrnPose pose);
void brn_scene_turn(BrnSketch *s, BrnSceneId scene, int node, BrnDVec3 axis,
                    double radians); /* About its own origin. */
void brn_scene_morph(BrnSketch *s, BrnSceneId scene, int node, int target, float weight);
void brn_scene_hide(BrnSketch *s, BrnSceneId scene, int node, bool hidden); /* With all that is under it. */
/* Moves the pose toward an animation's at that time, by `share`: 1 for all the way. Past its end it starts again. */
void brn_scene_play(BrnSketch *s, BrnSceneId scene, int animation, double seconds, float share);

typedef struct BrnAnimation {
    const char *name;
    double seconds;
} BrnAnimation;

int brn_scene_find_animation(BrnSketch *s, BrnSceneId scene, const char *name); /* Or -1. */
BrnAnimation brn_scene_animation(BrnSketch *s, BrnSceneId scene, int animation);

/* One of its cameras, as it is posed and under the 3D transform. With -1, one that shows all of it. */
BrnCamera brn_scene_camera(BrnSketch *s, BrnSceneId scene, int camera);
/* Adds its lamps, with the file's values times `exposure`. With 0, the brightest makes white of its middle. */
void brn_scene_lamps(BrnSketch *s, BrnSceneId scene, float exposure);

#endif
