/* From a mesh to particles, threads and hinges. Each edge is a thread. Where two triangles make a square, as in a grid,
 * their edge and the other diagonal are the threads that resist shear, so that a grid drapes as a weave does. */
#include "geometry/meshes/topology.h"
#include "physics/cloth/cloth.h"

#include <string.h>

#define WELD 1e-6       /* Of the mesh's extent: the rounding in a seam. */
#define LEAST_AREA 0.05 /* Of the mean, since a particle with next to no mass holds nothing. */
#define LEAST_BREADTH 0.01
#define SQUARE_COS 0.3   /* A corner is square within 17 degrees, */
#define FLAT_COS 0.85    /* and two triangles are one face within 32. */
#define SMOOTH_COS 0.825 /* Of BRN_USUAL_CREASE. */

enum { BATCHES = 64, MOST_TRIANGLES = 4 * BRN_MAX_PARTICLES };

typedef struct Loom {
    BrnCloth *cloth;
    BrnTemps temps;
    BrnMeshTopology topology;
    uint32_t *particle_of; /* For each site. */
    BrnClothThread *threads;
} Loom;

static bool find_topology(Loom *loom) {
    const BrnTriMesh *mesh = &loom->cloth->mesh;
    int count = mesh->positions.count;
    BrnVec3 *places = BRN_TEMP(&loom->temps, BrnVec3, count);
    if (!places)
        return false;
    memcpy(places, mesh->positions.items, (size_t)count * sizeof *places);
    BrnPointsBox box = brn_points_box(places, count);
    BrnMeshData welded = mesh->data;
    welded.positions = (const float *)places;
    return brn_snap_points(places, count,
                           (float)(WELD * brn_d3_distance(brn_d3_from(box.low), brn_d3_from(box.high)))) &&
           brn_mesh_topology(&loom->topology, &welded, &loom->temps);
}

static uint32_t particle_at(const Loom *loom, int corner) { return loom->particle_of[loom->topology.sites[corner]]; }
static BrnDVec3 place_at(const Loom *loom, int corner) { return loom->cloth->rest[particle_at(loom, corner)]; }
static BrnDVec3 face_at(const Loom *loom, int corner) {
    return brn_d3_face(place_at(loom, corner), place_at(loom, brn_corner_after(corner)),
                       place_at(loom, brn_corner_before(corner)));
}

static bool number_particles(Loom *loom) {
    BrnCloth *cloth = loom->cloth;
    const BrnMeshTopology *topology = &loom->topology;
    loom->particle_of = BRN_TEMP(&loom->temps, uint32_t, topology->site_count);
    cloth->particle_of = BRN_TEMP(&cloth->memory, uint32_t, cloth->mesh.positions.count);
    cloth->rest = BRN_TEMP(&cloth->memory, BrnDVec3, topology->site_count);
    if (loom->temps.failed || cloth->memory.failed || !BRN_RESERVE(cloth->soft.triangles, topology->corner_count))
        return false;
    for (int c = 0; c < topology->corner_count; c++)
        loom->particle_of[topology->sites[c]] |= !brn_corner_is_collapsed(topology, c);
    for (int site = 0; site < topology->site_count; site++) {
        bool used = loom->particle_of[site];
        loom->particle_of[site] = used ? cloth->particle_count : BRN_NO_PARTICLE;
        if (used)
            cloth->rest[cloth->particle_count++] = brn_d3_from(topology->places[site]);
    }
    for (int v = 0; v < cloth->mesh.positions.count; v++)
        cloth->particle_of[v] = loom->particle_of[topology->vertex_sites[v]];
    for (int c = 0; c < topology->corner_count; c++)
        if (!brn_corner_is_collapsed(topology, c)) {
            BRN_PUSH(cloth->soft.triangles, particle_at(loom, c));
            cloth->open_edges += topology->twins[c] < 0;
        }
    return true;
}

static bool measure(Loom *loom) {
    BrnCloth *cloth = loom->cloth;
    cloth->areas = BRN_TEMP(&cloth->memory, double, cloth->particle_count);
    if (!cloth->areas)
        return false;
    for (int c = 0; c < loom->topology.corner_count; c++)
        if (!brn_corner_is_collapsed(&loom->topology, c)) {
            double third = brn_d3_length(face_at(loom, c)) / 6;
            cloth->areas[particle_at(loom, c)] += third, cloth->area += third;
            cloth->mean_edge += brn_d3_distance(place_at(loom, c), place_at(loom, brn_corner_after(c)));
        }
    if (!(cloth->area > 0))
        return true;
    cloth->mean_edge /= cloth->soft.triangles.count;
    cloth->size = sqrt(cloth->area);
    double sum = 0;
    for (uint32_t p = 0; p < cloth->particle_count; p++) {
        cloth->areas[p] = brn_max(cloth->areas[p], LEAST_AREA * cloth->area / cloth->particle_count);
        sum += cloth->areas[p];
    }
    for (uint32_t p = 0; p < cloth->particle_count; p++)
        cloth->areas[p] /= sum;
    double volume = cloth->open_edges ? 0 : brn_cloth_enclosed(&cloth->soft, cloth->rest);
    cloth->soft.closed = fabs(volume) > 1e-9 * cloth->area * cloth->size;
    cloth->volume = cloth->soft.closed ? volume : 0;
    return true;
}

