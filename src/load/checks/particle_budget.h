// Estimates, from above, how much work a shot's particles ask for in one frame.
#pragma once

#include "load/checks/reach.h"

// Where a scene stands in the tree.
typedef struct {
    const char *prefix; // of its elements' full names, as "camp.left."
    Block *outermost;   // the effect of the outermost scene that holds it, or NULL
    double copies;      // that show at once
} Branch;

typedef struct {
    double total;
    double traced; // those whose paths or places of birth are kept
    bool costly;   // some are sorted or stepped
    // The emitter that has the most, and the block that a refusal points at.
    double most;
    char *name;
    Block *block;
} ParticleTotal;

// Checks each of one scene's own emitters, and adds them to the total.
void count_particles(Loader *loader, const Reach *reach, const Branch *branch,
                     ParticleTotal *total);

// Refuses a total that is past the limit, and frees what it holds.
void finish_particle_total(ParticleTotal *total);
