#include "render/light/flash_shade.h"

#include "render/light/flash_aims.h"
#include "render/light/seen_side.h"
#include "render/light/set_rays.h"

// A light is not followed to a cell to which it gives less than this share, or than a quarter of
// the mean share.
static const float FAINT = 0.01F;
// Past this share of a cell's light, it may take more rays.
static const float STRONG = 0.1F;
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
static float share_in_sight(const FlashScene *scene, const Cell *cell,
                            const Triple aim_sets[AIM_SETS], int round) {
    // Neighbours begin with different sets, so that a light does not dim for all of them at once.
    int set = (cell->at[0] + 2 * cell->at[1] + 3 * cell->at[2] + round) % AIM_SETS;
    Triple aims = aim_sets[set];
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
static bool is_near_edge(const Shading *shading, const float *in_sight, size_t number) {
    bool is_near = in_sight[number] > 0 && in_sight[number] < 1;
    size_t stride = 1;
    for (int axis = 0; axis < 3; stride *= (size_t)shading->grid->axes[axis++].count) {
        int at = shading->cells[number].at[axis];
        const float beside[] = {
            in_sight[at > 0 ? number - stride : number],
            in_sight[at + 1 < shading->grid->axes[axis].count ? number + stride : number]};
        for (int i = 0; i < 2; i++)
            is_near |= beside[i] >= 0 && beside[i] != in_sight[number];
    }
    return is_near;
}

// In the colour in which it counts most.
static float share_of(const Shading *shading, const FlashLight *flash, size_t number) {
    return glms_vec3_max(glms_vec3_div(light_at(flash, shading->cells[number].centre),
                                       glms_vec3_adds(shading->whole[number], FLT_MIN)));
}

// How much a light's shadow counts. It sets in gradually.
static float weight_of(const Shading *shading, float share) {
    return glm_clamp_zo(share * MAX(1 / FAINT, 4 * (float)shading->scene->light_count) - 1);
}

// Each cell gets four rays, and sixteen near the edge of a strong light's shadow.
static void add_light(const Shading *shading, const FlashLight *flash) {
    const bool *wanted = shading->grid->wanted;
    Triple aims[AIM_SETS];
    flash_aims(flash, aims);
    g_autofree float *in_sight = g_new0(float, shading->count);
    for (size_t i = 0; i < shading->count; i++)
        in_sight[i] = (!wanted || wanted[i]) && weight_of(shading, share_of(shading, flash, i)) > 0
                          ? share_in_sight(shading->scene, &shading->cells[i], aims, 0)
                          : -1;
    for (size_t i = 0; i < shading->count; i++) {
        if (in_sight[i] < 0)
            continue;
        const Cell *cell = &shading->cells[i];
        float share = share_of(shading, flash, i);
        int rounds = share > STRONG && is_near_edge(shading, in_sight, i) ? AIM_SETS : 1;
        float sum = in_sight[i];
        for (int round = 1; round < rounds; round++)
            sum += share_in_sight(shading->scene, cell, aims, round);
        vec3s light = glms_vec3_scale(light_at(flash, cell->centre), weight_of(shading, share));
        shading->tried[i] = glms_vec3_add(shading->tried[i], light);
        shading->lost[i] = glms_vec3_muladds(light, 1 - sum / (float)rounds, shading->lost[i]);
    }
}

Voxels flash_shade_of(const FlashScene *scene, const FlashGrid *grid) {
    Voxels shares = {{grid->axes[0].count, grid->axes[1].count, grid->axes[2].count}, 3, NULL};
    size_t count = voxels_count(&shares);
    g_autofree Cell *cells = g_new(Cell, count);
    g_autofree vec3s *sums = g_new0(vec3s, 3 * count);
    Shading shading = {scene, grid, count, cells, sums, sums + count, sums + 2 * count};
    for (size_t i = 0; i < count; i++) {
        cells[i] = cell_of(grid, i);
        for (guint k = 0; k < scene->light_count; k++)
            shading.whole[i] =
                glms_vec3_add(shading.whole[i], light_at(&scene->lights[k], cells[i].centre));
    }
    for (guint k = 0; k < scene->light_count; k++)
        add_light(&shading, &scene->lights[k]);
    shares.values = g_new(float, 3 * count);
    for (size_t i = 0; i < 3 * count; i++)
        shares.values[i] =
            1 - shading.lost[i / 3].raw[i % 3] / (shading.tried[i / 3].raw[i % 3] + FLT_MIN);
    return shares;
}
