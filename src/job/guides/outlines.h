// The lines that stand for shapes, paths and places that move or vary.
#pragma once

#include "job/guides/wireframe.h"

// About the overlay's origin. Of sizes that vary, it shows the greatest.
void outline_shape(Overlay *overlay, Wireframes *wireframes, const Shape *shape, double time);

// The same for a shape that has a rig.
void outline_moving_shape(Overlay *overlay, Wireframes *wireframes, const Shape *shape, double time,
                          double file_time);

// In the space of the node that carries it, if any does.
void outline_part(Overlay *overlay, Wireframes *wireframes, const Rig *rig, const RigPart *part,
                  double file_time);

// The mean of its vertices, in the same space.
vec3s part_middle(const Rig *rig, const RigPart *part, double file_time);

// Where its name goes: the origin, or for a mesh the middle of its first part.
vec3s shape_middle(const Shape *shape, double time, double file_time);

void outline_path(Overlay *overlay, const Path *path);

// The box of a range, the places of a pick or the way that keys take, all moved by `offset`.
void outline_places(Overlay *overlay, const Value *place, vec3s offset);

// A keyed value at a time, the middle of a range, or the first of a pick.
vec3s typical_value(const Value *value, double time);
