/* The elements of a model part. Each belongs to the resource that began last, and a resource comes before its uses. */
#include "formats/common/resources.h"
#include "formats/common/srgb.h"
#include "formats/modules/3mf/model.h"

#include <stdio.h>
#include <stdlib.h>

#define SCHEMAS "http://schemas.microsoft.com/3dmanufacturing/"
#define CORE SCHEMAS "core/2015/02"
#define MATERIALS SCHEMAS "material/2015/02"
#define PRODUCTION SCHEMAS "production/2015/06"

enum { MOST_LAYERS = 64 };

typedef struct Parser {
    Brn3mfXml xml;
    Brn3mfModel *model;
    BrnFormatJob *job;
    bool is_root;
    double metres;
    const char *element, *resource; /* The names of the element in hand, and of the one that began `current`. */
    Brn3mfResource *current;
    const Brn3mfResource *group; /* The object's own, or the base materials of a composite, or NULL. */
    uint32_t property;           /* The object's own. */
    uint32_t material;           /* Of the group in hand. */
    double layers[MOST_LAYERS];  /* Its groups if it is layered, or its base materials if it is a composite. */
    size_t layer_count;
} Parser;

static const char *key_of(BrnWorker *worker, const char *part, uint32_t id) {
    size_t size = strlen(part) + 12;
    char *key = BRN_SCRATCH(worker, char, size);
    (void)snprintf(key, size, "%u %s", id, part);
    return key;
}

Brn3mfResource *brn_3mf_find(const Brn3mfModel *model, const char *part, uint32_t id) {
    size_t mark = brn_scratch_mark(model->job->worker);
    const json_t *place = json_object_get(model->known, key_of(model->job->worker, part, id));
    brn_scratch_release(model->job->worker, mark);
    return place ? ((Brn3mfResource **)model->resources.items)[json_integer_value(place)] : NULL;
}

static void begin_resource(Parser *p, int kind) {
    Brn3mfModel *model = p->model;
    uint32_t id = brn_3mf_index(&p->xml, "id");
    if (brn_3mf_find(model, p->xml.part, id))
        brn_3mf_fail(&p->xml, BRN_CORRUPT, "two resources have the id %u", id);
    brn_json_set(p->job, model->known, key_of(p->job->worker, p->xml.part, id),
                 json_integer((json_int_t)model->resources.count));
    p->current = *BRN_LIST_ADD(p->job->worker, &model->resources, Brn3mfResource *, 1) =
        BRN_KEEP(p->job->worker, Brn3mfResource, 1);
    *p->current = (Brn3mfResource){
        .kind = kind, .first = (uint32_t)model->properties.count, .metres = p->metres, .mesh = BRN_SCENE_NONE};
    p->resource = p->element;
    p->group = NULL;
    p->property = 0;
    p->material = BRN_SCENE_NONE;
    p->layer_count = 0;
}

static const Brn3mfResource *resource_of(const Parser *p, double id, unsigned kind) {
    const Brn3mfResource *found = id >= 0 && id <= INT32_MAX ? brn_3mf_find(p->model, p->xml.part, (uint32_t)id) : NULL;
    if (!found || found->kind != kind)
        brn_3mf_fail(&p->xml, BRN_CORRUPT, "no %s with the id %.0f comes before this",
                     kind == BRN_3MF_GROUP ? "property group" : "texture", id);
    return found;
}

static uint32_t property_in(const Parser *p, const Brn3mfResource *group, double index) {
    if (!group || !(index >= 0 && index < group->count))
        brn_3mf_fail(&p->xml, BRN_CORRUPT, "property %.0f is not in its group", index);
    return group->first + (uint32_t)index;
}

static Brn3mfProperty property_at(const Parser *p, uint32_t index) {
    return ((const Brn3mfProperty *)p->model->properties.items)[index];
}

static void add_property(Parser *p, Brn3mfProperty property) {
    p->current->count++;
    *BRN_LIST_ADD(p->job->worker, &p->model->properties, Brn3mfProperty, 1) = property;
}

/* Returns its index. */
static uint32_t add_material(Parser *p, const char *name, const float color[4]) {
    json_t *material = brn_resource_add_material(p->job);
    brn_convert_name(&p->model->out, material, name);
    brn_json_set(p->job, json_object_get(material, "pbrMetallicRoughness"), "baseColorFactor",
                 json_pack("[ffff]", color[0], color[1], color[2], color[3]));
    if (color[3] < 1)
        brn_json_set(p->job, material, "alphaMode", json_string("BLEND"));
    return (uint32_t)brn_json_count(p->model->out.document, "materials") - 1;
}

