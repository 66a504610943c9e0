// The skeleton of a discharge: a tree of points. Finer detail is added as it is drawn.
#pragma once

#include "effect/lightning/bolt_schedule.h"

// A point, and the segment that leads to it from its parent.
typedef struct {
    vec3s position;
    int parent;     // an earlier node; the root is its own
    int generation; // 0 on the trunk, 1 on its branches and so on
    float width;    // a share of the trunk's
    float light;    // a share of the trunk's
    float distance; // along the tree from the root, in trunk lengths
    float fork;     // the `distance` at which the way here leaves the trunk
} ChannelNode;

enum { WRITHE_WAVES = 6 };

// How far each of an arc's waves moves a node: the sine and the cosine of its angle there, and
// last 1 for the bow; all times the share by which the node is free to move.
typedef struct {
    float weights[2 * WRITHE_WAVES + 1];
} NodeSway;

// The root is at the origin and the target one unit away, at `axis`.
typedef struct {
    GArray *nodes;   // of ChannelNode; the trunk's come first, in order
    int trunk_count; // at least 1
    NodeSway *sways; // one for each node of an arc, else NULL
    vec3s axis;
    int target;  // as discharge_ends counts them
    bool joined; // the trunk ends on its target; only obstacles can prevent that
} Channel;

Channel *channel_new(vec3s axis);
void channel_free(Channel *channel);

static inline ChannelNode *channel_node(const Channel *channel, int index) {
    return &g_array_index(channel->nodes, ChannelNode, index);
}

// Adds the first nodes after the root.
void channel_add_trunk(Channel *channel, const vec3s *points, int count, float taper);

// Adds a branch that leaves node `parent` and returns the index of its first node.
// `vigour`, 0 to 1, says how bright it is for its generation.
int channel_add_branch(Channel *channel, int parent, const vec3s *points, int count, float vigour);

// The three ways to grow one.
Channel *channel_grow_fractal(const Discharge *discharge);
Channel *channel_grow_breakdown(const Discharge *discharge);
Channel *channel_grow_ribbon(const Discharge *discharge);

// The unit vector from `from` to `to` when the discharge is born.
vec3s channel_axis_at_birth(const Discharge *discharge);

// Turns and scales the channel so that it joins `ends`. `points` gets one for each node.
void channel_place(const Channel *channel, const vec3s ends[2], vec3s *points);
