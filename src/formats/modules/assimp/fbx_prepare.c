#include "formats/modules/assimp/fbx.h"

/* The tables have ids as keys. */
typedef struct Rewrite {
    BrnFormatJob *job;
    BrnFbxFile file;
    json_t *kinds; /* Of every object: 'G' for a geometry, 'D' for one that is deformed, 'M' for a material, or 0. */
    json_t *materials; /* Of each model, an array. */
    json_t *copies;    /* Of each geometry, an array of new ids. */
    json_t *moved;     /* From "geometry model" to the id of the copy that the model is to place. */
    int64_t last_id;
    BrnList out;
} Rewrite;

static BrnJsonPath pair_of(const BrnFbxRecord *link) {
    return brn_json_path("%lld %lld", (long long)link->ids[0], (long long)link->ids[1]);
}

static json_int_t kind_of(const Rewrite *r, int64_t id) {
    return json_integer_value(json_object_get(r->kinds, brn_fbx_key(id).text));
}

static void survey(Rewrite *r, const BrnFbxRecord *links) {
    BrnFbxRecord objects = brn_fbx_child(&r->file, &r->file.root, "Objects");
    for (BrnFbxRecord object = {0}; brn_fbx_next(&r->file, &objects, &object);) {
        int kind = brn_fbx_is(&object, "Geometry") ? 'G' : brn_fbx_is(&object, "Material") ? 'M' : 0;
        brn_json_set(r->job, r->kinds, brn_fbx_key(object.ids[0]).text, json_integer(kind));
    }
    for (BrnFbxRecord link = {0}; brn_fbx_next(&r->file, links, &link);) { /* Each is from a child to its parent. */
        if (kind_of(r, link.ids[0]) == 'M')
            brn_json_add(r->job, r->materials, brn_fbx_key(link.ids[1]).text, json_integer(link.ids[0]));
        else if (kind_of(r, link.ids[1]) == 'G')
            brn_json_set(r->job, r->kinds, brn_fbx_key(link.ids[1]).text, json_integer('D'));
    }
}

/* The geometry with its model's materials, in scratch memory. */
static const char *choice_of(const Rewrite *r, const BrnFbxRecord *link) {
    enum { DIGITS = 21 };
    const json_t *materials = json_object_get(r->materials, brn_fbx_key(link->ids[1]).text);
    char *text = BRN_SCRATCH(r->job->worker, char, DIGITS *(json_array_size(materials) + 2));
    char *end = stpcpy(stpcpy(text, brn_fbx_key(link->ids[0]).text), ":");
    for (size_t i = 0; i < json_array_size(materials); i++)
        end = stpcpy(stpcpy(end, brn_fbx_key(json_integer_value(json_array_get(materials, i))).text), " ");
    return text;
}

static int64_t add_copy(Rewrite *r, int64_t geometry) {
    if (kind_of(r, geometry) == 'D') {
        brn_scene_note(r->job->scene, "instances of a skinned or morphed mesh all have the first one's materials");
        return geometry;
    }
    while (json_object_get(r->kinds, brn_fbx_key(++r->last_id).text)) {
    }
    brn_json_add(r->job, r->copies, brn_fbx_key(geometry).text, json_integer(r->last_id));
    return r->last_id;
}

static void plan_copies(Rewrite *r, const BrnFbxRecord *links) {
    json_t *chosen = brn_json_hold(r->job, json_object()); /* From a choice to its geometry; and each geometry met. */
    for (BrnFbxRecord link = {0}; brn_fbx_next(&r->file, links, &link);) {
        int64_t geometry = link.ids[0];
        if (kind_of(r, geometry) != 'G' && kind_of(r, geometry) != 'D')
            continue;
        const char *choice = choice_of(r, &link);
        if (!json_object_get(chosen, choice))
            brn_json_set(
                r->job, chosen, choice,
                json_integer(json_object_get(chosen, brn_fbx_key(geometry).text) ? add_copy(r, geometry) : geometry));
        brn_json_set(r->job, chosen, brn_fbx_key(geometry).text, json_true());
        brn_json_set(r->job, r->moved, pair_of(&link).text, json_incref(json_object_get(chosen, choice)));
    }
}

/* Depth 1 is a section, and 2 an object or a link. Below that, only a binary file has offsets to change. */
static void write_record(Rewrite *r, const BrnFbxRecord *record, int64_t id, int depth) {
    size_t start = brn_fbx_begin(r->job->worker, &r->out, &r->file, record, id);
    bool has_links = depth == 1 && brn_fbx_is(record, "Connections");
    bool has_objects = depth == 1 && brn_fbx_is(record, "Objects");
    BrnFbxRecord child = {0};
    while ((depth < 2 || r->file.offset_bytes) && brn_fbx_next(&r->file, record, &child)) {
        const json_t *moved = has_links ? json_object_get(r->moved, pair_of(&child).text) : NULL;
        write_record(r, &child, moved ? json_integer_value(moved) : child.ids[0], depth + 1);
        const json_t *copies = has_objects && brn_fbx_is(&child, "Geometry")
                                   ? json_object_get(r->copies, brn_fbx_key(child.ids[0]).text)
                                   : NULL;
        for (size_t i = 0; i < json_array_size(copies); i++)
            write_record(r, &child, json_integer_value(json_array_get(copies, i)), depth + 1);
    }
    brn_fbx_end(r->job->worker, &r->out, &r->file, record, &child, start);
}

BrnBytes brn_fbx_prepare(BrnFormatJob *job, BrnBytes file) {
    Rewrite r = {job,
                 brn_fbx_open(file),
                 .kinds = brn_json_hold(job, json_object()),
                 .materials = brn_json_hold(job, json_object()),
                 .copies = brn_json_hold(job, json_object()),
                 .moved = brn_json_hold(job, json_object())};
    BrnFbxRecord links = brn_fbx_child(&r.file, &r.file.root, "Connections");
    survey(&r, &links);
    plan_copies(&r, &links);
    if (json_object_size(r.copies) == 0)
        return file;
    write_record(&r, &r.file.root, 0, 0);
    return (BrnBytes){r.out.items, r.out.count};
}
