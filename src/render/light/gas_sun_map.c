#include "render/light/gas_sun_map.h"

#include "render/light/seen_side.h"
#include "render/light/voxels.h"

static const float TEXEL = 1.5F; // in the gas's cells

typedef struct {
    GasVolume *volume;
    SunMap map;
    mat4s to_sun;    // from the fine grid
    float cell;      // in sun space
    vec3s to_camera; // there, if that is the same everywhere; or else zero
} Shading;

static vec3s place_of(const Shading *shading, const int cell[3], float offset) {
    vec3s corner = {{(float)cell[0], (float)cell[1], (float)cell[2]}};
    return glms_mat4_mulv3(shading->to_sun, glms_vec3_adds(corner, offset), 1);
}

SHARED Between texels_round(const SunMap *map, int axis, float place) {
    int count = axis == 0 ? map->columns : map->rows;
    return cells_round((place * map->per_texel + map->shift.raw[axis] + 0.5F) / (float)count,
                       count);
}

SHARED float sunlit_share(const Shading *shading, vec3s place, Triple sight) {
    Between x = texels_round(&shading->map, 0, place.x);
    Between y = texels_round(&shading->map, 1, place.y);
    Floats sum = {0};
    UNROLLED
    for (int i = 0; i < 4; i++) {
        SunPlanes planes = sun_planes_at(&shading->map, i & 1 ? x.second : x.first,
                                         i & 2 ? y.second : y.first, place);
        sum += lit_as_seen(planes.normals, planes.behind * (1 / shading->cell), sight) *
               ((i & 1 ? x.share : 1 - x.share) * (i & 2 ? y.share : 1 - y.share));
    }
    return sum_of_lanes(sum) / LANES;
}

typedef enum { ALL_LIT, ALL_SHADED, MIXED } Verdict;

static Verdict judge_cube(const Shading *shading, const int first[3], int side) {
    vec3s centre = place_of(shading, first, (float)side / 2);
    float radius = 0.867F * (float)(side - 1) * shading->cell;
    float clear = radius + (SIDE_OVERLAP + SIDE_FADE) * shading->cell;
    const SunMap *map = &shading->map;
    int left = texels_round(map, 0, centre.x - radius).first;
    int right = texels_round(map, 0, centre.x + radius).second;
    int last_row = texels_round(map, 1, centre.y + radius).second;
    Flags lit = ~(Flags){0};
    Flags shaded = lit;
    for (int row = texels_round(map, 1, centre.y - radius).first; row <= last_row; row++) {
        for (int column = left; column <= right; column++) {
            Floats behind = sun_planes_at(map, column, row, centre).behind;
            lit &= behind < -clear;
            shaded &= behind > clear;
        }
        if (lanes_in(lit) != ALL_LANES && lanes_in(shaded) != ALL_LANES)
            return MIXED;
    }
    return lanes_in(lit) == ALL_LANES ? ALL_LIT : ALL_SHADED;
}

bool cube_is_near_gas(const GasVolume *volume, const int first[3], int side) {
    for (int z = first[2] / 2; z < (first[2] + side) / 2; z++)
        for (int y = first[1] / 2; y < (first[1] + side) / 2; y++)
            for (int x = first[0] / 2; x < (first[0] + side) / 2; x++)
                if (volume->clearance[cell_at(volume->coarse, x, y, z)] <= 1)
                    return true;
    return false;
}

// `sun` is a fourth root, but the march adds scattered light that goes with the root itself. So the
// square root of a share is what dims it by about that share.
static void dim_cube(const Shading *shading, const int first[3], int side, Verdict verdict) {
    const GasVolume *volume = shading->volume;
    for (int z = first[2]; z < first[2] + side; z++)
        for (int y = first[1]; y < first[1] + side; y++) {
            float *row = volume->sun + cell_at(volume->fine, first[0], y, z);
            if (verdict == ALL_SHADED) {
                memset(row, 0, (size_t)side * sizeof *row);
                continue;
            }
            vec3s place = place_of(shading, (const int[]){first[0], y, z}, 0.5F);
            Triple sight =
                unit_sight(glms_vec3_norm2(shading->to_camera) > 0 ? shading->to_camera
                                                                   : glms_vec3_negate(place));
            for (int x = 0; x < side; x++)
                row[x] *= sqrtf(sunlit_share(
                    shading, glms_vec3_muladds(glms_vec3(shading->to_sun.col[0]), (float)x, place),
                    sight));
        }
}

// Only where a shadow's edge or a surface passes is each cell looked up.
static void shade_cube(const Shading *shading, const int first[3], int side) {
    if (!cube_is_near_gas(shading->volume, first, side))
        return;
    Verdict verdict = judge_cube(shading, first, side);
    if (verdict == MIXED && side == GAS_BRICK)
        for (int i = 0, half = side / 2; i < 8; i++)
            shade_cube(shading,
                       (const int[]){first[0] + i % 2 * half, first[1] + i / 2 % 2 * half,
                                     first[2] + i / 4 * half},
                       half);
    else if (verdict != ALL_LIT)
        dim_cube(shading, first, side, verdict);
}

void gas_dim_by_set(GasVolume *volume, const SunView *view, mat4s to_eye, bool orthographic) {
    Shading shading = {volume, .to_sun = glms_mat4_mul(view->from_eye, to_eye)};
    shading.cell = glms_vec3_norm(glms_vec3(shading.to_sun.col[0]));
    if (!(shading.cell > 1e-18F))
        return;
    if (orthographic)
        shading.to_camera = glms_vec3(view->from_eye.col[2]);
    const int *size = volume->fine;
    Affine to_sun = affine_from(shading.to_sun);
    Box box =
        box_mapped((Box){.greatest = {{(float)size[0], (float)size[1], (float)size[2]}}}, &to_sun);
    // The grid's bounds jump as the gas grows, so the texels are tied to the corner of its box.
    const int *first = volume->state->bounds.first;
    shading.map = sun_map_over(box, affine_point(&to_sun, (Vec3d){-first[0], -first[1], -first[2]}),
                               TEXEL * shading.cell);
    g_autofree SunTexel *texels = shading.map.texels =
        g_new(SunTexel, sun_map_texels(&shading.map));
    sun_maps_draw(view, &shading.map, 1, box.greatest.z + GAS_BRICK * shading.cell);
    for (int z = 0; z < size[2]; z += GAS_BRICK)
        for (int y = 0; y < size[1]; y += GAS_BRICK)
            for (int x = 0; x < size[0]; x += GAS_BRICK)
                shade_cube(&shading, (const int[]){x, y, z}, GAS_BRICK);
}
