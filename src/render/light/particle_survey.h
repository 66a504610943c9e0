// What an emitter's particles throw and block.
#pragma once

#include "effect/blobs.h"
#include "render/particles/spawner.h"

// Whether a survey needs anything of this emitter.
bool survey_wants(const Survey *survey, const EmitterSetup *setup);

// A BirthsConsumer whose data is the Survey. The births' copy must have been entered.
void survey_births(Spawning *spawning, const Births *births, void *survey);
