// How fast an emitter's curves over life change a particle, for particles/pieces.glsl.
#pragma once

#include "scene/emitter.h"
#include "shaders/shared.h"

bool life_changes(const Emitter *emitter);

// For even steps of the life: how much the light has changed so far, in proportion; how much the
// size has, in sizes at birth; and how much each does within the step. Falls count like rises.
void life_change_measure(const Emitter *emitter, vec4s steps[LIFE_CHANGE_STEPS]);
