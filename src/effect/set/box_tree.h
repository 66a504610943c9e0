// A bounding volume hierarchy with eight children to a node. Every CPU walks it alike.
#pragma once

#include "effect/set/box.h"
#include "image/wide_lanes.h"

// Below DEEPEST_BY_AREA items are halved by count, which bounds the depth and so a walk's stack.
enum {
    NODE_CHILDREN = 8,
    DEEPEST_BY_AREA = 16,
    WALK_STACK_SIZE = NODE_CHILDREN * (DEEPEST_BY_AREA + 12)
};

// The boxes of one node's children.
typedef struct {
    Lanes least[3], greatest[3];
} NodeBoxes;

// Each child also lies between two heights along a normal. That holds a surface at a slant far more
// tightly than its box does.
typedef struct {
    Lanes normal[3], lowest, highest;
} NodeSlabs;

// A child is a later node, the complement of an item's number, or 0 for none.
typedef struct {
    IntLanes children;
} NodeLinks;

typedef struct {
    int node_count;
    NodeLinks *links;
    NodeBoxes *boxes;
    NodeSlabs *slabs; // these two may be NULL
    const vec3s (*triangles)[3];
} BoxTree;

BoxTree box_tree_build(const Box *items, int count);
void box_tree_clear(BoxTree *tree);

// For a tree whose items are these triangles, and that is never refitted.
void box_tree_add_slabs(BoxTree *tree, const vec3s (*triangles)[3], int count);

// New boxes for the same tree, round items that have moved. The caller frees them with
// g_aligned_free.
NodeBoxes *box_tree_refit(const BoxTree *tree, const Box *items);

Box node_bounds(const NodeBoxes *node);
