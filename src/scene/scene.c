#include "scene/scene.h"

#include "base/status.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { READABLE_TAIL = 64, LONGEST_NOTE = 1024, LEAST_ADOPTED_WORDS = 1 << 14 };

typedef struct BrnSceneBlock {
    _Alignas(16) struct BrnSceneBlock *next;
    BrnBytes file, mapping; /* From brn_file_map and from mmap, or empty. */
    void *adopted;          /* From malloc, or NULL. */
} BrnSceneBlock;

BrnScene *brn_scene_create(void) {
    BrnScene *scene = calloc(1, sizeof *scene);
    if (!scene)
        return NULL;
    scene->document = json_pack("{s{ss}sis[{s[]}]s[]s[]}", "asset", "version", "2.0", "scene", 0, "scenes", "nodes",
                                "nodes", "meshes");
    scene->notes = json_array();
    scene->noted = json_object();
    scene->sources = json_array();
    if (scene->document && scene->notes && scene->noted && scene->sources)
        return scene;
    brn_scene_destroy(scene);
    return NULL;
}

void brn_scene_destroy(BrnScene *scene) {
    if (!scene)
        return;
    for (uint32_t i = 0; i < scene->part_count; i++)
        json_decref(scene->parts[i].json);
    json_decref(scene->document);
    json_decref(scene->package);
    json_decref(scene->notes);
    json_decref(scene->noted);
    json_decref(scene->sources);
    for (BrnSceneBlock *block = scene->blocks, *next = NULL; block; block = next) {
        next = block->next;
        brn_file_unmap(block->file);
        if (block->mapping.size)
            (void)munmap((void *)block->mapping.data, block->mapping.size);
        free(block->adopted);
        free(block);
    }
    free(scene);
}

static BrnSceneBlock *add_block(BrnScene *scene, size_t bytes) {
    BrnSceneBlock *block = malloc(sizeof *block + bytes + READABLE_TAIL);
    if (!block)
        return NULL;
    brn_prefer_huge_pages((char *)block, bytes);
    *block = (BrnSceneBlock){.next = scene->blocks};
    while (!atomic_compare_exchange_weak(&scene->blocks, &block->next, block)) {
    }
    return block;
}

void *brn_scene_alloc(BrnScene *scene, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return NULL;
    BrnSceneBlock *block = add_block(scene, bytes);
    return block ? block + 1 : NULL;
}

/* With a worker, the words are that job's to give, and a large array is not copied. */
static const void *own_words(BrnScene *scene, BrnWorker *giver, const void *words, size_t count, bool *failed) {
    if (!words)
        return NULL;
    if (giver && count >= LEAST_ADOPTED_WORDS) {
        void *trimmed = brn_keep(giver, (void *)words, count, sizeof(uint32_t));
        BrnSceneBlock *block = add_block(scene, 0);
        *failed = *failed || !block;
        if (block)
            block->adopted = brn_unkeep(giver, trimmed);
        return trimmed;
    }
    void *copy = brn_scene_alloc(scene, count, sizeof(uint32_t));
    *failed = *failed || !copy;
    if (copy)
        memcpy(copy, words, count * sizeof(uint32_t));
    if (giver)
        brn_drop(giver, (void *)words);
    return copy;
}

static bool own_mesh(BrnScene *scene, BrnWorker *giver, const BrnMeshData *mesh, BrnMeshData *out) {
    bool failed = false;
    size_t vertices = mesh->vertex_count;
    BrnMeshData own = *mesh;
    own.positions = own_words(scene, giver, mesh->positions, vertices * 3, &failed);
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        own.attributes[a] = own_words(scene, giver, mesh->attributes[a], vertices * brn_attribute_width(a), &failed);
    own.indices = own_words(scene, giver, mesh->indices, (size_t)mesh->triangle_count * 3, &failed);
    own.parts = own_words(scene, giver, mesh->parts, mesh->triangle_count, &failed);
    if (!failed)
        *out = own;
    return !failed;
}

