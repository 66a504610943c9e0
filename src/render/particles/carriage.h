// How a moving effect places an emitter's particles, for particles/carriage.glsl. All is relative
// to the effect as it stands at the frame's time.
#pragma once

#include "render/particles/emitter_setup.h"

typedef struct {
    Placement placement;
    vec3s velocity; // of the emitter, in the effect's own space and time
} Drift;

// For what is born at `time` in an effect that is not attached.
Drift drift_at(const Copy *copy, const EmitterSetup *setup, const Instant *now, double time);

// For an attached effect, during a shutter that is within its copy.
void carriage_fill(Carriage *carriage, const Shutter *shutter, const EmitterSetup *setup);
