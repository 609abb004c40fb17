/* A stream never reads the glTF document, so its materials, images, tree and extras must say what that does. */
#include "compile/audit/levels.h"

#include "compile/cad.h"
#include "compile/contents/materials.h"
#include "compile/contents/outline.h"
#include "compile/package.h"
#include "package/tree.h"

#include <string.h>

static BrnStatus fail_differs(const BrnPackage *package, const char *what, uint32_t index, BrnError *err) {
    return brn_fail(err, BRN_CORRUPT, "%s: %s %u is not as in the glTF document; build the package again",
                    package->model->name, what, index);
}

static BrnStatus check_count(const BrnPackage *package, BrnTableKind kind, size_t expected, BrnError *err) {
    uint32_t count = brn_reader_count(&package->reader, kind);
    return count == expected
               ? BRN_OK
               : brn_fail(err, BRN_CORRUPT, "%s: its %s table has %u records in place of %zu; build the package again",
                          package->model->name, brn_table_name(kind), count, expected);
}

static BrnStatus check_materials(const BrnPackage *package, BrnError *err) {
    const BrnScene *scene = package->model->scene;
    size_t count = json_array_size(json_object_get(scene->document, "materials"));
    BrnStatus status = check_count(package, BRN_TABLE_MATERIALS, count, err);
    for (uint32_t i = 0; i < count && status == BRN_OK; i++) {
        BrnMaterial own = brn_scene_material(scene, i);
        const uint8_t *stored = (const uint8_t *)&package->reader.directory.materials[i].material;
        if (memcmp(stored, (const uint8_t *)&own, sizeof own) != 0)
            status = fail_differs(package, "material", i, err);
    }
    bool has_lobes = brn_reader_count(&package->reader, BRN_TABLE_LOBES);
    status = status == BRN_OK && has_lobes ? check_count(package, BRN_TABLE_LOBES, count, err) : status;
    for (uint32_t i = 0; has_lobes && i < count && status == BRN_OK; i++) {
        BrnLobes own = brn_scene_lobes(scene, i);
        if (memcmp((const uint8_t *)&package->reader.directory.lobes[i], (const uint8_t *)&own, sizeof own) != 0)
            status = fail_differs(package, "material", i, err);
    }
    return status;
}

static BrnStatus check_images(BrnWorker *worker, const BrnPackage *package, BrnError *err) {
    const BrnScene *scene = package->model->scene;
    size_t count = json_array_size(json_object_get(scene->document, "images"));
    BrnBlob *checked = BRN_SCRATCH_ZERO(worker, BrnBlob, count ? scene->view_count : 0); /* Images may share a view. */
    BrnStatus status = check_count(package, BRN_TABLE_IMAGES, count, err);
    for (uint32_t i = 0; i < count && status == BRN_OK; i++) {
        BrnBlob blob = package->reader.directory.images[i];
        uint32_t view = brn_scene_image_view(scene, i);
        if (blob.bytes && !memcmp(&checked[view], &blob, sizeof blob))
            continue;
        checked[view] = blob;
        status = brn_package_check_blob(package, blob, err);
        if (status == BRN_OK && !brn_package_blob_equals(package, blob, scene->views[view]))
            status = fail_differs(package, "image", i, err);
    }
    return status;
}

static bool is_same_node(const BrnTree *tree, const BrnTreeEntry *entry, const BrnOutlineNode *node) {
    return entry->gltf_node == node->gltf_node && entry->depth == node->depth &&
           entry->has_extras == node->has_extras &&
           (entry->properties != BRN_PACKAGE_NONE) == (node->has_extras || node->has_cad_properties) &&
           !strcmp(tree->text.items + entry->name, node->name) &&
           !strcmp(tree->text.items + entry->class_name, node->class_name) &&
           !strcmp(tree->text.items + entry->id, node->id);
}

static BrnStatus check_extras(const BrnPackage *package, const BrnTreeEntry *entry, BrnError *err) {
    const char *text = NULL;
    BrnStatus status = brn_package_text(package, package->reader.directory.extras[entry->properties], &text, err);
    if (status != BRN_OK)
        return status;
    json_t *stored = json_loads(text ? text : "", 0, NULL);
    json_t *own = brn_node_extras(package->model->scene, entry->gltf_node);
    bool same = json_equal(stored, own);
    json_decref(stored);
    json_decref(own);
    return same ? BRN_OK : fail_differs(package, "the record of extras for node", entry->gltf_node, err);
}

static BrnStatus check_tree(BrnWorker *worker, const BrnPackage *package, BrnError *err) {
    const BrnReader *reader = &package->reader;
    const BrnTreeRecord *record = reader->directory.tree;
    BrnOutline outline = brn_scene_outline(worker, package->model->scene,
                                           brn_reader_count(reader, BRN_TABLE_NODES) ? reader->directory.nodes : NULL);
    BrnTree tree = {0};
    BrnStatus status = brn_package_check_blob(package, record->nodes, err);
    if (status == BRN_OK)
        status = brn_tree_decode(&reader->root, record, package->payload.data + record->nodes.offset, &tree,
                                 package->model->name, err);
    for (uint32_t i = 0, object = 0; status == BRN_OK && (i < outline.count || i < tree.nodes.count); i++) {
        if (i >= outline.count || i >= tree.nodes.count || tree.nodes.items[i].first_object != object ||
            !is_same_node(&tree, &tree.nodes.items[i], &outline.nodes[i])) {
            status = fail_differs(package, "its tree's node", i, err);
            break;
        }
        object += outline.nodes[i].objects;
        if (outline.nodes[i].has_extras)
            status = check_extras(package, &tree.nodes.items[i], err);
    }
    brn_tree_free(&tree);
    brn_drop(worker, outline.nodes);
    return status;
}

BrnStatus brn_audit_contents(BrnWorker *worker, const BrnPackage *package, BrnError *err) {
    BrnStatus status = BRN_OK;
    if (brn_root_is_bare(&package->reader.root)) {
        for (int kind = BRN_TABLE_MATERIALS; kind < BRN_TABLE_KINDS && status == BRN_OK; kind++)
            status = check_count(package, (BrnTableKind)kind, 0, err);
        return status;
    }
    status = check_count(package, BRN_TABLE_TREE, 1, err);
    if (status == BRN_OK)
        status = check_materials(package, err);
    if (status == BRN_OK)
        status = check_images(worker, package, err);
    return status == BRN_OK ? check_tree(worker, package, err) : status;
}
