// An emitter as an element: evaluates its live particles into records and, for a mesh, instances.
#pragma once

#include "render/element.h"
#include "render/particles/spawner.h"

Element particles_element(Spawning *spawning, const EmitterSetup *setup);
