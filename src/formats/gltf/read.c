/* The container, the images, and the order of the steps. */
#include "formats/common/resources.h"
#include "formats/common/text.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/reader.h"

typedef struct Chunks {
    BrnBytes json, binary;
} Chunks;

static Chunks split_glb(BrnFormatJob *job, BrnBytes file) {
    enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };
    size_t length = file.size < HEADER_BYTES ? HEADER_BYTES : BRN_LOAD(uint32_t, file.data + 8);
    if (length > file.size)
        brn_format_fail(job, BRN_CORRUPT,
                        "byte %zu: the file ends, but it should have %zu bytes; copy or export it again", file.size,
                        length);
    if (BRN_LOAD(uint32_t, file.data + 4) != 2)
        brn_format_fail(job, BRN_UNSUPPORTED, "byte 4: the GLB version is %u; convert the file to glTF 2.0",
                        BRN_LOAD(uint32_t, file.data + 4));
    Chunks chunks = {0};
    for (size_t at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
        BrnBytes chunk = {file.data + at + CHUNK_HEADER_BYTES, BRN_LOAD(uint32_t, file.data + at)};
        uint32_t type = BRN_LOAD(uint32_t, file.data + at + 4);
        if (chunk.size > length - at - CHUNK_HEADER_BYTES)
            brn_format_fail(job, BRN_CORRUPT,
                            "byte %zu: a chunk reaches past the end of the file; copy or export it again", at);
        if (type == BRN_GLB_JSON && !chunks.json.data)
            chunks.json = chunk;
        if (type == BRN_GLB_BIN && !chunks.binary.data)
            chunks.binary = chunk;
        at += CHUNK_HEADER_BYTES + chunk.size;
    }
    if (!chunks.json.data)
        brn_format_fail(job, BRN_CORRUPT, "byte 12: the JSON chunk is missing; export the file again");
    return chunks;
}

static void parse_document(BrnFormatJob *job, BrnBytes text) {
    text = brn_text_decode(job, job->path, text);
    while (text.size && text.data[text.size - 1] == 0) /* Some writers pad with zeros. */
        text.size--;
    brn_gltf_limit_json(job, text);
    json_error_t error;
    json_t *document = json_loadb((const char *)text.data, text.size, 0, &error);
    if (!document && (json_error_code(&error) == json_error_out_of_memory || !*error.text))
        brn_job_abandon(job->worker);
    if (!document && json_error_code(&error) == json_error_stack_overflow)
        brn_format_fail(job, BRN_UNSUPPORTED, "JSON line %d, column %d: nesting is past the limit of %d; flatten it",
                        error.line, error.column, JSON_PARSER_MAX_DEPTH);
    if (!document && json_error_code(&error) == json_error_premature_end_of_input)
        brn_format_fail(job, BRN_CORRUPT, "JSON line %d, column %d: the text ends too soon; copy or export it again",
                        error.line, error.column);
    if (!document)
        brn_format_fail(job, BRN_CORRUPT,
                        "JSON line %d, column %d: %s; glTF is strict JSON in UTF-8, so correct it or export it again",
                        error.line, error.column, error.text);
    json_decref(job->scene->document);
    job->scene->document = document;
    const char *version = json_string_value(json_object_get(json_object_get(document, "asset"), "version"));
    if (!version)
        brn_gltf_fail(job, "asset", "version", "is missing, so this is not glTF");
    if (version[0] != '2')
        brn_format_fail(job, BRN_UNSUPPORTED, "asset.version is \"%.20s\"; convert the file to glTF 2.0", version);
    static const char *const arrays[] = {"accessors", "animations", "buffers", "bufferViews", "images",  "materials",
                                         "meshes",    "nodes",      "scenes",  "skins",       "textures"};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        brn_gltf_objects(job, document, "", arrays[i]);
    if (json_object_get(document, "extensions") && !json_is_object(json_object_get(document, "extensions")))
        brn_gltf_fail(job, "", "extensions", "must be an object");
}

/* Images that name one file share a view, and so are written once. */
static uint32_t view_of(BrnFormatJob *job, json_t *views, BrnBytes bytes) {
    BrnJsonPath key = brn_json_path("%p", (const void *)bytes.data);
    const json_t *view = json_object_get(views, key.text);
    if (!view)
        view = brn_json_set(job, views, key.text, json_integer(brn_resource_add_view(job, bytes)));
    return (uint32_t)json_integer_value(view);
}

