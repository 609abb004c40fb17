/* Opening, describing and saving a package. */
#include "compile/package.h"

#include "base/status.h"
#include "compile/cad.h"
#include "compile/contents/materials.h"
#include "compile/preview.h"
#include "formats/formats.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { COPY_BYTES = 1 << 18 };

BrnStatus brn_package_create(BrnModel *model, BrnPackage **out, BrnError *err) {
    *out = calloc(1, sizeof **out);
    if (!*out)
        return brn_fail_memory(model->name, err);
    (*out)->model = model;
    model->references++;
    return BRN_OK;
}

static BrnStatus read_bytes(void *context, uint64_t offset, size_t size, void *out, BrnError *err) {
    (void)err;
    memcpy(out, ((const BrnBytes *)context)->data + offset, size);
    return BRN_OK;
}

BrnStatus brn_package_attach(BrnPackage *package, BrnBytes payload, BrnError *err) {
    package->payload = payload;
    return brn_reader_open(&package->reader,
                           (BrnByteSource){read_bytes, &package->payload, payload.size, package->model->name}, err);
}

BrnStatus brn_package_from_model(BrnModel *model, BrnPackage **out, BrnError *err) {
    *out = NULL;
    const BrnScene *scene = model->scene;
    if (!scene->package)
        return brn_fail(err, BRN_CORRUPT, "%s: this is not a package; make one from it with `burin build`",
                        model->name);
    json_int_t version = json_integer_value(json_object_get(scene->package, "version"));
    if (version != BRN_PACKAGE_VERSION)
        return brn_fail(err, BRN_UNSUPPORTED,
                        "%s: " BRN_PACKAGE_EXTENSION
                        " version %lld is unknown, as this Burin reads version %d; update Burin",
                        model->name, (long long)version, BRN_PACKAGE_VERSION);
    BrnPackage *package = NULL;
    BrnStatus status = brn_package_create(model, &package, err);
    if (status == BRN_OK)
        status = brn_package_attach(package, scene->payload, err);
    if (status == BRN_OK)
        status = brn_preview_restore_normals(&package->reader, model->scene, err);
    if (status == BRN_OK)
        status = brn_package_restore_cad(package, err);
    if (status == BRN_OK)
        status = brn_preview_restore_reduced(package, err);
    if (status != BRN_OK) {
        brn_package_close(package);
        return status;
    }
    const json_t *preview = json_object_get(scene->package, "preview");
    package->opened = true;
    package->preview_triangles = (uint64_t)json_integer_value(json_object_get(preview, "triangles"));
    package->preview_error = json_number_value(json_object_get(preview, "error"));
    for (size_t i = 0; i < json_array_size(scene->sources); i++) {
        struct stat file;
        if (stat(json_string_value(json_array_get(scene->sources, i)), &file) == 0)
            package->file_bytes += (uint64_t)file.st_size;
    }
    *out = package;
    return BRN_OK;
}

BrnStatus brn_package_open(const char *path, const BrnOpenOptions *options, BrnPackage **out, BrnError *err) {
    *out = NULL;
    BrnModel *model = NULL;
    BrnStatus status = brn_model_read(path, options, &model, err);
    if (status == BRN_OK)
        status = brn_package_from_model(model, out, err);
    brn_model_close(model);
    return status;
}

void brn_package_close(BrnPackage *package) {
    if (!package)
        return;
    brn_reader_close(&package->reader);
    brn_model_close(package->model);
    json_decref(package->prototypes);
    free(package->owned_payload);
    free(package);
}

BrnStatus brn_package_read(void *package, uint64_t offset, size_t size, void *out, BrnError *err) {
    BrnPackage *own = package;
    if (offset > own->payload.size || size > own->payload.size - offset)
        return brn_fail(err, BRN_CORRUPT, "%s: the cluster data ends at byte %zu", own->model->name, own->payload.size);
    return read_bytes(&own->payload, offset, size, out, err);
}

