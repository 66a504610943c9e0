// Takes a snapshot on by one piece of a step: advection, sources, burning, forces, vorticity
// confinement and the pressure projection. Velocities lie at the cells' centres. Their means on the
// faces are made free of divergence, and each cell takes the mean of its faces' corrections.
#pragma once

#include "effect/gas/drive.h"
#include "effect/gas/snapshot.h"

// Only memory to work in. Nothing passes from one call to the next.
typedef struct Solver Solver;

Solver *solver_new(void);
void solver_free(Solver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)

// Air with nothing in it.
Snapshot *solver_begin(const Drive *drive);

// How far the next piece gets, in ticks since the last whole step. `speed` is the drive's.
int solver_next_ticks(const Snapshot *before, float speed);

// To the end of the drive's step or, if the gas is fast, a part of the way there.
Snapshot *solver_advance(Solver *solver, const Snapshot *before, const Drive *drive);
