/* What moves a mesh's points: its joints' weights, its blend shapes, or points that are themselves animated. Each point
 * is one row of what the mesh carries. */
#include "base/prefix.h"
#include "formats/usd/read/mesh.h"

#include <float.h>
#include <stdlib.h>

/* Each sample of animated points becomes a morph target, and the simplifier follows every one. */
enum { MOST_POINT_SAMPLES = 256, MOST_NUMBERS = 1 << 28, SET = 4 };

uint32_t brn_usd_index_of(BrnUsd *usd, const BrnUsdValue *names, const char *name, size_t length) {
    void **is_listed = brn_usd_slot(usd, &names->count, "", 0);
    for (size_t i = *is_listed ? 0 : names->count; i-- > 0;) {
        const char *listed = brn_usd_text_at(names, i);
        brn_usd_spend(usd, strlen(listed) + 1, 1);
        *brn_usd_index_slot(usd, (const void *)is_listed, listed, strlen(listed)) = (uint32_t)i;
    }
    *is_listed = usd;
    brn_usd_spend(usd, length + 1, 1);
    return *brn_usd_index_slot(usd, (const void *)is_listed, name, length);
}

static void find_skin(BrnUsdReader *r, const BrnUsdPlace *place, BrnUsdMesh *mesh, const BrnUsdPrim *skeleton) {
    BrnUsdSkin skin = {brn_usd_primvar(r, place, "skel:jointIndices", 1),
                       brn_usd_primvar(r, place, "skel:jointWeights", 1),
                       .names = brn_usd_get_texts(r->stage, skeleton, "joints")};
    if (!skin.joints.values || !skin.weights.values || !skin.names)
        return;
    BrnUsdInterpolation interpolation = skin.joints.interpolation;
    if (!brn_usd_primvar_fits(r, &skin.joints, &mesh->shape) || !brn_usd_primvar_fits(r, &skin.weights, &mesh->shape) ||
        skin.joints.element_size != skin.weights.element_size || interpolation != skin.weights.interpolation ||
        (interpolation != BRN_USD_CONSTANT && interpolation != BRN_USD_PER_POINT)) {
        brn_usd_note(r->usd, mesh->prim->path,
                     "its joint indices and weights do not fit its points, so it has no skin");
        return;
    }
    for (const BrnUsdPlace *at = place; at->parent && !skin.own_names; at = at->parent)
        skin.own_names = brn_usd_get_texts(r->stage, at->prim, "skel:joints");
    if (!strcmp(brn_usd_get_text(r->stage, mesh->prim, "primvars:skel:skinningMethod", ""), "dualQuaternion"))
        brn_usd_note(r->usd, mesh->prim->path, "skinning by dual quaternions is read as linear");
    mesh->skin = skin;
}

static int compare_peaks(const void *left, const void *right) {
    const BrnUsdTarget *a = left, *b = right;
    return a->peak < b->peak ? -1 : a->peak > b->peak ? 1 : strcmp(a->name, b->name);
}

/* Tells the targets from `first` on their neighbours, and removes those without offsets, which stand for the rest pose.
 */
static void chain(BrnUsdMesh *mesh, size_t first) {
    BrnUsdTarget *targets = (BrnUsdTarget *)mesh->targets.items + first;
    size_t count = 0, kept = 0;
    qsort(targets, mesh->targets.count - first, sizeof *targets, compare_peaks);
    for (size_t i = 0; i < mesh->targets.count - first; i++)
        if (count == 0 || targets[i].peak > targets[count - 1].peak)
            targets[count++] = targets[i];
    for (size_t i = 0; i < count; i++) {
        targets[i].below = i ? targets[i - 1].peak : NAN;
        targets[i].above = i + 1 < count ? targets[i + 1].peak : NAN;
        targets[i].least = targets[0].peak;
        targets[i].most = targets[count - 1].peak;
    }
    for (size_t i = 0; i < count; i++)
        if (targets[i].offsets)
            targets[kept++] = targets[i];
    mesh->targets.count = first + kept;
}

