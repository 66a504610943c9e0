// A grid's cells are too coarse to end at a surface. So those beside one take the light of the side
// that the camera sees, and the wrong ones are hidden.
#pragma once

#include "render/scan/lanes.h"

// In cells: how far from a surface that reaches, and how far it takes to fade.
#define SIDE_OVERLAP 1.5F
#define SIDE_FADE 0.5F

SHARED Triple unit_sight(vec3s to_camera) {
    return triple_unit(triple_splat(to_camera.raw));
}

// For a place so many cells behind a surface, whose normal is on the light's side.
SHARED Floats lit_as_seen(Triple normals, Floats behind, Triple sight) {
    // Edge-on, both sides show.
    Floats side = lesser(greater(4 * triple_dot(normals, sight), splat(-1)), splat(1));
    Floats lit = 0.5F + (SIDE_OVERLAP * side - behind) * (0.5F / SIDE_FADE);
    return lesser(greater(lit, splat(0)), splat(1));
}
