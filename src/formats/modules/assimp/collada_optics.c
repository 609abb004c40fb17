/* Collada's cameras and lights face along -Z, as glTF's do. */
#include "formats/modules/assimp/optics.h"

#include <stdlib.h>

static const BrnXml *child_named(const BrnXml *parent, const char *name) { return brn_xml_next(parent, parent, name); }

static double number_in(BrnWorker *worker, const BrnXml *parent, const char *name, double fallback) {
    const BrnXml *element = child_named(parent, name);
    return element ? strtod(brn_xml_text(worker, element), NULL) : fallback;
}

/* It gives one or two of its width, its height and their ratio. */
static BrnImportedCamera read_camera(BrnWorker *worker, const BrnXml *common, double metres) {
    BrnImportedCamera camera = {.orthographic = child_named(common, "orthographic"),
                                .aspect = number_in(worker, common, "aspect_ratio", 0),
                                .near = number_in(worker, common, "znear", 0) * metres,
                                .far = number_in(worker, common, "zfar", 0) * metres};
    double half[2];
    for (int k = 0; k < 2; k++)
        half[k] = camera.orthographic ? number_in(worker, common, k ? "ymag" : "xmag", 0) * metres
                                      : brn_half_height_of_degrees(number_in(worker, common, k ? "yfov" : "xfov", 0));
    if (half[0] > 0 && half[1] > 0)
        camera.aspect = half[0] / half[1];
    camera.half_height = half[1] > 0 ? half[1] : half[0] / (camera.aspect > 0 ? camera.aspect : 1);
    return camera;
}

static BrnImportedLight read_light(BrnWorker *worker, const BrnXml *common) {
    static const char *const types[] = {"directional", "point", "spot"};
    BrnImportedLight light = {.outer_degrees = number_in(worker, common, "falloff_angle", 180)};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        light.type = child_named(common, types[i]) ? types[i] : light.type;
    light.inner_degrees = number_in(worker, common, "falloff_exponent", 0) > 0 ? 0 : light.outer_degrees;
    char *text = brn_xml_text(worker, child_named(common, "color"));
    for (int k = 0; k < 3; k++)
        light.color[k] = strtod(text, &text);
    return light;
}

static void import_kind(BrnImporter *importer, const BrnXml *root, const char *kind, double metres) {
    BrnFormatJob *job = importer->job;
    json_t *places = brn_json_hold(job, json_object()); /* From an id to its place in `elements`. */
    BrnList elements = {0};
    BRN_XML_EACH (element, root, kind) {
        brn_json_set(job, places, brn_xml_get(element, "id"), json_integer((json_int_t)elements.count));
        *BRN_LIST_ADD(job->worker, &elements, const BrnXml *, 1) = element;
    }
    const char *instance_name = brn_format_string(job, "instance_%s", kind);
    BRN_XML_EACH (instance, root, instance_name) {
        const char *url = brn_xml_get(instance, "url"), *holder = brn_xml_get(instance->parent, "id");
        const json_t *found = json_object_get(places, url + (*url == '#'));
        if (!json_object_get(importer->nodes, holder))
            continue;
        if (!found || !elements.items) {
            brn_scene_note(job->scene, "the %s \"%.200s\" is not in this file and was left out", kind, url);
            continue;
        }
        const BrnXml *element = ((const BrnXml **)elements.items)[json_integer_value(found)];
        const BrnXml *common = child_named(element, "technique_common");
        const char *name = brn_xml_get(element, *brn_xml_get(element, "name") ? "name" : "id");
        BrnOpticsPlace place = {holder, name, BRN_MATRIX_IDENTITY};
        if (brn_xml_is(element, "camera"))
            brn_import_camera(importer, &place, read_camera(job->worker, common, metres));
        else
            brn_import_light(importer, &place, read_light(job->worker, common));
    }
}

void brn_collada_import_optics(BrnImporter *importer, const BrnXml *root, double metres) {
    import_kind(importer, root, "camera", metres);
    import_kind(importer, root, "light", metres);
}
