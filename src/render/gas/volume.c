#include "render/gas/volume.h"

#include "image/wide.h"
#include "render/gas/containing.h"

// Over the gas's `length`: the optical depth of smoke of 1, and the light and the optical depth of
// a flame of 1.
static const float SMOKE_DEPTH = 14;
static const float FLAME_LIGHT = 10;
static const float FLAME_DEPTH = 3;
// Less than this optical depth, or light, over the length of the whole grid is not drawn.
static const float TOO_FAINT = 0.004F;
enum { BYTES_AT_ONCE = 32 };

void gas_volume_clear(GasVolume *volume) {
    g_clear_pointer(&volume->extinction, g_free);
    g_clear_pointer(&volume->sun, g_free);
    g_clear_pointer(&volume->matter, g_free);
    g_clear_pointer(&volume->soft_light, g_free);
    g_clear_pointer(&volume->exposure, g_free);
    g_clear_pointer(&volume->leeway, g_free);
    g_clear_pointer(&volume->clearance, g_free);
    volume->capacity = 0;
}

static void reserve(GasVolume *volume) {
    size_t cells = cells_in(volume->fine);
    if (cells <= volume->capacity)
        return;
    gas_volume_clear(volume);
    volume->capacity = cells + cells / 2;
    volume->extinction = g_new(float, volume->capacity);
    volume->sun = g_malloc(volume->capacity / 8 * SCRATCH_BYTES);
    volume->matter = g_new(vec4s, volume->capacity / 8);
    volume->soft_light = g_new(vec4s, volume->capacity / 8);
    volume->exposure = g_new(float, volume->capacity / 8);
    volume->leeway = g_new(float, volume->capacity / 8);
    volume->clearance = g_new(uint8_t, volume->capacity / 8);
}

mat4s gas_volume_to_scene(const GasVolume *volume) {
    const int *first = volume->state->bounds.first;
    vec3s corner = glms_vec3_muladds((vec3s){{(float)first[0], (float)first[1], (float)first[2]}},
                                     volume->gas->cell, gas_corner(volume->gas));
    return glms_scale_uni(glms_translate_make(corner), volume->gas->cell);
}

mat4s gas_volume_from_scene(const GasVolume *volume) {
    return glms_translate(glms_scale_make(glms_vec3_broadcast(1 / volume->gas->cell)),
                          glms_vec3_negate(glms_vec3(gas_volume_to_scene(volume).col[3])));
}

void gas_volume_visit_bricks(const GasVolume *volume, BrickVisitor *visit, void *context) {
    const bool *occupied = volume->state->occupied;
    for (int z = 0; z < volume->fine[2]; z += GAS_BRICK)
        for (int y = 0; y < volume->fine[1]; y += GAS_BRICK)
            for (int x = 0; x < volume->fine[0]; x += GAS_BRICK)
                if (*occupied++)
                    visit(volume, (const int[]){x, y, z}, context);
}

// Soot thickens as it leaves the flame, so one sees into a fire and not into its smoke.
INLINED void find_extinction(float *restrict extinction, const float *smoke, const float *heat,
                             float gain) {
    for (int i = 0; i < GAS_BRICK; i++) {
        float hot = saturated((heat[i] - THINNING_HEAT) * (1 / (THINNEST_HEAT - THINNING_HEAT)));
        extinction[i] =
            at_least(smoke[i], 0) * gain * (1 - HOT_THINNING * hot * hot * (3 - 2 * hot));
    }
}

static vec4s light_of_cells(const GasVolume *volume, const size_t rows[4], size_t x) {
    vec4s sum = glms_vec4_zero();
    for (size_t i = 0; i < 8; i++) {
        size_t cell = rows[i / 2] + x + i % 2;
        float amount = volume->extinction[cell] + volume->flame_light * volume->state->flame[cell];
        sum = glms_vec4_muladds(
            fire_table_at(&volume->fire, at_least(volume->state->heat[cell], 0)), amount / 8, sum);
    }
    return sum;
}

typedef struct {
    GasVolume *volume;
    float smoke_gain, too_faint;
} Taking;

// What four rows of fine cells hold, across one brick.
typedef struct {
    float sums[GAS_BRICK], peaks[GAS_BRICK], hottest[GAS_BRICK];
} Bundle;

INLINED void add_row(Bundle *restrict bundle, const float *extinction, const float *heat) {
    for (int i = 0; i < GAS_BRICK; i++) {
        bundle->sums[i] += extinction[i];
        bundle->peaks[i] = at_least(extinction[i], bundle->peaks[i]);
        bundle->hottest[i] = at_least(heat[i], bundle->hottest[i]);
    }
}

