/* Gives the meshes of PLY, OBJ and STL their origins.
 *
 * One origin cannot serve small things that lie far apart, such as the pipes of a site plan. Such a mesh is divided
 * into tiles, each with its own. Whatever is connected goes to one tile as a whole, so that no crack can open. */
#include "base/sets.h"
#include "base/sort.h"
#include "formats/common/draft.h"

#include <string.h>

/* Dividing is worth it when rounding reaches this share of a typical edge, and most of the triangles are in things of
 * at most this share of the whole. A tile is then as wide as that rounding allows. */
#define COARSE_ROUNDING 1e-4
#define SMALL_THING (1.0 / 64)
#define MOST_IN_LARGE_THINGS 0.1
enum { EDGE_SAMPLES = 1024, MOST_TILES = 1 << 16 };

void brn_draft_add_part(BrnFormatJob *job, BrnScenePart part) {
    BrnScene *scene = job->scene;
    if (scene->part_count == job->part_capacity) {
        job->part_capacity = 2 * job->part_capacity + 1;
        BrnScenePart *parts = brn_format_scene_alloc(job, job->part_capacity, sizeof *parts);
        scene->parts = scene->part_count ? memcpy(parts, scene->parts, scene->part_count * sizeof *parts) : parts;
    }
    json_incref(part.json);
    scene->parts[scene->part_count++] = part;
}

static BrnDVec3 round_positions(BrnWorker *worker, BrnDraft *draft) {
    BrnDVec3 origin = {0};
    if (!draft->exact)
        return origin;
    float *positions = BRN_KEEP(worker, float, 3 * (size_t)draft->mesh.data.vertex_count);
    draft->mesh.position_error = brn_narrow_positions(draft->exact, draft->mesh.data.vertex_count, positions, &origin);
    draft->mesh.data.positions = positions;
    return origin;
}

static void add_node(BrnFormatJob *job, BrnDraft *draft, json_t *name, BrnDVec3 origin) {
    /* Text that is declared as floats stands for those floats, unless it is so far out that its digits matter. */
    if (draft->declared_floats && brn_d3_length(origin) == 0)
        draft->mesh.position_error = 0;
    brn_drop(job->worker, draft->exact);
    draft->exact = NULL;
    if (!brn_scene_add_object(job->scene, json_incref(name), origin))
        brn_job_abandon(job->worker);
}

/* The median, over a sample of the triangles, of their mean edge. */
static double typical_edge(const BrnDraft *draft) {
    const BrnMeshData *mesh = &draft->mesh.data;
    double lengths[EDGE_SAMPLES];
    size_t count = 0;
    for (size_t t = 0; t < mesh->triangle_count; t += mesh->triangle_count / EDGE_SAMPLES + 1) {
        const uint32_t *corners = mesh->indices + 3 * t;
        lengths[count] = 0;
        for (int k = 0; k < 3; k++)
            lengths[count] += brn_d3_distance(draft->exact[corners[k]], draft->exact[corners[(k + 1) % 3]]) / 3;
        count += lengths[count] > 0;
    }
    brn_sort_doubles(lengths, count);
    return count ? lengths[count / 2] : INFINITY;
}

/* Gives each triangle the number of the connected thing that it is in, and returns how many things there are. */
static uint32_t number_things(BrnWorker *worker, const BrnMeshData *mesh, uint32_t *things) {
    size_t mark = brn_scratch_mark(worker);
    uint32_t *points = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
    uint32_t point_count = brn_number_records(worker, mesh->positions, mesh->vertex_count, 3, points, NULL);
    uint32_t *parents = BRN_SCRATCH(worker, uint32_t, point_count);
    for (uint32_t p = 0; p < point_count; p++)
        parents[p] = p;
    for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++) {
        uint32_t root = brn_set_root(parents, points[mesh->indices[c - c % 3]]);
        parents[brn_set_root(parents, points[mesh->indices[c]])] = root;
    }
    uint32_t *numbers = BRN_SCRATCH_ONES(worker, uint32_t, point_count), count = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        uint32_t *number = &numbers[brn_set_root(parents, points[mesh->indices[3 * t]])];
        things[t] = *number = *number == BRN_SCENE_NONE ? count++ : *number;
    }
    brn_scratch_release(worker, mark);
    return count;
}

