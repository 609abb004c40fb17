/* Which joints carry each particle of a garment. Unless it is told, it blends those of the nearest points of the
 * figure: its vertices, or without any, points along its bones. */
#include "physics/cloth/garment.h"
#include "physics/skins/skins.h"

#include <burin/geometry/index.h>

enum { NEIGHBORS = 4, BONE_POINTS = 4, MOST_SHARES = NEIGHBORS * BRN_MAX_SKIN_INFLUENCES };

typedef struct Shares {
    uint32_t joints[MOST_SHARES];
    double weights[MOST_SHARES];
    int count;
} Shares;

static void add_share(Shares *shares, uint32_t joint, double weight) {
    int i = 0;
    while (i < shares->count && shares->joints[i] != joint)
        i++;
    if (i == shares->count)
        shares->joints[i] = joint, shares->weights[i] = 0, shares->count++;
    shares->weights[i] += weight;
}

static double weight_of(const BrnSkin *skin, int vertex) {
    double sum = 0;
    for (int k = 0; k < skin->influences; k++)
        sum += skin->weights[(size_t)vertex * (size_t)skin->influences + (size_t)k];
    return sum;
}

static void add_vertex(Shares *shares, const BrnSkin *skin, int vertex, double weight) {
    size_t first = (size_t)vertex * (size_t)skin->influences;
    double sum = weight_of(skin, vertex);
    for (size_t i = first; i < first + (size_t)skin->influences; i++)
        if (skin->weights[i] > 0)
            add_share(shares, skin->vertex_joints[i], weight * skin->weights[i] / sum);
}

/* The heaviest, with the skin's own numbers. */
static void keep_shares(BrnGarmentTie *tie, Shares *shares) {
    double sum = 0;
    for (int i = 0; i < shares->count; i++)
        sum += shares->weights[i];
    for (int k = 0; k < BRN_GARMENT_INFLUENCES && k < shares->count; k++) {
        int heaviest = 0;
        for (int i = 1; i < shares->count; i++)
            heaviest = shares->weights[i] > shares->weights[heaviest] ? i : heaviest;
        tie->joints[k] = shares->joints[heaviest], tie->weights[k] = (float)(shares->weights[heaviest] / sum);
        shares->weights[heaviest] = 0;
    }
}

static bool tie_as_given(const char *call, BrnCloth *cloth, const BrnGarmentDesc *desc) {
    BrnSkin given = *desc->skin;
    given.positions = cloth->mesh.positions.items, given.vertex_count = cloth->mesh.positions.count;
    given.influences = desc->influences, given.vertex_joints = desc->joints, given.weights = desc->weights;
    if (!BRN_NEED_IN(call, desc->joints && desc->weights && desc->influences > 0,
                     "a garment needs its joints, weights and influences together") ||
        !brn_skin_is_sound(call, &given))
        return false;
    for (int v = 0; v < given.vertex_count; v++) {
        uint32_t particle = cloth->particle_of[v];
        if (particle == BRN_NO_PARTICLE || cloth->garment->ties[particle].weights[0] > 0)
            continue;
        if (!BRN_NEED_IN(call, weight_of(&given, v) > 0, "vertex %d of the garment has no weight", v))
            return false;
        Shares shares;
        shares.count = 0;
        add_vertex(&shares, &given, v, 1);
        keep_shares(&cloth->garment->ties[particle], &shares);
    }
    return true;
}

typedef struct Figure {
    BrnPoints3 points;
    BrnInts owners; /* Of each point: a vertex, or else a joint. */
    bool has_vertices;
} Figure;

static bool find_figure(Figure *figure, const BrnSkin *skin) {
    if (skin->vertex_count && !brn_skin_points(&figure->points, skin))
        return false;
    figure->points.count = 0;
    for (int v = 0; v < skin->vertex_count; v++)
        if (weight_of(skin, v) > 0) {
            figure->points.items[figure->points.count++] = figure->points.items[v];
            BRN_PUSH(figure->owners, v);
        }
    figure->has_vertices = figure->points.count > 0;
    for (int j = 0; !figure->has_vertices && j < skin->joint_count; j++) {
        BrnDVec3 place = skin->joints[j].world.translation;
        int parent = skin->joints[j].parent;
        for (int k = 0; k < (parent < 0 ? 1 : BONE_POINTS); k++) {
            BrnDVec3 toward = k ? skin->joints[parent].world.translation : place;
            BRN_PUSH(figure->points, brn_v3_from(brn_d3_lerp(place, toward, (double)k / BONE_POINTS)));
            BRN_PUSH(figure->owners, k ? parent : j);
        }
    }
    return !figure->points.failed && !figure->owners.failed;
}

