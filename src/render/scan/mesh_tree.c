// The tree halves the triangles by the bits of their Morton codes (Lauterbach et al. 2009).
#include "render/scan/mesh_tree.h"

#include "effect/set/mesh_shells.h"
#include "render/sort.h"

enum { MORTON_BITS = 10, WINDING_SHIFT = 3 * MORTON_BITS };

typedef struct {
    MeshTree *tree;
    const MeshShells *shells;
    const SortItem *order; // of the triangles
    int *points;           // for each place, its latest index among the tree's points
} Builder;

static void enclose(vec3s bounds[2], vec3s point) {
    bounds[0] = glms_vec3_minv(bounds[0], point);
    bounds[1] = glms_vec3_maxv(bounds[1], point);
}

// The winding comes first, so that no patch mixes two.
static SortItem *sort_triangles(const Mesh *mesh, const MeshShells *shells) {
    vec3s bounds[2] = {mesh->vertices[0].position, mesh->vertices[0].position};
    for (int i = 0; i < mesh->vertex_count; i++)
        enclose(bounds, mesh->vertices[i].position);
    float side = fmaxf(glms_vec3_max(glms_vec3_sub(bounds[1], bounds[0])), 1e-30F);
    size_t count = (size_t)mesh->triangle_count;
    g_autofree SortItem *items = g_new(SortItem, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = mesh->triangles[i];
        items[i] = (SortItem){(uint32_t)(shells->windings[corners[0]] + 1) << WINDING_SHIFT, i};
        for (int axis = 0; axis < 3; axis++) {
            float share = 0;
            for (int k = 0; k < 3; k++)
                share += (mesh->vertices[corners[k]].position.raw[axis] - bounds[0].raw[axis]) / 3;
            uint32_t cell = (uint32_t)(fminf(share / side, 0.9999F) * (1 << MORTON_BITS));
            for (int bit = 0; bit < MORTON_BITS; bit++)
                items[i].key |= (cell >> bit & 1) << (3 * bit + axis);
        }
    }
    SortItem *sorted = g_new(SortItem, count);
    sort_items(items, sorted, count);
    return sorted;
}

static void fill_patch(const Builder *builder, TreeNode *node, vec3s bounds[2]) {
    MeshTree *tree = builder->tree;
    const MeshVertex *vertices = tree->mesh->vertices;
    // Vertices that meet at rest may part, and a closed shell may open.
    bool bends = tree->mesh->bends;
    node->first_point = (int)tree->points->len;
    for (int i = node->first_triangle; i < node->first_triangle + node->triangle_count; i++) {
        const uint32_t *corners = tree->mesh->triangles[builder->order[i].value];
        PatchTriangle *triangle = &tree->triangles[i];
        triangle->is_flat = true;
        for (int k = 0; k < 3; k++) {
            const MeshVertex *vertex = &vertices[corners[k]];
            int *point =
                &builder
                     ->points[bends ? corners[k] : (uint32_t)builder->shells->places[corners[k]]];
            if (*point < node->first_point) {
                *point = (int)tree->points->len;
                g_array_append_val(tree->points, vertex->position);
                enclose(bounds, vertex->position);
                if (bends)
                    g_array_append_val(tree->point_vertices, corners[k]);
            }
            triangle->vertices[k] = corners[k];
            triangle->points[k] = (uint8_t)(*point - node->first_point);
            triangle->is_flat &= glms_vec3_eqv(vertex->normal, vertices[corners[0]].normal);
        }
        node->winding = bends ? 0.0F : builder->shells->windings[corners[0]];
    }
    node->point_count = (int)tree->points->len - node->first_point;
}

// Where the highest bit in which the keys differ changes.
static int find_split(const SortItem *order, int first, int end) {
    uint32_t differing = order[first].key ^ order[end - 1].key;
    if (!differing)
        return (first + end) / 2;
    while (!(order[first].key >> (g_bit_storage(differing) - 1) & 1))
        first++;
    return first;
}

