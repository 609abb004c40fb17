/* The glTF document's materials and images, as a package's tables have them. */
#ifndef BRN_COMPILE_CONTENTS_MATERIALS_H
#define BRN_COMPILE_CONTENTS_MATERIALS_H

#include "package/format.h"
#include "scene/scene.h"

/* Always valid: a member of the wrong type has its default, and a number out of range the nearest that is in it. */
BrnMaterial brn_scene_material(const BrnScene *scene, uint32_t material);
BrnLobes brn_scene_lobes(const BrnScene *scene, uint32_t material);

/* The image's buffer view, which every reader gives it. */
uint32_t brn_scene_image_view(const BrnScene *scene, uint32_t image);

#endif
