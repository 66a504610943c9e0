#include "effect/births/solid_fill.h"

#include "base/hash.h"

// The row's spacing, and how far points stray from the lattice, as shares of the lattice's. Without
// the straying, its rows would show as the particles leave.
static const double ROW_SPACING = 0.5;
static const float STRAY = 0.4F;
// Room for a lattice that happens to have more points inside than the area says.
static const double SHARE_USED = 0.98;

typedef struct {
    vec3s origin, axes[2]; // the axes are 1 long
    float spacing;
} Lattice;

typedef struct {
    int row, column;
} Cell;

static vec2s on_lattice(const Lattice *lattice, vec3s place) {
    vec3s offset = glms_vec3_divs(glms_vec3_sub(place, lattice->origin), lattice->spacing);
    return (vec2s){
        {glms_vec3_dot(offset, lattice->axes[0]), glms_vec3_dot(offset, lattice->axes[1])}};
}

static vec3s corner_of(const Mesh *mesh, int triangle, int corner) {
    return mesh->vertices[mesh->triangles[triangle][corner]].position;
}

static Lattice lattice_for(const Path *path, int count) {
    const Mesh *mesh = path->inside;
    double area = 0;
    for (int i = 0; i < mesh->triangle_count; i++)
        area += glms_vec3_norm(
                    glms_vec3_cross(glms_vec3_sub(corner_of(mesh, i, 1), corner_of(mesh, i, 0)),
                                    glms_vec3_sub(corner_of(mesh, i, 2), corner_of(mesh, i, 0)))) /
                2;
    // Solves area / spacing^2 + row / spacing = points.
    double row = path->rim->length / ROW_SPACING;
    double points = SHARE_USED * count;
    vec3s normal = path->normal;
    vec3s first =
        glms_vec3_normalize(glms_vec3_cross(normal, fabsf(normal.y) < 0.9F ? GLMS_YUP : GLMS_XUP));
    vec3s second = glms_vec3_cross(normal, first);
    float spacing = (float)((row + sqrt(row * row + 4 * points * area)) / (2 * points));
    // No row or column then runs along a level edge from that corner.
    return (Lattice){
        glms_vec3_muladds(glms_vec3_add(first, second), spacing / 2, corner_of(mesh, 0, 0)),
        {first, second},
        spacing};
}

static void add_triangle(GArray *cells, const vec2s corners[3]) {
    float top = fmaxf(corners[0].y, fmaxf(corners[1].y, corners[2].y));
    for (int row = (int)ceilf(fminf(corners[0].y, fminf(corners[1].y, corners[2].y)));
         (float)row < top; row++) {
        float left = INFINITY;
        float right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            // Neighbours then work out their common edge alike.
            bool rises = corners[i].y < corners[(i + 1) % 3].y;
            vec2s low = corners[rises ? i : (i + 1) % 3];
            vec2s high = corners[rises ? (i + 1) % 3 : i];
            if ((float)row < low.y || (float)row >= high.y)
                continue;
            float x = glm_lerp(low.x, high.x, ((float)row - low.y) / (high.y - low.y));
            left = fminf(left, x);
            right = fmaxf(right, x);
        }
        for (Cell cell = {row, (int)ceilf(left)}; (float)cell.column < right; cell.column++)
            g_array_append_val(cells, cell);
    }
}

static vec3s place_of(const Lattice *lattice, Cell cell, uint32_t key) {
    float x = (float)cell.column + STRAY * (hash_unit(key, 0) - 0.5F);
    float y = (float)cell.row + STRAY * (hash_unit(key, 1) - 0.5F);
    return glms_vec3_muladds(
        lattice->axes[1], y * lattice->spacing,
        glms_vec3_muladds(lattice->axes[0], x * lattice->spacing, lattice->origin));
}

void solid_fill(const Path *path, int count, GArray *places, GArray *colors) {
    Lattice lattice = lattice_for(path, count);
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(Cell));
    for (int i = 0; i < path->inside->triangle_count; i++) {
        vec2s corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = on_lattice(&lattice, corner_of(path->inside, i, corner));
        add_triangle(g_array_set_size(cells, 0), corners);
        for (guint k = 0; k < cells->len; k++) {
            vec3s place = place_of(&lattice, g_array_index(cells, Cell, k), places->len);
            g_array_append_val(places, place);
            g_array_append_val(colors, path->colors[i]);
        }
    }
    const Path *rim = path->rim;
    const Contour *contour = rim->contours;
    int steps = (int)fmax(ceil(rim->length / (ROW_SPACING * lattice.spacing)), 1);
    for (int i = 0; i < steps; i++) {
        double distance = (i + 0.5) / steps * rim->length;
        while (contour_end(rim, contour) < distance)
            contour++;
        vec3s place = contour_point(rim, contour, distance);
        g_array_append_val(places, place);
        g_array_append_val(colors, contour->color);
    }
}
