#include "effect/gas/settings.h"

static GasSettings current;

void gas_configure(GasSettings settings) {
    current = settings;
}

const GasSettings *gas_settings(void) {
    return &current;
}
