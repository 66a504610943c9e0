// Turns a gas's sources into emissions and stamps.
#pragma once

#include "effect/gas/driver.h"

// When it gives anything; in a loop, within the period.
Interval source_span(const Driver *driver, const GasSource *source);

// Adds what source number `index` gives in the time that leads up to a step.
void source_add(Driver *driver, int index, int number, Drive *drive);
