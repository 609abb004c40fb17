/* In FBX a camera or a light is a NodeAttribute that is linked to a Model. Cameras face along +X and lights along -Y. A
 * property that is absent has the value in its class's template, or else the format's default. */
#include "base/prefix.h"
#include "formats/common/bytes.h"
#include "formats/modules/assimp/fbx.h"
#include "formats/modules/assimp/optics.h"

enum { LONGEST_NAME = 1024 }; /* As in assimp. */
enum { ASPECT_OF_WINDOW = 0 };
enum { APERTURE_BOTH, APERTURE_HORIZONTAL, APERTURE_VERTICAL, APERTURE_FOCAL_LENGTH };

#define MILLIMETRES_PER_INCH 25.4

typedef struct Reader {
    BrnImporter *importer;
    BrnFormatJob *job;
    BrnFbxFile file;
    json_t *templates; /* From "FbxCamera" and so on to its properties. */
    json_t *objects;   /* From an id to a model's name, or to [a camera's or light's class, its properties]. */
    json_t *repeated;  /* From a model's name to whether another has it. */
} Reader;

static const char *text_of(const Reader *r, BrnBytes bytes) {
    return brn_format_string(r->job, "%.*s", bytes.size < LONGEST_NAME ? (int)bytes.size : LONGEST_NAME,
                             bytes.size ? (const char *)bytes.data : "");
}

static bool text_is(BrnBytes bytes, const char *text) {
    return bytes.size == strlen(text) && brn_bytes_match(bytes, 0, text);
}

/* From each name to its numbers. */
static json_t *read_properties(const Reader *r, const BrnFbxRecord *owner) {
    json_t *properties = brn_json_hold(r->job, json_object());
    BrnFbxRecord list = brn_fbx_child(&r->file, owner, "Properties70");
    for (BrnFbxRecord record = {0}; brn_fbx_next(&r->file, &list, &record);) {
        BrnFbxValues values = brn_fbx_values(&r->file, &record);
        const char *name = text_of(r, values.strings[0]);
        for (size_t i = 0; i < values.number_count && isfinite(values.numbers[i]); i++)
            brn_json_append(
                r->job, i ? json_object_get(properties, name) : brn_json_set(r->job, properties, name, json_array()),
                json_real(values.numbers[i]));
    }
    return properties;
}

static void read_templates(const Reader *r) {
    BrnFbxRecord definitions = brn_fbx_child(&r->file, &r->file.root, "Definitions");
    for (BrnFbxRecord type = {0}; brn_fbx_next(&r->file, &definitions, &type);) {
        BrnFbxRecord template = brn_fbx_child(&r->file, &type, "PropertyTemplate");
        brn_json_set(r->job, r->templates, text_of(r, brn_fbx_values(&r->file, &template).strings[0]),
                     json_incref(read_properties(r, &template)));
    }
}

static void read_objects(const Reader *r) {
    BrnFbxRecord objects = brn_fbx_child(&r->file, &r->file.root, "Objects");
    for (BrnFbxRecord object = {0}; brn_fbx_next(&r->file, &objects, &object);) {
        bool is_model = brn_fbx_is(&object, "Model");
        if (!is_model && !brn_fbx_is(&object, "NodeAttribute"))
            continue;
        BrnFbxValues values = brn_fbx_values(&r->file, &object);
        bool is_camera = text_is(values.strings[1], "Camera");
        if (is_model) { /* Text has the class before the name. A binary file has it after a zero byte. */
            const char *name = text_of(r, values.strings[0]);
            name += brn_starts_with(name, "Model::") ? strlen("Model::") : 0;
            brn_json_set(r->job, r->repeated, name, json_boolean(json_object_get(r->repeated, name)));
            brn_json_set(r->job, r->objects, brn_fbx_key(object.ids[0]).text, json_string_nocheck(name));
        } else if (is_camera || text_is(values.strings[1], "Light")) {
            brn_json_set(r->job, r->objects, brn_fbx_key(object.ids[0]).text,
                         json_pack("[sO]", is_camera ? "FbxCamera" : "FbxLight", read_properties(r, &object)));
        }
    }
}

typedef struct Properties {
    const json_t *own, *template;
} Properties;

static double component(Properties p, const char *name, size_t index, double fallback) {
    const json_t *value = brn_json_item(json_object_get(p.own, name) ? p.own : p.template, name, index);
    return value ? json_number_value(value) : fallback;
}

