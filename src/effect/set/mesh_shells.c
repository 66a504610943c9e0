#include "effect/set/mesh_shells.h"

#include <glib.h>
#include <string.h>

#include "base/hash.h"

static guint hash_place(const void *vertex) {
    // Adding 0 turns -0 into 0.
    vec3s place = glms_vec3_adds(((const MeshVertex *)vertex)->position, 0);
    uint32_t bits[3];
    memcpy(bits, &place, sizeof bits);
    return hash_child(hash_child(bits[0], bits[1]), bits[2]);
}

static gboolean same_place(const void *a, const void *b) {
    return glms_vec3_eqv(((const MeshVertex *)a)->position, ((const MeshVertex *)b)->position);
}

static uint32_t *find_places(const Mesh *mesh) {
    uint32_t *places = g_new(uint32_t, (size_t)mesh->vertex_count);
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_place, same_place);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const MeshVertex *first = g_hash_table_lookup(seen, &mesh->vertices[i]);
        if (!first)
            g_hash_table_add(seen, (void *)&mesh->vertices[i]);
        places[i] = (uint32_t)(first ? first - mesh->vertices : i);
    }
    return places;
}

static uint32_t root_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

typedef struct {
    uint32_t balance; // the hashes of its edges, which cancel if each is also walked backwards
    double volume;
} Part;

MeshShells mesh_shells_find(const Mesh *mesh) {
    size_t count = (size_t)mesh->vertex_count;
    MeshShells shells = {find_places(mesh), g_new(uint32_t, count), g_new(int8_t, count)};
    g_autofree uint32_t *parents = g_memdup2(shells.places, count * sizeof *parents);
    for (int i = 0; i < mesh->triangle_count; i++)
        for (int corner = 1; corner < 3; corner++) {
            uint32_t root = root_of(parents, mesh->triangles[i][0]);
            parents[root_of(parents, mesh->triangles[i][corner])] = root;
        }
    g_autofree Part *parts = g_new0(Part, count);
    for (int i = 0; i < mesh->triangle_count; i++) {
        uint32_t root = root_of(parents, mesh->triangles[i][0]);
        vec3s corners[3];
        for (int corner = 0; corner < 3; corner++) {
            uint32_t from = shells.places[mesh->triangles[i][corner]];
            uint32_t to = shells.places[mesh->triangles[i][(corner + 1) % 3]];
            parts[root].balance += hash_child(hash_mix(from), to) - hash_child(hash_mix(to), from);
            corners[corner] =
                glms_vec3_sub(mesh->vertices[from].position, mesh->vertices[root].position);
        }
        parts[root].volume += glms_vec3_dot(corners[0], glms_vec3_cross(corners[1], corners[2]));
    }
    for (uint32_t i = 0; i < count; i++) {
        shells.roots[i] = root_of(parents, i);
        const Part *part = &parts[shells.roots[i]];
        shells.windings[i] = (int8_t)(part->balance ? 0 : (part->volume > 0) - (part->volume < 0));
    }
    return shells;
}

void mesh_shells_clear(MeshShells *shells) {
    g_free(shells->places);
    g_free(shells->roots);
    g_free(shells->windings);
}
