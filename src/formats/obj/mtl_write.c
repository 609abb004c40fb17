#include "formats/common/resources.h"
#include "formats/obj/obj.h"

typedef struct Library {
    BrnFormatJob *job;
    BrnOutput *output;
    const char **image_files; /* For each image, once it is written. */
} Library;

static void write_map(Library *library, const char *keyword, const json_t *reference) {
    const json_t *document = library->job->scene->document;
    const json_t *source =
        json_object_get(brn_json_referenced(document, "textures", json_object_get(reference, "index")), "source");
    if (!brn_json_referenced(document, "images", source))
        return;
    brn_output_print(library->output, "%s ", keyword);
    const json_t *transform = json_object_get(json_object_get(reference, "extensions"), "KHR_texture_transform");
    if (transform) {
        double scale_v = brn_json_number_or(brn_json_item(transform, "scale", 1), 1);
        brn_output_print(library->output, "-s %.9g %.9g 1 -o %.9g %.9g 0 ",
                         brn_json_number_or(brn_json_item(transform, "scale", 0), 1), scale_v,
                         brn_json_number_or(brn_json_item(transform, "offset", 0), 0),
                         1 - scale_v - brn_json_number_or(brn_json_item(transform, "offset", 1), 0));
    }
    const char **file = &library->image_files[json_integer_value(source)];
    *file = *file ? *file : brn_resource_write_image(library->job, (size_t)json_integer_value(source));
    brn_output_print(library->output, "%s\n", *file);
}

static void write_color(const Library *library, const char *keyword, const json_t *color, double otherwise) {
    brn_output_print(library->output, "%s %.6g %.6g %.6g\n", keyword,
                     brn_json_number_or(json_array_get(color, 0), otherwise),
                     brn_json_number_or(json_array_get(color, 1), otherwise),
                     brn_json_number_or(json_array_get(color, 2), otherwise));
}

static void write_material(Library *library, const char *name, const json_t *material) {
    const json_t *surface = json_object_get(material, "pbrMetallicRoughness");
    const json_t *color = json_object_get(surface, "baseColorFactor");
    double roughness = brn_json_number_or(json_object_get(surface, "roughnessFactor"), 1);
    const json_t *packed_map = json_object_get(surface, "metallicRoughnessTexture");
    /* Beside a map the factor only scales it, and alone it would turn everything to metal. */
    double metallic = material && !packed_map ? brn_json_number_or(json_object_get(surface, "metallicFactor"), 1) : 0;
    const char *mode = json_string_value(json_object_get(material, "alphaMode"));
    brn_output_print(library->output, "\nnewmtl %s\n", name);
    write_color(library, "Kd", color, 1);
    write_color(library, "Ke", json_object_get(material, "emissiveFactor"), 0);
    brn_output_print(library->output, "d %.6g\nNs %.6g\nPr %.6g\nPm %.6g\n",
                     mode && *mode != 'O' ? brn_json_number_or(json_array_get(color, 3), 1) : 1,
                     1000 * (1 - roughness) * (1 - roughness), roughness, metallic);
    write_map(library, "map_Kd", json_object_get(surface, "baseColorTexture"));
    write_map(library, "map_Ke", json_object_get(material, "emissiveTexture"));
    write_map(library, "norm", json_object_get(material, "normalTexture"));
    if (packed_map || json_object_get(material, "occlusionTexture") || json_object_get(material, "extensions"))
        brn_scene_note(
            library->job->scene,
            "MTL holds no metal-roughness maps, occlusion maps or material extensions; write .glb to keep them");
}

const char **brn_mtl_write(BrnFormatJob *job, const char *path) {
    const BrnScene *scene = job->scene;
    size_t count = brn_json_count(scene->document, "materials");
    Library library = {job, brn_format_output(job, path),
                       BRN_SCRATCH_ZERO(job->worker, const char *, brn_json_count(scene->document, "images"))};
    bool needs_default = false;
    for (uint32_t p = 0; p < scene->part_count; p++)
        needs_default |= scene->parts[p].material == BRN_SCENE_NONE;
    const char **names = BRN_SCRATCH_ZERO(job->worker, const char *, count + 1);
    json_t *taken = brn_json_hold(job, json_object());
    brn_output_print(library.output, "# Written by Burin\n");
    for (size_t i = 0; i < count + needs_default; i++) {
        const json_t *material = brn_json_item(scene->document, "materials", i);
        const char *name = json_string_value(json_object_get(material, "name"));
        names[i] = brn_obj_word(job, name && *name ? name : "material");
        while (json_object_get(taken, names[i]))
            names[i] = brn_format_string(job, "%s_%zu", names[i], i);
        brn_json_set(job, taken, names[i], json_true());
        write_material(&library, names[i], material);
    }
    return names;
}
