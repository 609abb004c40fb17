/* A posed scene's meshes, cameras and lamps. */
#include "draw/ink.h"
#include "draw/space/scenes/posed.h"

#include <burin/sketch/style.h>

static bool give_material(void *context, uint32_t index, BrnBakedMaterial *out) {
    const BrnBakedScene *baked = context;
    memcpy(out, (const char *)baked + baked->materials.at + index * sizeof *out, sizeof *out);
    return true;
}

static bool give_image(void *context, uint32_t index, uint8_t **bytes, size_t *size) {
    const BrnBakedScene *baked = context;
    BrnBakedArray file = ((const BrnBakedArray *)((const char *)baked + baked->images.at))[index];
    *bytes = file.count ? malloc(*size = file.count) : NULL;
    if (*bytes)
        memcpy(*bytes, (const char *)baked + file.at, file.count);
    return true;
}

static BrnPagedMesh *page_part(const BrnBakedScene *baked, BrnMeshData data, const BrnBakedPart *part) {
    data.indices = BRN_BAKED(baked, uint32_t, part->indices), data.triangle_count = part->indices.count / 3;
    for (int a = 0; a < BRN_ROWS; a++)
        data.attributes[a] = part->attributes >> a & 1 ? data.attributes[a] : NULL;
    return brn_paged_mesh(&data);
}

/* False if memory ran out. */
static bool draw_mesh(BrnCanvas *canvas, BrnPosed *posed, uint32_t node, uint32_t number, bool takes_style) {
    const BrnBakedScene *baked = posed->baked;
    const BrnBakedMesh *mesh = BRN_BAKED(baked, BrnBakedMesh, baked->meshes) + number;
    BrnMeshData data = {mesh->vertex_count, .positions = BRN_BAKED(baked, float, mesh->positions)};
    for (int a = 0; a < BRN_ROWS; a++)
        data.attributes[a] = BRN_BAKED(baked, float, mesh->attributes[a]);
    BrnMatrix matrix = posed->placed[node].world;
    bool deforms = mesh->target_count || (mesh->influences && posed->nodes[node].skin != BRN_BAKED_NONE);
    if (!posed->rigid[number])
        posed->rigid[number] = (BrnPagedMesh **)calloc(mesh->parts.count + 1, sizeof(BrnPagedMesh *));
    if (!posed->rigid[number] || (deforms && !brn_posed_deform(posed, node, mesh, &data, &matrix)))
        return false;
    matrix = brn_matrix_multiply(&canvas->pen.space->transform, &matrix);
    for (uint32_t p = 0; p < mesh->parts.count; p++) {
        const BrnBakedPart *part = BRN_BAKED(baked, BrnBakedPart, mesh->parts) + p;
        BrnPagedMesh *paged =
            deforms || !posed->rigid[number][p] ? page_part(baked, data, part) : posed->rigid[number][p];
        BrnOutfit outfit = brn_wardrobe_outfit(&posed->wardrobe, part->material);
        outfit.style.shading = mesh->is_wire ? BRN_SHADING_WIRES : BRN_SHADING_PHYSICAL;
        brn_record_mesh(canvas, "brn_scene", paged, matrix, takes_style ? &canvas->pen.fill : NULL,
                        (BrnDrawn){.outfit = takes_style && !mesh->is_wire ? NULL : &outfit});
        if (!deforms)
            posed->rigid[number][p] = paged;
        else if (paged)
            brn_resource_release(&paged->resource);
    }
    return true;
}

static void draw_scene(BrnCanvas *canvas, const char *call, BrnSceneId id, bool takes_style) {
    BrnPosed *posed = brn_find_posed(canvas, call, id);
    if (!posed)
        return;
    BrnTailor tailor = {posed->baked, posed->baked->materials.count, posed->baked->images.count, give_material,
                        give_image};
    while (brn_wardrobe_fill(&posed->wardrobe, &tailor) && canvas->platform.patient)
        brn_wait_for_decoders();
    brn_posed_place(posed);
    const BrnBakedMesh *meshes = BRN_BAKED(posed->baked, BrnBakedMesh, posed->baked->meshes);
    uint64_t track = canvas->pen.space->track;
    uint32_t place = canvas->space.tracks.place;
    if (!track) /* Above every id that a sketch can give. */
        brn_space_pen(canvas)->track =
            (uint64_t)1 << 39 | (uint64_t)(id.slot & 0x7ffff) << 20 | (posed->times_drawn++ & 0xfffff);
    for (uint32_t node = 0, parts = track ? place : 0; meshes && node < posed->node_count; node++)
        for (uint32_t mesh = posed->nodes[node].mesh; mesh != BRN_BAKED_NONE;
             parts += meshes[mesh].parts.count, mesh = meshes[mesh].next) {
            canvas->space.tracks.place =
                parts; /* So that hiding one node does not change what the others are taken for. */
            if (!posed->placed[node].hidden && !draw_mesh(canvas, posed, node, mesh, takes_style))
                brn_report(canvas, call, "memory ran out");
            canvas->space.tracks.place = parts + meshes[mesh].parts.count;
        }
    brn_space_pen(canvas)->track = track;
}

void brn_scene(BrnSketch *s, BrnSceneId scene) { draw_scene(brn_canvas(s), __func__, scene, false); }
void brn_scene_styled(BrnSketch *s, BrnSceneId scene) { draw_scene(brn_canvas(s), __func__, scene, true); }

