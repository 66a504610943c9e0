// All that the solver is told for one step, in cells and steps. Numbers are rounded a little, so
// that a scene which is scaled or moved, or a library that rounds differently, gives the same ones.
// The structs have no padding, as their bytes make a checkpoint's name.
#pragma once

#include "effect/gas/noise.h"
#include "effect/gas/solids.h"

// A step is cut up where gas would go further than this many cells.
static const float USUAL_TRAVEL = 10;

typedef struct {
    IntQuad size; // in bricks
    float length;
    float draught; // clear air that is slower than this is not worth simulating
    float buoyancy, weight, burn, soot, expansion, cooling, fade, vorticity, drag;
    float turbulence, eddy_size;
    vec3s wind;        // as the step ends
    NoiseTime eddies;  // the pattern of turbulence
    NoiseTime patches; // and that of the sources
    int32_t resets[2]; // whether each set of coordinates is reset as the step ends
} Conditions;

// What a source gives during a part of the step.
typedef struct {
    float from, to; // shares of the step
    float fuel, smoke, heat, expansion, noise;
    vec3s velocity;
    float grip;    // how much the gas takes that velocity
    float inherit; // and that of a stamp

    int32_t type; // a ShapeType that has a formula; SHAPE_POINT is a ball of the stamp's radius
    int32_t surface, is_of_particles;
    vec3s axes[3], half_size;
    float radius, thickness, height;
} Emission;

// One place of an emission. It all lies within `radius` of the centre's path.
typedef struct {
    vec3s from, travel; // from the centre of the grid's first cell
    float radius;
    int32_t emission; // its index; stamps are in order of these
} Stamp;

typedef struct {
    Conditions conditions;
    GArray *emissions, *stamps;
    Solids *solids;
    float speed; // roughly the greatest that the sources give; a thin jet counts as faster
    float blast; // and that which they give by swelling
} Drive;

static inline void drive_clear(Drive *drive) {
    g_clear_pointer(&drive->emissions, g_array_unref);
    g_clear_pointer(&drive->stamps, g_array_unref);
    g_clear_pointer(&drive->solids, solids_release);
}
