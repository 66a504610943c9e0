// Finds the particles that are sources of gas, at any time and whatever frame is being drawn.
#pragma once

#include "render/particles/spawner.h"

typedef struct GasParticles GasParticles;

// `emitters` need not be filled in yet.
GasParticles *gas_particles_new(Gpu *gpu, Stage *stage, const Emitters *emitters,
                                Lightning *lightning);
void gas_particles_free(GasParticles *particles);

// A GasParticleFinder, whose context is the GasParticles.
void gas_particles_find(void *context, const Copy *copy, const Emitter *emitter, Interval interval,
                        GArray *particles);