/* False if the image is lost. One white pixel then holds its place, so that the others keep their numbers. */
static bool embed_image(BrnGltfReader *reader, size_t index, json_t *views) {
    static const uint8_t white_png[] = {137, 80, 78,  71, 13, 10, 26, 10,  0,   0,  0,   13, 73,  72,  68,  82, 0,
                                        0,   0,  1,   0,  0,  0,  1,  8,   0,   0,  0,   0,  58,  126, 155, 85, 0,
                                        0,   0,  10,  73, 68, 65, 84, 120, 156, 99, 248, 15, 0,   1,   1,   1,  0,
                                        177, 56, 246, 20, 0,  0,  0,  0,   73,  69, 78,  68, 174, 66,  96,  130};
    BrnFormatJob *job = reader->job;
    json_t *image = brn_json_item(job->scene->document, "images", index);
    BrnJsonPath where = brn_json_path("images[%zu]", index);
    uint32_t view = brn_gltf_optional_index(job, image, where.text, "bufferView", "bufferViews");
    BrnBytes bytes = view == BRN_SCENE_NONE ? (BrnBytes){0} : job->scene->views[view];
    bool found = view != BRN_SCENE_NONE || brn_gltf_load_uri(reader, image, where.text, "uri", &bytes);
    const BrnImageType *type = brn_image_type(bytes);
    bool usable = type && (type->core || !reader->converted);
    const char *title = reader->converted ? json_string_value(json_object_get(image, "name")) : NULL;
    const char *label = title ? brn_format_string(job, "texture \"%.300s\"", title) : where.text;
    if (!found)
        brn_resource_note_missing(job, "texture",
                                  brn_gltf_name_of_uri(job->worker, json_string_value(json_object_get(image, "uri"))));
    else if (!usable)
        brn_scene_note(job->scene, "%s is of no type that glTF has and was left out; convert it to PNG or JPEG", label);
    if (!usable)
        bytes = (BrnBytes){white_png, sizeof white_png};
    brn_image_limit(job, bytes, label);
    if (!usable || view == BRN_SCENE_NONE)
        view = view_of(job, views, bytes);
    json_object_del(image, "uri");
    brn_json_set(job, image, "bufferView", json_integer(view));
    brn_json_set(job, image, "mimeType", json_string(brn_image_type(bytes)->mime));
    return usable;
}

/* White is no neutral normal or emission, so materials stop using a lost image. */
static void forget_lost_textures(const json_t *document, json_t *material, const bool *lost) {
    const char *key = NULL;
    json_t *member = NULL;
    void *next = NULL;
    json_object_foreach_safe(material, next, key, member) {
        const json_t *index = strstr(key, "Texture") ? json_object_get(member, "index") : NULL;
        const json_t *source =
            json_object_get(brn_json_item(document, "textures", (size_t)json_integer_value(index)), "source");
        size_t image = (size_t)json_integer_value(source);
        if (index && source && image < brn_json_count(document, "images") && lost[image])
            json_object_del(material, key);
        else if (strcmp(key, "extras") != 0)
            forget_lost_textures(document, member, lost);
    }
}

static void embed_images(BrnGltfReader *reader) {
    BrnFormatJob *job = reader->job;
    json_t *views = brn_json_hold(job, json_object());
    const json_t *document = job->scene->document;
    bool *lost = BRN_SCRATCH(job->worker, bool, brn_json_count(document, "images"));
    for (size_t i = 0; i < brn_json_count(document, "images"); i++)
        lost[i] = !embed_image(reader, i, views);
    for (size_t i = 0; i < brn_json_count(document, "materials"); i++)
        forget_lost_textures(document, brn_json_item(document, "materials", i), lost);
}

static void take_package(BrnFormatJob *job) {
    BrnScene *scene = job->scene;
    scene->package = json_incref(brn_gltf_extension(scene->document, BRN_GLTF_PACKAGE));
    if (scene->package)
        scene->payload = scene->views[brn_gltf_index(job, json_object_get(scene->package, "bufferView"),
                                                     "extensions." BRN_GLTF_PACKAGE, "bufferView", "bufferViews")];
    brn_gltf_remove_extension(scene->document, BRN_GLTF_PACKAGE);
    brn_gltf_undeclare_extension(scene->document, BRN_GLTF_PACKAGE);
}

static void read_document(BrnGltfReader *reader, BrnBytes binary_chunk) {
    BrnFormatJob *job = reader->job;
    job->scene->in_metres = true;
    brn_gltf_filter_extensions(job);
    brn_gltf_load_views(reader, binary_chunk);
    brn_gltf_decode_draco(reader);
    take_package(job);
    embed_images(reader);
    brn_gltf_embed_extension_files(reader);
    brn_accessors_remember(job);
    brn_gltf_limit_expansion(reader);
    brn_gltf_read_meshes(job);
}

void brn_gltf_read(BrnFormatJob *job, BrnBytes file) {
    Chunks chunks = brn_bytes_match(file, 0, "glTF") ? split_glb(job, file) : (Chunks){.json = file};
    parse_document(job, chunks.json);
    read_document(&(BrnGltfReader){.job = job, .input_bytes = file.size}, chunks.binary);
}

void brn_gltf_read_converted(BrnFormatJob *job, json_t *document, BrnBytes buffer) {
    json_decref(job->scene->document);
    job->scene->document = json_incref(document);
    read_document(&(BrnGltfReader){.job = job, .input_bytes = buffer.size, .converted = true}, buffer);
}
