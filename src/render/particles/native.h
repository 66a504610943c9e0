// Runs the particle kernels as ordinary machine code, compiled with the program from the same
// source as their shaders. That spares a small emitter the driver's compiler and its round trips.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { KERNEL_PARTICLES, KERNEL_EVENTS, KERNEL_SETTLE, KERNEL_SURVEY, KERNEL_COUNT } Kernel;

enum { NATIVE_BINDINGS = 32 };

// Each array is indexed by the binding that the shaders have in shaders/shared.h.
typedef struct {
    const void *traits, *forms;
    const void *uniforms[NATIVE_BINDINGS];
    const void *fetched[NATIVE_BINDINGS];
    size_t fetched_texels[NATIVE_BINDINGS];
    void *stored[NATIVE_BINDINGS];
    int show;
} NativeBindings;

void native_run(Kernel kernel, const NativeBindings *bindings, int invocations);

#ifdef __cplusplus
}
#endif
