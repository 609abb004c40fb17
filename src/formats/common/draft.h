/* A mesh as a reader leaves it, and the one step that makes every format's meshes valid. */
#ifndef BRN_FORMATS_COMMON_DRAFT_H
#define BRN_FORMATS_COMMON_DRAFT_H

#include "formats/common/job.h"

/* A face of more than three corners, for now a fan from its first. */
typedef struct BrnPolygon {
    uint32_t first_triangle, triangle_count;
} BrnPolygon;

/* The reader sees to it that positions are finite and indices in range. A vertex that lacks a normal has a zero one. */
typedef struct BrnDraft {
    BrnSceneMesh mesh; /* Each array from brn_keep, */
    bool finished;     /* unless it is valid as it is, and lies in the scene's memory. */
    const BrnPolygon *polygons;
    size_t polygon_count;
    BrnDVec3 *exact;      /* From brn_keep: positions that are not floats, which brn_draft_place rounds. Or NULL. */
    bool declared_floats; /* The file says that `exact` stands for floats. */
    bool had_bad_values, had_tangled_polygon;
} BrnDraft;

/* Zeroed, and valid until the next is added. */
BrnDraft *brn_draft_add(BrnFormatJob *job);
/* Vertex i becomes a copy of vertex sources[i]. The indices are for the caller to change. */
void brn_draft_gather(BrnFormatJob *job, BrnDraft *draft, const uint32_t *sources, uint32_t count);

/* The three below are for formats without nodes. They borrow the JSON values that they are given. */

void brn_draft_add_part(BrnFormatJob *job, BrnScenePart part);
/* Rounds the newest draft's positions to floats about an origin, and gives it a node there. If it consists of small
 * things far apart, it first becomes several drafts. `name` may be NULL. */
void brn_draft_place(BrnFormatJob *job, json_t *name);
/* The same, for a draft of one part. */
void brn_draft_place_alone(BrnFormatJob *job, BrnDraft *draft, uint32_t material);

/* Triangulates, drops unused vertices, repairs attributes, makes normals, and moves the meshes into the scene. */
void brn_drafts_finish(BrnFormatJob *job);

#endif