static void read_color(const Parser *p, const char *attribute, float out[4]) {
    const char *text = brn_3mf_text(&p->xml, attribute);
    size_t digits = text && *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits])
        brn_3mf_fail(&p->xml, BRN_CORRUPT, "%s must be #RRGGBB or #RRGGBBAA", attribute);
    unsigned long bits = strtoul(text + 1, NULL, 16);
    bits = digits == 6 ? bits << 8 | 0xff : bits;
    for (int k = 0; k < 3; k++)
        out[k] = brn_srgb_decode((double)(bits >> (24 - 8 * k) & 0xff) / 255);
    out[3] = (float)(bits & 0xff) / 255;
}

static void on_model(Parser *p) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 1e-2},
                 {"inch", 0.0254}, {"foot", 0.3048},     {"meter", 1}};
    const char *unit = brn_3mf_text(&p->xml, "unit");
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        p->metres = strcmp(unit ? unit : "millimeter", units[i].name) ? p->metres : units[i].metres;
    if (p->metres == 0)
        brn_3mf_fail(&p->xml, BRN_CORRUPT, "the unit \"%.50s\" is not one that 3MF has", unit);
    if (p->is_root)
        p->model->build.metres = p->metres;
    const char *required = brn_3mf_text(&p->xml, "requiredextensions");
    char *rest = brn_format_string(p->job, "%s", required ? required : "");
    for (const char *prefix = strsep(&rest, " "); prefix; prefix = strsep(&rest, " ")) {
        const char *name = json_string_value(json_object_get(p->xml.prefixes, prefix));
        if (*prefix && (!name || (strcmp(name, MATERIALS) != 0 && strcmp(name, PRODUCTION) != 0)))
            brn_format_fail(p->job, BRN_UNSUPPORTED,
                            "needs the 3MF extension %.200s, which Burin does not read; export it as plain triangles",
                            name ? name : prefix);
    }
}

static void on_object(Parser *p) {
    begin_resource(p, BRN_3MF_OBJECT);
    const char *name = brn_3mf_text(&p->xml, "name");
    p->current->name = brn_format_string(p->job, "%s", name ? name : "");
    if (!brn_3mf_text(&p->xml, "pid"))
        return;
    p->group = resource_of(p, brn_3mf_index(&p->xml, "pid"), BRN_3MF_GROUP);
    p->property = property_in(p, p->group, brn_3mf_text(&p->xml, "pindex") ? brn_3mf_index(&p->xml, "pindex") : 0);
}

static void on_vertex(Parser *p) {
    BrnDVec3 *point = BRN_LIST_ADD(p->job->worker, &p->current->points, BrnDVec3, 1);
    brn_3mf_numbers(&p->xml, "x", &point->x, 1, 1);
    brn_3mf_numbers(&p->xml, "y", &point->y, 1, 1);
    brn_3mf_numbers(&p->xml, "z", &point->z, 1, 1);
}

static void on_triangle(Parser *p) {
    static const char *const vertex_names[] = {"v1", "v2", "v3"};
    static const char *const property_names[] = {"p1", "p2", "p3"};
    Brn3mfResource *object = p->current;
    if (object->triangles.count == BRN_MOST_TRIANGLES / 2) /* Every corner is a vertex until they are joined. */
        brn_format_fail(p->job, BRN_UNSUPPORTED, "an object is past %d triangles; split it", BRN_MOST_TRIANGLES / 2);
    const Brn3mfResource *group =
        brn_3mf_text(&p->xml, "pid") ? resource_of(p, brn_3mf_index(&p->xml, "pid"), BRN_3MF_GROUP) : p->group;
    Brn3mfTriangle triangle = {.properties = {p->property}, .number = (uint32_t)object->triangles.count};
    for (int k = 0; k < 3; k++) {
        triangle.vertices[k] = brn_3mf_index(&p->xml, vertex_names[k]);
        if (triangle.vertices[k] >= object->points.count)
            brn_3mf_fail(&p->xml, BRN_CORRUPT, "%s names vertex %u, but there are %zu", vertex_names[k],
                         triangle.vertices[k], object->points.count);
        bool own = group && brn_3mf_text(&p->xml, property_names[k]);
        triangle.properties[k] =
            own ? property_in(p, group, brn_3mf_index(&p->xml, property_names[k])) : triangle.properties[0];
    }
    triangle.material = property_at(p, triangle.properties[0]).material;
    *BRN_LIST_ADD(p->job->worker, &object->triangles, Brn3mfTriangle, 1) = triangle;
}

