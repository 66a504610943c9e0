#include "render/meshes/mesh_geometry.h"

// Drivers shade vertices in groups, and spend time on each instance, so each draws this many.
enum { INDICES_PER_INSTANCE = 3000 };

// What keeps a simpler mesh from being told from its original.
static const float MOST_CELL_PIXELS = 3, MOST_ERROR_PIXELS = 0.35F, MOST_AREA_CHANGE = 0.025F;

// The three faces round the corner (+, +, +). Each face's last vertex is its own, and gives it
// its normal. The eighth vertex only makes the count a power of two.
static const MeshVertex cube_vertices[8] = {
    {{{0.5F, 0.5F, 0.5F}}, {{0}}},         {{{-0.5F, 0.5F, 0.5F}}, {{0}}},
    {{{0.5F, -0.5F, 0.5F}}, {{0}}},        {{{0.5F, 0.5F, -0.5F}}, {{0}}},
    {{{0.5F, -0.5F, -0.5F}}, {{1, 0, 0}}}, {{{-0.5F, 0.5F, -0.5F}}, {{0, 1, 0}}},
    {{{-0.5F, -0.5F, 0.5F}}, {{0, 0, 1}}}};
static const uint32_t cube_triangles[6][3] = {{0, 2, 4}, {3, 0, 4}, {0, 3, 5},
                                              {1, 0, 5}, {0, 1, 6}, {2, 0, 6}};
static const Mesh visible_cube = {8, 6, cube_vertices, .triangles = cube_triangles};

vec3s mesh_area_vector(const Mesh *mesh, int triangle) {
    const uint32_t *corners = mesh->triangles[triangle];
    vec3s first = mesh->vertices[corners[0]].position;
    return glms_vec3_scale(
        glms_vec3_cross(glms_vec3_sub(mesh->vertices[corners[1]].position, first),
                        glms_vec3_sub(mesh->vertices[corners[2]].position, first)),
        0.5F);
}

// By Stokes' theorem, a field's integrals round all the triangles cancel but along open edges. This
// is a cubic field with no symmetry, so that two holes do not cancel either.
static bool is_closed(const Mesh *mesh, float reach, float area) {
    const vec3s slant = {{0.53F, -0.31F, 0.79F}};
    double sums[3] = {0};
    for (int i = 0; i < mesh->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++) {
            vec3s from = mesh->vertices[mesh->triangles[i][corner]].position;
            vec3s to = mesh->vertices[mesh->triangles[i][(corner + 1) % 3]].position;
            for (int axis = 0; axis < 3; axis++) {
                double a =
                    (glms_vec3_dot(from, slant) + 0.9 * from.raw[(axis + 1) % 3]) / reach + 0.4;
                double b = (glms_vec3_dot(to, slant) + 0.9 * to.raw[(axis + 1) % 3]) / reach + 0.4;
                sums[axis] +=
                    (a + b) * (a * a + b * b) / 4 * ((double)to.raw[axis] - from.raw[axis]);
            }
        }
    return (fabs(sums[0]) + fabs(sums[1]) + fabs(sums[2])) * reach < 1e-3 * area;
}

MeshMeasures mesh_measure(const MeshChoice *choice) {
    const Mesh *mesh = choice->mesh;
    MeshMeasures measures = {0};
    for (int i = 0; i < mesh->vertex_count; i++) {
        vec3s position = mesh->vertices[i].position;
        measures.reach = fmaxf(measures.reach, glms_vec3_norm(position));
        measures.extent = glms_vec3_maxv(measures.extent, glms_vec3_abs(position));
    }
    double volume = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        vec3s area = mesh_area_vector(mesh, i);
        volume += glms_vec3_dot(area, mesh->vertices[mesh->triangles[i][0]].position);
        measures.areas = glms_vec3_muladd(area, glms_vec3_normalize(area), measures.areas);
    }
    measures.closed = is_closed(mesh, measures.reach, glms_vec3_hadd(measures.areas));
    measures.inside_out = measures.closed && volume < 0;
    // An open surface shows both of its sides.
    measures.areas = glms_vec3_scale(measures.areas, measures.closed ? 1 : 2);
    return measures;
}

