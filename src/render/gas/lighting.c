// Light is swept through the grids plane by plane, so each cell is visited once for a direction.
#include "render/gas/lighting.h"

#include "image/wide.h"

// Light that is scattered many times gets further than extinction alone would let it.
static const float SKY_EXTINCTION = 0.45F;
static const float GLOW_EXTINCTION = 0.3F;
static const float FLASH_EXTINCTION = 0.2F;
// In the gas's `length`s: over this the fire's light falls to 1 / e in clear air.
static const float GLOW_REACH = 2.5F;
enum { MOST_FLASHES = 8, FLASH_STEPS = 8 };

// A grid as planes across one axis, in the order in which light meets them.
typedef struct {
    int counts[3];        // along a row, of rows and of planes
    ptrdiff_t strides[3]; // likewise
    ptrdiff_t first;
    int axes[2]; // of the first two
} Planes;

static Planes planes_across(const int counts[3], int axis, bool downwards) {
    const ptrdiff_t strides[] = {1, counts[0], (ptrdiff_t)counts[0] * counts[1]};
    int a = axis == 0 ? 1 : 0;
    int b = axis == 2 ? 1 : 2;
    return (Planes){{counts[a], counts[b], counts[axis]},
                    {strides[a], strides[b], downwards ? -strides[axis] : strides[axis]},
                    downwards ? (counts[axis] - 1) * strides[axis] : 0,
                    {a, b}};
}

// exp(-depth), to 1% up to a depth of 0.8, and falling smoothly beyond.
INLINED float clear_share(float depth) {
    return 1 / (1 + depth * (1 + depth * (0.5F + depth * (1.0F / 6))));
}

typedef struct {
    ptrdiff_t shifts[4];
    float weights[4];
    float gain; // from extinction to a quarter of the optical depth between two planes
} Slant;

INLINED void shadow_cells(const Slant *slant, const float *before, const float *extinction,
                          float *restrict arriving, float *restrict leaving) {
    for (int i = 0; i < GAS_BRICK; i++) {
        float light = slant->weights[0] * before[i + slant->shifts[0]] +
                      slant->weights[1] * before[i + slant->shifts[1]] +
                      slant->weights[2] * before[i + slant->shifts[2]] +
                      slant->weights[3] * before[i + slant->shifts[3]];
        arriving[i] = light;
        // Denormal numbers are slow.
        leaving[i] = at_least(light * clear_share(extinction[i] * slant->gain), 1e-6F);
    }
}

INLINED void shadow_row(const Planes *sweep, const Slant *slant, const float *before, float *after,
                        const float *extinction, float *sun) {
    ptrdiff_t stride = sweep->strides[0];
    for (int x = 0; x < sweep->counts[0]; x += GAS_BRICK) {
        if (stride == 1) {
            shadow_cells(slant, before + x, extinction + x, sun + x, after + x);
            continue;
        }
        float gathered[GAS_BRICK];
        float arriving[GAS_BRICK];
        for (int i = 0; i < GAS_BRICK; i++)
            gathered[i] = extinction[(x + i) * stride];
        shadow_cells(slant, before + x, gathered, arriving, after + x);
        for (int i = 0; i < GAS_BRICK; i++)
            sun[(x + i) * stride] = arriving[i];
    }
}

