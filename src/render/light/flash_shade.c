#include "render/light/flash_shade.h"

#include "render/light/flash_aims.h"
#include "render/light/seen_side.h"
#include "render/light/set_rays.h"

enum { MOST_SHADED_LIGHTS = 6 };

// A light is not followed to a cell to which it gives less than this share.
static const float LEAST_SHARE = 0.02F;
// Where rays end within a cell: one in each sixteenth of each axis.
static const int ENDS[AIM_SETS][3][LANES] = {{{0, 4, 8, 12}, {5, 13, 1, 9}, {10, 2, 6, 14}},
                                             {{2, 6, 10, 14}, {11, 3, 15, 7}, {0, 8, 12, 4}},
                                             {{1, 5, 9, 13}, {14, 6, 10, 2}, {13, 5, 1, 9}},
                                             {{3, 7, 11, 15}, {0, 8, 4, 12}, {7, 15, 11, 3}}};

typedef struct {
    vec3s centre;
    mat3s edges;
    int at[3];
} Cell;

static Cell cell_of(const FlashGrid *grid, size_t number) {
    Cell cell;
    for (int axis = 0; axis < 3; number /= (size_t)grid->axes[axis++].count) {
        const GridAxis *cells = &grid->axes[axis];
        int at = cell.at[axis] = (int)(number % (size_t)cells->count);
        cell.centre.raw[axis] = cells->centres[at];
        // The outermost cells may have no end.
        float width =
            fminf(cells->widths[at], 4 * fminf(cells->centres[at] - cells->edges[at],
                                               cells->edges[at + 1] - cells->centres[at]));
        cell.edges.col[axis] = glms_vec3_scale(glms_vec3(grid->to_eye.col[axis]), width);
    }
    cell.centre = glms_mat4_mulv3(grid->to_eye, cell.centre, 1);
    return cell;
}

// Rays go from the light to a little beyond the cell, to find a surface that it lies against.
static float share_in_sight(const FlashScene *scene, const Cell *cell, Triple aims, int set) {
    Triple way = triple_sub(triple_splat(cell->centre.raw), aims);
    float size = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int *ends = ENDS[set][axis];
        Floats offsets =
            __builtin_convertvector((Flags){ends[0], ends[1], ends[2], ends[3]}, Floats);
        way = triple_step(way, triple_splat(cell->edges.col[axis].raw), (offsets - 7.5F) / 16);
        size += glms_vec3_norm2(cell->edges.col[axis]);
    }
    Floats beyond = square_root(size / greater(triple_dot(way, way), splat(size / 4 + FLT_MIN)));
    // A light may lie on a surface.
    Rays rays = {triple_step(aims, way, splat(1e-3F)), way, 1 + beyond, ~(Flags){0}};
    RayHits hits = set_rays_cast(scene->set, &rays, HOLDOUTS_ALL);
    if (!lanes_in(hits.found))
        return 1;
    Triple normals = {0};
    for (int lanes = lanes_in(hits.found); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz((unsigned)lanes);
        triple_put(&normals, lane, set_rays_flat_normal(scene->set, hits.ids[lane]));
    }
    normals = triple_scale(normals, pick(triple_dot(normals, way) > 0, splat(-1), splat(1)));
    Floats thickness = splat(FLT_MIN);
    for (int axis = 0; axis < 3; axis++)
        thickness += magnitude(triple_dot(normals, triple_splat(cell->edges.col[axis].raw)));
    Floats behind = triple_dot(
        normals, triple_sub(triple_step(rays.from, way, hits.end), triple_splat(cell->centre.raw)));
    vec3s sight = scene->view->orthographic ? GLMS_ZUP : glms_vec3_negate(cell->centre);
    Floats lit = lit_as_seen(normals, 1.5F * behind / thickness, unit_sight(sight));
    return sum_of_lanes(pick(hits.found, lit, splat(1))) / LANES;
}

static vec3s light_at(const FlashLight *flash, vec3s place) {
    float softness = flash->radius * flash->radius;
    return glms_vec3_scale(flash->light,
                           softness /
                               (softness + glms_vec3_distance2(flash->position, place) + FLT_MIN));
}

typedef struct {
    const FlashScene *scene;
    const FlashGrid *grid;
    size_t count;
    Cell *cells;
    vec3s *whole;        // the light of all
    vec3s *tried, *lost; // of those that are followed
} Shading;

