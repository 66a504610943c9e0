// Estimates, from above, how much work a scene's particles ask for in one frame.
#pragma once

#include "load/binding/loader.h"

void check_particle_budget(Loader *loader, const Scene *scene);
