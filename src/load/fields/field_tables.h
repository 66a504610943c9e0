// The field tables of the scene's parts, and the types that only they use.
#pragma once

#include "load/binding/field.h"

extern const Table scene_table, camera_table, emitter_table, bolt_table;
extern const Table shape_table, orbit_table, turbulence_table, floor_table, force_table;
extern const Table twinkle_table, flipbook_table, trail_table;

extern const FieldType type_span; // [x, y, z], or a number for x alone
extern const FieldType type_pixels, type_frame_rate, type_sequence;
extern const FieldType type_image, type_mask, type_mesh, type_path;
extern const FieldType type_points, type_particles, type_reference;

extern const char *const key_paths[]; // straight, smooth
extern const Field point_field;       // one entry under `points:`

// The emitter table's `inherit` and `finish`, and the conditions of its fields.
const Node *inherit_kind(Loader *loader, const Node *map);
void finish_emitter(Block *block);
extern const Condition with_burst_alone, with_every, with_duration_alone, with_parent;
extern const Condition without_parent, with_motion, with_velocity, with_rotation, with_forces,
    with_temperature;
extern const Condition with_sprites, with_own_sprite, with_picture, with_velocity_facing;
