/* Builds a small scene in memory and streams it, to list its tree, properties and materials as a viewer would. */
#include <burin/compile.h>
#include <burin/contents.h>

#include <stdio.h>

static const char scene[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
    " \"nodes\": [{\"name\": \"Boat\", \"children\": [1]},"
    "             {\"name\": \"Sail\", \"mesh\": 0, \"extras\": {\"Cloth\": {\"Weight\": 180, \"Reefs\": [2, 4]}}}],"
    " \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}],"
    " \"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": [0.6, 0.1, 0.05, 1], \"metallicFactor\": 0}}],"
    " \"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}],"
    " \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"buffers\": [{\"byteLength\": 36,"
    " \"uri\": \"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";

/* A viewer asks again in its next frame. This waits instead, and is false if the answer will not come. */
static bool fetch_more(BrnStream *stream, BrnError *error) {
    BrnStreamFrame frame;
    brn_stream_wait(stream, 1);
    if (brn_stream_update(stream, NULL, &frame, error) != BRN_OK)
        return false;
    if (frame.problem)
        (void)snprintf(error->message, sizeof error->message, "%s", frame.problem);
    return !frame.problem;
}

static bool list(BrnStream *stream, BrnError *error) {
    uint32_t node_count, row_count;
    while (!brn_stream_tree(stream, &node_count))
        if (!fetch_more(stream, error))
            return false;
    for (uint32_t i = 0; i < node_count; i++) {
        const BrnProperty *rows;
        while (!brn_stream_properties(stream, i, &rows, &row_count))
            if (!fetch_more(stream, error))
                return false;
        BrnTreeNode node = brn_stream_node(stream, i);
        printf("%*s%s\n", 2 * (int)node.depth, "", node.name);
        for (uint32_t r = 0; r < row_count; r++)
            printf("%*s  %s, %s: %s\n", 2 * (int)node.depth, "", rows[r].set, rows[r].name, rows[r].value);
    }
    BrnMaterial material;
    if (brn_stream_material(stream, 0, &material)) /* It came with the head. */
        printf("Colour %g %g %g\n", material.color[0], material.color[1], material.color[2]);
    return true;
}

int main(void) {
    FILE *file = fopen("boat.gltf", "w");
    if (!file)
        return 1;
    (void)fputs(scene, file);
    (void)fclose(file);

    BrnModel *model = NULL;
    BrnPackage *package = NULL;
    BrnStream *stream = NULL;
    BrnError error;
    int failed = brn_model_open("boat.gltf", NULL, &model, &error) || brn_build(model, NULL, &package, NULL, &error) ||
                 brn_stream_open(&(BrnStreamDesc){.location = "boat", .read = brn_package_read, .context = package},
                                 &stream, &error) ||
                 !list(stream, &error);
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    brn_stream_close(stream);
    brn_package_close(package);
    brn_model_close(model);
    return failed;
}
