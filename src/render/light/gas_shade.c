#include "render/light/gas_shade.h"

#include "render/light/gas_sun_map.h"

// A gas with more cells than this has thrown light shaded once a brick, and others twice each way.
enum { MOST_CELLS_FOR_HALF_BRICKS = 192 };
// In fine cells: the particles' shadows are looked up this far apart.
enum { NODE_GAP = 2 };

static mat4s fine_to_eye(const GasVolume *volume, const Stage *stage, const SeenGas *seen) {
    return glms_mat4_mul(seen_gas_to_eye(stage, seen, 1), gas_volume_to_scene(volume));
}

static void dim_brick(GasVolume *volume, const Shadows *shadows, mat4s to_eye, const int first[3]) {
    enum { SIDE = GAS_BRICK / NODE_GAP + 1 };
    float roots[SIDE][SIDE][SIDE];
    float least = 1;
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int at[] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        vec3s place;
        for (int axis = 0; axis < 3; axis++)
            place.raw[axis] = (float)(first[axis] + NODE_GAP * at[axis]) + 0.5F;
        float depth = shadows_depth_on_gas(shadows, glms_mat4_mulv3(to_eye, place, 1));
        least = fminf(least, roots[at[2]][at[1]][at[0]] = depth > 0 ? expf(-depth / 4) : 1);
    }
    // Each cell lies on a node, or halfway between some.
    for (int z = 0; z < GAS_BRICK && least < 1; z++)
        for (int y = 0; y < GAS_BRICK; y++) {
            float row[SIDE];
            for (int x = 0; x < SIDE; x++)
                row[x] = roots[z / 2][y / 2][x] + roots[z / 2][(y + 1) / 2][x] +
                         roots[(z + 1) / 2][y / 2][x] + roots[(z + 1) / 2][(y + 1) / 2][x];
            float *sun = volume->sun + cell_at(volume->fine, first[0], first[1] + y, first[2] + z);
            for (int x = 0; x < GAS_BRICK; x++)
                sun[x] *= (row[x / 2] + row[(x + 1) / 2]) / 8;
        }
}

static void dim_by_particles(GasVolume *volume, const Shadows *shadows, mat4s to_eye) {
    for (int z = 0; z < volume->fine[2]; z += GAS_BRICK)
        for (int y = 0; y < volume->fine[1]; y += GAS_BRICK)
            for (int x = 0; x < volume->fine[0]; x += GAS_BRICK)
                if (cube_is_near_gas(volume, (const int[]){x, y, z}, GAS_BRICK))
                    dim_brick(volume, shadows, to_eye, (const int[]){x, y, z});
}

void gas_shade_sun(GasVolume *volume, const Stage *stage, const SeenGas *seen) {
    mat4s to_eye = fine_to_eye(volume, stage, seen);
    if (stage->shadows && stage->shadows->shades_gas)
        dim_by_particles(volume, stage->shadows, to_eye);
    if (scene_has_set_shade(stage->scene))
        gas_dim_by_set(volume, set_shade_view(stage->set_shade), to_eye,
                       stage_view(stage)->orthographic);
}

Voxels gas_flash_shade(const GasVolume *volume, const Stage *stage, const SeenGas *seen) {
    FlashScene scene = stage_flash_scene(stage, stage->block.flash_count_for_gas);
    if (!scene.set)
        return (Voxels){0};
    int side = volume->gas->cells > MOST_CELLS_FOR_HALF_BRICKS ? GAS_BRICK : GAS_BRICK / 2;
    FlashGrid grid = {.to_eye = fine_to_eye(volume, stage, seen)};
    int counts[3];
    for (int axis = 0; axis < 3; axis++) {
        counts[axis] = volume->fine[axis] / side;
        grid.axes[axis] = grid_axis_even(counts[axis], (float)side);
    }
    g_autofree bool *wanted = g_new(bool, cells_in(counts));
    for (int z = 0; z < counts[2]; z++)
        for (int y = 0; y < counts[1]; y++)
            for (int x = 0; x < counts[0]; x++) {
                size_t middle = cell_at(volume->coarse, (2 * x + 1) * side / 4,
                                        (2 * y + 1) * side / 4, (2 * z + 1) * side / 4);
                wanted[cell_at(counts, x, y, z)] = volume->clearance[middle] <= 2 + side / 2;
            }
    grid.wanted = wanted;
    return flash_shade_of(&scene, &grid);
}