// Four coarse cells in a row, and the fine ones that they hold.
INLINED void take_cells(const Taking *taking, int x, int y, int z) {
    GasVolume *volume = taking->volume;
    const GasState *state = volume->state;
    Bundle bundle = {0};
    size_t rows[4];
    for (int row = 0; row < 4; row++) {
        size_t at = rows[row] = cell_at(volume->fine, x, y + row % 2, z + row / 2);
        find_extinction(volume->extinction + at, state->smoke + at, state->heat + at,
                        taking->smoke_gain);
        add_row(&bundle, volume->extinction + at, state->heat + at);
    }
    size_t cell = cell_at(volume->coarse, x / 2, y / 2, z / 2);
    for (size_t i = 0; i < GAS_BRICK; i += 2, cell++) {
        float extinction = (bundle.sums[i] + bundle.sums[i + 1]) / 8;
        float light = 0;
        if (at_least(bundle.hottest[i], bundle.hottest[i + 1]) > LEAST_GLOWING_HEAT) {
            volume->matter[cell] = light_of_cells(volume, rows, i);
            light = glms_vec4_hadd(volume->matter[cell]);
            volume->has_fire |= light > 0;
        }
        volume->matter[cell].w = extinction;
        volume->soft_light[cell].w = at_least(bundle.peaks[i], bundle.peaks[i + 1]);
        volume->clearance[cell] = extinction + light > taking->too_faint ? 0 : MOST_CLEARANCE;
    }
}

// In the order of memory, and not brick by brick, which is several times slower.
WIDE static void take_all_cells(const Taking *taking) {
    const int *size = taking->volume->fine;
    const int bricks[] = {size[0] / GAS_BRICK, size[1] / GAS_BRICK, size[2] / GAS_BRICK};
    for (int z = 0; z < size[2]; z += 2)
        for (int y = 0; y < size[1]; y += 2) {
            const bool *occupied =
                taking->volume->state->occupied + cell_at(bricks, 0, y / GAS_BRICK, z / GAS_BRICK);
            for (int x = 0; x < bricks[0]; x++)
                if (occupied[x])
                    take_cells(taking, x * GAS_BRICK, y, z);
        }
}

INLINED void least_of_three(uint8_t *restrict least, const uint8_t *values, ptrdiff_t stride) {
    for (int i = 0; i < BYTES_AT_ONCE; i++)
        least[i] = MIN(values[i], MIN(values[i - stride], values[i + stride]));
}

INLINED void step_away(uint8_t *restrict clearance, const uint8_t *least) {
    for (int i = 0; i < BYTES_AT_ONCE; i++)
        clearance[i] = MIN(clearance[i], (uint8_t)(least[i] + 1));
}

// The grid is taken as one long row. Gas then seems nearer at the opposite side, which is harmless.
WIDE static void find_clearance(GasVolume *volume) {
    size_t count = cells_in(volume->coarse);
    const ptrdiff_t strides[] = {1, volume->coarse[0],
                                 (ptrdiff_t)volume->coarse[0] * volume->coarse[1]};
    size_t padded = count + 2 * (size_t)strides[2];
    g_autofree uint8_t *memory = memset(g_malloc(2 * padded), MOST_CLEARANCE, 2 * padded);
    uint8_t *buffers[] = {memory + strides[2], memory + padded + strides[2]};
    for (int round = 1; round < MOST_CLEARANCE; round++) {
        memcpy(buffers[0], volume->clearance, count);
        for (int axis = 0; axis < 3; axis++)
            for (size_t i = 0; i < count; i += BYTES_AT_ONCE)
                least_of_three(buffers[1 - axis % 2] + i, buffers[axis % 2] + i, strides[axis]);
        for (size_t i = 0; i < count; i += BYTES_AT_ONCE)
            step_away(volume->clearance + i, buffers[1] + i);
    }
}

// Lets each cell know of the greatest extinction beside it. The grid is taken as one long row.
static void spread_peaks(GasVolume *volume) {
    size_t count = cells_in(volume->coarse);
    size_t stride = 1;
    for (int axis = 0; axis < 3; stride *= (size_t)volume->coarse[axis++]) {
        vec4s *cells = volume->soft_light;
        for (size_t i = 0; i + stride < count; i++)
            cells[i].w = at_least(cells[i].w, cells[i + stride].w);
        for (size_t i = count - 1; i >= stride; i--)
            cells[i].w = at_least(cells[i].w, cells[i - stride].w);
    }
}

void gas_volume_take(GasVolume *volume, const Gas *gas, const GasState *state, double time) {
    volume->gas = gas;
    volume->state = state;
    volume->time = time;
    volume->has_fire = false;
    for (int axis = 0; axis < 3; axis++) {
        volume->fine[axis] = state->bounds.count[axis];
        volume->coarse[axis] = state->bounds.count[axis] / 2;
    }
    size_t count = cells_in(volume->coarse);
    if (count == 0)
        return;
    reserve(volume);
    fire_table_update(&volume->fire, &gas->look, time);
    float cell = gas->cell / gas->length;
    volume->flame_light = FLAME_LIGHT * gas->look.flame * cell;
    // Only a flame that is all but turned off hides less.
    volume->flame_extinction = FLAME_DEPTH * fminf(2 * gas->look.flame, 1) * cell;
    memset(volume->extinction, 0, cells_in(volume->fine) * sizeof(float));
    memset(volume->matter, 0, count * sizeof(vec4s));
    memset(volume->soft_light, 0, count * sizeof(vec4s));
    memset(volume->clearance, MOST_CLEARANCE, count);
    Taking taking = {volume,
                     SMOKE_DEPTH * fmaxf(value_number_at(&gas->look.density, time), 0) * cell,
                     TOO_FAINT / (float)gas->cells};
    take_all_cells(&taking);
    find_clearance(volume);
    spread_peaks(volume);
    gas_contain_detail(volume);
}