bool brn_package_blob_equals(const BrnPackage *package, BrnBlob blob, BrnBytes bytes) {
    const uint8_t *own = package->payload.data + blob.offset;
    return blob.bytes == bytes.size && (own == bytes.data || !memcmp(own, bytes.data, bytes.size));
}

typedef struct Copy {
    BrnWork *work;
    const BrnReader *reader;
    uint8_t *buffer;
} Copy;

static BrnStatus copy_payload(void *context, BrnOutput *output, BrnError *err) {
    const Copy *copy = context;
    const BrnByteSource *source = &copy->reader->source;
    uint64_t total = copy->reader->root.payload_bytes;
    for (uint64_t offset = 0; offset < total; offset += COPY_BYTES) {
        size_t size = total - offset < COPY_BYTES ? (size_t)(total - offset) : COPY_BYTES;
        BrnStatus status = source->read(source->context, offset, size, copy->buffer, err);
        if (status != BRN_OK)
            return status;
        brn_output_write(output, copy->buffer, size);
        brn_work_progress(copy->work, "write", (double)(offset + size) / (double)total);
    }
    return BRN_OK;
}

/* Where the payload has the images' views. The document of an opened package may have been given other images. */
static const uint64_t *find_images(BrnWorker *worker, BrnWork *work, BrnPackage *package) {
    const BrnScene *scene = package->model->scene;
    uint32_t count = brn_reader_count(&package->reader, BRN_TABLE_IMAGES);
    if (count == 0 || count != json_array_size(json_object_get(scene->document, "images")))
        return NULL;
    BrnError error;
    brn_work_require(worker, work, brn_reader_fetch(&package->reader, BRN_TABLE_IMAGES, 0, count, &error), &error);
    uint64_t *offsets = BRN_SCRATCH_ZERO(worker, uint64_t, scene->view_count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t view = brn_scene_image_view(scene, i);
        BrnBlob blob = package->reader.directory.images[i];
        if (!offsets[view] && (!package->opened || brn_package_blob_equals(package, blob, scene->views[view])))
            offsets[view] = blob.offset;
    }
    return offsets;
}

void brn_package_finish(BrnWorker *worker, BrnWork *work, BrnPackage *package, const char *path) {
    BrnScene *scene = package->model->scene;
    if (path)
        brn_work_progress(work, "write", 0);
    BrnResult preview = brn_preview_choose(worker, work, package);
    package->preview_triangles = brn_result_triangles(scene, &preview);
    package->preview_error = preview.error;
    if (!path)
        return;

    Copy copy = {work, &package->reader, BRN_SCRATCH(worker, uint8_t, COPY_BYTES)};
    const uint64_t *image_offsets = find_images(worker, work, package);
    json_t *json = json_pack(
        "{sis{sssIsfsO*}}", "version", BRN_PACKAGE_VERSION, "preview", "kind",
        package->preview_triangles == package->reader.root.placed_triangles ? "tessellated" : "simplified", "triangles",
        (json_int_t)package->preview_triangles, "error", preview.error, "prototypes", package->prototypes);
    if (!json)
        brn_job_abandon(worker);
    BrnPackageExtension extension = {json, package->reader.root.payload_bytes, copy_payload, &copy, image_offsets};
    BrnWriteResult written;
    BrnError error;
    BrnStatus status = brn_scene_write(
        scene, path, &(BrnWriteOptions){.geometry = preview.geometry, .package = &extension}, &written, &error);
    json_decref(json);
    brn_work_require(worker, work, status, &error);
    package->file_bytes = written.bytes;
}

typedef struct Save {
    BrnWork work;
    BrnPackage *package;
    const char *path;
} Save;

static void save_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Save *save = context;
    brn_package_finish(worker, &save->work, save->package, save->path);
}

