// The velocity of the air in and around a gas, for what rides it.
#pragma once

#include "effect/gas/gas.h"

// At a place in the copy's space.
vec3s gas_wind_at(const Gas *gas, const GasFlow *flow, vec3s place);
