// Puts a ball that is born on a surface, or just inside one, on the side that was meant.
#pragma once

#include "effect/collide/ball.h"

typedef struct {
    double set_time;
    uint32_t key;
    Vec3d up;      // against gravity, or zero
    Vec3d outward; // from the mesh that it is born on, or zero
} Release;

void ball_release(Ball *ball, const Course *course, const Release *release);