static void add_target(BrnUsdReader *r, BrnUsdMesh *mesh, BrnUsdTarget target) {
    size_t count = target.points ? target.points->count : mesh->shape.points->count;
    brn_usd_spend(r->usd, 1, sizeof target);
    if (target.offsets && target.offsets->count != count) {
        brn_usd_note(r->usd, mesh->prim->path, "a blend shape does not fit its points, and was left out");
        target.offsets = NULL;
    }
    if (target.normal_offsets && (target.normal_offsets->count != count || !mesh->shape.normals.values))
        target.normal_offsets = NULL;
    *BRN_LIST_ADD(r->job->worker, &mesh->targets, BrnUsdTarget, 1) = target;
}

static void add_blend_shape(BrnUsdReader *r, BrnUsdMesh *mesh, const BrnUsdPrim *shape, const char *driver) {
    const BrnUsdStage *stage = r->stage;
    const BrnUsdValue *points = brn_usd_get_array(stage, shape, "pointIndices", 1);
    size_t first = mesh->targets.count;
    add_target(r, mesh, (BrnUsdTarget){.name = ""});
    add_target(r, mesh,
               (BrnUsdTarget){brn_usd_get_array(stage, shape, "offsets", 3),
                              brn_usd_get_array(stage, shape, "normalOffsets", 3), points, driver, driver, .peak = 1});
    for (size_t i = 0; i < shape->opinion_count; i++)
        for (const BrnUsdSpec *spec = shape->opinions[i].spec->properties.first; spec; spec = spec->next) {
            brn_usd_spend(r->usd, 1, 1);
            if (!brn_starts_with(spec->name, "inbetweens:"))
                continue;
            double peak = brn_usd_number_or(brn_usd_metadata(stage, shape, spec->name, "weight"), 0);
            const char *normals = brn_usd_format(r->usd, "%s:normalOffsets", spec->name);
            if (isfinite(peak) && peak != 0 && peak != 1)
                add_target(r, mesh,
                           (BrnUsdTarget){brn_usd_get_array(stage, shape, spec->name, 3),
                                          brn_usd_get_array(stage, shape, normals, 3), points, driver, spec->name,
                                          .peak = peak});
        }
    chain(mesh, first);
}

static void find_blend_shapes(BrnUsdReader *r, BrnUsdMesh *mesh) {
    const BrnUsdValue *names = brn_usd_get_texts(r->stage, mesh->prim, "skel:blendShapes");
    BrnUsdList shapes = brn_usd_targets(r->stage, mesh->prim, "skel:blendShapeTargets");
    for (size_t i = 0; names && i < names->count && i < shapes.count; i++) {
        const BrnUsdPrim *shape = brn_usd_prim_at(r->stage, shapes.entries[i].item.path);
        if (shape)
            add_blend_shape(r, mesh, shape, brn_usd_text_at(names, i));
    }
}

/* False if they cannot be morph targets. */
static bool find_point_samples(BrnUsdReader *r, BrnUsdMesh *mesh, BrnUsdAttribute points) {
    size_t count = brn_usd_sample_count(points);
    if (count > MOST_POINT_SAMPLES || mesh->targets.count || 3 * count * mesh->shape.points->count > MOST_NUMBERS ||
        brn_usd_sample_count(brn_usd_attribute(r->stage, mesh->prim, "faceVertexIndices")) > 1)
        return false;
    for (size_t i = 0; i < count; i++) {
        const BrnUsdValue *sample = brn_usd_open(&((BrnUsdSample *)points.value->data)[i].value, BRN_USD_NUMBERS);
        double time = brn_usd_sample_time(points, i);
        if (!sample || sample->width != 3 || sample->count != mesh->shape.points->count || !isfinite(time)) {
            mesh->targets.count = 0;
            return false;
        }
        add_target(r, mesh, (BrnUsdTarget){sample, .name = "", .peak = time});
    }
    chain(mesh, 0);
    return true;
}

