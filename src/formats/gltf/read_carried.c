#include "base/prefix.h"
#include "formats/gltf/carried.h"

/* Sparse targets cost a file almost nothing, and are dense here. */
enum { MOST_NUMBERS = 1 << 28, MOST_COLUMNS = 4 * BRN_MOST_TARGETS, SET = 4 };

typedef struct Reader {
    BrnFormatJob *job;
    BrnCarried carried;
    BrnList columns;
    json_t *column_numbers; /* By target and name. */
    const BrnRowSource *source;
    size_t first_row;
} Reader;

static bool is_skin(const char *name) { return brn_starts_with(name, "JOINTS_") || brn_starts_with(name, "WEIGHTS_"); }

static bool is_fitted(const char *name) {
    bool fitted = !strcmp(name, "POSITION");
    for (int a = 0; a < BRN_ROWS; a++)
        fitted |= !strcmp(name, BRN_GLTF_ATTRIBUTE_NAMES[a]);
    return fitted;
}

bool brn_gltf_carries(const json_t *primitive) {
    json_t *attributes = json_object_get(primitive, "attributes");
    for (void *member = json_object_iter(attributes); member; member = json_object_iter_next(attributes, member))
        if (!is_fitted(json_object_iter_key(member)))
            return true;
    return brn_json_count(primitive, "targets") > 0;
}

BrnRowSource brn_gltf_package_rows(BrnFormatJob *job, size_t mesh) {
    json_t *owner = brn_json_item(job->scene->document, "meshes", mesh);
    BrnRowSource source = {.primitive = brn_gltf_extension(owner, BRN_GLTF_PACKAGE), .part = BRN_SCENE_NONE};
    if (source.primitive && job->scene->package) {
        source.where = brn_json_path("meshes[%zu].extensions." BRN_GLTF_PACKAGE, mesh);
        uint64_t rows = brn_gltf_integer(job, source.primitive, source.where.text, "rows", BRN_GLTF_REQUIRED);
        source.element_count = source.row_count = rows > BRN_MOST_ROWS ? BRN_MOST_ROWS + 1 : (uint32_t)rows;
    }
    return source;
}

static json_t *attributes_of(const BrnRowSource *source, uint32_t target) {
    return target == BRN_NO_TARGET ? json_object_get(source->primitive, "attributes")
                                   : brn_json_item(source->primitive, "targets", target);
}

static BrnJsonPath path_of(const BrnRowSource *source, uint32_t target) {
    return target == BRN_NO_TARGET ? brn_json_path("%s.attributes", source->where.text)
                                   : brn_json_path("%s.targets[%u]", source->where.text, target);
}

static uint32_t influences_of(const BrnRowSource *source) {
    uint32_t sets = 0;
    while (json_object_get(attributes_of(source, BRN_NO_TARGET), brn_json_path("JOINTS_%u", sets).text))
        sets++;
    return SET * sets;
}

typedef void ColumnVisit(Reader *r, uint32_t target, const char *name, const char *key);

static void visit_columns(Reader *r, ColumnVisit *visit) {
    for (uint32_t i = 0; i <= brn_json_count(r->source->primitive, "targets"); i++) {
        uint32_t target = i ? i - 1 : BRN_NO_TARGET;
        json_t *attributes = attributes_of(r->source, target);
        for (void *member = json_object_iter(attributes); member; member = json_object_iter_next(attributes, member)) {
            const char *name = json_object_iter_key(member);
            if (!is_skin(name) && (i ? strcmp(name, "POSITION") != 0 : !is_fitted(name)))
                visit(r, target, name, brn_format_string(r->job, "%u %s", target, name));
        }
    }
}

static BrnColumn *find_column(const Reader *r, const char *key) {
    return &((BrnColumn *)r->columns.items)[json_integer_value(json_object_get(r->column_numbers, key))];
}

