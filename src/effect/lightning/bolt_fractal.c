// A channel by midpoint displacement, forking where it already bends as real forks do.
#include "effect/lightning/bolt_channel.h"

#include "effect/lightning/bolt_geometry.h"

enum { TRUNK_STEPS = 64 };

// The trunk turns 22 to 36 degrees at a fork.
static const float FORK_TURN_COSINE = 0.875F;
// A branch forks about this often, in bolt lengths.
static const float FORK_SPACING = 0.055F;

typedef struct {
    const Bolt *bolt;
    Channel *channel;
} Growing;

// A run of nodes, one after the other.
typedef struct {
    int first, count;
    float length;
    uint32_t key;
} Limb;

// Fills in the points between points[0] and points[steps].
static void make_jagged(vec3s *points, int steps, float jaggedness, uint32_t key) {
    if (steps < 2)
        return;
    int half = steps / 2;
    // Real channels meander most over a few segments, and keep their course over many.
    static const float meanders[] = {0.7F, 1.3F, 1.35F, 1.05F, 0.75F, 0.6F};
    float meander = meanders[g_bit_storage(steps - 1) - 1];
    points[half] = kink(points[0], points[steps], meander * jaggedness, key);
    make_jagged(points, half, jaggedness, hash_child(key, 0));
    make_jagged(points + half, steps - half, jaggedness, hash_child(key, 1));
}

typedef struct {
    int node;
    vec3s onward;  // the limb's direction after the node
    vec3s outward; // at right angles to that, on the outside of the bend
    float misfit;
} Fork;

static Fork fork_at(const Channel *channel, int index, vec3s wanted_side) {
    const ChannelNode *node = channel_node(channel, index);
    vec3s before =
        direction_of(glms_vec3_sub(node->position, channel_node(channel, node->parent)->position));
    Fork fork = {.node = index,
                 .onward = direction_of(glms_vec3_sub(node[1].position, node->position))};
    // The wanted side decides only where the limb is straight.
    vec3s outward = glms_vec3_muladds(wanted_side, 0.05F, before);
    fork.outward =
        direction_of(glms_vec3_muladds(fork.onward, -glms_vec3_dot(outward, fork.onward), outward));
    fork.misfit = 12 * fabsf(glms_vec3_dot(before, fork.onward) - FORK_TURN_COSINE) -
                  glms_vec3_dot(fork.outward, wanted_side);
    return fork;
}

// The best place to fork between two shares of the way along a limb.
static Fork choose_fork(const Channel *channel, const Limb *limb, float from, float to,
                        vec3s wanted_side) {
    int first = (int)(from * (float)(limb->count - 1));
    Fork best = fork_at(channel, limb->first + first, wanted_side);
    for (int i = first + 1; i < (int)(to * (float)(limb->count - 1)); i++) {
        Fork fork = fork_at(channel, limb->first + i, wanted_side);
        if (fork.misfit < best.misfit)
            best = fork;
    }
    return best;
}

static Limb add_branch(const Growing *growing, const Fork *fork, vec3s side, float length,
                       float vigour, uint32_t key) {
    const Bolt *bolt = growing->bolt;
    vec3s axis = growing->channel->axis;
    vec3s root = channel_node(growing->channel, fork->node)->position;
    float angle = glm_rad(bolt->branch_angle) * (0.75F + 0.5F * hash_unit(key, 0));
    vec3s leaving =
        glms_vec3_muladds(fork->outward, sinf(angle), glms_vec3_scale(fork->onward, cosf(angle)));
    // Further out the field takes over: on towards the target, and away from the charged limb.
    vec3s heading =
        direction_of(glms_vec3_muladds(side, (0.7F + 0.9F * hash_unit(key, 4)) * sinf(angle),
                                       glms_vec3_muladds(axis, 0.55F + 1.3F * length, leaving)));
    // The first to arrive is the trunk, so no branch gets as far.
    float room = fmaxf(0.96F - glms_vec3_dot(root, axis), 0.02F);
    length = fminf(length, room * (0.6F + 0.35F * hash_unit(key, 1)) /
                               fmaxf(glms_vec3_dot(heading, axis), 0.1F));

    int count = CLAMP((int)(length * TRUNK_STEPS + 0.5F), 2, TRUNK_STEPS);
    vec3s points[TRUNK_STEPS];
    points[0] = glms_vec3_muladds(leaving, length / (float)count, root);
    points[count - 1] = glms_vec3_muladds(heading, length, root);
    make_jagged(points, count - 1, bolt->jaggedness, hash_child(key, 2));
    // So it arches, from the one direction into the other.
    vec3s arch = glms_vec3_scale(glms_vec3_muladds(heading, -glms_vec3_dot(side, heading), side),
                                 0.45F * length * sinf(angle));
    for (int i = 1; i < count - 1; i++) {
        float along = (float)i / (float)(count - 1);
        points[i] = glms_vec3_muladds(arch, along * (1 - along), points[i]);
    }
    return (Limb){.first = channel_add_branch(growing->channel, fork->node, points, count, vigour),
                  .count = count,
                  .length = length,
                  .key = hash_child(key, 3)};
}

static void add_branches(const Growing *growing, const Limb *limb, int count, int generation) {
    if (generation > growing->bolt->generations)
        return;
    float first_side = hash_unit(limb->key, 0) < 0.5F ? 0 : GLM_PIf;
    float first_size = hash_unit(limb->key, 1);
    for (int i = 0; i < count; i++) {
        uint32_t key = hash_child(limb->key, (uint32_t)i + 2);
        float stretch = 0.8F / (float)count;
        float share = 0.04F + stretch * (float)i;
        // Sides alternate and sizes follow the golden ratio, so no bolt is lopsided or all twigs.
        float azimuth = first_side + GLM_PIf * (float)(i % 2) + 1.9F * (hash_unit(key, 1) - 0.5F);
        vec3s side = tilted(growing->channel->axis, GLM_PI_2f, azimuth);
        float size = first_size + 0.618034F * (float)i;
        size -= floorf(size);
        float longest = generation == 1 ? growing->bolt->branch_length * (1 - 0.4F * share)
                                        : limb->length * (0.75F - 0.5F * share);
        Fork fork = choose_fork(growing->channel, limb, share, share + stretch, side);
        Limb branch = add_branch(growing, &fork, side, longest * (0.16F + 0.84F * size * size),
                                 size, hash_child(key, 2));
        add_branches(growing, &branch, (int)(branch.length / FORK_SPACING + hash_unit(key, 3)),
                     generation + 1);
    }
}

Channel *channel_grow_fractal(const Discharge *discharge) {
    const Bolt *bolt = discharge->bolt;
    uint32_t key = hash_child(discharge->key, DRAW_CHANNEL);
    Growing growing = {.bolt = bolt, .channel = channel_new(channel_axis_at_birth(discharge))};
    vec3s points[TRUNK_STEPS + 1] = {0};
    points[TRUNK_STEPS] = growing.channel->axis;
    make_jagged(points, TRUNK_STEPS, bolt->jaggedness, hash_child(key, 0));
    channel_add_trunk(growing.channel, points + 1, TRUNK_STEPS, bolt->taper);
    Limb trunk = {.first = 1, .count = TRUNK_STEPS, .length = 1, .key = hash_child(key, 1)};
    add_branches(&growing, &trunk, bolt->branches, 1);
    return growing.channel;
}