static void add_use(Parser *p, Brn3mfResource *user) {
    const char *part = brn_3mf_text(&p->xml, PRODUCTION " path");
    double m[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    if (brn_3mf_text(&p->xml, "transform"))
        brn_3mf_numbers(&p->xml, "transform", m, 12, 12);
    *BRN_LIST_ADD(p->job->worker, &user->uses, Brn3mfUse, 1) =
        (Brn3mfUse){part ? brn_format_string(p->job, "%s", part) : p->xml.part,
                    brn_3mf_index(&p->xml, "objectid"),
                    {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}}};
}

static void on_component(Parser *p) { add_use(p, p->current); }

static void on_item(Parser *p) {
    if (p->is_root)
        add_use(p, &p->model->build);
}

static void on_group(Parser *p) { begin_resource(p, BRN_3MF_GROUP); }

static void on_base(Parser *p) {
    Brn3mfProperty property = {0};
    read_color(p, "displaycolor", property.color);
    property.material = add_material(p, brn_3mf_text(&p->xml, "name"), property.color);
    add_property(p, property);
}

static void add_vertex_color(Parser *p, Brn3mfProperty property) {
    if (p->material == BRN_SCENE_NONE)
        p->material = add_material(p, NULL, (const float[]){1, 1, 1, 1});
    if (property.color[3] < 1)
        brn_json_set(p->job, brn_json_item(p->model->out.document, "materials", p->material), "alphaMode",
                     json_string("BLEND"));
    property.material = p->material;
    property.colored = true;
    add_property(p, property);
}

static void on_color(Parser *p) {
    Brn3mfProperty property = {0};
    read_color(p, "color", property.color);
    add_vertex_color(p, property);
}

static int wrap_of(const char *style) {
    if (!style || !strcmp(style, "wrap"))
        return BRN_GL_REPEAT;
    return strcmp(style, "mirror") ? BRN_GL_CLAMP : BRN_GL_MIRROR;
}

static void on_texture(Parser *p) {
    begin_resource(p, BRN_3MF_TEXTURE);
    const char *path = brn_3mf_text(&p->xml, "path");
    if (!path)
        brn_3mf_fail(&p->xml, BRN_CORRUPT, "path is missing");
    size_t mark = brn_scratch_mark(p->job->worker);
    uint32_t image = brn_convert_image(&p->model->out, path, brn_3mf_read_part(p->model, path));
    brn_scratch_release(p->job->worker, mark);
    p->current->material = add_material(p, NULL, (const float[]){1, 1, 1, 1});
    int wrap[] = {wrap_of(brn_3mf_text(&p->xml, "tilestyleu")), wrap_of(brn_3mf_text(&p->xml, "tilestylev"))};
    const json_t *material = brn_json_item(p->model->out.document, "materials", p->current->material);
    brn_convert_texture(&p->model->out, image, wrap, json_object_get(material, "pbrMetallicRoughness"),
                        "baseColorTexture");
}

static void on_uv_group(Parser *p) {
    begin_resource(p, BRN_3MF_GROUP);
    p->material = resource_of(p, brn_3mf_index(&p->xml, "texid"), BRN_3MF_TEXTURE)->material;
}

static void on_uv(Parser *p) {
    double u = 0, v = 0;
    brn_3mf_numbers(&p->xml, "u", &u, 1, 1);
    brn_3mf_numbers(&p->xml, "v", &v, 1, 1);
    add_property(p, (Brn3mfProperty){p->material, {1, 1, 1, 1}, {(float)u, (float)(1 - v)}, .textured = true});
}

static void on_composites(Parser *p) {
    begin_resource(p, BRN_3MF_GROUP);
    p->group = resource_of(p, brn_3mf_index(&p->xml, "matid"), BRN_3MF_GROUP);
    p->layer_count = brn_3mf_numbers(&p->xml, "matindices", p->layers, 1, MOST_LAYERS);
}

