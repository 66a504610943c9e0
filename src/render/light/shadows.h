// What the blockers of one slice let through to any place, for holdouts and for `lit` particles.
// shaders/common/lighting.glsl reads the same grids.
#pragma once

#include "effect/lights.h"
#include "gpu/buffer.h"
#include "render/light/flash_shade.h"
#include "render/light/sun_depths.h"
#include "scene/scene.h"

typedef struct {
    const Sun *sun;
    bool has_blockers; // in this slice
    bool shades_gas;   // likewise: some are particles, and `on_gas` holds them
    GridFrame frame;
    Voxels warp;       // the frame's
    Voxels sun_depths; // see sun_depths.h
    Voxels shade;      // see shade_grid.h; only for particles
    Voxels on_gas;     // as `sun_depths`, but without the gas, which shades itself
    GLuint textures[3];
} Shadows;

// What takes the shadows, besides holdouts.
typedef struct {
    bool particles, gas;
} Shaded;

// The grids are finer for more particles.
Shadows *shadows_new(const Sun *sun, Shaded shaded, double most_blockers);
void shadows_free(Shadows *shadows);

// All is in eye space. For particles, it binds the grids.
void shadows_cast(Gpu *gpu, Shadows *shadows, const GArray *blockers, const Shelter *shelters,
                  const FlashScene *thrown);

// The optical depth between the sun and a holdout.
float shadows_depth_on_holdout(const Shadows *shadows, vec3s eye);

// Between the sun and gas, scaled by the light's `density`.
float shadows_depth_on_gas(const Shadows *shadows, vec3s eye);

// The shares of each sort of light that reach a `lit` particle.
typedef struct {
    vec3s flashes;
    float ambient, sun;
} Shade;

Shade shadows_on_particle(const Shadows *shadows, vec3s eye);
