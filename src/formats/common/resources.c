#include "formats/common/resources.h"

#include <string.h>

BrnBytes brn_resource_map(BrnFormatJob *job, const char *path) {
    BrnBytes bytes;
    brn_format_check(job, brn_scene_map_file(job->scene, path, &bytes, &job->error));
    return bytes;
}

void brn_resource_note_missing(BrnFormatJob *job, const char *kind, const char *name) {
    brn_scene_note(
        job->scene,
        "%s \"%.300s\" is not in the model's folder and was left out; put it there, or allow its folder with --root",
        kind, name);
}

uint32_t brn_resource_add_view(BrnFormatJob *job, BrnBytes bytes) {
    BrnScene *scene = job->scene;
    uint32_t count = scene->view_count;
    if ((count & (count - 1)) == 0) { /* The array is full at each power of two. */
        BrnBytes *views = brn_format_scene_alloc(job, count ? (size_t)count * 2 : 1, sizeof *views);
        scene->views = count ? memcpy(views, scene->views, count * sizeof *views) : views;
    }
    if (brn_json_count(scene->document, "bufferViews") == count)
        brn_json_add(job, scene->document, "bufferViews", json_object());
    scene->views[count] = bytes;
    return scene->view_count++;
}

uint32_t brn_resource_embed_image(BrnFormatJob *job, const char *name, const char *path, BrnBytes bytes) {
    brn_image_limit(job, bytes, brn_format_string(job, "texture \"%.300s\"", name));
    json_int_t view = brn_resource_add_view(job, bytes);
    json_t *title = brn_scene_text(brn_path_name(path), (size_t)(brn_path_extension(path) - brn_path_name(path)));
    return brn_json_add(
        job, job->scene->document, "images",
        json_pack("{so*sssI}", "name", title, "mimeType", brn_image_type(bytes)->mime, "bufferView", view));
}

uint32_t brn_resource_add_image(BrnFormatJob *job, const char *referrer, const char *name) {
    const char *path = brn_resource_find(job, referrer, name);
    if (!path) {
        brn_resource_note_missing(job, "texture", name);
        return BRN_SCENE_NONE;
    }
    if (!job->images)
        job->images = brn_json_hold(job, json_object());
    if (json_object_get(job->images, path))
        return (uint32_t)json_integer_value(json_object_get(job->images, path));
    BrnBytes bytes = brn_resource_map(job, path);
    const BrnImageType *type = brn_image_type(bytes);
    uint32_t index = BRN_SCENE_NONE;
    if (type && type->core)
        index = brn_resource_embed_image(job, name, path, bytes);
    else
        brn_scene_note(job->scene, "texture \"%.300s\" is not PNG or JPEG and was left out; convert it", name);
    brn_json_set(job, job->images, path, json_integer(index));
    return index;
}

json_t *brn_resource_add_texture(BrnFormatJob *job, uint32_t image, json_t *owner, const char *slot) {
    json_int_t texture =
        brn_json_add(job, job->scene->document, "textures", json_pack("{sI}", "source", (json_int_t)image));
    return brn_json_set(job, owner, slot, json_pack("{sI}", "index", texture));
}

json_t *brn_resource_add_material(BrnFormatJob *job) {
    json_t *material = json_pack("{s{sf}}", "pbrMetallicRoughness", "metallicFactor", 0.0);
    brn_json_add(job, job->scene->document, "materials", material);
    return material;
}

const char *brn_resource_write_image(BrnFormatJob *job, size_t index) {
    const json_t *image = brn_json_item(job->scene->document, "images", index);
    BrnBytes bytes = job->scene->views[json_integer_value(json_object_get(image, "bufferView"))];
    const BrnImageType *type = brn_image_type(bytes);
    const char *path = brn_format_sibling(job, brn_format_string(job, "_%zu%s", index, type ? type->extension : ""));
    BrnOutput *output = brn_format_output(job, path);
    brn_output_write(output, bytes.data, bytes.size);
    brn_output_close(output);
    return brn_path_name(path);
}
