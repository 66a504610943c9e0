// Turns a gas, as one copy of its scene has it, into a Drive for each step.
#pragma once

#include "effect/gas/drive.h"
#include "effect/gas/gas.h"
#include "effect/gas/lattice.h"
#include "effect/gas/source_points.h"
#include "effect/gas/walls.h"
#include "effect/set/set_geometry.h"

// What lies outside the gas's own fields.
typedef struct {
    const SetGeometry *set; // NULL without holdouts
    GasParticleFinder find_particles;
    void *context;
} Surroundings;

typedef struct {
    const Gas *gas;
    const Surroundings *surroundings;
    const Copy *copy; // set it before each use: copies last for one frame
    Lattice lattice;
    Solids *still;         // once known, if they never move
    Walls *walls;          // as they were last asked for
    SourcePoints **points; // of each source that has no formula, once known
} Driver;

Driver driver_new(const Surroundings *surroundings, const Copy *copy, const Gas *gas);
void driver_clear(Driver *driver);

// For the time that leads up to a step.
Drive driver_drive(Driver *driver, int number);

void drive_digest(const Drive *drive, GChecksum *checksum);

// The place, in steps, from which no source gives anything. May be INFINITY.
double driver_end(const Driver *driver);

// These round as drive.h says. The first keeps 9 bits, and the second sixteenths of a cell.
float rounded_amount(double amount);
vec3s rounded_place(Vec3d cells);

static inline vec3s rounded_vector(vec3s vector, double factor) {
    return (vec3s){{rounded_amount(vector.x * factor), rounded_amount(vector.y * factor),
                    rounded_amount(vector.z * factor)}};
}

// From the copy's space to cells from the grid's lowest corner.
Vec3d gas_cells_of(const Gas *gas, Vec3d point);

static inline IntQuad gas_bricks(const Gas *gas) {
    return ((IntQuad){gas->grid[0], gas->grid[1], gas->grid[2]} + GAS_BRICK - 1) / GAS_BRICK;
}
