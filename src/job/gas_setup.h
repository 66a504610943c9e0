// Tells the gas solver of a job's threads, checkpoints and stop flag, and passes its news on.
#pragma once

#include "job/shot.h"

typedef struct GasSetup GasSetup;

// There may be one at a time. Free it once nothing is being drawn.
GasSetup *gas_setup_new(const Request *request, const Listener *listener);
void gas_setup_free(GasSetup *setup);

// News is of this shot from now on.
void gas_setup_enter(GasSetup *setup, const Shot *shot);