static double number(Properties p, const char *name, double fallback) { return component(p, name, 0, fallback); }

static BrnImportedCamera read_camera(Properties p, double metres) {
    double film_width = number(p, "FilmWidth", 0.816), mode = number(p, "ApertureMode", APERTURE_VERTICAL);
    BrnImportedCamera camera = {.aspect = number(p, "AspectRatioMode", ASPECT_OF_WINDOW) == ASPECT_OF_WINDOW
                                              ? film_width / number(p, "FilmHeight", 0.612)
                                              : number(p, "AspectWidth", 320) / number(p, "AspectHeight", 200),
                                .near = number(p, "NearPlane", 10) * metres,
                                .far = number(p, "FarPlane", 4000) * metres};
    bool has_only_lens = json_object_get(p.own, "FocalLength") && !json_object_get(p.own, "FieldOfView");
    if (mode == APERTURE_BOTH)
        camera.half_height = brn_half_height_of_degrees(number(p, "FieldOfViewY", 40));
    else if (mode == APERTURE_FOCAL_LENGTH || has_only_lens)
        camera.half_height = film_width * MILLIMETRES_PER_INCH / 2 / number(p, "FocalLength", 34.893) / camera.aspect;
    else
        camera.half_height = brn_half_height_of_degrees(number(p, "FieldOfView", 25.115)) /
                             (mode == APERTURE_HORIZONTAL ? camera.aspect : 1);
    return camera;
}

static BrnImportedLight read_light(Properties p) {
    static const char *const types[] = {"point", "directional", "spot"};
    double type = number(p, "LightType", 0);
    double intensity = number(p, "CastLightOnObject", 1) != 0 ? number(p, "Intensity", 100) / 100 : 0;
    BrnImportedLight light = {.type = type >= 0 && type < 3 ? types[(int)type] : NULL,
                              .inner_degrees = number(p, "InnerAngle", 0),
                              .outer_degrees = number(p, "OuterAngle", 45)};
    for (size_t k = 0; k < 3; k++)
        light.color[k] = component(p, "Color", k, 1) * intensity;
    return light;
}

static void import_attribute(const Reader *r, const json_t *attribute, const char *model, double metres) {
    static const BrnMatrix camera_turn = {.x = {0, 0, 1}, .y = {0, 1, 0}, .z = {-1, 0, 0}};
    static const BrnMatrix light_turn = {.x = {1, 0, 0}, .y = {0, 0, -1}, .z = {0, 1, 0}};
    const char *class = json_string_value(json_array_get(attribute, 0));
    Properties p = {json_array_get(attribute, 1), json_object_get(r->templates, class)};
    /* assimp's nodes have no ids, and it renames all but one of those that share a name. */
    if (json_is_true(json_object_get(r->repeated, model)) || !json_object_get(r->importer->nodes, model))
        brn_scene_note(r->job->scene, "the camera or light \"%.200s\" was left out; give it a name of its own", model);
    else if (!strcmp(class, "FbxLight"))
        brn_import_light(r->importer, &(BrnOpticsPlace){model, model, light_turn}, read_light(p));
    else if (number(p, "CameraProjectionType", 0) != 0) /* Exporters do not agree on the unit of its size. */
        brn_scene_note(r->job->scene, "orthographic cameras were left out; export glTF to keep them");
    else
        brn_import_camera(r->importer, &(BrnOpticsPlace){model, model, camera_turn}, read_camera(p, metres));
}

void brn_fbx_import_optics(BrnImporter *importer, BrnBytes file, double metres) {
    BrnFormatJob *job = importer->job;
    Reader r = {importer,
                job,
                brn_fbx_open(file),
                brn_json_hold(job, json_object()),
                brn_json_hold(job, json_object()),
                brn_json_hold(job, json_object())};
    read_objects(&r);
    read_templates(&r);
    BrnFbxRecord links = brn_fbx_child(&r.file, &r.file.root, "Connections");
    for (BrnFbxRecord link = {0}; brn_fbx_next(&r.file, &links, &link);) {
        const json_t *attribute = json_object_get(r.objects, brn_fbx_key(link.ids[0]).text);
        const char *model = json_string_value(json_object_get(r.objects, brn_fbx_key(link.ids[1]).text));
        if (json_is_array(attribute) && model && text_is(brn_fbx_values(&r.file, &link).strings[0], "OO"))
            import_attribute(&r, attribute, model, metres);
    }
}