BrnUsdPrim *brn_usd_find_deformation(BrnUsdReader *r, const BrnUsdPlace *place, BrnUsdMesh *mesh) {
    BrnUsdPrim *skeleton = place->is_in_skeleton_root ? brn_usd_inherited_target(r, place, "skel:skeleton") : NULL;
    BrnUsdAttribute points = brn_usd_attribute(r->stage, mesh->prim, "points");
    if (place->gathered) {
        if (skeleton || brn_usd_sample_count(points) > 1)
            brn_usd_note(r->usd, mesh->prim->path,
                         "a mesh in a PointInstancer's prototype was read without its deformation");
        return NULL;
    }
    if (skeleton)
        find_skin(r, place, mesh, skeleton);
    if (place->is_in_skeleton_root)
        find_blend_shapes(r, mesh);
    if (brn_usd_sample_count(points) > 1 && !find_point_samples(r, mesh, points))
        brn_usd_note(
            r->usd, mesh->prim->path,
            "its points are animated, with too many samples or with other changes, and were read at the start");
    return skeleton;
}

static void *zeros(BrnUsdReader *r, size_t count, size_t size) {
    brn_usd_spend(r->usd, count, size);
    return memset(brn_format_scene_alloc(r->job, count, size), 0, count * size);
}

/* The skeleton's number for each of the joints that the mesh numbers. */
static const uint32_t *map_joints(BrnUsdReader *r, const BrnUsdSkin *skin, size_t *count) {
    *count = (skin->own_names ? skin->own_names : skin->names)->count;
    brn_usd_spend(r->usd, *count, sizeof(uint32_t));
    uint32_t *numbers = BRN_SCRATCH(r->job->worker, uint32_t, *count);
    for (size_t j = 0; j < *count; j++) {
        const char *name = skin->own_names ? brn_usd_text_at(skin->own_names, j) : NULL;
        numbers[j] = name ? brn_usd_index_of(r->usd, skin->names, name, strlen(name)) : (uint32_t)j;
    }
    return numbers;
}

static void carry_skin(BrnUsdReader *r, const BrnUsdMesh *mesh, BrnMotion *motion) {
    const BrnUsdSkin *skin = &mesh->skin;
    size_t stride = motion->influences, count = 0;
    uint16_t *joints = zeros(r, motion->row_count * stride, sizeof *joints);
    float *weights = zeros(r, motion->row_count * stride, sizeof *weights);
    const uint32_t *numbers = map_joints(r, skin, &count);
    brn_usd_spend(r->usd, motion->row_count, skin->joints.element_size);
    for (size_t row = 0; row < motion->row_count; row++) {
        size_t element = skin->joints.interpolation == BRN_USD_CONSTANT ? 0 : row;
        for (size_t i = 0; i < skin->joints.element_size; i++) {
            double joint = brn_usd_number_at(skin->joints.values, brn_usd_primvar_element(&skin->joints, element) + i);
            double weight =
                brn_usd_number_at(skin->weights.values, brn_usd_primvar_element(&skin->weights, element) + i);
            if (weight == 0)
                continue;
            if (!(joint >= 0 && joint < (double)count) || numbers[(size_t)joint] > UINT16_MAX || !(fabs(weight) < 1e30))
                brn_usd_fail(
                    r->usd, mesh->prim->path,
                    "point %zu has a joint that its skeleton lacks, or a weight that is not finite; export the file again",
                    row);
            size_t slot = row * stride + (i < stride ? i : 0);
            for (size_t other = slot; i >= stride && other < (row + 1) * stride; other++) /* The lightest gives way. */
                slot = weights[other] < weights[slot] ? other : slot;
            if (weight > weights[slot]) {
                joints[slot] = (uint16_t)numbers[(size_t)joint];
                weights[slot] = (float)weight;
            }
        }
        brn_influences_settle(joints + row * stride, weights + row * stride, motion->influences);
    }
    motion->joints = joints;
    motion->weights = weights;
}

static void spread(BrnUsdReader *r, const BrnUsdMesh *mesh, const BrnUsdTarget *target, const BrnUsdValue *offsets,
                   float *rows) {
    brn_usd_spend(r->usd, offsets->count, 4);
    for (size_t i = 0; i < offsets->count; i++) {
        double row = target->points ? brn_usd_number_at(target->points, i) : (double)i;
        for (size_t k = 0; k < 3; k++) {
            double offset = brn_usd_number_at(offsets, 3 * i + k);
            offset -= target->driver ? 0 : brn_usd_number_at(mesh->shape.points, 3 * i + k);
            if (!(row >= 0 && row < (double)mesh->shape.points->count && fabs(offset) <= FLT_MAX))
                brn_usd_fail(
                    r->usd, mesh->prim->path,
                    "a blend shape or a sample moves a point that is not there, or by what is not finite; export the file again");
            rows[3 * (size_t)row + k] = (float)offset;
        }
    }
}

