/* The tree of nodes, in metres with Y up. */
#include "formats/modules/assimp/collada.h"
#include "formats/modules/assimp/fbx.h"
#include "formats/modules/assimp/optics.h"
#include "formats/modules/program/program.h"

#include <stdio.h>
#include <strings.h>

/* Returns `fallback` if the scene has no such number. */
static double setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32 || entry->mType == AI_FLOAT || entry->mType == AI_DOUBLE)
            return brn_scalar_load(entry->mType == AI_INT32   ? BRN_INT32
                                   : entry->mType == AI_FLOAT ? BRN_FLOAT32
                                                              : BRN_FLOAT64,
                                   entry->mData);
    }
    return fallback;
}

/* An FBX root has no transform of its own. What assimp puts there differs between its versions, so it is replaced. */
static BrnMatrix fbx_root_matrix(const BrnImporter *importer) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double metres = setting(importer->scene, "UnitScaleFactor", 1) / 100;
    double m[3][3];
    for (int to = 0; to < 3; to++)
        for (int from = 0; from < 3; from++)
            m[from][to] = setting(importer->scene, keys[to][0], to) == from
                              ? copysign(metres, setting(importer->scene, keys[to][1], 1))
                              : 0;
    BrnMatrix matrix = {
        .x = {m[0][0], m[0][1], m[0][2]}, .y = {m[1][0], m[1][1], m[1][2]}, .z = {m[2][0], m[2][1], m[2][2]}};
    if (!(metres > 0) || brn_matrix_determinant(&matrix) == 0)
        brn_format_fail(importer->job, BRN_CORRUPT, "GlobalSettings has no usable unit or axes; export the file again");
    return matrix;
}

typedef struct Tree {
    BrnImporter *importer;
    json_t *animated; /* Names, as keys. */
    BrnList holders;  /* Holder. */
} Tree;

typedef struct Holder {
    const AiNode *source;
    uint32_t node;
} Holder;

/* assimp makes a node of each pivot and offset of an FBX node. Those that no animation needs are multiplied out. */
static bool can_fold(const Tree *tree, const AiNode *source) {
    bool folds = strstr(source->mName.data, "_$AssimpFbx$_") && source->mNumMeshes == 0 &&
                 !json_object_get(tree->animated, source->mName.data);
    for (unsigned i = 0; folds && i < source->mNumChildren; i++)
        folds = !json_object_get(tree->animated, source->mChildren[i]->mName.data);
    return folds;
}

static void add_tree(Tree *tree, const AiNode *source, uint32_t parent, BrnMatrix matrix) {
    BrnImporter *importer = tree->importer;
    if (!can_fold(tree, source)) {
        parent = brn_convert_node(&importer->out, parent, brn_import_name(importer, source->mName.data), &matrix);
        matrix = BRN_MATRIX_IDENTITY;
        brn_import_list(importer, importer->nodes, source->mName.data, parent);
        if (source->mNumMeshes)
            *BRN_LIST_ADD(importer->job->worker, &tree->holders, Holder, 1) = (Holder){source, parent};
    }
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        BrnMatrix local = brn_import_matrix(&source->mChildren[i]->mTransformation);
        add_tree(tree, source->mChildren[i], parent, brn_matrix_multiply(&matrix, &local));
    }
}

/* assimp carries on without an FBX object that it cannot read, and says so only in its log. */
static void check_fbx_log(BrnFormatJob *job, const char *log) {
    for (size_t length = 0; *log; log += length + (log[length] != 0)) {
        length = strcspn(log, "\n");
        char line[400];
        (void)snprintf(line, sizeof line, "%.*s", (int)length, log);
        const char *text = strstr(line, "FBX");
        bool is_error = text && !strncmp(line, "Error", 5);
        if (is_error && (strstr(text, "FBX-DOM") || strstr(text, "FBX-Parser")))
            brn_format_fail(job, BRN_CORRUPT, "cannot be read as FBX (%s); copy or export it again", text);
        if (strstr(line, "incoming Model link") || strstr(line, "unrecognized geometry"))
            brn_scene_note(job->scene, "objects that are not polygons, such as NURBS, were left out");
        else if (is_error && !strstr(text, "no material assigned"))
            brn_scene_note(job->scene, "something was left out (%s)", text);
    }
}

static void import(BrnImporter *importer, BrnCollada *collada, BrnBytes file) {
    file = importer->is_fbx ? brn_fbx_prepare(importer->job, file) : brn_collada_prepare(importer, collada, file);
    BrnAssimpResult result = brn_assimp_import(file.data, file.size, importer->is_fbx ? "fbx" : "dae");
    if (!result.scene || !result.scene->mRootNode)
        brn_format_fail(importer->job, BRN_CORRUPT, "cannot be read as %s (%.300s); copy or export it again",
                        importer->is_fbx ? "FBX" : "Collada", result.problem);
    importer->scene = result.scene;
    if (importer->is_fbx)
        check_fbx_log(importer->job, result.log);
    else
        brn_collada_restore_morphs(importer, collada);
}

void brn_program_answer(BrnFormatJob *job, BrnBytes request) {
    bool is_fbx = !strcasecmp(brn_path_extension(job->path), ".fbx");
    BrnImporter importer = {brn_convert_begin(job), job, .is_fbx = is_fbx};
    json_t **tables[] = {&importer.names, &importer.originals, &importer.images,
                         &importer.nodes, &importer.morphed,   &importer.meshes};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        *tables[i] = brn_json_hold(job, json_object());
    BrnCollada collada = {0};
    import(&importer, &collada, request);
    const struct aiScene *scene = importer.scene;
    Tree tree = {&importer, .animated = brn_json_hold(job, json_object())};
    for (unsigned a = 0; a < scene->mNumAnimations; a++)
        for (unsigned c = 0; c < scene->mAnimations[a]->mNumChannels; c++)
            brn_json_set(job, tree.animated, scene->mAnimations[a]->mChannels[c]->mNodeName.data, json_true());
    BrnMatrix root = is_fbx ? fbx_root_matrix(&importer) : brn_import_matrix(&scene->mRootNode->mTransformation);
    add_tree(&tree, scene->mRootNode, BRN_SCENE_NONE, root);
    brn_import_materials(&importer);
    const Holder *holders = tree.holders.items;
    for (size_t i = 0; i < tree.holders.count; i++)
        brn_import_node_meshes(&importer, holders[i].source, holders[i].node);
    brn_import_animations(&importer);
    if (!is_fbx)
        brn_collada_import_optics(&importer, collada.root, brn_d3_length(root.x));
    else if (scene->mNumCameras || scene->mNumLights)
        brn_fbx_import_optics(&importer, request, brn_d3_length(root.x));
    brn_convert_finish(&importer.out);
}
