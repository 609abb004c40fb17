#include "cli/info_cad.h"

#include "compile/cad.h"

#include <stdlib.h>
#include <string.h>

enum { TOP_LINES = 24, NAMED_FAILURES = 20 };

/* The model's own text, made safe for a terminal. */
typedef struct Shown {
    char text[400];
} Shown;

static Shown shown(const char *text) {
    Shown safe;
    (void)snprintf(safe.text, sizeof safe.text, "%s", text ? text : "");
    for (unsigned char *c = (unsigned char *)safe.text; *c; c++)
        if (*c < ' ' || *c == 0x7f || (*c == 0xc2 && c[1] < 0xa0))
            *c = '?';
    return safe;
}

static Shown member(const json_t *object, const char *key) {
    return shown(json_string_value(json_object_get(object, key)));
}

static void report_sources(CliReport *report, const BrnScene *scene, uint32_t nodes) {
    json_t *sources = cli_set_array(report->fields, "sources");
    for (uint32_t n = 0; n < nodes; n++) {
        json_t *source = brn_node_source(scene, n);
        if (!source)
            continue;
        json_array_append(sources, source);
        cli_say(report, "source-exact  %s, %s, tessellated to %.3g mm and %.3g rad", member(source, "file").text,
                member(source, "schema").text, 1000 * json_number_value(json_object_get(source, "tolerance")),
                json_number_value(json_object_get(source, "angle")));
        const json_t *failures = json_object_get(source, "failures");
        for (size_t i = 0; i < json_array_size(failures) && i < NAMED_FAILURES; i++)
            cli_say(report, "  missing: %s", shown(json_string_value(json_array_get(failures, i))).text);
        if (json_array_size(failures) > NAMED_FAILURES)
            cli_say(report, "  and %zu more, which --json lists", json_array_size(failures) - NAMED_FAILURES);
    }
}

static void set_colors(json_t *prototype, const BrnScene *scene, const BrnSceneMesh *mesh) {
    json_t *colors = cli_set_array(prototype, "colors");
    for (uint32_t p = mesh->first_part; p < mesh->first_part + mesh->part_count; p++) {
        const json_t *material =
            json_array_get(json_object_get(scene->document, "materials"), scene->parts[p].material);
        json_t *color = json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorFactor");
        if (color)
            json_array_append(colors, color);
    }
}

static void report_prototypes(CliReport *report, const BrnPackage *package, const BrnPackageInfo *info) {
    const BrnScene *scene = package->model->scene;
    json_t *prototypes = cli_set_array(report->fields, "prototypes");
    uint64_t count = 0, faces = 0, edges = 0, reduced = 0;
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        const BrnCadMesh *cad = &scene->meshes[m].cad;
        const BrnHierarchyRecord *record = &package->reader.directory.meshes[m];
        json_t *preview = brn_package_preview_record(package, m);
        count += cad->face_count > 0;
        faces += cad->face_count;
        edges += cad->edge_count;
        reduced += !strcmp(member(preview, "kind").text, "simplified");
        if (!report->as_json || cad->face_count == 0)
            continue;
        json_t *prototype = cli_append_object(prototypes);
        cli_set_count(prototype, "mesh", m);
        json_object_set(prototype, "name",
                        json_object_get(json_array_get(json_object_get(scene->document, "meshes"), m), "name"));
        cli_set_count(prototype, "occurrences", record->instance_count);
        cli_set_count(prototype, "faces", cad->face_count);
        cli_set_count(prototype, "edges", cad->edge_count);
        set_colors(prototype, scene, &scene->meshes[m]);
        json_t *finest = cli_set_object(prototype, "finest");
        cli_set_text(finest, "kind", "tessellated");
        cli_set_count(finest, "triangles", record->triangle_count);
        cli_set_number(finest, "error_to_cad", (cad->tolerance + record->finest_error) * record->stretch);
        json_object_set(prototype, "preview", preview);
    }
    cli_set_number(json_object_get(report->fields, "preview"), "error_to_cad",
                   info->preview_error + info->cad_tolerance);
    cli_say(report, "tessellated   %s with %s and %s", cli_counted(count, "prototype").text,
            cli_counted(faces, "face").text, cli_counted(edges, "edge").text);
    cli_say(report, "simplified    %s of them in the preview, which is within %s of the CAD surface",
            cli_count(reduced).text, cli_bound(info->preview_error + info->cad_tolerance).text);
}

typedef struct Tree {
    const CliCall *call;
    CliReport *report;
    BrnPackage *package;
    const json_t *nodes;
    json_t *entries;
    uint32_t deepest, found; /* The first is the last depth that is printed. */
} Tree;

static void say_properties(CliReport *report, json_t *sets) {
    const char *set_name = NULL, *key = NULL;
    json_t *set = NULL, *value = NULL;
    json_object_foreach(sets, set_name, set) {
        cli_say(report, "    %s", shown(set_name).text);
        json_object_foreach(set, key, value) {
            char *text = json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
            cli_say(report, "      %s: %s", shown(key).text, shown(text ? text : json_string_value(value)).text);
            free(text);
        }
    }
}

