/* What is near a character. */
#include "physics/characters/walker.h"
#include "physics/colliders/pieces.h"

enum { MOST_HALVINGS = 32 };

BrnMatrix brn_walker_frame(const BrnSimulation *sim, const BrnWalker *walker, BrnDVec3 feet) {
    if (sim->flat) {
        BrnDVec3 down = brn_d3_negated(sim->up), z = {0, 0, 1};
        return (BrnMatrix){brn_d3_cross(down, z), down, z, feet};
    }
    BrnDVec3 side = brn_d3_cross(sim->up, walker->facing);
    side = brn_d3_length(side) > 1e-6 ? brn_d3_unit(side) : brn_d3_across(sim->up);
    return (BrnMatrix){side, sim->up, brn_d3_cross(side, sim->up), feet};
}

typedef struct Survey {
    BrnSimulation *sim;
    const BrnWalker *walker;
    BrnMatrix origin;
    double reach;
    BrnBrushes *out;
    BrnBox3 box;
    BrnRigid *body;
    BrnMatrix other; /* That body's origin. */
} Survey;

/* The order in which bodies are visited depends on the world's past, so the list has an order of its own. */
static bool comes_before(const BrnBrush *a, const BrnBrush *b) {
    return a->gap != b->gap ? a->gap < b->gap : a->body->matter.thing.generation < b->body->matter.thing.generation;
}

static void keep_brush(void *context, BrnDVec3 point, BrnDVec3 normal, double gap) {
    const Survey *survey = context;
    BrnBrushes *out = survey->out;
    if (survey->sim->flat)
        point.z = normal.z = 0;
    if (!(gap <= survey->reach && brn_d3_length(normal) > 0.5))
        return;
    BrnBrush brush = {survey->body, point, brn_d3_unit(normal), gap - brn_walker_skin(survey->walker)};
    if (out->count == BRN_MOST_BRUSHES && !comes_before(&brush, &out->items[out->count - 1]))
        return;
    int i = out->count < BRN_MOST_BRUSHES ? out->count++ : out->count - 1;
    for (; i > 0 && comes_before(&brush, &out->items[i - 1]); i--)
        out->items[i] = out->items[i - 1];
    out->items[i] = brush;
}

/* Its distance from a convex piece is a convex function along its axis, whose slope is the normal's rise. */
static void survey_piece(void *context, uint32_t number) {
    Survey *survey = context;
    const BrnWalker *walker = survey->walker;
    const BrnFormPiece *piece = &survey->body->form->inside->pieces.items[number];
    BrnDVec3 feet = brn_frame_local(&survey->other, survey->origin.translation);
    BrnDVec3 up = brn_matrix_along_axes(&survey->other, survey->sim->up), at = feet;
    double low = walker->radius, high = walker->height - walker->radius;
    double inner = walker->radius - brn_walker_skin(walker), far = walker->height + survey->reach;
    BrnFormGap gap = {0};
    for (int i = 0; i < MOST_HALVINGS; i++) {
        double along = i == 0 ? low : i == 1 ? high : (low + high) / 2;
        at = brn_d3_step(feet, up, along);
        gap = brn_piece_gap(piece, at, far);
        double slope = brn_d3_dot(gap.normal, up);
        *(slope < 0 ? &low : &high) = along;
        if (gap.distance - fabs(slope) * (high - low) > inner + survey->reach)
            return;
        if (fabs(slope) < 1e-7 || low >= high)
            break;
    }
    keep_brush(survey, brn_matrix_point(&survey->other, brn_d3_step(at, gap.normal, -gap.distance)),
               brn_matrix_direction(&survey->other, gap.normal), gap.distance - inner);
}

static void survey_body(void *context, BrnRigid *body) {
    Survey *survey = context;
    if (!brn_rigid_is_stopped_by(survey->sim, survey->walker->body, body))
        return;
    survey->body = body;
    if (survey->sim->flat || body->form->is_scenery) {
        brn_rigid_gaps(body, survey->walker->body->form, &survey->origin, survey->reach, keep_brush, survey);
        return;
    }
    /* It needs the true nearest point of each piece. With the contacts of a patch, it goes wrong among rubble. */
    survey->other = brn_rigid_origin(body);
    BrnMatrix back = brn_frame_inverse(&survey->other);
    brn_box_tree_in(&body->form->inside->tree, brn_box3_placed(survey->box, &back), survey_piece, survey);
}

void brn_walker_survey(BrnSimulation *sim, const BrnWalker *walker, BrnDVec3 feet, double reach, BrnBrushes *out) {
    Survey survey = {sim, walker, brn_walker_frame(sim, walker, feet), .reach = reach + brn_walker_skin(walker),
                     .out = out};
    out->count = 0;
    survey.box = brn_box3_grow(brn_box3_placed(walker->body->form->box, &survey.origin), survey.reach);
    brn_rigids_in(sim, survey.box, survey_body, &survey);
}
