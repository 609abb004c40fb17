/* Cameras and lights. They are read from the file itself: assimp ignores which angle an FBX camera gives and whether a
 * camera is orthographic. Each goes on a child of the node that holds it, which turns it to face as glTF's do. */
#ifndef BRN_FORMATS_MODULES_ASSIMP_OPTICS_H
#define BRN_FORMATS_MODULES_ASSIMP_OPTICS_H

#include "formats/modules/assimp/importer.h"
#include "formats/modules/assimp/xml.h"

typedef struct BrnOpticsPlace {
    const char *holder; /* The name of a node in assimp's scene. */
    const char *name;
    BrnMatrix turn;
} BrnOpticsPlace;

static inline double brn_half_height_of_degrees(double field) { return tan(field * M_PI / 360); }

/* One whose numbers glTF cannot hold is left out, with a note. */
void brn_import_camera(BrnImporter *importer, const BrnOpticsPlace *place, BrnImportedCamera camera);
void brn_import_light(BrnImporter *importer, const BrnOpticsPlace *place, BrnImportedLight light);

/* Once every node exists. `metres` is the file's unit. */
void brn_fbx_import_optics(BrnImporter *importer, BrnBytes file, double metres);
void brn_collada_import_optics(BrnImporter *importer, const BrnXml *root, double metres);

#endif