static bool tie_to_nearest(const char *call, BrnCloth *cloth, const BrnSkin *skin) {
    Figure figure = {0};
    BrnIndex index = {0};
    bool done = BRN_HAD_MEMORY_IN(call, find_figure(&figure, skin)) &&
                brn_index_build3(&index, figure.points.items, figure.points.count, 0);
    for (uint32_t p = 0; done && p < cloth->soft.count; p++) {
        int nearest[NEIGHBORS], count = brn_index_several3(&index, brn_v3_from(cloth->soft.at[p]), NEIGHBORS, nearest);
        Shares shares;
        shares.count = 0;
        for (int i = 0; i < count; i++) {
            BrnDVec3 gap = brn_d3_sub(brn_d3_from(figure.points.items[nearest[i]]), cloth->soft.at[p]);
            double weight = 1 / (brn_d3_dot(gap, gap) + 1e-12 * cloth->area);
            if (figure.has_vertices)
                add_vertex(&shares, skin, figure.owners.items[nearest[i]], weight);
            else
                add_share(&shares, (uint32_t)figure.owners.items[nearest[i]], weight);
        }
        keep_shares(&cloth->garment->ties[p], &shares);
        done = BRN_NEED_IN(call, count > 0, "the garment is too far from its skin");
    }
    brn_index_free(&index), brn_points3_free(&figure.points), brn_ints_free(&figure.owners);
    return done;
}

/* Where vertices are joined, the shortest counts. */
static bool set_sways(const char *call, BrnCloth *cloth, const BrnClothDesc *desc) {
    BrnGarmentTie *ties = cloth->garment->ties;
    const float *sways = desc->garment.sways;
    for (uint32_t p = 0; p < cloth->soft.count; p++)
        ties[p].sway = desc->garment.sway > 0 && !sways ? (float)desc->garment.sway : -1;
    for (int v = 0; sways && v < cloth->mesh.positions.count; v++) {
        if (!BRN_NEED_IN(call, sways[v] >= 0, "the sway of vertex %d is negative or NaN", v))
            return false;
        BrnGarmentTie *tie = cloth->particle_of[v] == BRN_NO_PARTICLE ? NULL : &ties[cloth->particle_of[v]];
        if (tie && sways[v] < BRN_MOST_AMOUNT && (tie->sway < 0 || sways[v] < tie->sway))
            tie->sway = sways[v];
    }
    for (uint32_t p = 0; p < cloth->soft.count; p++)
        ties[p].sway = cloth->soft.pin_of[p] ? 0 : ties[p].sway;
    return true;
}

/* By a vote of its triangles, on which side of each its heaviest joint is. */
static bool faces_figure(const BrnCloth *cloth, const BrnSkin *skin) {
    const BrnSoft *soft = &cloth->soft;
    double vote = 0;
    for (uint32_t c = 0; c < soft->triangles.count; c += 3) {
        const uint32_t *corners = soft->triangles.items + c;
        BrnDVec3 joint = skin->joints[cloth->garment->ties[corners[0]].joints[0]].world.translation;
        vote += brn_d3_dot(brn_d3_face(soft->at[corners[0]], soft->at[corners[1]], soft->at[corners[2]]),
                           brn_d3_sub(joint, soft->at[corners[0]]));
    }
    return vote > 1e-6 * cloth->area * cloth->size;
}

static bool gather_joints(const char *call, BrnCloth *cloth, const BrnSkin *skin, const BrnMatrix *frame) {
    BrnGarment *garment = cloth->garment;
    uint32_t *places = calloc((size_t)skin->joint_count, sizeof *places); /* From 1. */
    bool done = BRN_HAD_MEMORY_IN(call, places);
    for (uint32_t i = 0; done && i < cloth->soft.count * BRN_GARMENT_INFLUENCES; i++) {
        BrnGarmentTie *tie = &garment->ties[i / BRN_GARMENT_INFLUENCES];
        uint32_t k = i % BRN_GARMENT_INFLUENCES, number = tie->joints[k];
        if (tie->weights[k] > 0 && !places[number]) {
            const BrnMatrix *world = &skin->joints[number].world;
            done =
                BRN_NEED_IN(call, fabs(brn_matrix_determinant(world)) > 1e-30, "joint %u is scaled to nothing", number);
            if (done)
                BRN_PUSH(garment->joints,
                         (BrnGarmentJoint){(int)number, brn_matrix_relative(world, *frame), *frame, *frame});
            places[number] = garment->joints.count;
        }
        tie->joints[k] = tie->weights[k] > 0 ? places[number] - 1 : 0;
    }
    free(places);
    return done && BRN_HAD_MEMORY_IN(call, !garment->joints.failed);
}

bool brn_garment_fit(const char *call, BrnCloth *cloth, const BrnClothDesc *desc, const BrnMatrix *frame) {
    const BrnGarmentDesc *garment = &desc->garment;
    bool is_given = garment->joints || garment->weights || garment->influences;
    if (!(is_given ? brn_skeleton_is_sound(call, garment->skin) : brn_skin_is_sound(call, garment->skin)) ||
        !BRN_NEED_IN(call, garment->skin->joint_count > 0, "the skin has no joints") ||
        !(is_given ? tie_as_given(call, cloth, garment) : tie_to_nearest(call, cloth, garment->skin)))
        return false;
    cloth->garment->skin_joint_count = garment->skin->joint_count;
    cloth->garment->faces_figure = faces_figure(cloth, garment->skin);
    return set_sways(call, cloth, desc) && gather_joints(call, cloth, garment->skin, frame);
}
