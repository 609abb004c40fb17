#include "formats/common/placed.h"

static void note_losses(BrnFormatJob *job, const char *format, uint32_t attribute_bits, bool has_materials) {
    static const char *const names[BRN_ATTRIBUTE_COUNT] = {
        "vertex normals", "tangents",
        "colours",        "UVs",
        "second UVs",     "skins, morph targets, CAD faces or custom attributes"};
    BrnScene *scene = job->scene;
    uint32_t lost = 0;
    for (uint32_t p = 0; p < scene->part_count; p++)
        lost |= scene->parts[p].attributes & ~attribute_bits;
    for (int a = BRN_TANGENT; a < BRN_ATTRIBUTE_COUNT; a++)
        if (lost & 1U << a)
            brn_scene_note(scene, "%s holds no %s; write .glb to keep them", format, names[a]);
    if (!has_materials && brn_json_count(scene->document, "materials"))
        brn_scene_note(scene, "%s holds no materials; write .glb or .obj to keep them", format);
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        if (brn_json_count(brn_json_item(scene->document, "meshes", m), "primitives"))
            brn_scene_note(scene, "primitives that pass through are not in the %s; write .glb to keep them", format);
}

BrnFlatMesh brn_placed_mesh(BrnFormatJob *job, const char *format, uint32_t attribute_bits, bool has_materials) {
    BrnFlattenOptions options = {job->write.geometry, .skipped_attributes = ~attribute_bits, .exact_positions = true};
    BrnFlatMesh flat;
    BrnError error;
    if (brn_scene_flatten(job->worker, job->scene, &options, &flat, &error) != BRN_OK)
        brn_format_fail(job, error.status, "%s", error.message);
    if (flat.data.triangle_count == 0)
        brn_format_fail(job, BRN_UNSUPPORTED, "the scene has no triangles, and %s holds nothing else; write .glb",
                        format);
    note_losses(job, format, attribute_bits, has_materials);
    return flat;
}

double brn_placed_float_rounding(const BrnFlatMesh *flat) {
    double farthest = 0;
    for (size_t v = 0; v < flat->data.vertex_count; v++)
        farthest = brn_max(farthest, brn_d3_distance(flat->exact[v], brn_d3_from(brn_v3_from(flat->exact[v]))));
    return farthest;
}