const MeshBuffers *mesh_geometry_buffers(Gpu *gpu, MeshGeometry *geometry) {
    MeshBuffers *buffers = &geometry->buffers;
    if (buffers->copies > 0)
        return buffers;
    const Mesh *mesh = geometry->choice.type == MESH_CUBE ? &visible_cube : geometry->choice.mesh;
    *buffers = (MeshBuffers){.vertices.format = GL_RGBA32F,
                             .indices.format = GL_R32I,
                             .vertex_count = mesh->vertex_count,
                             .index_count = 3 * mesh->triangle_count,
                             .copies = MAX(INDICES_PER_INSTANCE / (3 * mesh->triangle_count), 1)};

    size_t texel_count = 2 * (size_t)mesh->vertex_count;
    g_autofree vec4s *texels = g_new(vec4s, texel_count);
    for (size_t i = 0; i < texel_count; i++)
        texels[i] =
            glms_vec4(i % 2 ? mesh->vertices[i / 2].normal : mesh->vertices[i / 2].position, 0);
    buffer_upload(gpu, &buffers->vertices, texels, texel_count * sizeof *texels);

    size_t index_count = (size_t)buffers->copies * (size_t)buffers->index_count;
    g_autofree uint32_t *indices = g_new(uint32_t, index_count);
    uint32_t *index = indices;
    for (int copy = 0; copy < buffers->copies; copy++)
        for (int i = 0; i < buffers->index_count; i++)
            *index++ = mesh->triangles[i / 3][i % 3] + (uint32_t)(copy * mesh->vertex_count);
    buffer_upload(gpu, &buffers->indices, indices, index_count * sizeof *indices);
    return buffers;
}

const MeshTree *mesh_geometry_tree(MeshGeometry *geometry) {
    if (!geometry->tree)
        geometry->tree = mesh_tree_new(geometry->choice.mesh);
    return geometry->tree;
}

static MeshGeometry *mesh_geometry_new(MeshChoice choice, MeshMeasures measures) {
    return g_memdup2(&(MeshGeometry){choice, .measures = measures}, sizeof(MeshGeometry));
}

// Parts that are thinner than a cell vanish and rough ones turn smooth, which shows in the area.
static bool keeps_area(const MeshGeometry *geometry, const MeshChoice *simple) {
    vec3s areas = geometry->measures.areas;
    vec3s change = glms_vec3_abs(glms_vec3_sub(mesh_measure(simple).areas, areas));
    return glms_vec3_hadd(change) <= MOST_AREA_CHANGE * glms_vec3_hadd(areas);
}

static void make_level(const MeshGeometry *geometry, DetailLevel *level, int cells) {
    const Mesh *mesh = geometry->choice.mesh;
    level->is_made = true;
    level->simplified = simplify(mesh, geometry->measures.reach, cells);
    MeshChoice simple = {MESH_FILE, &level->simplified.mesh};
    if (simple.mesh->triangle_count == 0 ||
        3 * simple.mesh->triangle_count > 2 * mesh->triangle_count ||
        !keeps_area(geometry, &simple)) {
        simplified_clear(&level->simplified);
        return;
    }
    level->geometry = mesh_geometry_new(simple, geometry->measures);
    // An open mesh's rim may move within its plane.
    float cell = 2 * geometry->measures.reach / (float)cells;
    float error = fmaxf(level->simplified.error, geometry->measures.closed ? 0 : cell / 2);
    level->most_pixels_per_unit = MOST_ERROR_PIXELS / fminf(error, cell / 2);
}

int mesh_geometry_level_for(MeshGeometry *geometry, float pixels_per_unit) {
    if (geometry->choice.type != MESH_FILE)
        return DETAIL_LEVELS;
    for (int i = 0; i < DETAIL_LEVELS; i++) {
        DetailLevel *level = &geometry->levels[i];
        int cells = MOST_SIMPLIFY_CELLS >> (DETAIL_LEVELS - 1 - i);
        if (2 * geometry->measures.reach * pixels_per_unit > MOST_CELL_PIXELS * (float)cells)
            continue;
        if (!level->is_made)
            make_level(geometry, level, cells);
        if (level->geometry && pixels_per_unit <= level->most_pixels_per_unit)
            return i;
    }
    return DETAIL_LEVELS;
}

MeshGeometry *mesh_geometry_at(MeshGeometry *geometry, int level) {
    return level < DETAIL_LEVELS ? geometry->levels[level].geometry : geometry;
}

static void mesh_geometry_free(void *data) {
    MeshGeometry *geometry = data;
    for (DetailLevel *level = geometry->levels; level < geometry->levels + DETAIL_LEVELS; level++)
        if (level->geometry) {
            mesh_geometry_free(level->geometry);
            simplified_clear(&level->simplified);
        }
    buffer_clear(&geometry->buffers.vertices);
    buffer_clear(&geometry->buffers.indices);
    g_clear_pointer(&geometry->tree, mesh_tree_free);
    g_free(geometry);
}

Geometries *geometries_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, mesh_geometry_free);
}

MeshGeometry *geometries_find(Geometries *geometries, const MeshChoice *choice) {
    MeshGeometry *geometry = g_hash_table_lookup(geometries, choice->mesh);
    if (!geometry) {
        geometry = mesh_geometry_new(*choice, mesh_measure(choice));
        g_hash_table_insert(geometries, (void *)choice->mesh, geometry);
    }
    return geometry;
}
