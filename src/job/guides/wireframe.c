#include "job/guides/wireframe.h"

static const float CREASE_COSINE = 0.85F; // about 32 degrees
static const float FLAT_COSINE = 0.99999F;
static const float FAR_SIDE_OPACITY = 0.35F;

typedef struct {
    vec3s ends[2];
    vec3s normals[2]; // of the faces on either side
} Edge;

static int compare_places(const vec3s *a, const vec3s *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->raw[axis] != b->raw[axis])
            return a->raw[axis] < b->raw[axis] ? -1 : 1;
    return 0;
}

// By their places, since a mesh repeats a vertex wherever its normal breaks.
static int by_ends(const void *first, const void *second) {
    const Edge *a = first;
    const Edge *b = second;
    int order = compare_places(&a->ends[0], &b->ends[0]);
    return order ? order : compare_places(&a->ends[1], &b->ends[1]);
}

static void append_sides(GArray *sides, const Mesh *mesh, int triangle) {
    vec3s corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = mesh->vertices[mesh->triangles[triangle][i]].position;
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                   glms_vec3_sub(corners[2], corners[0]));
    float area = glms_vec3_norm(normal);
    for (int i = 0; i < 3 && area > 0; i++) {
        const vec3s *ends[] = {&corners[i], &corners[(i + 1) % 3]};
        bool swap = compare_places(ends[0], ends[1]) > 0;
        Edge side = {{*ends[swap], *ends[!swap]},
                     {glms_vec3_divs(normal, area), glms_vec3_divs(normal, -area)}};
        g_array_append_val(sides, side);
    }
}

// A border keeps opposite normals, and so is always an outline.
static GArray *find_edges(const Mesh *mesh) {
    GArray *edges = g_array_new(false, false, sizeof(Edge));
    for (int i = 0; i < mesh->triangle_count; i++)
        append_sides(edges, mesh, i);
    g_array_sort(edges, by_ends);
    Edge *sides = (void *)edges->data;
    guint kept = 0;
    for (guint i = 0; i < edges->len; i++) {
        Edge edge = sides[i];
        while (i + 1 < edges->len && by_ends(&edge, &sides[i + 1]) == 0)
            edge.normals[1] = sides[++i].normals[0];
        if (glms_vec3_dot(edge.normals[0], edge.normals[1]) < FLAT_COSINE)
            sides[kept++] = edge;
    }
    return g_array_set_size(edges, kept);
}

void wireframes_init(Wireframes *wireframes) {
    wireframes->edges = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_mutex_init(&wireframes->lock);
}

void wireframes_clear(Wireframes *wireframes) {
    g_hash_table_unref(wireframes->edges);
    g_mutex_clear(&wireframes->lock);
}

static const GArray *edges_of(Wireframes *wireframes, const Mesh *mesh) {
    g_mutex_lock(&wireframes->lock);
    GArray *edges = g_hash_table_lookup(wireframes->edges, mesh);
    if (!edges) {
        edges = find_edges(mesh);
        g_hash_table_insert(wireframes->edges, (Mesh *)mesh, edges);
    }
    g_mutex_unlock(&wireframes->lock);
    return edges;
}

void wireframe_draw(Wireframes *wireframes, const Mesh *mesh, Overlay *overlay) {
    g_autoptr(GArray) of_pose = mesh->bends ? find_edges(mesh) : NULL;
    const GArray *edges = of_pose ? of_pose : edges_of(wireframes, mesh);
    // The camera in the mesh's space. An orthographic one is a direction.
    vec4s lens = overlay->view.orthographic ? (vec4s){{0, 0, 1, 0}} : (vec4s){{0, 0, 0, 1}};
    lens = glms_mat4_mulv(
        glms_mat4_inv(glms_mat4_mul(overlay->view.world_to_eye, overlay->to_world)), lens);
    float opacity = overlay->opacity;
    for (guint i = 0; i < edges->len; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        vec3s to_lens = glms_vec3_muladds(edge->ends[0], -lens.w, glms_vec3(lens));
        int facing = (glms_vec3_dot(edge->normals[0], to_lens) > 0) +
                     (glms_vec3_dot(edge->normals[1], to_lens) > 0);
        if (facing != 1 && glms_vec3_dot(edge->normals[0], edge->normals[1]) > CREASE_COSINE)
            continue;
        overlay->opacity = facing ? opacity : FAR_SIDE_OPACITY * opacity;
        overlay_line(overlay, edge->ends[0], edge->ends[1]);
    }
    overlay->opacity = opacity;
}
