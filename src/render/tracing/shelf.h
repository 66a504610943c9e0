// The traced paths and places of birth of one emitter, kept from frame to frame and shared by all
// the renderers of a process. A run is found by all that it depends on, so this only saves time.
#pragma once

#include "effect/births/shape_player.h"
#include "render/particles/spawner.h"
#include "render/tracing/trajectory.h"

// It has no padding, so that its bytes can be compared.
typedef struct {
    RunTexels run; // without what changes from frame to frame
    double wound;  // the whole periods that its clock leaves out
    uint64_t copy; // a hash of how its effect is placed and timed
    int64_t length;
} RunName;

typedef struct {
    SkinPoint point;
    bool is_known;
} KeptSpot;

typedef struct {
    RunName name;
    int64_t last_tick;
    Trajectory *trajectories; // these two have an item for each particle, or are NULL
    KeptSpot *spots;
} KeptRun;

typedef struct {
    GMutex lock; // for all the rest, and for the runs
    GHashTable *runs;
    int64_t ticks;
    int users;
    float margin; // the seconds of path that are kept before those that were last asked for
} Shelf;

Shelf *shelf_acquire(const Emitter *emitter);
void shelf_release(const Emitter *emitter);

// A user begins a frame. What no recent frame has asked for is dropped.
void shelf_tick(Shelf *shelf);

// With the lock held. A run that is not there is made.
KeptRun *shelf_find(Shelf *shelf, const RunName *name, const Traits *traits);
