// What common/lighting.glsl gives to a FACE, for four places or four lights at once.
#pragma once

#include "render/scan/lanes.h"
#include "render/stage.h"

// A FlashLight in each lane.
typedef struct {
    Triple position, half_axis;
    Floats softness; // the square of its radius
    Floats blur;
} FlashLanes;

// The share of a flash's light that a face takes.
SHARED Floats flash_on_face(const FlashLanes *flash, Triple place, Triple normal) {
    Triple offset = triple_sub(flash->position, place);
    Floats weakening = 1 + triple_dot(offset, offset) / flash->softness;
    Floats axis_square = triple_dot(flash->half_axis, flash->half_axis);
    if (lanes_in(axis_square > 0)) {
        Floats along = triple_dot(offset, flash->half_axis) / greater(axis_square, splat(1e-30F));
        offset =
            triple_step(offset, flash->half_axis, -lesser(greater(along, splat(-1)), splat(1)));
    }
    Floats height = triple_dot(normal, offset);
    Floats rounding = greater(flash->blur - magnitude(height), splat(0));
    height = greater(height, splat(0));
    if (lanes_in(rounding > 0))
        height += rounding * rounding / greater(4 * flash->blur, splat(1e-30F));
    Floats square = triple_dot(offset, offset) + flash->blur * flash->blur;
    return height / (weakening * square_root(greater(square, splat(1e-30F))));
}

// All of the stage's light, in its eye space.
SHARED Triple light_on_face(const Stage *stage, Triple place, Triple normal) {
    const StageBlock *block = &stage->block;
    const Flashes *flashes = &stage->flashes;
    Triple thrown = {0};
    for (int i = 0; i < block->flash_count; i++) {
        FlashLanes flash = {triple_splat(flashes->places[i].raw),
                            triple_splat(flashes->axes[i].raw),
                            splat(glm_pow2(flashes->places[i].w)), splat(flashes->axes[i].w)};
        thrown = triple_step(thrown, triple_splat(flashes->colors[i].raw),
                             flash_on_face(&flash, place, normal));
    }
    Floats sun = greater(triple_dot(normal, triple_splat(block->sun_direction.raw)), splat(0));
    if (block->has_set_shade && lanes_in(sun > 0))
        sun *= set_shade_on_faces(stage->set_shade, block, place);
    Floats ambient = splat(1);
    for (int lane = 0; block->has_shadows && lane < LANES; lane++) {
        Shade shade = shadows_on_particle(stage->shadows, triple_lane(place, lane));
        thrown.x[lane] *= shade.flashes.r;
        thrown.y[lane] *= shade.flashes.g;
        thrown.z[lane] *= shade.flashes.b;
        sun[lane] *= shade.sun;
        ambient[lane] = shade.ambient;
    }
    return triple_step(triple_step(thrown, triple_splat(block->ambient.raw), ambient),
                       triple_splat(block->sun_color.raw), sun);
}
