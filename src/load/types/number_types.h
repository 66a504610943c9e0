// The field types that are made of numbers.
#pragma once

#include "load/binding/field.h"

extern const FieldType type_number;     // float, double or Value
extern const FieldType type_integer;    // int or int64_t
extern const FieldType type_vector;     // vec3s or Value; [x, y] has z = 0
extern const FieldType type_position;   // the same, or the name of a point
extern const FieldType type_axis;       // a vector made 1 long; zero is refused
extern const FieldType type_size;       // a number for all axes, [x, y] (z = x) or [x, y, z]
extern const FieldType type_extent;     // the same, but [x, y] has z = 0
extern const FieldType type_span;       // [x, y, z], or a number for x alone
extern const FieldType type_angles;     // [x, y, z], or a number for z alone
extern const FieldType type_color;      // vec3s or Value
extern const FieldType type_pixels;     // int[2]: a picture's width and height
extern const FieldType type_frame_rate; // FrameRate

// Takes the first `count` components as the type takes that many numbers; the others must be zero.
// Returns whether it takes that many.
bool spread_numbers(const FieldType *type, int count, vec3s *value);
