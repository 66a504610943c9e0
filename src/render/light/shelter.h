// Which catcher lies between each blocker and the sun. The grid's cells are thicker than a bench
// top, so without this the smoke under one would shade its upper side.
#pragma once

#include "render/light/sun_depths.h"
#include "scene/scene.h"

typedef struct Shelters Shelters;

Shelters *shelters_new(const Scene *scene);
void shelters_free(Shelters *shelters);

// One for each blocker, for the caller to free. `to_sun` is in their eye space.
Shelter *shelters_find(const Shelters *of, double time, mat4s world_to_eye, vec3s to_sun,
                       const GArray *blockers);