BrnCamera brn_scene_camera(BrnSketch *s, BrnSceneId scene, int camera) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnPosed *posed = brn_find_posed(canvas, __func__, scene);
    if (!posed)
        return canvas->space.camera;
    const BrnMatrix *outer = &canvas->pen.space->transform;
    BrnDVec3 low = posed->baked->low, high = posed->baked->high;
    brn_matrix_box(outer, &low, &high);
    BrnDVec3 middle = brn_d3_lerp(low, high, 0.5);
    double across = brn_d3_distance(low, high) > 0 ? brn_d3_distance(low, high) : 1;
    if (camera == -1 ||
        !BRN_CHECK(canvas, (uint32_t)camera < posed->baked->cameras.count, "the scene has no such camera"))
        return (BrnCamera){
            brn_d3_add(middle, brn_d3_scale(brn_xyz(0.49, 0.34, 0.8), 1.7 * across * brn_max(s->height / s->width, 1))),
            middle, .field_of_view = 0.6};
    brn_posed_place(posed);
    const BrnBakedCamera *own = BRN_BAKED_AT(posed->baked, BrnBakedCamera, posed->baked->cameras, camera);
    BrnMatrix frame = brn_matrix_multiply(outer, &posed->placed[own->node].world);
    BrnDVec3 ahead = brn_d3_scale(brn_d3_unit(frame.z), -1);
    double distance = brn_max(brn_d3_dot(brn_d3_sub(middle, frame.translation), ahead), across / 10),
           scale = brn_matrix_stretch(outer);
    return (BrnCamera){frame.translation,
                       brn_d3_add(frame.translation, brn_d3_scale(ahead, distance)),
                       frame.y,
                       own->field_of_view,
                       own->ortho_height * scale,
                       .near = own->near * scale};
}

/* About what a white surface there would show. */
static double brightness_at(const BrnBakedLamp *lamp, const BrnMatrix *world, BrnDVec3 place, double least_distance) {
    double most = brn_maxf(brn_maxf(lamp->light[0], lamp->light[1]), lamp->light[2]) / M_PI;
    double distance = brn_max(brn_d3_distance(world->translation, place), least_distance);
    double area = lamp->kind == BRN_RECT_LAMP   ? lamp->width * lamp->height
                  : lamp->kind == BRN_TUBE_LAMP ? 2 * lamp->width * lamp->radius
                                                : M_PI * lamp->radius * lamp->radius;
    return lamp->kind == BRN_SUN_LAMP ? most : most * (lamp->kind < BRN_RECT_LAMP ? 1 : area) / (distance * distance);
}

/* Or NULL. */
static BrnPicture *panorama_of(BrnPosed *posed) {
    BrnBakedArray file = posed->baked->panorama;
    void *bytes = file.count && !posed->panorama ? malloc(file.count) : NULL;
    if (bytes)
        posed->panorama =
            brn_unbaked_picture(memcpy(bytes, (const char *)posed->baked + file.at, file.count), file.count);
    return posed->panorama;
}

void brn_scene_lamps(BrnSketch *s, BrnSceneId scene, float exposure) {
    BrnCanvas *canvas = brn_canvas(s);
    BrnPosed *posed = brn_find_posed(canvas, __func__, scene);
    if (!posed || !BRN_CHECK_SIZES(canvas, exposure))
        return;
    brn_posed_place(posed);
    const BrnBakedScene *baked = posed->baked;
    const BrnBakedLamp *lamps = BRN_BAKED(baked, BrnBakedLamp, baked->lamps);
    BrnPicture *panorama = panorama_of(posed);
    if (baked->lacks_panorama)
        brn_report(canvas, __func__, "the dome's texture is missing or is no .hdr or .exr, so its light is even");
    float dome =
        brn_maxf(brn_maxf(baked->dome[0], baked->dome[1]), baked->dome[2]) / (panorama ? panorama->stored_scale : 1);
    double brightest = dome * (panorama ? 2 * panorama->mean_light : 1);
    for (uint32_t i = 0; lamps && i < baked->lamps.count; i++)
        brightest = brn_max(brightest, brightness_at(&lamps[i], &posed->placed[lamps[i].node].world,
                                                     brn_d3_lerp(baked->low, baked->high, 0.5),
                                                     brn_d3_distance(baked->low, baked->high) / 4));
    exposure = exposure > 0 || !(brightest > 0) ? exposure : (float)(1 / brightest);
    if (panorama) /* The middle of USD's faces +z. */
        brn_set_surroundings(&canvas->space.lighting, BRN_AROUND_PICTURE,
                             (BrnSurroundings){panorama, dome * exposure, .turn = baked->dome_turn + BRN_PI});
    else if (dome > 0)
        canvas->space.lighting.has_ambient = true,
        canvas->space.lighting.setting.ambient = brn_v3_scale(brn_v3_load(baked->dome), exposure);
    for (const BrnBakedLamp *lamp = lamps; lamps && lamp < lamps + baked->lamps.count; lamp++) {
        BrnMatrix own = posed->placed[lamp->node].world; /* In glTF, a node's scale does not change its light. */
        own.x = brn_d3_unit(own.x), own.y = brn_d3_unit(own.y), own.z = brn_d3_unit(own.z);
        if (!posed->placed[lamp->node].hidden)
            brn_add_lamp(canvas, __func__,
                         (BrnPlacedLamp){lamp->kind, brn_matrix_multiply(&canvas->pen.space->transform, &own),
                                         brn_v3_scale(brn_v3_load(lamp->light),
                                                      lamp->kind < BRN_RECT_LAMP ? exposure / BRN_PI : exposure),
                                         lamp->width, lamp->height, lamp->radius, lamp->cone, lamp->inner_cone,
                                         lamp->range, .spread = 0.005F, .casts = true});
    }
}
