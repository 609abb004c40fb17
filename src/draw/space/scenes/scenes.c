/* Loading a scene, and its tree. */
#include "base/trig.h"
#include "draw/images.h"
#include "draw/space/scenes/posed.h"

#include <string.h>

static void destroy_posed(BrnResource *resource) {
    BrnPosed *posed = (BrnPosed *)resource;
    brn_wardrobe_free(&posed->wardrobe);
    brn_picture_release(posed->panorama);
    const BrnBakedMesh *meshes = BRN_BAKED(posed->baked, BrnBakedMesh, posed->baked->meshes);
    for (uint32_t m = 0; meshes && posed->rigid && m < posed->baked->meshes.count; m++) {
        for (uint32_t p = 0; posed->rigid[m] && p < meshes[m].parts.count; p++)
            if (posed->rigid[m][p])
                brn_resource_release(&posed->rigid[m][p]->resource);
        free((void *)posed->rigid[m]);
    }
    void *owned[] = {(void *)posed->rigid,
                     posed->stance.nodes,
                     posed->stance.weights,
                     posed->from_setup.nodes,
                     posed->from_setup.weights,
                     posed->placed,
                     posed->positions.items,
                     posed->normals.items,
                     posed->tangents.items,
                     posed->joints.items,
                     posed->baked,
                     posed->rig,
                     posed};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        free(owned[i]);
}

static void stand_at_rest(const BrnPosed *posed, const BrnStance *stance) {
    for (uint32_t i = 0; i < posed->node_count; i++)
        stance->nodes[i] = (BrnNodeState){posed->nodes[i].pose, posed->nodes[i].hidden};
    memcpy(stance->weights, (const char *)posed->baked + posed->baked->weights.at,
           posed->baked->weights.count * sizeof(float));
}

static bool allocate(const BrnPosed *posed, BrnStance *stance) {
    stance->nodes = calloc(posed->node_count + 1, sizeof *stance->nodes);
    stance->weights = calloc(posed->baked->weights.count + 1, sizeof *stance->weights);
    if (stance->nodes && stance->weights)
        stand_at_rest(posed, stance);
    return stance->nodes && stance->weights;
}

static BrnResource *unbake(BrnCanvas *canvas, const char *path, void *bytes, size_t size) {
    BrnBakedScene *baked = bytes;
    BrnPosed *posed = malloc(sizeof *posed);
    if (!posed) {
        free(bytes);
        return NULL;
    }
    *posed = (BrnPosed){{.holders = 1, .destroy = destroy_posed, .bytes = size},
                        baked,
                        BRN_BAKED(baked, BrnBakedNode, baked->nodes),
                        baked->nodes.count,
                        .wardrobe = {canvas, .name = strdup(path)}};
    posed->rigid = (BrnPagedMesh ***)calloc(baked->meshes.count + 1, sizeof *posed->rigid);
    posed->placed = calloc(posed->node_count + 1, sizeof *posed->placed);
    if (posed->wardrobe.name && posed->rigid && posed->placed && allocate(posed, &posed->stance) &&
        allocate(posed, &posed->from_setup))
        return &posed->resource;
    destroy_posed(&posed->resource);
    return NULL;
}

BrnSceneId brn_scene_load(BrnSketch *s, const char *path) {
    BrnHandle handle = brn_baked_file(brn_canvas(s), __func__, BRN_BAKED_SCENE, path, unbake);
    return (BrnSceneId){handle.slot, handle.generation};
}

static void copy_stance(const BrnPosed *posed, const BrnStance *to, const BrnStance *from) {
    memcpy(to->nodes, from->nodes, posed->node_count * sizeof *to->nodes);
    memcpy(to->weights, from->weights, posed->baked->weights.count * sizeof *to->weights);
}

BrnPosed *brn_find_posed(BrnCanvas *canvas, const char *call, BrnSceneId id) {
    const BrnSlot *slot = brn_handle_find(&canvas->handles, (BrnHandle){id.slot, id.generation}, destroy_posed);
    if (!slot) {
        brn_report(canvas, call, "there is no such scene");
        return NULL;
    }
    BrnPosed *posed = (BrnPosed *)slot->resource;
    if (posed->frame_number == canvas->space.frame_number)
        return posed;
    if (canvas->in_setup)
        stand_at_rest(posed, &posed->stance);
    else if (posed->in_setup)
        copy_stance(posed, &posed->from_setup, &posed->stance);
    else
        copy_stance(posed, &posed->stance, &posed->from_setup);
    posed->frame_number = canvas->space.frame_number, posed->in_setup = canvas->in_setup;
    posed->times_drawn = 0, posed->is_placed = false;
    return posed;
}

