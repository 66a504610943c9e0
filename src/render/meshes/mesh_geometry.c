#include "render/meshes/mesh_geometry.h"

// Drivers shade vertices in groups, and spend time on each instance, so each draws this many.
enum { INDICES_PER_INSTANCE = 3000 };

// The three faces round the corner (+, +, +). Each face's last vertex is its own, and gives it
// its normal. The eighth vertex only makes the count a power of two.
static const MeshVertex cube_vertices[8] = {
    {{{0.5F, 0.5F, 0.5F}}, {{0}}},         {{{-0.5F, 0.5F, 0.5F}}, {{0}}},
    {{{0.5F, -0.5F, 0.5F}}, {{0}}},        {{{0.5F, 0.5F, -0.5F}}, {{0}}},
    {{{0.5F, -0.5F, -0.5F}}, {{1, 0, 0}}}, {{{-0.5F, 0.5F, -0.5F}}, {{0, 1, 0}}},
    {{{-0.5F, -0.5F, 0.5F}}, {{0, 0, 1}}}};
static const uint32_t cube_triangles[6][3] = {{0, 2, 4}, {3, 0, 4}, {0, 3, 5},
                                              {1, 0, 5}, {0, 1, 6}, {2, 0, 6}};
static const Mesh visible_cube = {8, 6, cube_vertices, cube_triangles};

vec3s mesh_area_vector(const Mesh *mesh, int triangle) {
    const uint32_t *corners = mesh->triangles[triangle];
    vec3s first = mesh->vertices[corners[0]].position;
    return glms_vec3_scale(
        glms_vec3_cross(glms_vec3_sub(mesh->vertices[corners[1]].position, first),
                        glms_vec3_sub(mesh->vertices[corners[2]].position, first)),
        0.5F);
}

MeshMeasures mesh_measure(const MeshChoice *choice) {
    const Mesh *mesh = choice->mesh;
    MeshMeasures measures = {0};
    for (int i = 0; i < mesh->vertex_count; i++) {
        vec3s position = mesh->vertices[i].position;
        measures.reach = fmaxf(measures.reach, glms_vec3_norm(position));
        measures.extent = glms_vec3_maxv(measures.extent, glms_vec3_abs(position));
    }
    vec3s net = {0};
    for (int i = 0; i < mesh->triangle_count; i++) {
        vec3s area = mesh_area_vector(mesh, i);
        net = glms_vec3_add(net, area);
        measures.areas = glms_vec3_muladd(area, glms_vec3_normalize(area), measures.areas);
    }
    // A closed surface faces every way equally. An open one shows both of its sides.
    measures.closed = glms_vec3_norm(net) < 1e-3F * glms_vec3_hadd(measures.areas);
    measures.areas = glms_vec3_scale(measures.areas, measures.closed ? 1 : 2);
    return measures;
}

MeshGeometry *mesh_geometry_new(Gpu *gpu, const MeshChoice *choice) {
    const Mesh *mesh = choice->type == MESH_CUBE ? &visible_cube : choice->mesh;
    MeshGeometry *geometry = g_new(MeshGeometry, 1);
    *geometry = (MeshGeometry){.type = choice->type,
                               .measures = mesh_measure(choice),
                               .vertices.format = GL_RGBA32F,
                               .indices.format = GL_R32I,
                               .vertex_count = mesh->vertex_count,
                               .index_count = 3 * mesh->triangle_count,
                               .copies = MAX(INDICES_PER_INSTANCE / (3 * mesh->triangle_count), 1)};

    size_t texel_count = 2 * (size_t)mesh->vertex_count;
    g_autofree vec4s *texels = g_new(vec4s, texel_count);
    for (size_t i = 0; i < texel_count; i++)
        texels[i] =
            glms_vec4(i % 2 ? mesh->vertices[i / 2].normal : mesh->vertices[i / 2].position, 0);
    buffer_upload(gpu, &geometry->vertices, texels, texel_count * sizeof *texels);

    size_t index_count = (size_t)geometry->copies * (size_t)geometry->index_count;
    g_autofree uint32_t *indices = g_new(uint32_t, index_count);
    uint32_t *index = indices;
    for (int copy = 0; copy < geometry->copies; copy++)
        for (int i = 0; i < geometry->index_count; i++)
            *index++ = mesh->triangles[i / 3][i % 3] + (uint32_t)(copy * mesh->vertex_count);
    buffer_upload(gpu, &geometry->indices, indices, index_count * sizeof *indices);
    return geometry;
}

void mesh_geometry_free(MeshGeometry *geometry) {
    buffer_clear(&geometry->vertices);
    buffer_clear(&geometry->indices);
    g_free(geometry);
}