static void fit_box(TreeNode *node, const vec3s bounds[2]) {
    node->centre = glms_vec3_center(bounds[0], bounds[1]);
    node->extent = glms_vec3_maxv(glms_vec3_sub(bounds[1], node->centre),
                                  glms_vec3_sub(node->centre, bounds[0]));
}

static void add_node(const Builder *builder, int first, int end, vec3s outer_bounds[2]) {
    GArray *nodes = builder->tree->nodes;
    guint index = nodes->len;
    g_array_set_size(nodes, index + 1);
    TreeNode node = {.first_triangle = first};
    vec3s bounds[2] = {glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
    const SortItem *order = builder->order;
    if (end - first > MOST_PATCH_TRIANGLES ||
        (order[first].key ^ order[end - 1].key) >> WINDING_SHIFT) {
        int split = find_split(order, first, end);
        add_node(builder, first, split, bounds);
        add_node(builder, split, end, bounds);
    } else {
        node.triangle_count = end - first;
        fill_patch(builder, &node, bounds);
    }
    fit_box(&node, bounds);
    node.after = (int)nodes->len;
    g_array_index(nodes, TreeNode, index) = node;
    enclose(outer_bounds, bounds[0]);
    enclose(outer_bounds, bounds[1]);
}

MeshTree *mesh_tree_new(const Mesh *mesh) {
    MeshTree *tree = g_new(MeshTree, 1);
    *tree = (MeshTree){mesh, g_array_new(false, false, sizeof(TreeNode)),
                       g_array_new(false, false, sizeof(vec3s)),
                       g_new(PatchTriangle, (size_t)mesh->triangle_count),
                       g_array_new(false, false, sizeof(uint32_t))};
    MeshShells shells = mesh_shells_find(mesh);
    g_autofree SortItem *order = sort_triangles(mesh, &shells);
    g_autofree int *points = g_new(int, (size_t)mesh->vertex_count);
    memset(points, -1, (size_t)mesh->vertex_count * sizeof *points);
    vec3s bounds[2] = {0};
    add_node(&(Builder){tree, &shells, order, points}, 0, mesh->triangle_count, bounds);
    mesh_shells_clear(&shells);
    return tree;
}

TreeNode *mesh_tree_refit(const MeshTree *tree, const vec4s *poses, int pose_count) {
    size_t count = tree->nodes->len;
    TreeNode *nodes = g_memdup2(tree->nodes->data, count * sizeof *nodes);
    g_autofree vec4s *least = g_new(vec4s, count);
    g_autofree vec4s *greatest = g_new(vec4s, count);
    for (size_t i = count; i-- > 0;) {
        TreeNode *node = &nodes[i];
        vec4s low = glms_vec4_fill(INFINITY);
        vec4s high = glms_vec4_fill(-INFINITY);
        for (int child = (int)i + 1; child < node->after; child = nodes[child].after) {
            low = glms_vec4_minv(low, least[child]);
            high = glms_vec4_maxv(high, greatest[child]);
        }
        const uint32_t *vertices =
            &g_array_index(tree->point_vertices, uint32_t, node->first_point);
        for (int pose = 0; pose < pose_count; pose++) {
            const vec4s *places = poses + (ptrdiff_t)pose * tree->mesh->vertex_count;
            for (int k = 0; k < node->point_count; k++) {
                low = glms_vec4_minv(low, places[vertices[k]]);
                high = glms_vec4_maxv(high, places[vertices[k]]);
            }
        }
        least[i] = low;
        greatest[i] = high;
        fit_box(node, (vec3s[]){glms_vec3(low), glms_vec3(high)});
    }
    return nodes;
}

void mesh_tree_free(MeshTree *tree) {
    g_array_unref(tree->nodes);
    g_array_unref(tree->points);
    g_array_unref(tree->point_vertices);
    g_free(tree->triangles);
    g_free(tree);
}