BrnStatus brn_package_save(BrnPackage *package, const char *path, BrnError *err) {
    BrnPackage saved = *package; /* It shares the directory, and leaves the handle's own figures as they are. */
    Save save = {{.name = package->model->name}, &saved, path};
    BrnStatus status = brn_check_output(package->model->scene, path, true, err);
    return status == BRN_OK ? brn_work_run(&save.work, 0, save_task, &save, err) : status;
}

/* Returns the number of levels that have triangles. */
static uint32_t add_levels(const BrnDirectory *directory, const BrnHierarchyRecord *hierarchy, uint32_t lowest,
                           BrnLevelInfo *levels) {
    uint32_t count = 0;
    for (uint32_t g = hierarchy->first_group; g < hierarchy->first_group + hierarchy->group_count; g++) {
        const BrnGroupRecord *group = &directory->groups[g];
        uint32_t index = group->level > lowest ? group->level - lowest : 0;
        index = index < BRN_INFO_LEVELS ? index : BRN_INFO_LEVELS - 1;
        for (uint32_t c = group->first_cluster; c < group->first_cluster + group->cluster_count; c++) {
            const BrnClusterRecord *cluster = &directory->clusters[c];
            if (cluster->triangle_count == 0)
                continue;
            double error = cluster->kind == BRN_CLUSTER_FINEST ? hierarchy->finest_error
                                                               : directory->groups[cluster->link].bounds.error;
            error *= hierarchy->stretch;
            BrnLevelInfo *level = &levels[index];
            level->min_error = level->clusters++ ? brn_min(level->min_error, error) : error;
            level->max_error = brn_max(level->max_error, error);
            level->triangles += cluster->triangle_count;
            count = index + 1 > count ? index + 1 : count;
        }
    }
    return count;
}

BrnStatus brn_package_info(BrnPackage *package, BrnPackageInfo *out, BrnError *err) {
    BrnReader *reader = &package->reader;
    const BrnRoot *root = &reader->root;
    *out = (BrnPackageInfo){.version = root->version,
                            .source_triangles = root->source_triangles,
                            .placed_triangles = root->placed_triangles,
                            .meshes = brn_reader_count(reader, BRN_TABLE_MESHES),
                            .objects = brn_reader_count(reader, BRN_TABLE_INSTANCES),
                            .bytes = package->file_bytes,
                            .cluster_bytes = root->payload_bytes,
                            .preview_triangles = package->preview_triangles,
                            .preview_error = package->preview_error,
                            .nodes = brn_reader_count(reader, BRN_TABLE_NODES),
                            .cad_tolerance = brn_scene_cad_tolerance(package->model->scene),
                            .first_frame_bytes = root->head_bytes,
                            .bare = brn_root_is_bare(root)};
    memcpy(out->low, root->low, sizeof out->low);
    memcpy(out->high, root->high, sizeof out->high);
    BrnStatus status = brn_reader_fetch_all(reader, err);
    if (status != BRN_OK)
        return status;
    uint64_t end = 0; /* Of the images so far, which a later one may share. */
    for (uint32_t i = 0; i < brn_reader_count(reader, BRN_TABLE_IMAGES); i++) {
        BrnBlob image = reader->directory.images[i];
        out->cluster_bytes -= image.offset >= end ? image.bytes : 0;
        end = image.offset >= end ? image.offset + image.bytes : end;
    }
    for (uint32_t m = 0; m < out->meshes; m++) {
        uint32_t levels = add_levels(&reader->directory, &reader->directory.meshes[m], 0, out->level);
        out->levels = levels > out->levels ? levels : out->levels;
    }
    out->scene_levels = add_levels(&reader->directory, &root->scene, 1, out->scene_level);
    for (int i = 0; i < BRN_INFO_LEVELS; i++)
        out->clusters += out->level[i].clusters + out->scene_level[i].clusters;
    for (uint32_t g = 0; g < brn_reader_count(reader, BRN_TABLE_GROUPS); g++)
        out->pages += reader->directory.groups[g].page_bytes > 0;
    return BRN_OK;
}
