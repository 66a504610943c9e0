#include "load/assets/primitives.h"

enum { SPHERE_SPLITS = 2, MOST_VERTICES = 162, MOST_TRIANGLES = 320 };

typedef struct {
    Mesh mesh;
    MeshVertex vertices[MOST_VERTICES];
    uint32_t triangles[MOST_TRIANGLES][3];
} Solid;

static uint32_t shared_vertex(Solid *solid, MeshVertex vertex) {
    int i = 0;
    while (i < solid->mesh.vertex_count &&
           !(glms_vec3_eqv(solid->vertices[i].position, vertex.position) &&
             glms_vec3_eqv(solid->vertices[i].normal, vertex.normal)))
        i++;
    if (i == solid->mesh.vertex_count)
        solid->vertices[solid->mesh.vertex_count++] = vertex;
    return (uint32_t)i;
}

static void add_square(Solid *solid, int axis, float side, float distance) {
    static const float corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < 6; i++) {
        MeshVertex vertex = {0};
        vertex.normal.raw[axis] = side;
        vertex.position.raw[axis] = side * distance;
        vertex.position.raw[(axis + 1) % 3] = side * corners[i][0] / 2;
        vertex.position.raw[(axis + 2) % 3] = corners[i][1] / 2;
        solid->triangles[solid->mesh.triangle_count + i / 3][i % 3] = shared_vertex(solid, vertex);
    }
    solid->mesh.triangle_count += 2;
}

static vec3s between(vec3s a, vec3s b) {
    return glms_vec3_normalize(glms_vec3_add(a, b));
}

static void add_patch(Solid *solid, vec3s a, vec3s b, vec3s c, int splits) {
    if (splits > 0) {
        add_patch(solid, a, between(a, b), between(c, a), splits - 1);
        add_patch(solid, b, between(b, c), between(a, b), splits - 1);
        add_patch(solid, c, between(c, a), between(b, c), splits - 1);
        add_patch(solid, between(a, b), between(b, c), between(c, a), splits - 1);
        return;
    }
    const vec3s corners[] = {a, b, c};
    uint32_t *triangle = solid->triangles[solid->mesh.triangle_count++];
    for (int i = 0; i < 3; i++)
        triangle[i] =
            shared_vertex(solid, (MeshVertex){glms_vec3_scale(corners[i], 0.5F), corners[i]});
}

// An icosahedron's corners are those of three golden rectangles, and each face joins three
// that are all neighbours.
static void add_sphere(Solid *solid) {
    vec3s corners[12] = {0};
    for (int i = 0; i < 12; i++) {
        corners[i].raw[i / 4] = i & 1 ? 0.52573111F : -0.52573111F;
        corners[i].raw[(i / 4 + 1) % 3] = i & 2 ? 0.85065081F : -0.85065081F;
    }
    for (const vec3s *a = corners; a < corners + 12; a++)
        for (const vec3s *b = a + 1; b < corners + 12; b++)
            for (const vec3s *c = a + 1; c < corners + 12; c++)
                if (b != c && glms_vec3_dot(*a, *b) > 0 && glms_vec3_dot(*b, *c) > 0 &&
                    glms_vec3_dot(*c, *a) > 0 && glms_vec3_dot(glms_vec3_cross(*a, *b), *c) > 0)
                    add_patch(solid, *a, *b, *c, SPHERE_SPLITS);
}

const Mesh *primitive_new(Arena *arena, MeshType type) {
    Solid *solid = arena_allocate(arena, 1, sizeof *solid);
    solid->mesh.vertices = solid->vertices;
    solid->mesh.triangles = (const uint32_t(*)[3])solid->triangles;
    if (type == MESH_PLANE)
        add_square(solid, 2, 1, 0);
    for (int face = 0; type == MESH_CUBE && face < 6; face++)
        add_square(solid, face / 2, face % 2 ? 1 : -1, 0.5F);
    if (type == MESH_SPHERE)
        add_sphere(solid);
    return &solid->mesh;
}