void brn_posed_place(BrnPosed *posed) {
    for (uint32_t i = 0; !posed->is_placed && i < posed->node_count; i++) {
        const BrnNodeState *state = &posed->stance.nodes[i];
        BrnMatrix own = brn_pose_matrix(&state->pose);
        posed->placed[i] = (BrnPlacedNode){own, state->hidden};
        if (posed->nodes[i].parent == BRN_BAKED_NONE)
            continue;
        const BrnPlacedNode *parent = &posed->placed[posed->nodes[i].parent];
        posed->placed[i] = (BrnPlacedNode){brn_matrix_multiply(&parent->world, &own), state->hidden || parent->hidden};
    }
    posed->is_placed = true;
}

BrnSceneInfo brn_scene_info(BrnSketch *s, BrnSceneId scene) {
    const BrnPosed *posed = brn_find_posed(brn_canvas(s), __func__, scene);
    const BrnBakedScene *baked = posed ? posed->baked : &(BrnBakedScene){0};
    return (BrnSceneInfo){(int)baked->nodes.count,
                          (int)baked->cameras.count,
                          (int)baked->lamps.count,
                          (int)baked->animations.count,
                          baked->low,
                          baked->high};
}

int brn_scene_find(BrnSketch *s, BrnSceneId scene, const char *name) {
    const BrnPosed *posed = brn_find_posed(brn_canvas(s), __func__, scene);
    for (uint32_t i = 0; posed && name && i < posed->node_count; i++)
        if (!strcmp((const char *)posed->baked + posed->nodes[i].name.at, name))
            return (int)i;
    return -1;
}

static BrnPosed *with_node(BrnSketch *s, const char *call, BrnSceneId scene, int node) {
    BrnPosed *posed = brn_find_posed(brn_canvas(s), call, scene);
    if (!posed || (uint32_t)node < posed->node_count)
        return posed;
    brn_report(brn_canvas(s), call, "the scene has no such node; brn_scene_node gives their names");
    return NULL;
}

BrnSceneNode brn_scene_node(BrnSketch *s, BrnSceneId scene, int node) {
    BrnPosed *posed = with_node(s, __func__, scene, node);
    if (!posed)
        return (BrnSceneNode){"", -1, 0, {.scale = {1, 1, 1}, .turn[3] = 1}, BRN_MATRIX_IDENTITY};
    brn_posed_place(posed);
    const BrnBakedNode *baked = &posed->nodes[node];
    return (BrnSceneNode){(const char *)posed->baked + baked->name.at, (int)baked->parent, (int)baked->weight_count,
                          posed->stance.nodes[node].pose, posed->placed[node].world};
}

void brn_scene_pose(BrnSketch *s, BrnSceneId scene, int node, BrnPose pose) {
    BrnPosed *posed = with_node(s, __func__, scene, node);
    if (posed &&
        BRN_CHECK(brn_canvas(s),
                  brn_point_sound(pose.place) && brn_point_sound(pose.scale) &&
                      brn_point_sound(brn_xyz(pose.turn[0], pose.turn[1], fabs(pose.turn[2]) + fabs(pose.turn[3]))),
                  BRN_UNSOUND))
        posed->stance.nodes[node].pose = pose, posed->is_placed = false;
}

void brn_scene_turn(BrnSketch *s, BrnSceneId scene, int node, BrnDVec3 axis, double radians) {
    BrnPosed *posed = with_node(s, __func__, scene, node);
    if (!posed || !BRN_CHECK(brn_canvas(s), brn_point_sound(axis) && fabs(radians) < BRN_MOST_COORDINATE, BRN_UNSOUND))
        return;
    double *turn = posed->stance.nodes[node].pose.turn, cosine = brn_cos_turns(radians / (4 * M_PI));
    BrnDVec3 own = {turn[0], turn[1], turn[2]},
             added = brn_d3_scale(brn_d3_unit(axis), brn_sin_turns(radians / (4 * M_PI)));
    BrnDVec3 both =
        brn_d3_add(brn_d3_add(brn_d3_scale(added, turn[3]), brn_d3_scale(own, cosine)), brn_d3_cross(own, added));
    turn[3] = turn[3] * cosine - brn_d3_dot(own, added);
    turn[0] = both.x, turn[1] = both.y, turn[2] = both.z;
    posed->is_placed = false;
}

void brn_scene_morph(BrnSketch *s, BrnSceneId scene, int node, int target, float weight) {
    BrnPosed *posed = with_node(s, __func__, scene, node);
    if (posed && BRN_CHECK_NUMBERS(brn_canvas(s), weight) &&
        BRN_CHECK(brn_canvas(s), (uint32_t)target < posed->nodes[node].weight_count, "the node has no such target"))
        posed->stance.weights[posed->nodes[node].first_weight + (uint32_t)target] = weight;
}

void brn_scene_hide(BrnSketch *s, BrnSceneId scene, int node, bool hidden) {
    BrnPosed *posed = with_node(s, __func__, scene, node);
    if (posed)
        posed->stance.nodes[node].hidden = hidden, posed->is_placed = false;
}
