/* Chooses a cut from a package's directory. It fetches and visits only the groups that it opens, and their producers.
 */
#ifndef BRN_STREAM_SELECT_H
#define BRN_STREAM_SELECT_H

#include "base/tasks.h"
#include "stream/reader.h"

typedef enum BrnSelectScope {
    BRN_SELECT_SCENE,     /* The scene's levels, and under them a cut for each instance. */
    BRN_SELECT_INSTANCED, /* One cut for each mesh, fine enough for all its instances. */
    BRN_SELECT_STORED,    /* The same, but a mesh's triangles count once however often it is placed. */
} BrnSelectScope;

/* The fields are those of BrnCutOptions, with distances in the source's units. */
typedef struct BrnSelectOptions {
    BrnSelectScope scope;
    BrnCutGoal goal;
    double error;
    uint64_t triangles;
    double camera[3], pixels, ortho_height;
} BrnSelectOptions;

typedef struct BrnDrawn {
    uint32_t owner; /* The instance, or BRN_PACKAGE_NONE for the scene's levels. Outside BRN_SELECT_SCENE, the mesh. */
    uint32_t group;
    uint64_t members; /* Bit i: the group's cluster i is drawn. Never 0. */
} BrnDrawn;

typedef struct BrnSelection {
    BrnDrawn *drawn; /* From brn_keep. An owner's groups are together, in rising order. */
    size_t drawn_count;
    uint64_t triangles; /* Placed, except under BRN_SELECT_STORED. */
    double error;       /* The largest of the placed clusters, in the source's units. */
} BrnSelection;

/* Runs inside a job. Gives the nearest cut where the goal cannot be met. */
BrnStatus brn_select_cut(BrnWorker *worker, BrnReader *reader, const BrnSelectOptions *options, BrnSelection *out,
                         BrnError *err);

double brn_distance_to_source_box(const double point[3], const BrnRoot *root);

#endif