static void carry_targets(BrnUsdReader *r, const BrnUsdMesh *mesh, BrnSceneMesh *out) {
    BrnCarried *carried = &out->carried;
    size_t numbers = 3 * (size_t)carried->motion.row_count;
    float *offsets = zeros(r, numbers * mesh->targets.count, sizeof(float));
    bool *in_every_part = memset(zeros(r, out->part_count, sizeof(bool)), true, out->part_count);
    json_t *names = brn_json_hold(r->job, json_array());
    carried->motion.offsets = offsets;
    carried->columns = zeros(r, mesh->targets.count, sizeof(BrnColumn));
    for (uint32_t t = 0; t < mesh->targets.count; t++) {
        const BrnUsdTarget *target = (const BrnUsdTarget *)mesh->targets.items + t;
        spread(r, mesh, target, target->offsets, offsets + t * numbers);
        if (target->normal_offsets) {
            BrnColumn *column = &carried->columns[carried->column_count++];
            *column = (BrnColumn){"NORMAL", t, 3, zeros(r, numbers, sizeof(float)), in_every_part};
            spread(r, mesh, target, target->normal_offsets, column->values);
        }
        const char *name = !target->driver ? brn_usd_format(r->usd, "time %g", target->peak)
                           : target->name == target->driver
                               ? target->name
                               : brn_usd_format(r->usd, "%s %g", target->driver, target->peak);
        brn_json_append(r->job, names, brn_scene_text(name, strlen(name)));
    }
    carried->flat_shaded = mesh->targets.count && !mesh->shape.normals.values;
    if (mesh->targets.count)
        brn_json_set(r->job, brn_json_item(r->out.document, "meshes", r->job->drafts.count - 1), "extras",
                     json_pack("{sO}", "targetNames", names));
}

void brn_usd_carry_deformation(BrnUsdReader *r, const BrnUsdMesh *mesh, BrnDraft *draft, const uint32_t *points) {
    if (!mesh->skin.names && !mesh->targets.count)
        return;
    size_t rows = mesh->shape.points->count, given = mesh->skin.joints.element_size;
    if (rows > BRN_MOST_ROWS || mesh->targets.count > BRN_MOST_TARGETS || 3 * rows * mesh->targets.count > MOST_NUMBERS)
        brn_format_fail(
            r->job, BRN_UNSUPPORTED,
            "%.200s: a mesh that deforms may have %d points, %d blend shapes, and %d numbers in those; split it",
            brn_usd_path_text(r->usd, mesh->prim->path), BRN_MOST_ROWS, BRN_MOST_TARGETS, MOST_NUMBERS);
    BrnSceneMesh *out = &draft->mesh;
    BrnCarried *carried = &out->carried;
    carried->source_rows = (uint32_t)rows;
    carried->motion = (BrnMotion){
        (uint32_t)rows, given < BRN_MOST_INFLUENCES ? (uint32_t)(given + SET - 1) / SET * SET : BRN_MOST_INFLUENCES,
        .target_count = (uint32_t)mesh->targets.count};
    if (mesh->skin.names)
        carry_skin(r, mesh, &carried->motion);
    carry_targets(r, mesh, out);
    float *vertex_rows = BRN_KEEP(r->job->worker, float, 2 * (size_t)out->data.vertex_count);
    for (size_t v = 0; v < out->data.vertex_count; v++) {
        vertex_rows[2 * v] = (float)(points ? points[v] : v);
        vertex_rows[2 * v + 1] = carried->column_count ? vertex_rows[2 * v] : 0;
    }
    brn_carried_share_rows(r->job->worker, carried, out->data.positions, vertex_rows, out->data.vertex_count);
    out->data.attributes[BRN_ROWS] = vertex_rows;
}