bool brn_scene_copy_mesh(BrnScene *scene, const BrnMeshData *mesh, BrnMeshData *out) {
    return own_mesh(scene, NULL, mesh, out);
}

BrnMeshData brn_scene_take_mesh(BrnWorker *worker, BrnScene *scene, const BrnMeshData *mesh) {
    BrnMeshData taken;
    if (!own_mesh(scene, worker, mesh, &taken))
        brn_job_abandon(worker);
    return taken;
}

BrnStatus brn_scene_map_file(BrnScene *scene, const char *path, BrnBytes *out, BrnError *err) {
    BrnSceneBlock *block = add_block(scene, 0);
    if (!block || json_array_append_new(scene->sources, json_string_nocheck(path)))
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to read it", path);
    BrnStatus status = brn_file_map(path, &block->file, err);
    *out = block->file;
    return status;
}

uint8_t *brn_scene_map_memory(BrnScene *scene, int file, size_t offset, size_t size) {
    BrnSceneBlock *block = add_block(scene, 0);
    void *memory = block && !ftruncate(file, (off_t)(offset + size + READABLE_TAIL))
                       ? mmap(NULL, size + READABLE_TAIL, PROT_READ | PROT_WRITE, MAP_SHARED, file, (off_t)offset)
                       : MAP_FAILED;
    if (memory == MAP_FAILED)
        return NULL;
    block->mapping = (BrnBytes){memory, size + READABLE_TAIL};
    return memory;
}

void brn_scene_note(BrnScene *scene, const char *format, ...) {
    char note[LONGEST_NOTE];
    va_list arguments;
    va_start(arguments, format);
    brn_vformat(note, sizeof note, format, arguments);
    va_end(arguments);
    for (char *c = note; *c; c++) /* Names come from the model, and notes go to a terminal. */
        if ((unsigned char)*c < ' ')
            *c = '?';
    json_t *text = brn_scene_text(note, strlen(note));
    if (text && !json_object_get(scene->noted, note) && !json_object_set_nocheck(scene->noted, note, json_true()))
        (void)json_array_append(scene->notes, text);
    json_decref(text);
}

const char *brn_scene_note_at(const BrnScene *scene, size_t index) {
    return json_string_value(json_array_get(scene->notes, index));
}

json_t *brn_scene_text(const char *bytes, size_t length) {
    length = strnlen(bytes, length);
    json_t *text = json_stringn(bytes, length);
    char *encoded = text ? NULL : malloc(2 * length + 1);
    if (!encoded)
        return text;
    size_t size = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)bytes[i];
        if (c >= 0x80)
            encoded[size++] = (char)(0xc0 | c >> 6);
        encoded[size++] = (char)(c >= 0x80 ? c & 0xbf : c);
    }
    text = json_stringn(encoded, size);
    free(encoded);
    return text;
}

bool brn_scene_add_object(BrnScene *scene, json_t *name, BrnDVec3 origin) {
    json_t *meshes = json_object_get(scene->document, "meshes");
    json_t *nodes = json_object_get(scene->document, "nodes");
    json_t *roots = json_object_get(json_array_get(json_object_get(scene->document, "scenes"), 0), "nodes");
    json_t *node = json_pack("{sO*sI}", "name", name, "mesh", (json_int_t)json_array_size(meshes));
    bool failed = json_array_append_new(meshes, json_pack("{sO*s[]}", "name", name, "primitives"));
    json_decref(name);
    if (origin.x != 0 || origin.y != 0 || origin.z != 0)
        failed |= json_object_set_new(node, "translation", json_pack("[fff]", origin.x, origin.y, origin.z)) != 0;
    failed |= json_array_append_new(roots, json_integer((json_int_t)json_array_size(nodes))) != 0;
    return !json_array_append_new(nodes, node) && !failed;
}