WIDE void gas_shadow(const GasVolume *volume, vec3s towards, float *sun) {
    vec3s steepness = glms_vec3_abs(towards);
    int axis = steepness.x > fmaxf(steepness.y, steepness.z) ? 0
               : steepness.z > steepness.y                   ? 2
                                                             : 1;
    Planes sweep = planes_across(volume->fine, axis, towards.raw[axis] > 0);
    // Planes have a border, through which the light comes in whole.
    ptrdiff_t pitch = sweep.counts[0] + 2;
    size_t plane_size = (size_t)pitch * (size_t)(sweep.counts[1] + 2);
    g_autofree float *planes = g_new(float, 2 * plane_size);
    for (size_t i = 0; i < 2 * plane_size; i++)
        planes[i] = 1;
    float u = steepness.raw[sweep.axes[0]] / steepness.raw[axis];
    float v = steepness.raw[sweep.axes[1]] / steepness.raw[axis];
    ptrdiff_t along = towards.raw[sweep.axes[0]] > 0 ? 1 : -1;
    ptrdiff_t across = towards.raw[sweep.axes[1]] > 0 ? pitch : -pitch;
    Slant slant = {{0, along, across, along + across},
                   {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v},
                   volume->gas->look.shadow / (4 * steepness.raw[axis])};
    for (int plane = 0; plane < sweep.counts[2]; plane++)
        for (int row = 0; row < sweep.counts[1]; row++) {
            ptrdiff_t cell = sweep.first + plane * sweep.strides[2] + row * sweep.strides[1];
            float *in_planes = planes + (row + 1) * pitch + 1;
            shadow_row(&sweep, &slant, in_planes + (size_t)(plane % 2) * plane_size,
                       in_planes + (size_t)(1 - plane % 2) * plane_size, volume->extinction + cell,
                       sun + cell);
        }
}

// The fire's light in xyz, and the share of the sky's in w.
typedef float Light __attribute__((vector_size(16)));

// What a coarse cell does to the Light that crosses it, and the sum of what has.
typedef struct {
    Light kept, added, sum;
} Crossing;

// Each plane spreads the light a little, so that it comes from a wide cone.
WIDE static void sweep_softly(const Planes *sweep, Crossing *crossings, Light weight) {
    ptrdiff_t pitch = sweep->counts[0] + 2;
    size_t plane_size = (size_t)pitch * (size_t)(sweep->counts[1] + 2);
    g_autofree Light *planes = g_new(Light, 2 * plane_size);
    // The fire's is not 0, from which it would rise through denormal numbers.
    for (size_t i = 0; i < 2 * plane_size; i++)
        planes[i] = (Light){1e-12F, 1e-12F, 1e-12F, 1};
    for (int plane = 0; plane < sweep->counts[2]; plane++)
        for (int row = 0; row < sweep->counts[1]; row++) {
            Crossing *cell =
                crossings + sweep->first + plane * sweep->strides[2] + row * sweep->strides[1];
            const Light *before = planes + (size_t)(plane % 2) * plane_size + (row + 1) * pitch + 1;
            Light *after = planes + (size_t)(1 - plane % 2) * plane_size + (row + 1) * pitch + 1;
            for (int x = 0; x < sweep->counts[0]; x++, cell += sweep->strides[0]) {
                Light light = (before[x] + (before[x - pitch - 1] + before[x - pitch + 1]) +
                               (before[x + pitch - 1] + before[x + pitch + 1])) *
                              0.2F;
                cell->sum += light * weight;
                after[x] = light * cell->kept + cell->added;
            }
        }
}

static Crossing crossing_of(vec4s matter, float shadow, float in_air) {
    float depth = 2 * matter.w * shadow;
    float glow = in_air * clear_share(depth * GLOW_EXTINCTION);
    // The length of the cell whose light gets out of it.
    float showing = 2 * clear_share(matter.w);
    return (Crossing){.kept = {glow, glow, glow, clear_share(depth * SKY_EXTINCTION)},
                      .added = (Light){matter.x, matter.y, matter.z, 0} * showing + 1e-12F};
}

static float extinction_at(const GasVolume *volume, vec3s place) {
    int low[3];
    float share[3];
    for (int axis = 0; axis < 3; axis++) {
        float at = place.raw[axis] / 2 - 0.5F;
        if (!(at >= 0 && at < (float)volume->coarse[axis] - 1))
            return 0;
        low[axis] = (int)at;
        share[axis] = at - (float)low[axis];
    }
    float rows[4];
    for (int i = 0; i < 4; i++) {
        const vec4s *pair =
            &volume->matter[cell_at(volume->coarse, low[0], low[1] + i % 2, low[2] + i / 2)];
        rows[i] = glm_lerp(pair[0].w, pair[1].w, share[0]);
    }
    return glm_lerp(glm_lerp(rows[0], rows[1], share[1]), glm_lerp(rows[2], rows[3], share[1]),
                    share[2]);
}

