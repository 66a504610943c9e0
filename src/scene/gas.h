// One entry under `gas:`: a box of air in which fire and smoke are simulated.
// Its Values are constant or keyed, on the clock of the scene's elements.
#pragma once

#include "scene/emitter.h"
#include "scene/gas_look.h"

// docs/gas.md explains each.
enum {
    MOST_GAS_CELLS = 512,        // along one edge
    MOST_GAS_VOLUME = 256 << 16, // cells in all
    MOST_GAS_STEPS = 1000000,    // from its start to the end of the shot
    MOST_GAS_SOURCES = 1000,     // of one gas
    MOST_GAS_PARTICLES = 100000, // alive at once in an emitter that is a source
    GAS_BRICK = 8,               // the cells along an edge of the blocks that are skipped if empty
};

// The shares of the box over which gas thins out towards its sides, and towards its top.
static const float GAS_SIDE_FADE = 0.2F, GAS_TOP_FADE = 0.28F;

// Holds the gas inside it at no less than its amounts.
typedef struct {
    const char *name;
    const char *emitter_name; // NULL for a shape
    const Emitter *emitter;   // each of whose particles is a ball of `radius`
    Value radius;
    Value position, rotation;
    Shape shape;
    double start, duration; // INFINITY for no end

    Value fuel, smoke, heat;
    Value expansion;        // of its volume, a second
    Value velocity;         // may be absent
    float inherit_velocity; // the share of its own motion that it gives the gas
    float noise;            // 0 to 1: how patchy it is
} GasSource;

typedef struct {
    Value strength; // units a second squared
    float size;     // of the largest eddies
    float speed;    // how often a second the pattern changes
} GasTurbulence;

typedef struct Gas {
    const char *name;
    vec3s position, size; // of the box
    int cells;            // along its longest edge
    bool floor;           // the bottom of the box is closed
    bool collide;         // with the holdouts
    double start, step;
    float length; // the size of its sources, which all defaults with units follow

    // The grid, which has the box's centre.
    int grid[3];
    float cell; // the edge of one

    float buoyancy, weight; // accelerations, up for heat of 1 and down for smoke of 1
    float burn;             // how fast fuel burns, a second
    float soot, expansion;  // the smoke and the volume that fuel of 1 gives
    float cooling, fade;    // of heat and of smoke, a second
    float vorticity, drag;
    Value renewal; // seconds between resets of the coordinates that carry the look's detail
    Value wind;
    GasTurbulence turbulence;

    const GasSource *sources; // sorted by name
    int source_count;

    // These do not change the simulation.
    GasLook look;
    int order;
} Gas;

// The lowest corner of the grid.
static inline vec3s gas_corner(const Gas *gas) {
    vec3s cells = {{(float)gas->grid[0], (float)gas->grid[1], (float)gas->grid[2]}};
    return glms_vec3_muladds(cells, -gas->cell / 2, gas->position);
}