BrnScene *brn_scene_from_mesh(const BrnMeshData *mesh) {
    uint32_t last_part = 0;
    for (uint32_t t = 0; mesh->parts && t < mesh->triangle_count; t++)
        last_part = mesh->parts[t] > last_part ? mesh->parts[t] : last_part;
    BrnScene *scene = last_part < UINT32_MAX ? brn_scene_create() : NULL;
    if (!scene)
        return NULL;
    scene->meshes = brn_scene_alloc(scene, 1, sizeof *scene->meshes);
    scene->placements = brn_scene_alloc(scene, 1, sizeof *scene->placements);
    scene->parts = brn_scene_alloc(scene, (size_t)last_part + 1, sizeof *scene->parts);
    if (!scene->meshes || !scene->placements || !scene->parts || !brn_scene_add_object(scene, NULL, (BrnDVec3){0})) {
        brn_scene_destroy(scene);
        return NULL;
    }
    while (scene->part_count <= last_part)
        scene->parts[scene->part_count++] = (BrnScenePart){BRN_SCENE_NONE, brn_mesh_attribute_bits(mesh), NULL};
    scene->meshes[scene->mesh_count++] = (BrnSceneMesh){.data = *mesh, .part_count = scene->part_count};
    scene->placements[0] = (BrnPlacement){.matrix = BRN_MATRIX_IDENTITY, .instance = BRN_SCENE_NONE};
    scene->placement_count = mesh->triangle_count > 0;
    return scene;
}

static const char *name_in(const BrnScene *scene, const char *array, uint32_t index) {
    return json_string_value(json_object_get(json_array_get(json_object_get(scene->document, array), index), "name"));
}

const char *brn_scene_object_name(const BrnScene *scene, uint32_t placement) {
    const char *name = name_in(scene, "nodes", scene->placements[placement].node);
    if (!name)
        name = name_in(scene, "meshes", scene->placements[placement].mesh);
    return name ? name : "";
}

uint64_t brn_scene_placed_triangles(const BrnScene *scene) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < scene->placement_count; i++)
        total += scene->meshes[scene->placements[i].mesh].data.triangle_count;
    return total;
}

const BrnMeshData *brn_scene_placed_mesh(const BrnScene *scene, BrnSceneGeometry geometry, uint32_t placement) {
    if (geometry.placed)
        return &geometry.placed[placement];
    uint32_t mesh = scene->placements[placement].mesh;
    return geometry.meshes ? &geometry.meshes[mesh] : &scene->meshes[mesh].data;
}

const char *brn_scene_json_text(BrnScene *scene, const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT), *copy = text ? brn_scene_alloc(scene, strlen(text) + 1, 1) : NULL;
    if (copy)
        memcpy(copy, text, strlen(text) + 1);
    json_free_t release = NULL;
    json_get_alloc_funcs(NULL, &release);
    release(text);
    return copy;
}

bool brn_scene_has_cad(const BrnScene *scene) {
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        if (scene->meshes[m].cad.face_count)
            return true;
    return false;
}

double brn_document_error_to_cad(const json_t *document) {
    const json_t *extras = json_object_get(json_object_get(document, "asset"), "extras");
    return brn_max(json_number_value(json_object_get(extras, "error_to_cad")), 0);
}

bool brn_document_declare_error_to_cad(json_t *document, double error) {
    json_t *asset = json_object_get(document, "asset"), *extras = json_object_get(asset, "extras");
    if (!(error > brn_document_error_to_cad(document) && isfinite(error)) || (extras && !json_is_object(extras)))
        return true;
    return extras ? !json_object_set_new(extras, "error_to_cad", json_real(error))
                  : !json_object_set_new(asset, "extras", json_pack("{sf}", "error_to_cad", error));
}

double brn_scene_cad_tolerance(const BrnScene *scene) {
    double tolerance = brn_document_error_to_cad(scene->document);
    for (const BrnPlacement *p = scene->placements; p < scene->placements + scene->placement_count; p++)
        if (scene->meshes[p->mesh].cad.face_count)
            tolerance = brn_max(tolerance, scene->meshes[p->mesh].cad.tolerance * brn_matrix_stretch(&p->matrix));
    return tolerance;
}