static void plan_column(Reader *r, uint32_t target, const char *name, const char *key) {
    BrnFormatJob *job = r->job;
    BrnJsonPath where = path_of(r->source, target);
    uint32_t index = brn_gltf_optional_index(job, attributes_of(r->source, target), where.text, name, "accessors");
    uint32_t width = brn_starts_with(name, "COLOR_") ? 4 : brn_accessor_open(job, index).components;
    if (width > 4)
        brn_format_fail(job, BRN_UNSUPPORTED, "%s.%.100s is a matrix, which cannot be carried; export it as vectors",
                        where.text, name);
    if (!r->columns.items || !json_object_get(r->column_numbers, key)) {
        if (r->columns.count == MOST_COLUMNS)
            brn_format_fail(job, BRN_UNSUPPORTED, "%s takes its mesh past %d kinds of attribute", where.text,
                            MOST_COLUMNS);
        brn_json_set(job, r->column_numbers, key, json_integer((json_int_t)r->columns.count));
        *BRN_LIST_ADD(job->worker, &r->columns, BrnColumn, 1) = (BrnColumn){.name = name, .target = target};
    }
    BrnColumn *column = find_column(r, key);
    column->width = width > column->width ? width : column->width;
}

static void check_limits(BrnFormatJob *job, const BrnRowSource *source, uint64_t rows, size_t targets,
                         uint32_t influences) {
    if (rows > BRN_MOST_ROWS || targets > BRN_MOST_TARGETS || influences > BRN_MOST_INFLUENCES)
        brn_format_fail(job, BRN_UNSUPPORTED,
                        "%s: a mesh with a skin, morph targets or custom attributes may have %d vertices, %d "
                        "targets and %d joints to a vertex; split it",
                        source->where.text, BRN_MOST_ROWS, BRN_MOST_TARGETS, BRN_MOST_INFLUENCES);
}

/* The table has a column for each attribute and target of any source. Returns how many numbers are in a row. */
static size_t plan(Reader *r, const BrnRowSource *sources, size_t count) {
    BrnMotion *motion = &r->carried.motion;
    r->column_numbers = brn_json_hold(r->job, json_object());
    for (r->source = sources; r->source < sources + count; r->source++) {
        size_t targets =
            json_array_size(brn_gltf_objects(r->job, r->source->primitive, r->source->where.text, "targets"));
        uint32_t influences = influences_of(r->source);
        check_limits(r->job, r->source, 0, targets, influences);
        motion->target_count = targets > motion->target_count ? (uint32_t)targets : motion->target_count;
        motion->influences = influences > motion->influences ? influences : motion->influences;
        visit_columns(r, plan_column);
    }
    size_t width = 2 * motion->influences + 3 * motion->target_count;
    for (size_t c = 0; c < r->columns.count; c++)
        width += ((const BrnColumn *)r->columns.items)[c].width;
    return width;
}

size_t brn_gltf_carried_width(BrnFormatJob *job, const BrnRowSource *sources, size_t count) {
    Reader r = {.job = job};
    size_t width = plan(&r, sources, count);
    brn_drop(job->worker, r.columns.items);
    json_object_clear(r.column_numbers);
    return width;
}

static uint32_t count_rows(BrnFormatJob *job, const BrnRowSource *sources, size_t count) {
    uint64_t rows = 0;
    for (const BrnRowSource *source = sources; source < sources + count; source++) {
        rows += source->row_count;
        check_limits(job, source, rows, 0, 0);
    }
    return (uint32_t)rows;
}

static void *zeros(BrnFormatJob *job, size_t count, size_t size) {
    return memset(brn_format_scene_alloc(job, count, size), 0, count * size);
}

static void allocate(Reader *r, size_t width, uint32_t part_count, const char *where) {
    BrnCarried *carried = &r->carried;
    BrnMotion *motion = &carried->motion;
    size_t rows = motion->row_count;
    const BrnColumn *planned = r->columns.items;
    if (rows * width > MOST_NUMBERS)
        brn_format_fail(r->job, BRN_UNSUPPORTED,
                        "%s: the mesh's skin, morph targets and custom attributes come to over %d numbers; split it",
                        where, MOST_NUMBERS);
    motion->joints = zeros(r->job, rows * motion->influences, sizeof(uint16_t));
    motion->weights = zeros(r->job, rows * motion->influences, sizeof(float));
    motion->offsets = zeros(r->job, 3 * rows * motion->target_count, sizeof(float));
    carried->column_count = (uint32_t)r->columns.count;
    r->columns.items = carried->columns = brn_format_scene_alloc(r->job, r->columns.count, sizeof *carried->columns);
    for (size_t c = 0; c < r->columns.count; c++) {
        size_t size = strlen(planned[c].name) + 1;
        carried->columns[c] = planned[c];
        carried->columns[c].name = memcpy(brn_format_scene_alloc(r->job, size, 1), planned[c].name, size);
        carried->columns[c].values = zeros(r->job, rows * planned[c].width, sizeof(float));
        carried->columns[c].in_part = zeros(r->job, part_count, sizeof(bool));
    }
}

