// A gas's state as what it does to light. It has the state's bounds, as a fine grid of the gas's
// cells and a coarse one of 2 x 2 x 2 cells each. Lengths are in the fine grid's cells.
#pragma once

#include "effect/gas/gas.h"
#include "render/gas/fire.h"

// The most that `clearance` counts to.
enum { MOST_CLEARANCE = 8 };
// Until it is filled, `sun` is room for this many bytes for each coarse cell.
enum { SCRATCH_BYTES = 48 };

typedef struct {
    const Gas *gas;
    const GasState *state;
    double time;
    int fine[3], coarse[3];
    FireTable fire;
    float flame_light, flame_extinction; // of a flame of 1, as so much hot smoke
    bool has_fire;

    // For each fine cell.
    float *extinction;
    float *sun; // see lighting.h

    // For each coarse cell.
    vec4s *matter;      // the light that it gives a cell of length, and its mean extinction
    vec4s *soft_light;  // see lighting.h; w is the greatest extinction nearby
    float *exposure;    // the share of the sky that it sees
    float *leeway;      // 1 where detail may move the gas, and 0 near a wall
    uint8_t *clearance; // how many cells away the nearest gas is, along any one axis

    size_t capacity; // in fine cells
} GasVolume;

// Starts zeroed. Fills all but the light. The state must outlast the volume's use.
void gas_volume_take(GasVolume *volume, const Gas *gas, const GasState *state, double time);
void gas_volume_clear(GasVolume *volume);

static inline size_t cells_in(const int counts[3]) {
    return (size_t)counts[0] * (size_t)counts[1] * (size_t)counts[2];
}

static inline size_t cell_at(const int counts[3], int x, int y, int z) {
    return ((size_t)z * (size_t)counts[1] + (size_t)y) * (size_t)counts[0] + (size_t)x;
}

// From the fine grid to the space of the gas's scene, and back.
mat4s gas_volume_to_scene(const GasVolume *volume);
mat4s gas_volume_from_scene(const GasVolume *volume);

// Calls `visit` with the first fine cell of each of the state's bricks that hold anything.
typedef void BrickVisitor(const GasVolume *volume, const int first[3], void *context);
void gas_volume_visit_bricks(const GasVolume *volume, BrickVisitor *visit, void *context);
