/* A scene's skeleton in a physics world. Its joints are where brn_scene would draw them now: as it is posed, and under
 * the 3D transform. All its skins count as one. */
#ifndef BURIN_SKETCH_SKINS_H
#define BURIN_SKETCH_SKINS_H

#include <burin/physics/ragdolls.h>
#include <burin/sketch/scene.h>

/* Fills a skin that owns its arrays. `out` is zeroed, or was filled before. */
bool brn_scene_skin(BrnSketch *s, BrnSceneId scene, BrnSkin *out);
/* For each frame, since they leave the vertices alone: the scene's pose to that skin, and the skin's to the scene. */
bool brn_scene_to_skin(BrnSketch *s, BrnSceneId scene, BrnSkin *skin);
bool brn_scene_from_skin(BrnSketch *s, BrnSceneId scene, const BrnSkin *skin);

/* brn_ragdoll_add, _follow, _reset and _pose, with the scene in place of a skin. */
BrnRagdollId brn_scene_ragdoll(BrnSketch *s, BrnSceneId scene, BrnPhysics *world, BrnRagdollDesc desc);
bool brn_scene_lead_ragdoll(BrnSketch *s, BrnSceneId scene, BrnPhysics *world, BrnRagdollId ragdoll);
bool brn_scene_reset_ragdoll(BrnSketch *s, BrnSceneId scene, BrnPhysics *world, BrnRagdollId ragdoll);
bool brn_scene_from_ragdoll(BrnSketch *s, BrnSceneId scene, const BrnPhysics *world, BrnRagdollId ragdoll);

#endif