/* Fills the source's rows of `table`, each of which has `stride` floats and takes up to `width`. */
static void read_rows(const Reader *r, uint32_t target, const char *name, float *table, uint32_t fewest, uint32_t width,
                      size_t stride) {
    BrnFormatJob *job = r->job;
    size_t mark = brn_scratch_mark(job->worker);
    BrnJsonPath where = path_of(r->source, target);
    BrnAccessor accessor = brn_accessor_dense(job, attributes_of(r->source, target), where.text, name, fewest, width);
    if (accessor.count != r->source->element_count)
        brn_gltf_fail(job, where.text, name, "does not have one element for each vertex");
    brn_accessor_floats(&accessor, r->source->which, r->source->row_count, table, stride);
    for (size_t row = 0; row < r->source->row_count; row++)
        for (size_t k = 0; k < width; k++)
            if (!isfinite(table[row * stride + k]))
                brn_gltf_fail(job, where.text, name,
                              brn_format_string(job, "is NaN or infinite at vertex %zu",
                                                r->source->which ? r->source->which[row] : row));
    brn_scratch_release(job->worker, mark);
}

static void read_column(Reader *r, uint32_t target, const char *name, const char *key) {
    const BrnColumn *column = find_column(r, key);
    float *values = column->values + r->first_row * column->width;
    if (target == BRN_NO_TARGET && brn_starts_with(name, "COLOR_")) /* It may lack its alpha. */
        brn_attribute_fill_neutral(BRN_COLOR, values, r->source->row_count);
    read_rows(r, target, name, values, 1, column->width, column->width);
    if (r->source->part != BRN_SCENE_NONE)
        column->in_part[r->source->part] = true;
}

static void read_skin(const Reader *r) {
    const BrnMotion *motion = &r->carried.motion;
    size_t stride = motion->influences, count = r->source->row_count * stride, mark = brn_scratch_mark(r->job->worker);
    uint16_t *joints = (uint16_t *)motion->joints + r->first_row * stride;
    float *weights = (float *)motion->weights + r->first_row * stride;
    float *numbers = BRN_SCRATCH_ZERO(r->job->worker, float, count);
    for (uint32_t first = 0; first < influences_of(r->source); first += SET) {
        read_rows(r, BRN_NO_TARGET, brn_json_path("JOINTS_%u", first / SET).text, numbers + first, SET, SET, stride);
        read_rows(r, BRN_NO_TARGET, brn_json_path("WEIGHTS_%u", first / SET).text, weights + first, SET, SET, stride);
    }
    for (size_t i = 0; i < count; i++) {
        if (!(numbers[i] >= 0 && numbers[i] <= UINT16_MAX))
            brn_gltf_fail(r->job, r->source->where.text, "", "names a joint past 65535");
        joints[i] = (uint16_t)numbers[i];
    }
    for (size_t first = 0; first < count; first += stride)
        brn_influences_settle(joints + first, weights + first, motion->influences);
    brn_scratch_release(r->job->worker, mark);
}

BrnCarried brn_gltf_read_carried(BrnFormatJob *job, const BrnRowSource *sources, size_t count, uint32_t part_count) {
    Reader r = {.job = job, .carried.motion.row_count = count_rows(job, sources, count)};
    const BrnMotion *motion = &r.carried.motion;
    allocate(&r, plan(&r, sources, count), part_count, sources->where.text);
    bool has_normals = false;
    for (r.source = sources; r.source < sources + count; r.first_row += r.source++->row_count) {
        read_skin(&r);
        for (uint32_t target = 0; target < brn_json_count(r.source->primitive, "targets"); target++)
            if (json_object_get(attributes_of(r.source, target), "POSITION"))
                read_rows(&r, target, "POSITION",
                          (float *)motion->offsets + 3 * ((size_t)target * motion->row_count + r.first_row), 3, 3, 3);
        visit_columns(&r, read_column);
        has_normals |= json_object_get(attributes_of(r.source, BRN_NO_TARGET), "NORMAL") != NULL;
    }
    r.carried.source_rows = sources->part == BRN_SCENE_NONE ? sources->row_count : motion->row_count;
    r.carried.flat_shaded = motion->target_count && !has_normals;
    return r.carried;
}
