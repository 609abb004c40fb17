/* The mesh that was given, at the places of the particles. */
#include "geometry/meshes/trimesh.h"
#include "physics/cloth/cloth.h"

#include <string.h>

#define COPY_LIST(to, from)                                                                                            \
    ((from).count && BRN_ADD(to, (from).count)                                                                         \
         ? (void)memcpy((to).items, (from).items, (size_t)(from).count * sizeof *(from).items)                         \
         : (void)0)

static BrnDVec3 place_of(const BrnSimulation *sim, const BrnCloth *cloth, int vertex) {
    uint32_t particle = cloth->particle_of[vertex];
    return brn_soft_shown(sim, &cloth->soft, particle == BRN_NO_PARTICLE ? 0 : particle);
}

static void find_normals(const BrnSimulation *sim, const BrnCloth *cloth, BrnVec3 *normals) {
    const BrnTriMesh *mesh = &cloth->mesh;
    memset(normals, 0, (size_t)mesh->positions.count * sizeof *normals);
    for (int c = 0; c < mesh->indices.count; c += 3) {
        const int *corners = mesh->indices.items + c;
        BrnDVec3 face = brn_d3_face(place_of(sim, cloth, corners[0]), place_of(sim, cloth, corners[1]),
                                    place_of(sim, cloth, corners[2]));
        BrnVec3 share = brn_v3_from(brn_d3_scale(face, 1 / cloth->area));
        for (int k = 0; k < 3; k++)
            normals[cloth->shaded_as[corners[k]]] = brn_v3_add(normals[cloth->shaded_as[corners[k]]], share);
    }
    for (uint32_t v = 0; v < mesh->data.vertex_count; v++)
        normals[v] =
            cloth->shaded_as[v] == v ? brn_normal_along(brn_d3_from(normals[v])) : normals[cloth->shaded_as[v]];
}

bool brn_cloth_surface(const char *call, const BrnSimulation *sim, const BrnCloth *cloth, BrnTriMesh *out) {
    const BrnTriMesh *mesh = &cloth->mesh;
    brn_trimesh_clear(out);
    COPY_LIST(out->uvs, mesh->uvs);
    COPY_LIST(out->colors, mesh->colors);
    COPY_LIST(out->indices, mesh->indices);
    BrnVec3 *positions = BRN_ADD(out->positions, mesh->positions.count);
    BrnVec3 *normals = BRN_ADD(out->normals, mesh->positions.count);
    if (positions && normals) {
        for (int v = 0; v < mesh->positions.count; v++)
            positions[v] = brn_v3_from(place_of(sim, cloth, v));
        find_normals(sim, cloth, normals);
    }
    return brn_trimesh_filled(call, out, true);
}

bool brn_cloth_mesh(BrnTriMesh *out, const BrnPhysics *world, BrnBody cloth) {
    if (!BRN_NEED(out, "out is NULL"))
        return false;
    const BrnCloth *found = BRN_FIND(world, cloth, &brn_cloth_kind);
    return found ? brn_cloth_surface(__func__, world->inside, found, out) : brn_trimesh_refused(out);
}
