// Fits a sweep to its emitter's shape. shaders/particles/sweep.glsl then gives each birth its turn.
#pragma once

#include "scene/emitter.h"

typedef struct {
    float first, last; // where the shape begins and ends: along the direction, or from the start
    float rag_size;
    float area_each; // of the shape, for each particle of a burst; 0 if there is no such thing
} SweepFit;

SweepFit sweep_fit(const Emitter *emitter);