static bool is_named(const BrnNodeInfo *node, const char *wanted) {
    return (node->id && !strcmp(node->id, wanted)) || (node->name && !strcmp(node->name, wanted));
}

static BrnStatus report_node(Tree *tree, uint32_t index, uint32_t depth, BrnError *err) {
    const char *wanted = tree->call->object;
    if (!wanted && !tree->report->as_json && depth > tree->deepest)
        return BRN_OK;
    BrnNodeInfo node;
    BrnStatus status = brn_package_node(tree->package, index, &node, err);
    if (status != BRN_OK || (wanted && !is_named(&node, wanted)))
        return status;
    tree->found++;
    const json_t *json = json_array_get(tree->nodes, index);
    size_t hidden = depth == tree->deepest ? json_array_size(json_object_get(json, "children")) : 0;
    cli_say(tree->report, "%*s%s%s%s%s%s%s%s", wanted ? 0 : 2 * (int)(depth < 40 ? depth : 40), "",
            node.name ? shown(node.name).text : "(no name)", node.class_name ? "  " : "", shown(node.class_name).text,
            node.id ? "  " : "", shown(node.id).text, hidden ? "  +" : "", hidden ? cli_count(hidden).text : "");
    if (!wanted && !tree->report->as_json)
        return BRN_OK;
    json_t *entry = json_pack("{sIso*ss*ss*ss*sO*so*}", "node", (json_int_t)index, "parent",
                              node.parent == BRN_NO_OBJECT ? NULL : json_integer(node.parent), "name", node.name,
                              "class", node.class_name, "id", node.id, "mesh", json_object_get(json, "mesh"),
                              "properties", node.properties ? json_loads(node.properties, 0, NULL) : NULL);
    say_properties(tree->report, json_object_get(entry, "properties"));
    return json_array_append_new(tree->entries, entry) ? brn_fail_memory(tree->call->operands[0], err) : BRN_OK;
}

typedef struct Visit {
    uint32_t node, depth;
} Visit;

/* The default scene's nodes, each before its children. Reading has checked that they form a tree. */
static uint32_t list_depth_first(const json_t *document, uint32_t count, Visit *stack, Visit *order) {
    const json_t *scene = json_array_get(json_object_get(document, "scenes"),
                                         (size_t)json_integer_value(json_object_get(document, "scene")));
    uint32_t listed = 0, waiting = 0, depth = 0;
    for (const json_t *children = json_object_get(scene, "nodes");;) {
        for (size_t c = json_array_size(children); c-- > 0 && listed + waiting < count;)
            stack[waiting++] = (Visit){(uint32_t)json_integer_value(json_array_get(children, c)), depth};
        if (waiting == 0)
            return listed;
        Visit next = order[listed++] = stack[--waiting];
        depth = next.depth + 1;
        children = json_object_get(json_array_get(json_object_get(document, "nodes"), next.node), "children");
    }
}

static uint32_t deepest_that_fits(const Visit *order, uint32_t count) {
    uint32_t at_depth[TOP_LINES + 1] = {0}, depth = 0;
    for (uint32_t i = 0; i < count; i++)
        at_depth[order[i].depth < TOP_LINES ? order[i].depth : TOP_LINES]++;
    for (uint32_t lines = at_depth[0]; depth < TOP_LINES && lines + at_depth[depth + 1] <= TOP_LINES;)
        lines += at_depth[++depth];
    return depth;
}

static BrnStatus report_tree(Tree tree, uint32_t count, BrnError *err) {
    Visit *order = calloc(2 * (size_t)count, sizeof *order);
    if (!order)
        return brn_fail_memory(tree.call->operands[0], err);
    count = list_depth_first(tree.package->model->scene->document, count, order + count, order);
    tree.deepest = tree.call->tree || tree.call->object ? UINT32_MAX : deepest_that_fits(order, count);
    BrnStatus status = BRN_OK;
    for (uint32_t i = 0; i < count && status == BRN_OK; i++)
        status = report_node(&tree, order[i].node, order[i].depth, err);
    free(order);
    if (status == BRN_OK && tree.call->object && tree.found == 0)
        return brn_fail(err, BRN_IO, "%s: no object has the id or name \"%.200s\"; --tree lists them",
                        tree.call->operands[0], tree.call->object);
    if (!tree.call->object && tree.found < count)
        cli_say(tree.report, "--tree lists all %s; --object prints one's properties.", cli_count(count).text);
    return status;
}

BrnStatus cli_report_cad(const CliCall *call, CliReport *report, BrnPackage *package, const BrnPackageInfo *info,
                         BrnError *err) {
    if (info->nodes == 0)
        return call->tree || call->object
                   ? brn_fail(err, BRN_UNSUPPORTED, "%s: --tree and --object are for packages built from STEP or IFC",
                              call->operands[0])
                   : BRN_OK;
    const BrnScene *scene = package->model->scene;
    cli_say(report, "%s", "");
    report_sources(report, scene, info->nodes);
    report_prototypes(report, package, info);
    cli_say(report, "%s", "");
    return report_tree((Tree){call, report, package, json_object_get(scene->document, "nodes"),
                              .entries = cli_set_array(report->fields, "tree")},
                       info->nodes, err);
}
