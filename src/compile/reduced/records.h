/* What a glTF document declares of a reduced level. */
#ifndef BRN_COMPILE_REDUCED_RECORDS_H
#define BRN_COMPILE_REDUCED_RECORDS_H

#include "scene/scene.h"

#include <burin/checks.h>

/* How one mesh was made, as a new JSON object. NULL without memory. */
json_t *brn_representation_json(const BrnPrototypeReport *record);

/* Sets extras.representation on each of the document's meshes that has triangles. False without memory. */
bool brn_declare_representations(BrnScene *scene, const BrnPrototypeReport *records);

/* What an input declares will not be true of any level made from it, so it becomes extras.source_representation. False
 * without memory. */
bool brn_retire_representations(BrnScene *scene);

#endif