typedef struct Box {
    BrnDVec3 low, high;
} Box;

static const Box EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void extend(Box *box, BrnDVec3 point) {
    *box = (Box){brn_d3_min(box->low, point), brn_d3_max(box->high, point)};
}
static double diagonal(Box box) { return brn_d3_distance(box.low, box.high); }

/* Gives each triangle a tile, and returns how many there are: 0 if the draft is best left whole. */
static uint32_t number_tiles(BrnWorker *worker, const BrnDraft *draft, double width, uint32_t *tiles) {
    const BrnMeshData *mesh = &draft->mesh.data;
    uint32_t thing_count = number_things(worker, mesh, tiles);
    Box *boxes = BRN_SCRATCH(worker, Box, thing_count), all = EMPTY;
    for (uint32_t i = 0; i < thing_count; i++)
        boxes[i] = EMPTY;
    for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++)
        extend(&boxes[tiles[c / 3]], draft->exact[mesh->indices[c]]);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) /* A stray vertex that nothing uses widens it too. */
        extend(&all, draft->exact[v]);
    double largest_small = SMALL_THING * diagonal(all);
    size_t in_large_things = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++)
        in_large_things += diagonal(boxes[tiles[t]]) > largest_small;
    if ((double)in_large_things > MOST_IN_LARGE_THINGS * mesh->triangle_count)
        return 0;

    BrnVec3 *cells = BRN_SCRATCH(worker, BrnVec3, thing_count);
    uint32_t *tile_of = BRN_SCRATCH(worker, uint32_t, thing_count), count = UINT32_MAX;
    for (width = brn_max(width, diagonal(all) * 0x1p-40); count > MOST_TILES; width *= 2) {
        for (uint32_t i = 0; i < thing_count; i++) {
            BrnDVec3 at = brn_d3_scale(brn_d3_sub(boxes[i].low, all.low), 1 / width);
            bool large = diagonal(boxes[i]) > largest_small; /* Those keep apart, so as not to widen a tile. */
            cells[i] = brn_v3_from(large ? (BrnDVec3){-1, 0, 0} : (BrnDVec3){floor(at.x), floor(at.y), floor(at.z)});
        }
        count = brn_number_records(worker, cells, thing_count, 3, tile_of, NULL);
    }
    for (size_t t = 0; t < mesh->triangle_count; t++)
        tiles[t] = tile_of[tiles[t]];
    return count;
}

typedef struct Division {
    BrnDraft whole;
    BrnScenePart *parts;
    uint32_t *polygon_sizes;              /* At each triangle that begins one. */
    uint32_t *vertex_numbers, *sources;   /* In the vertex's tile, and back. */
    uint32_t *part_numbers, *part_owners; /* In the last tile that had the part, and that tile. */
} Division;

static uint32_t part_in_tile(BrnFormatJob *job, const Division *d, BrnDraft *tile, uint32_t part) {
    if (d->part_owners[part] != job->drafts.count) {
        d->part_owners[part] = (uint32_t)job->drafts.count;
        d->part_numbers[part] = tile->mesh.part_count++;
        brn_draft_add_part(job, d->parts[part]);
    }
    return d->part_numbers[part];
}

static BrnDraft *add_tile(BrnFormatJob *job, const Division *d, const uint32_t *triangles, uint32_t triangle_count) {
    BrnWorker *worker = job->worker;
    const BrnMeshData *whole = &d->whole.mesh.data;
    BrnDraft *tile = brn_draft_add(job);
    uint32_t *indices = BRN_KEEP(worker, uint32_t, 3 * (size_t)triangle_count), vertex_count = 0;
    uint32_t *parts = BRN_KEEP(worker, uint32_t, triangle_count);
    BrnList polygons = {0};
    for (uint32_t i = 0; i < triangle_count; i++) {
        size_t t = triangles[i];
        for (size_t k = 0; k < 3; k++) {
            uint32_t v = whole->indices[3 * t + k];
            if (d->vertex_numbers[v] == BRN_SCENE_NONE)
                d->sources[d->vertex_numbers[v] = vertex_count++] = v;
            indices[3 * (size_t)i + k] = d->vertex_numbers[v];
        }
        parts[i] = part_in_tile(job, d, tile, whole->parts ? whole->parts[t] : 0);
        if (d->polygon_sizes[t])
            *BRN_LIST_ADD(worker, &polygons, BrnPolygon, 1) = (BrnPolygon){i, d->polygon_sizes[t]};
    }
    tile->mesh.data = brn_mesh_gather(worker, whole, d->sources, vertex_count);
    tile->mesh.data.triangle_count = triangle_count;
    tile->mesh.data.indices = indices;
    tile->mesh.data.parts = parts;
    tile->polygons = polygons.items;
    tile->polygon_count = polygons.count;
    tile->declared_floats = d->whole.declared_floats;
    tile->exact = BRN_KEEP(worker, BrnDVec3, vertex_count);
    for (uint32_t v = 0; v < vertex_count; v++)
        tile->exact[v] = d->whole.exact[d->sources[v]];
    return tile;
}

