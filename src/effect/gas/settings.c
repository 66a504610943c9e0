#include "effect/gas/settings.h"

#include "effect/gas/parallel.h"

static GasSettings current;

void gas_configure(GasSettings settings) {
    current = settings;
    parallel_set_threads(settings.threads);
}

const GasSettings *gas_settings(void) {
    return &current;
}
