// Some parts of the set, placed at two times, with a tree of their boxes. Between those times each
// vertex moves evenly in a straight line.
#pragma once

#include "effect/set/set_geometry.h"
#include "effect/set/vec3d.h"

typedef struct {
    const SetPart *part;
    bool moves;   // between the two times
    bool is_flat; // so that `to_part` does not hold all the way
    Affine to_world[2], to_part[2];
    Vec3d stretch;       // how far along each of its axes a unit of the world may reach
    double most_stretch; // and in any direction
    // These are for a part that bends. Its space is that of its holdout.
    vec4s *places[2];
    NodeBoxes *boxes;
} PlacedPart;

struct SetLayer {
    PlacedPart *parts;
    int count;
    BoxTree tree;
    size_t bytes;
};

SetLayer *set_layer_new(const Scene *scene, const SetPart *parts, int count, double from,
                        double to);
void set_layer_free(SetLayer *layer);
