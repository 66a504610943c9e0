// Finds the items of a BoxTree that a moving ball may touch.
#pragma once

#include "effect/set/box_tree.h"

// Whether any of a node's children meets a box.
bool node_meets(const NodeBoxes *node, Box box);

// A ball that goes along a line. A visitor may shorten its way or shrink it, and ends the walk with
// an `end` below 0.
typedef struct {
    vec3s from, travel;
    vec3s slack;  // how far along each axis it may stray from the line
    vec3s reach;  // the slack, and how far the ball reaches along each axis
    float radius; // and in any direction
    float end;    // the share of the travel that counts
} MovingBall;

typedef void (*ItemVisitor)(int item, MovingBall *ball, void *data);

// Visits the nearer items mostly first. `boxes` are the tree's own, or refitted ones.
void tree_walk(const BoxTree *tree, const NodeBoxes *boxes, MovingBall *ball, ItemVisitor visit,
               void *data);
