// Compiles programs, sets their uniforms and runs them.
#pragma once

#include "gpu/gpu.h"

// shaders/NAME.comp, or else NAME.vert with NAME.frag, compiled once for each text of `defines`.
// With FULMEN_DUMP_SHADERS set to a folder, each assembled source is written there.
Program *gpu_program(Gpu *gpu, const char *name, const char *defines);
void gpu_use(Gpu *gpu, Program *program);

// A uniform's location in the program in use. A name that it does not declare is a failure.
GLint gpu_uniform(Gpu *gpu, const char *name);

// Runs at least `invocations`, numbered by invocation_number(); later commands see their writes.
void gpu_dispatch(Gpu *gpu, int invocations);
void gpu_dispatch_grid(Gpu *gpu, int columns, int rows);

// Appends `#define NAME value`.
void define_int(GString *defines, const char *name, int value);

// For a switch that gives shaders an enum's own names. The compiler warns of one left out.
#define CASE_NAME(constant)                                                                        \
    case constant:                                                                                 \
        return #constant
