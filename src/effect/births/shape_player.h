// Where a place on an animated mesh shape is at any time. Only its own triangle is posed.
// One thread at a time may use it.
#pragma once

#include "effect/placing/tree.h"

typedef struct ShapePlayer ShapePlayer;

// For a shape that has a rig, of an emitter of the node's scene.
ShapePlayer *shape_player_new(const EffectNode *node, const Shape *shape);
void shape_player_free(ShapePlayer *player);

// The time in the shape's file, at one of the elements' clock.
double shape_file_time(const EffectNode *node, const Shape *shape, double time);

// In the file's space.
typedef struct {
    vec3s position;
    vec3s outward; // of any length
    vec3s velocity;
} SkinPoint;

// `triangle` is one of the shape's mesh, and `weights` those of its second and third corners.
// The time and the velocity are by the elements' clock.
SkinPoint shape_player_point(ShapePlayer *player, int triangle, vec2s weights, double time);
