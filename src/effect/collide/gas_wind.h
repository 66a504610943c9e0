// The velocity of the air in and around a gas, for what rides it.
#pragma once

#include "effect/gas/gas.h"

// At a place in the copy's space. Beyond the flow it is the gas's `wind`, and this gives false.
bool gas_wind_at(const Gas *gas, const GasFlow *flow, vec3s place, vec3s *wind);
