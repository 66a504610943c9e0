#include "effect/lightning/bolt_channel.h"

#include "effect/lightning/bolt_geometry.h"

Channel *channel_new(vec3s axis) {
    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){.nodes = g_array_sized_new(false, false, sizeof(ChannelNode), 64),
                         .trunk_count = 1,
                         .axis = axis,
                         .joined = true};
    ChannelNode root = {.width = 1, .light = 1};
    g_array_append_val(channel->nodes, root);
    return channel;
}

void channel_free(Channel *channel) {
    g_array_unref(channel->nodes);
    g_free(channel->sways);
    g_free(channel);
}

void channel_add_trunk(Channel *channel, const vec3s *points, int count, float taper) {
    ChannelNode node = *channel_node(channel, 0);
    for (int i = 0; i < count; i++) {
        node.distance += glms_vec3_distance(node.position, points[i]);
        node.position = points[i];
        node.parent = i;
        g_array_append_val(channel->nodes, node);
    }
    channel->trunk_count += count;
    for (int i = 1; i <= count; i++) {
        ChannelNode *added = channel_node(channel, i);
        added->fork = added->distance /= fmaxf(node.distance, FLT_MIN);
        added->width = 1 - 0.85F * taper * added->distance;
        added->light = 1 - taper * added->distance * added->distance;
    }
}

int channel_add_branch(Channel *channel, int parent, const vec3s *points, int count, float vigour) {
    // A trunk is about this much longer than the straight line between its ends.
    const float winding = 1.2F;
    int first = (int)channel->nodes->len;
    ChannelNode root = *channel_node(channel, parent);
    ChannelNode node = root;
    node.generation++;
    float width = root.width * (root.generation ? 0.8F : glm_lerp(0.36F, 0.56F, vigour));
    float light = root.light *
                  (root.generation ? glm_lerp(0.35F, 0.7F, vigour) : glm_lerp(0.1F, 0.42F, vigour));
    for (int i = 0; i < count; i++) {
        float along = ((float)i + 0.5F) / (float)count;
        node.distance += glms_vec3_distance(node.position, points[i]) / winding;
        node.position = points[i];
        node.parent = i ? first + i - 1 : parent;
        node.width = width * glm_lerp(1, 0.45F, along);
        node.light = light * (1 - along) * (1 + 0.3F * along);
        g_array_append_val(channel->nodes, node);
    }
    return first;
}

vec3s channel_axis_at_birth(const Discharge *discharge) {
    vec3s ends[2];
    discharge_ends(discharge, 0, discharge_growth_time(discharge), ends);
    return direction_of(glms_vec3_sub(ends[1], ends[0]));
}

// The shortest turn from one unit vector to another, as two reflections.
static mat3s turn_between(vec3s from, vec3s to) {
    vec3s sides[2];
    across(from, sides);
    vec3s sum = glms_vec3_add(from, to);
    vec3s halfway = glms_vec3_norm2(sum) > 1e-8F ? direction_of(sum) : sides[0];
    mat3s turn = glms_mat3_identity();
    for (int i = 0; i < 3; i++) {
        vec3s once = glms_vec3_muladds(from, -2 * from.raw[i], turn.col[i]);
        turn.col[i] = glms_vec3_muladds(halfway, -2 * glms_vec3_dot(halfway, once), once);
    }
    return turn;
}

void channel_place(const Channel *channel, const vec3s ends[2], vec3s *points) {
    vec3s offset = glms_vec3_sub(ends[1], ends[0]);
    mat3s placing =
        glms_mat3_scale(turn_between(channel->axis, direction_of(offset)), glms_vec3_norm(offset));
    for (int i = 0; i < (int)channel->nodes->len; i++)
        points[i] =
            glms_vec3_add(ends[0], glms_mat3_mulv(placing, channel_node(channel, i)->position));
    if (channel->joined)
        points[channel->trunk_count - 1] = ends[1];
}
