/* The records of a reduced level in words, and in a glTF document. */
#include "compile/reduced/records.h"

#define WORD(words, index) ((size_t)(index) < sizeof(words) / sizeof *(words) ? (words)[index] : "")

const char *brn_check_name(BrnCheck check) {
    static const char *const words[] = {"p95",      "maximum",     "analytic", "open_edges", "cad_edges",
                                        "sections", "silhouettes", "euler",    "identity"};
    return WORD(words, check);
}

const char *brn_verdict_name(BrnVerdict verdict) {
    static const char *const words[] = {"none", "passed", "failed", "not-applicable"};
    return WORD(words, verdict);
}

const char *brn_method_name(BrnMethod method) {
    static const char *const words[] = {"none", "collapse", "retessellation", "retessellation+collapse"};
    return WORD(words, method);
}

const char *brn_method_kind(BrnMethod method) { return method == BRN_METHOD_NONE ? "tessellated" : "simplified"; }

const char *brn_kept_reason_name(BrnKeptReason reason) {
    static const char *const words[] = {"none", "no-reduction", "checks-failed"};
    return WORD(words, reason);
}

json_t *brn_representation_json(const BrnPrototypeReport *r) {
    json_t *to_cad = r->error_to_cad > 0 ? json_real(r->error_to_cad) : NULL;
    if (r->error_to_cad > 0 && !to_cad)
        return NULL;
    if (r->method == BRN_METHOD_NONE)
        return json_pack("{ss sf so* sI ss}", "kind", brn_method_kind(r->method), "error", r->error, "error_to_cad",
                         to_cad, "triangles", (json_int_t)r->triangles, "reason", brn_kept_reason_name(r->reason));
    return json_pack("{ss ss sf so* sI sI}", "kind", brn_method_kind(r->method), "method", brn_method_name(r->method),
                     "error", r->error, "error_to_cad", to_cad, "triangles", (json_int_t)r->triangles,
                     "source_triangles", (json_int_t)r->source_triangles);
}

/* glTF allows extras that are not an object. Those move to "value" inside one. */
static json_t *extras_of(json_t *mesh) {
    json_t *extras = json_object_get(mesh, "extras");
    if (json_is_object(extras))
        return extras;
    extras = json_pack("{sO*}", "value", extras);
    return json_object_set_new(mesh, "extras", extras) == 0 ? extras : NULL;
}

/* NULL unless the member declares so many triangles. */
static json_t *declaration_in(const json_t *extras, const char *key, uint32_t triangles) {
    json_t *declaration = json_object_get(extras, key), *count = json_object_get(declaration, "triangles");
    return json_object_get(declaration, "kind") && json_is_integer(count) && json_integer_value(count) == triangles
               ? declaration
               : NULL;
}

bool brn_retire_representations(BrnScene *scene) {
    const json_t *meshes = json_object_get(scene->document, "meshes");
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        json_t *extras = json_object_get(json_array_get(meshes, m), "extras");
        json_t *declared = declaration_in(extras, "representation", scene->meshes[m].data.triangle_count);
        if (declared &&
            (json_object_set(extras, "source_representation", declared) || json_object_del(extras, "representation")))
            return false;
    }
    return true;
}

bool brn_declare_representations(BrnScene *scene, const BrnPrototypeReport *records) {
    const json_t *meshes = json_object_get(scene->document, "meshes");
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        if (records[m].source_triangles == 0)
            continue;
        json_t *extras = extras_of(json_array_get(meshes, m));
        /* A mesh that is kept is still what its file said that it was. */
        json_t *before = records[m].method == BRN_METHOD_NONE
                             ? declaration_in(extras, "source_representation", records[m].triangles)
                             : NULL;
        if (json_object_set_new(extras, "representation",
                                before ? json_incref(before) : brn_representation_json(&records[m])))
            return false;
    }
    return true;
}
