// What ties one emitter's fields together.
#pragma once

#include "load/binding/field.h"

extern const Condition with_parent, without_parent, with_burst_alone, with_every;
extern const Condition with_duration_alone, with_motion, with_velocity, with_distortion,
    with_rotation, with_forces;
extern const Condition with_temperature, with_sprites, with_own_sprite, with_picture;
extern const Condition with_velocity_facing, with_upright_facing, with_colored_shape, attachable;

// The emitter table's `finish`.
void finish_emitter(Block *block);
