// The point lights that elements throw onto `lit` particles.
#pragma once

#include <glib.h>

#include "base/vector.h"

// Shines with light / (1 + (distance / radius)^2).
typedef struct {
    vec3s position;
    float radius;
    vec3s light;
    vec3s half_axis; // it reaches a surface from the nearest point of this line
} FlashLight;

// Merges neighbouring FlashLights until no more than `most` are left. From afar they shine as
// before.
void lights_merge(GArray *lights, guint most);