/* The vertices of one particle share a normal unless they were given a crease. */
static bool group_normals(Loom *loom) {
    BrnCloth *cloth = loom->cloth;
    uint32_t count = cloth->mesh.data.vertex_count;
    cloth->shaded_as = BRN_TEMP(&cloth->memory, uint32_t, count);
    uint32_t *firsts = BRN_TEMP(&loom->temps, uint32_t, loom->topology.site_count); /* Lists that count from 1. */
    uint32_t *nexts = BRN_TEMP(&loom->temps, uint32_t, count);
    if (!cloth->shaded_as || loom->temps.failed)
        return false;
    const BrnVec3 *normals = cloth->mesh.normals.count ? cloth->mesh.normals.items : NULL;
    for (uint32_t v = 0; v < count; v++) {
        uint32_t *other = &firsts[loom->topology.vertex_sites[v]];
        for (; *other && normals; other = &nexts[*other - 1]) {
            BrnDVec3 mine = brn_d3_from(normals[v]), theirs = brn_d3_from(normals[*other - 1]);
            if (brn_d3_dot(mine, theirs) >= SMOOTH_COS * brn_d3_length(mine) * brn_d3_length(theirs))
                break;
        }
        *other = *other ? *other : v + 1;
        cloth->shaded_as[v] = *other - 1;
    }
    return true;
}

static double cosine_between(BrnDVec3 a, BrnDVec3 b) { return brn_d3_dot(brn_d3_unit(a), brn_d3_unit(b)); }

static bool faces_square_corner(const Loom *loom, int corner) {
    BrnDVec3 tip = place_at(loom, brn_corner_before(corner));
    BrnDVec3 one = brn_d3_sub(place_at(loom, corner), tip);
    BrnDVec3 other = brn_d3_sub(place_at(loom, brn_corner_after(corner)), tip);
    double longer = brn_max(brn_d3_length(one), brn_d3_length(other));
    return fabs(cosine_between(one, other)) < SQUARE_COS && brn_d3_distance(one, other) > longer;
}

static bool is_diagonal(const Loom *loom, int corner) {
    int twin = loom->topology.twins[corner];
    return twin >= 0 && faces_square_corner(loom, corner) && faces_square_corner(loom, twin) &&
           cosine_between(face_at(loom, corner), face_at(loom, twin)) > FLAT_COS;
}

static void add_thread(Loom *loom, uint32_t a, uint32_t b, double area, bool diagonal) {
    double rest = brn_d3_distance(loom->cloth->rest[a], loom->cloth->rest[b]);
    loom->threads[loom->cloth->thread_count++] = (BrnClothThread){
        a, b, rest, .breadth = (float)brn_max(area / (rest * rest), LEAST_BREADTH), .is_diagonal = diagonal};
}

/* Where more than two triangles meet, each has its own thread. */
static bool find_threads(Loom *loom) {
    const BrnMeshTopology *topology = &loom->topology;
    loom->threads = BRN_TEMP(&loom->temps, BrnClothThread, topology->corner_count);
    for (int c = 0; !loom->temps.failed && c < topology->corner_count; c++) {
        int twin = topology->twins[c];
        if (twin > c || brn_corner_is_collapsed(topology, c))
            continue;
        double area = (brn_d3_length(face_at(loom, c)) + (twin < 0 ? 0 : brn_d3_length(face_at(loom, twin)))) / 2;
        bool diagonal = is_diagonal(loom, c);
        add_thread(loom, particle_at(loom, c), particle_at(loom, brn_corner_after(c)), area, diagonal);
        if (diagonal)
            add_thread(loom, particle_at(loom, brn_corner_before(c)), particle_at(loom, brn_corner_before(twin)), area,
                       true);
    }
    return !loom->temps.failed;
}

/* The first batch that has none of these particles yet, or the last. A processor overlaps the work within a batch. */
static uint8_t join_batch(uint64_t *batches_of, const uint32_t *particles, int count) {
    uint64_t taken = 0;
    for (int i = 0; i < count; i++)
        taken |= batches_of[particles[i]];
    int batch = __builtin_ctzll(~taken | 1ULL << (BATCHES - 1));
    for (int i = 0; i < count; i++)
        batches_of[particles[i]] |= 1ULL << batch;
    return (uint8_t)batch;
}

