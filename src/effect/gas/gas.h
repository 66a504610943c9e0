// What a gas is at any time. All the threads of a process share one store of simulated steps, so
// nothing is simulated twice for two renderers, or for many copies of an effect.
#pragma once

#include "effect/placing/copy.h"
#include "scene/gas.h"

// A block of a gas's grid. Cell (x, y, z) has its centre at
// gas_corner + (x + 0.5, y + 0.5, z + 0.5) * gas->cell, in the copy's space.
// Arrays over it run along X, then Y, then Z.
typedef struct {
    int first[3], count[3]; // multiples of GAS_BRICK; it may pass the grid's far sides
} GasBounds;

// Places relative to the present, in cells, at which the gas was when they were last reset.
// A pattern that is read at `place + offset` moves with the flow.
typedef struct {
    vec3s *offsets; // for each 2 x 2 x 2 cells
    float weight;   // 0 at a reset. Those of the two sets add up to 1
    int resets;     // changes at each, and repeats with a loop
} GasCoordinates;

typedef struct {
    GasBounds bounds; // of the bricks that hold anything; the counts are 0 if none does
    bool *occupied;   // for each brick within the bounds

    // For each cell. They fall to 0 before the box's open sides.
    float *smoke; // as a source's `smoke`
    float *heat;  // 0 is the air's, and about 1 that of a flame
    float *flame; // how fast fuel burns; about 1 at most

    vec3s *velocity; // for each 2 x 2 x 2 cells, in cells a second of the copy's time
    GasCoordinates coordinates[2];
    const struct Walls *walls; // of the whole grid; NULL if no holdouts are in its way
} GasState;

// The air's velocity at one step of the lattice, in the copy's units a second.
typedef struct {
    GasBounds bounds;
    vec3s *velocity; // for each 2 x 2 x 2 cells
    vec3s wind;      // outside the bounds
} GasFlow;

// Where a particle is at two times, in the copy's space.
typedef struct {
    vec3s from, to;
} GasParticle;

// Appends a GasParticle for each of an emitter's particles that lives during an interval. One that
// is born or dies in it has its place of birth or death at that end.
typedef void (*GasParticleFinder)(void *context, const Copy *copy, const Emitter *emitter,
                                  Interval interval, GArray *particles);

// One thread's way to all the gases of a shot.
typedef struct GasPlayer GasPlayer;

// `scene` is the outermost. Without `find_particles`, particles give no gas.
GasPlayer *gas_player_new(const Scene *scene, GasParticleFinder find_particles, void *context);
void gas_player_free(GasPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GasPlayer, gas_player_free)

// At a time of the copy's elements, which a loop need not have wrapped. Between two steps, both
// are carried along the flow to that time. The state is the player's, and lasts until its next
// call of this function; it is the same pointer with the same contents if nothing differs.
// It is empty once the job has been interrupted.
const GasState *gas_state_at(GasPlayer *player, const Copy *copy, const Gas *gas, double time);

// Step `number` is at the time origin + number * step.
typedef struct {
    double origin, step;
} GasLattice;

GasLattice gas_lattice(const Copy *copy, const Gas *gas);

// At any step; before the gas starts there is only wind. Recent steps are at hand, and older ones
// are simulated again from a checkpoint, so ask in rising order. It lasts until the player's next
// call of this function.
const GasFlow *gas_flow_at(GasPlayer *player, const Copy *copy, const Gas *gas, int64_t number);
