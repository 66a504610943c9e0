#include "render/meshes/simplify.h"

#include "render/meshes/mesh_geometry.h"
#include "render/sort.h"

// A key is a vertex's cell, and then which of six ways it faces, so that sharp edges stay sharp.
enum { FACING_BITS = 3 };

static uint32_t key_of(const MeshVertex *vertex, float reach, int cells) {
    uint32_t cell = 0;
    int facing = 0;
    for (int axis = 0; axis < 3; axis++) {
        float along = (vertex->position.raw[axis] / reach + 1) / 2 * (float)cells;
        cell = cell * (uint32_t)cells + (uint32_t)glm_clamp(along, 0, (float)cells - 1);
        facing =
            fabsf(vertex->normal.raw[axis]) > fabsf(vertex->normal.raw[facing]) ? axis : facing;
    }
    return cell << FACING_BITS | (uint32_t)(2 * facing + (vertex->normal.raw[facing] < 0));
}

// Appends the vertices that stand for one cell's. They share a place, so no cracks open.
static void merge_cell(const Mesh *mesh, const SortItem *first, const SortItem *end, GArray *merged,
                       uint32_t *replacements) {
    vec3s origin = mesh->vertices[first->value].position;
    vec3s sum = {0};
    for (const SortItem *item = first; item < end; item++)
        sum = glms_vec3_add(sum, glms_vec3_sub(mesh->vertices[item->value].position, origin));
    MeshVertex vertex = {.position = glms_vec3_muladds(sum, 1 / (float)(end - first), origin)};
    for (const SortItem *item = first; item < end; item++) {
        vertex.normal = glms_vec3_add(vertex.normal, mesh->vertices[item->value].normal);
        replacements[item->value] = merged->len;
        if (item + 1 < end && item[1].key == item->key)
            continue;
        vertex.normal = glms_vec3_normalize(vertex.normal);
        g_array_append_val(merged, vertex);
        vertex.normal = glms_vec3_zero();
    }
}

static GArray *merge_vertices(const Mesh *mesh, float reach, int cells, uint32_t *replacements) {
    size_t count = (size_t)mesh->vertex_count;
    g_autofree SortItem *items = g_new(SortItem, count);
    g_autofree SortItem *sorted = g_new(SortItem, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (SortItem){key_of(&mesh->vertices[i], reach, cells), i};
    sort_items(items, sorted, count);
    GArray *merged = g_array_new(false, false, sizeof(MeshVertex));
    for (const SortItem *first = sorted, *end = sorted; first < sorted + count; first = end) {
        while (end < sorted + count && end->key >> FACING_BITS == first->key >> FACING_BITS)
            end++;
        merge_cell(mesh, first, end, merged, replacements);
    }
    return merged;
}

Simplified simplify(const Mesh *mesh, float reach, int cells) {
    g_autofree uint32_t *replacements = g_new(uint32_t, (size_t)mesh->vertex_count);
    GArray *vertices = merge_vertices(mesh, reach, cells, replacements);
    GArray *triangles = g_array_new(false, false, sizeof *mesh->triangles);
    float error = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        vec3s area = mesh_area_vector(mesh, i);
        vec3s normal = glms_vec3_normalize(glms_vec3_divs(area, reach * reach * 1e-6F));
        uint32_t corners[3];
        vec3s places[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = replacements[mesh->triangles[i][k]];
            places[k] = g_array_index(vertices, MeshVertex, corners[k]).position;
            vec3s moved = glms_vec3_sub(places[k], mesh->vertices[mesh->triangles[i][k]].position);
            error = fmaxf(error, fabsf(glms_vec3_dot(moved, normal)));
        }
        if (!glms_vec3_eqv(places[0], places[1]) && !glms_vec3_eqv(places[1], places[2]) &&
            !glms_vec3_eqv(places[2], places[0]))
            g_array_append_vals(triangles, corners, 1);
    }
    Mesh simple = {.vertex_count = (int)vertices->len, .triangle_count = (int)triangles->len};
    simple.vertices = (void *)g_array_free(vertices, false);
    simple.triangles = (void *)g_array_free(triangles, false);
    return (Simplified){simple, error};
}

void simplified_clear(Simplified *simplified) {
    g_free((void *)simplified->mesh.vertices);
    g_free((void *)simplified->mesh.triangles);
}