// Steps grow with the distance, so that near smoke throws the sharpest shadows.
static vec3s flash_at(const GasVolume *volume, const FlashLight *flash, vec3s place) {
    vec3s offset = glms_vec3_sub(flash->position, place);
    float distance = glms_vec3_norm(offset);
    float walked = fminf(distance, (float)volume->gas->cells / 2);
    float depth = 0;
    for (int step = 0; step < FLASH_STEPS; step++) {
        float share = ((float)step + 0.5F) / FLASH_STEPS;
        float way = share * share * walked / fmaxf(distance, 1e-6F);
        depth += extinction_at(volume, glms_vec3_muladds(offset, way, place)) * share;
    }
    float hindrance =
        1 + depth * (2 * walked / FLASH_STEPS) * FLASH_EXTINCTION * volume->gas->look.shadow;
    float far = distance / flash->radius;
    return glms_vec3_divs(flash->light, (1 + far * far) * hindrance * hindrance);
}

static vec3s flashes_at(const GasVolume *volume, const SoftLights *lights, vec3s place) {
    vec3s sum = {0};
    for (guint i = 0; i < lights->flashes->len; i++)
        sum = glms_vec3_add(
            sum, flash_at(volume, &g_array_index(lights->flashes, FlashLight, i), place));
    const int *size = volume->fine;
    vec3s within = glms_vec3_div(place, (vec3s){{(float)size[0], (float)size[1], (float)size[2]}});
    for (int channel = 0; lights->past_set.values && channel < 3; channel++)
        sum.raw[channel] *= voxels_at(&lights->past_set, within.raw, channel);
    return sum;
}

static void add_flashes(GasVolume *volume, const SoftLights *lights) {
    lights_merge(lights->flashes, MOST_FLASHES);
    size_t cell = 0;
    for (int z = 0; z < volume->coarse[2]; z++)
        for (int y = 0; y < volume->coarse[1]; y++)
            for (int x = 0; x < volume->coarse[0]; x++, cell++) {
                vec3s place = {{2 * (float)x + 1, 2 * (float)y + 1, 2 * (float)z + 1}};
                if (volume->clearance[cell] <= 2)
                    volume->soft_light[cell] = glms_vec4_add(
                        volume->soft_light[cell], glms_vec4(flashes_at(volume, lights, place), 0));
            }
}

void gas_light_softly(GasVolume *volume, SoftLights lights) {
    const Gas *gas = volume->gas;
    size_t count = cells_in(volume->coarse);
    G_STATIC_ASSERT(sizeof(Crossing) <= SCRATCH_BYTES);
    Crossing *crossings = (void *)volume->sun;
    float in_air = expf(-2 * gas->cell / (GLOW_REACH * gas->length));
    for (size_t i = 0; i < count; i++)
        crossings[i] = crossing_of(volume->matter[i], gas->look.shadow, in_air);
    float glow = lights.glow / 6;
    for (int side = 0; side < 6; side++) {
        Planes sweep = planes_across(volume->coarse, side / 2, side % 2);
        // More of the ambient light comes from the sky than from the ground.
        float sky = side / 2 != 1 ? 0.15F : side % 2 ? 0.32F : 0.08F;
        sweep_softly(&sweep, crossings, (Light){glow, glow, glow, sky});
    }
    for (size_t i = 0; i < count; i++) {
        volume->exposure[i] = crossings[i].sum[3];
        for (int channel = 0; channel < 3; channel++)
            volume->soft_light[i].raw[channel] =
                crossings[i].sum[channel] + crossings[i].sum[3] * lights.ambient.raw[channel];
    }
    if (lights.flashes && lights.flashes->len > 0)
        add_flashes(volume, &lights);
}