/* Where each item goes when they are sorted by their keys. NULL if memory ran out. */
static uint32_t *places_by_key(const uint8_t *keys, uint32_t count, BrnTemps *temps) {
    uint32_t starts[UINT8_MAX + 2] = {0}, *places = BRN_TEMP(temps, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        starts[keys[i] + 1]++;
    for (int key = 0; key < UINT8_MAX; key++)
        starts[key + 1] += starts[key];
    for (uint32_t i = 0; places && i < count; i++)
        places[i] = starts[keys[i]]++;
    return places;
}

/* The diagonals are first, so that the sides have the last word. */
static bool order_threads(Loom *loom) {
    BrnCloth *cloth = loom->cloth;
    uint32_t count = cloth->thread_count;
    uint8_t *keys = BRN_TEMP(&loom->temps, uint8_t, count);
    uint64_t *batches_of = BRN_TEMP(&loom->temps, uint64_t, 2 * cloth->particle_count);
    cloth->threads = BRN_TEMP(&cloth->memory, BrnClothThread, count);
    if (loom->temps.failed || !cloth->threads)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t later = !loom->threads[i].is_diagonal, ends[2] = {loom->threads[i].a, loom->threads[i].b};
        keys[i] = (uint8_t)(later * BATCHES + join_batch(batches_of + later * cloth->particle_count, ends, 2));
    }
    const uint32_t *places = places_by_key(keys, count, &loom->temps);
    for (uint32_t i = 0; places && i < count; i++)
        cloth->threads[places[i]] = loom->threads[i];
    return places;
}

static bool find_hinges(Loom *loom) {
    BrnCloth *cloth = loom->cloth;
    int most = loom->topology.corner_count / 2;
    BrnClothHinge *found = BRN_TEMP(&loom->temps, BrnClothHinge, most);
    uint8_t *keys = BRN_TEMP(&loom->temps, uint8_t, most);
    uint64_t *batches_of = BRN_TEMP(&loom->temps, uint64_t, cloth->particle_count);
    if (loom->temps.failed)
        return false;
    uint32_t count = 0;
    for (int c = 0; c < loom->topology.corner_count; c++) {
        int twin = loom->topology.twins[c];
        if (twin < c)
            continue;
        BrnClothHinge hinge = {.particles = {particle_at(loom, c), particle_at(loom, twin),
                                             particle_at(loom, brn_corner_before(c)),
                                             particle_at(loom, brn_corner_before(twin))}};
        bool is_flat = false;
        if (hinge.particles[2] == hinge.particles[3] || !brn_cloth_hinge(&hinge, cloth->rest, &is_flat))
            continue;
        keys[count] = (uint8_t)((is_flat ? 0 : BATCHES) + join_batch(batches_of, hinge.particles, 4));
        found[count++] = hinge;
        cloth->flat_count += is_flat;
    }
    const uint32_t *places = places_by_key(keys, count, &loom->temps);
    cloth->hinges = BRN_TEMP(&cloth->memory, BrnClothHinge, count);
    if (!places || !cloth->hinges)
        return false;
    for (uint32_t i = 0; i < count; i++)
        cloth->hinges[places[i]] = found[i];
    cloth->hinge_count = count;
    return true;
}

static bool make_room(BrnCloth *cloth) {
    cloth->blown = BRN_TEMP(&cloth->memory, BrnDVec3, cloth->particle_count);
    cloth->scratch = BRN_TEMP(&cloth->memory, BrnDVec3, cloth->particle_count);
    cloth->exposed = BRN_TEMP(&cloth->memory, double, cloth->particle_count);
    return !cloth->memory.failed && brn_cloth_prepare_tethers(cloth);
}

bool brn_cloth_weave(const char *call, BrnCloth *cloth) {
    const BrnMeshData *mesh = &cloth->mesh.data;
    Loom loom = {.cloth = cloth};
    bool done =
        BRN_NEED_IN(call, mesh->triangle_count > 0, "the mesh has no triangles") &&
        BRN_NEED_IN(call, mesh->triangle_count <= MOST_TRIANGLES, "the mesh has over %d triangles", MOST_TRIANGLES) &&
        BRN_HAD_MEMORY_IN(call, find_topology(&loom) && number_particles(&loom) && measure(&loom)) &&
        BRN_NEED_IN(call, cloth->area > 1e-24, "the mesh has no area") &&
        BRN_NEED_IN(call, cloth->particle_count <= BRN_MAX_PARTICLES, "the mesh makes over %d particles",
                    BRN_MAX_PARTICLES) &&
        BRN_HAD_MEMORY_IN(call, group_normals(&loom) && find_threads(&loom) && order_threads(&loom) &&
                                    find_hinges(&loom) && make_room(cloth));
    brn_temps_free(&loom.temps);
    return done;
}