/* Takes the newest draft and its parts back out of the scene, and adds its tiles. */
static void divide(BrnFormatJob *job, json_t *name, const uint32_t *tiles, uint32_t tile_count) {
    BrnWorker *worker = job->worker;
    Division d = {.whole = ((BrnDraft *)job->drafts.items)[--job->drafts.count]};
    BrnMeshData *mesh = &d.whole.mesh.data;
    brn_drop(worker, (void *)mesh->positions);
    mesh->positions = NULL;
    d.parts = BRN_SCRATCH(worker, BrnScenePart, d.whole.mesh.part_count);
    for (uint32_t p = d.whole.mesh.part_count; p-- > 0;) {
        d.parts[p] = job->scene->parts[--job->scene->part_count];
        if (d.parts[p].json)
            brn_json_hold(job, d.parts[p].json);
    }
    d.polygon_sizes = BRN_SCRATCH_ZERO(worker, uint32_t, mesh->triangle_count);
    for (size_t p = 0; p < d.whole.polygon_count; p++)
        d.polygon_sizes[d.whole.polygons[p].first_triangle] = d.whole.polygons[p].triangle_count;
    d.vertex_numbers = BRN_SCRATCH_ONES(worker, uint32_t, mesh->vertex_count);
    d.sources = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
    d.part_numbers = BRN_SCRATCH(worker, uint32_t, d.whole.mesh.part_count);
    d.part_owners = BRN_SCRATCH_ONES(worker, uint32_t, d.whole.mesh.part_count);
    BrnPartOrder order = brn_mesh_order_by_part(
        worker, &(BrnMeshData){.triangle_count = mesh->triangle_count, .parts = tiles}, tile_count);
    for (uint32_t i = 0; i < tile_count; i++) {
        BrnDraft *tile = add_tile(job, &d, order.triangles + order.starts[i], order.starts[i + 1] - order.starts[i]);
        add_node(job, tile, name, round_positions(worker, tile));
    }
    brn_mesh_drop(worker, mesh, NULL);
    brn_drop(worker, d.whole.exact);
}

void brn_draft_place(BrnFormatJob *job, json_t *name) {
    BrnWorker *worker = job->worker;
    BrnDraft *draft = (BrnDraft *)job->drafts.items + job->drafts.count - 1;
    BrnDVec3 origin = round_positions(worker, draft);
    double fine_rounding = draft->mesh.position_error > 0 ? COARSE_ROUNDING * typical_edge(draft) : INFINITY;
    size_t mark = brn_scratch_mark(worker);
    uint32_t *tiles = NULL, tile_count = 0;
    if (draft->mesh.position_error > fine_rounding) {
        tiles = BRN_SCRATCH(worker, uint32_t, draft->mesh.data.triangle_count);
        tile_count = number_tiles(worker, draft, fine_rounding * 0x1p22, tiles);
    }
    if (tile_count)
        divide(job, name, tiles, tile_count);
    else
        add_node(job, draft, name, origin);
    brn_scratch_release(worker, mark);
}

void brn_draft_place_alone(BrnFormatJob *job, BrnDraft *draft, uint32_t material) {
    brn_draft_add_part(job, (BrnScenePart){material, brn_mesh_attribute_bits(&draft->mesh.data), NULL});
    draft->mesh.part_count = 1;
    brn_draft_place(job, NULL);
}
