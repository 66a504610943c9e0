// Traces some particles as far as a visit needs, and lays their paths out for the kernels.
#pragma once

#include "render/tracing/shelf.h"

// One particle that a visit may see.
typedef struct {
    int number; // among the births
    NativeBirth birth;
    BirthTimes times;
    Trajectory *trajectory;
    float from, to; // the times of its path that matter
    double round;   // in which it goes on, or INFINITY once it is traced so far
} Wanted;

// The segments, or the bounces, are appended to the texels, which have room for a header for each
// particle. See particles/traced.glsl. The shelf must be locked. `gas_player` may be NULL unless
// they ride.
void paths_trace(Tracer *tracer, Shelf *shelf, GasPlayer *gas_player, const Visit *visit,
                 GArray *wanted, GArray *texels, int first_header);