// A share below 0 is unknown.
static bool is_near_edge(const Shading *shading, const float *shares, size_t number) {
    bool is_near = shares[number] > 0 && shares[number] < 1;
    size_t stride = 1;
    for (int axis = 0; axis < 3; stride *= (size_t)shading->grid->axes[axis++].count) {
        int at = shading->cells[number].at[axis];
        const float beside[] = {
            shares[at > 0 ? number - stride : number],
            shares[at + 1 < shading->grid->axes[axis].count ? number + stride : number]};
        for (int i = 0; i < 2; i++)
            is_near |= beside[i] >= 0 && beside[i] != shares[number];
    }
    return is_near;
}

// How much of a light's shadow counts. It sets in gradually.
static float weight_of(const Shading *shading, const FlashLight *flash, size_t number) {
    float share = glms_vec3_hadd(light_at(flash, shading->cells[number].centre)) /
                  (glms_vec3_hadd(shading->whole[number]) + FLT_MIN);
    return glm_clamp_zo(share / LEAST_SHARE - 1);
}

// Each cell gets four rays, and sixteen near a shadow's edge.
static void add_light(const Shading *shading, const FlashLight *flash) {
    const bool *wanted = shading->grid->wanted;
    Triple aims[AIM_SETS];
    flash_aims(flash, glms_mat4_pick3(shading->scene->view->world_to_eye), aims);
    g_autofree float *shares = g_new(float, shading->count);
    for (size_t i = 0; i < shading->count; i++)
        shares[i] = (!wanted || wanted[i]) && weight_of(shading, flash, i) > 0
                        ? share_in_sight(shading->scene, &shading->cells[i], aims[0], 0)
                        : -1;
    for (size_t i = 0; i < shading->count; i++) {
        if (shares[i] < 0)
            continue;
        const Cell *cell = &shading->cells[i];
        int sets = is_near_edge(shading, shares, i) ? AIM_SETS : 1;
        float sum = shares[i];
        for (int set = 1; set < sets; set++)
            sum += share_in_sight(shading->scene, cell, aims[set], set);
        float weight = weight_of(shading, flash, i);
        vec3s light = glms_vec3_scale(light_at(flash, cell->centre), weight);
        shading->tried[i] = glms_vec3_add(shading->tried[i], light);
        shading->lost[i] = glms_vec3_muladds(light, 1 - sum / (float)sets, shading->lost[i]);
    }
}

// They merge in the world, so that the camera has no say in it.
static GArray *fewer_lights(const FlashScene *scene) {
    mat4s to_world = glms_mat4_inv_fast(scene->view->world_to_eye);
    to_world.col[3] = (vec4s){{0, 0, 0, 1}};
    GArray *lights = g_array_new(false, false, sizeof(FlashLight));
    for (guint i = 0; i < scene->light_count; i++) {
        FlashLight flash = flash_moved(scene->lights[i], to_world);
        g_array_append_val(lights, flash);
    }
    lights_merge(lights, MOST_SHADED_LIGHTS);
    for (guint i = 0; i < lights->len; i++) {
        FlashLight *flash = &g_array_index(lights, FlashLight, i);
        *flash = flash_moved(*flash, glms_mat4_transpose(to_world));
    }
    return lights;
}

Voxels flash_shade_of(const FlashScene *scene, const FlashGrid *grid) {
    Voxels shares = {{grid->axes[0].count, grid->axes[1].count, grid->axes[2].count}, 3, NULL};
    size_t count = voxels_count(&shares);
    g_autoptr(GArray) lights = fewer_lights(scene);
    g_autofree Cell *cells = g_new(Cell, count);
    g_autofree vec3s *sums = g_new0(vec3s, 3 * count);
    Shading shading = {scene, grid, count, cells, sums, sums + count, sums + 2 * count};
    for (size_t i = 0; i < count; i++) {
        cells[i] = cell_of(grid, i);
        for (guint k = 0; k < lights->len; k++)
            shading.whole[i] = glms_vec3_add(
                shading.whole[i], light_at(&g_array_index(lights, FlashLight, k), cells[i].centre));
    }
    for (guint k = 0; k < lights->len; k++)
        add_light(&shading, &g_array_index(lights, FlashLight, k));
    shares.values = g_new(float, 3 * count);
    for (size_t i = 0; i < 3 * count; i++)
        shares.values[i] =
            1 - shading.lost[i / 3].raw[i % 3] / (shading.tried[i / 3].raw[i % 3] + FLT_MIN);
    return shares;
}
