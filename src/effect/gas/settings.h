// How a process simulates gas. None of it changes a frame.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *folder; // for checkpoints; NULL for none
    int64_t most_bytes; // of all the checkpoints in it
    const char *build;  // tells this program's checkpoints from another's
    const atomic_bool *stop;
    // Both may be NULL, and are called from any thread, but by one at a time.
    void (*progress)(void *context, const char *gas, int done, int total); // after each step
    void (*warn)(void *context, const char *message);
    void *context;
} GasSettings;

// Call it while no gas is in use. What the settings point to must last until the next call.
void gas_configure(GasSettings settings);

const GasSettings *gas_settings(void);
