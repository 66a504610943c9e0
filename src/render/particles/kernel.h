// Runs the kernels in shaders/particles for an emitter: natively, or else as compute shaders.
#pragma once

#include "render/particles/emitter_setup.h"
#include "render/particles/native.h"

// What a kernel reads or writes. It lies in plain memory or in a GL buffer, to suit the emitter
// that it was last made ready for. Starts zeroed but for the buffer's format.
typedef struct {
    Buffer buffer;
    bool is_native;
    void *bytes;
    size_t size, capacity;
} Store;

void store_clear(Store *store);
void store_reserve(Gpu *gpu, Store *store, const EmitterSetup *setup, size_t size);
void store_zero(Gpu *gpu, Store *store, const EmitterSetup *setup, size_t size);
void store_fill(Gpu *gpu, Store *store, const EmitterSetup *setup, const void *data, size_t size);

// Gives NULL after a failure; anything else must be unmapped before the next GL work.
const void *store_map(Gpu *gpu, Store *store);
void store_unmap(Store *store);

// As particles/path.glsl writes it.
typedef struct {
    uint32_t wants_pieces, is_unsettled, was_cut_short;
} Feedback;

typedef struct {
    Gpu *gpu;
    Stage *stage;
    const Emitters *emitters;
    Carriage carriage; // for the next emitter that is carried

    const EmitterSetup *setup; // of the kernel in use
    Kernel kernel;
    Traits traits;
    NativeBindings bindings;
    Buffer blocks[UNIFORM_BINDINGS], feedback;
} Kernels;

void kernels_init(Kernels *kernels, Gpu *gpu, Stage *stage, const Emitters *emitters);
void kernels_clear(Kernels *kernels);

// What any kernel of the emitter reads when it runs natively.
NativeBindings kernels_native_bindings(const Kernels *kernels, const EmitterSetup *setup,
                                       const Traits *traits);

// `traits` are the emitter's, with what a sub-emitter asks of it.
void kernel_use(Kernels *kernels, Kernel kernel, const EmitterSetup *setup, const Traits *traits);

void kernel_fetch(Kernels *kernels, int unit, const Store *store);
void kernel_store(Kernels *kernels, int binding, const Store *store);
// For a store that may not fit one window of a buffer.
void kernel_store_part(Kernels *kernels, int binding, const Store *store, size_t offset,
                       size_t size);

Feedback kernel_run(Kernels *kernels, const Work *work, int invocations);
