// A bounding volume hierarchy with four children to a node. Its vectors always have four lanes, so
// every CPU walks it alike.
#pragma once

#include "effect/set/box.h"

typedef float Float4 __attribute__((vector_size(16)));

// The boxes of one node's children.
typedef struct {
    Float4 least[3], greatest[3];
} NodeBoxes;

// A child is a later node, the complement of an item's number, or 0 for none.
typedef struct {
    int32_t children[4];
} NodeLinks;

typedef struct {
    int node_count;
    NodeLinks *links;
    NodeBoxes *boxes;
} BoxTree;

BoxTree box_tree_build(const Box *items, int count);
void box_tree_clear(BoxTree *tree);

// New boxes for the same tree, round items that have moved. The caller frees them with g_free.
NodeBoxes *box_tree_refit(const BoxTree *tree, const Box *items);

Box node_bounds(const NodeBoxes *node);

// Whether any of its children meets a box.
bool node_meets(const NodeBoxes *node, Box box);

// A box that moves along a line. A visitor may shorten or shrink it, and ends the walk with an
// `end` below 0.
typedef struct {
    vec3s from, travel;
    vec3s padding; // half its edges
    float end;     // the share of the travel that counts
    float radius;  // if it does not travel, it also lies within this ball
} MovingBox;

typedef void (*ItemVisitor)(int item, MovingBox *box, void *data);

// Visits the items whose boxes it meets, the nearer ones mostly first. `boxes` are the tree's own,
// or refitted ones.
void box_tree_walk(const BoxTree *tree, const NodeBoxes *boxes, MovingBox *box, ItemVisitor visit,
                   void *data);
