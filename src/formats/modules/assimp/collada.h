/* What assimp 5.2 to 6.0 gets wrong in Collada is rewritten before it sees the file:
 *
 * - It keeps either names or ids, binds bones and keys by them, and ignores <skeleton>. Nodes get ids of our own.
 * - It reads the wrong faces for an instance that changes some materials but not all. Those get their own geometry.
 * - It samples the wrong set of UVs unless they count from 0.
 * - It cannot parse <morph>. Each target becomes a hidden node, whose x is the weight, and is put back afterwards.
 * - It crashes on a channel that targets no node, splits one animation into many, and loses embedded images and
 *   those of version 1.5. */
#ifndef BRN_FORMATS_MODULES_ASSIMP_COLLADA_H
#define BRN_FORMATS_MODULES_ASSIMP_COLLADA_H

#include "formats/modules/assimp/importer.h"

/* Hidden nodes are called this, and then their place in BrnCollada.targets. */
#define BRN_COLLADA_TARGET "$target"

typedef struct BrnColladaTarget {
    const char *base; /* The id of the geometry that it morphs. */
    uint32_t number;  /* Among that geometry's targets. */
    bool relative;
} BrnColladaTarget;

typedef struct BrnCollada {
    const struct BrnXml *root; /* As it was rewritten. */
    BrnList targets;           /* BrnColladaTarget, with each geometry's together. */
    json_t *first_targets;     /* From the id of a morphed geometry to the place of its first target. */
} BrnCollada;

/* Returns the text for assimp, and fills the importer's names, originals and images. */
BrnBytes brn_collada_prepare(BrnImporter *importer, BrnCollada *collada, BrnBytes file);
/* Turns the hidden nodes of assimp's scene into morph targets and their keys. */
void brn_collada_restore_morphs(BrnImporter *importer, const BrnCollada *collada);

#endif