/* A mixture of base materials shows the mixture of their colours. Shares that are all zero are equal. */
static void on_composite(Parser *p) {
    double shares[MOST_LAYERS] = {0}, total = 0, mixed[4] = {0};
    brn_3mf_numbers(&p->xml, "values", shares, 0, MOST_LAYERS);
    for (size_t i = 0; i < p->layer_count; i++)
        total += shares[i];
    for (size_t i = 0; i < p->layer_count; i++)
        for (int k = 0; k < 4; k++)
            mixed[k] += property_at(p, property_in(p, p->group, p->layers[i])).color[k] *
                        (total > 0 ? shares[i] / total : 1.0 / (double)p->layer_count);
    Brn3mfProperty property = {.color = {(float)mixed[0], (float)mixed[1], (float)mixed[2], (float)mixed[3]}};
    brn_attribute_repair(BRN_COLOR, property.color);
    add_vertex_color(p, property);
}

static void on_layers(Parser *p) {
    begin_resource(p, BRN_3MF_GROUP);
    p->layer_count = brn_3mf_numbers(&p->xml, "pids", p->layers, 1, MOST_LAYERS);
    brn_scene_note(p->job->scene, "layers of colours and textures are not blended; the top one is shown");
}

static void on_layered(Parser *p) {
    double indices[MOST_LAYERS] = {0};
    brn_3mf_numbers(&p->xml, "pindices", indices, 0, MOST_LAYERS);
    size_t top = p->layer_count ? p->layer_count - 1 : 0;
    add_property(p, property_at(p, property_in(p, resource_of(p, p->layers[top], BRN_3MF_GROUP), indices[top])));
}

static void on_lattice(Parser *p) {
    brn_scene_note(p->job->scene, "a beam lattice was left out; export it as triangles");
}

static void on_element(Brn3mfXml *xml, const char *name) {
    static const struct {
        const char *name;
        void (*read)(Parser *p);
        const char *resource; /* That it belongs in, if any. */
    } elements[] = {{CORE " triangle", on_triangle, CORE " object"},
                    {CORE " vertex", on_vertex, CORE " object"},
                    {CORE " model", on_model, NULL},
                    {CORE " object", on_object, NULL},
                    {CORE " component", on_component, CORE " object"},
                    {CORE " item", on_item, NULL},
                    {CORE " basematerials", on_group, NULL},
                    {CORE " base", on_base, CORE " basematerials"},
                    {MATERIALS " colorgroup", on_group, NULL},
                    {MATERIALS " color", on_color, MATERIALS " colorgroup"},
                    {MATERIALS " texture2d", on_texture, NULL},
                    {MATERIALS " texture2dgroup", on_uv_group, NULL},
                    {MATERIALS " tex2coord", on_uv, MATERIALS " texture2dgroup"},
                    {MATERIALS " compositematerials", on_composites, NULL},
                    {MATERIALS " composite", on_composite, MATERIALS " compositematerials"},
                    {MATERIALS " multiproperties", on_layers, NULL},
                    {MATERIALS " multi", on_layered, MATERIALS " multiproperties"},
                    {SCHEMAS "beamlattice/2017/02 beamlattice", on_lattice, NULL}};
    Parser *p = xml->context;
    if (p->metres == 0 && strcmp(name, CORE " model") != 0)
        brn_3mf_fail(xml, BRN_CORRUPT, "the first element must be the model of " CORE);
    for (size_t i = 0; i < sizeof elements / sizeof *elements; i++) {
        if (strcmp(name, elements[i].name) != 0)
            continue;
        if (elements[i].resource && (!p->resource || strcmp(p->resource, elements[i].resource) != 0))
            brn_3mf_fail(xml, BRN_CORRUPT, "this element is outside the resource that it belongs in");
        p->element = elements[i].name;
        elements[i].read(p);
        return;
    }
}

void brn_3mf_load(Brn3mfModel *model, const char *part) {
    const char *key = brn_format_string(model->job, " %s", part);
    if (json_object_get(model->known, key))
        return;
    Parser p = {
        {model, part, on_element, .context = &p}, model, model->job, .is_root = json_object_size(model->known) == 0};
    brn_json_set(model->job, model->known, key, json_true());
    brn_3mf_parse(&p.xml);
}
