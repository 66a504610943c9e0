// What a gas throws and blocks, for the light on other things.
#pragma once

#include "effect/blobs.h"
#include "render/gas/seen_gas.h"
#include "render/gas/volume.h"

void survey_gas(const Stage *stage, const SeenGas *seen, const GasVolume *volume,
                const Survey *survey);
