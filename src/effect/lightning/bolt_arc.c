// One path of a lasting discharge: it writhes and bows until the arc snaps to the next.
#include "effect/lightning/bolt_types.h"

#include "effect/lightning/bolt_geometry.h"

// Each sideways wave that travels along the arc is this much shorter and lower than the last.
static const float WAVE_RATIO = 0.68F;

void arc_prepare(Channel *channel) {
    channel->sways = g_new(NodeSway, channel->nodes->len);
    for (int i = 0; i < (int)channel->nodes->len; i++) {
        float along = fminf(channel_node(channel, i)->distance, 1);
        float freedom = 4 * along * (1 - along);
        float *weight = channel->sways[i].weights;
        float size = 1;
        for (int wave = 0; wave < WRITHE_WAVES; wave++) {
            float angle = (wave % 2 ? 4.0F : -4.0F) / size * along;
            *weight++ = freedom * sinf(angle);
            *weight++ = freedom * cosf(angle);
            size *= WAVE_RATIO;
        }
        *weight = freedom;
    }
}

// Fills in what a NodeSway's weights multiply, by sin(a + b) = sin a cos b + cos a sin b.
static vec4s *make_waves(const Pose *pose, vec4s *pushes) {
    const Discharge *discharge = pose->discharge;
    const Bolt *bolt = discharge->bolt;
    vec3s offset = glms_vec3_sub(pose->ends[1], pose->ends[0]);
    float size = 1;
    for (int i = 0; i < WRITHE_WAVES; i++) {
        uint32_t key = hash_child(hash_child(discharge->key, DRAW_WRITHE), i);
        // Shorter waves are quicker.
        float rate = bolt->writhe_speed * (0.5F + 0.5F * hash_unit(key, 1)) / sqrtf(size);
        float phase = discharge_phase(discharge, key, rate, pose->time);
        vec4s sway = glms_vec4(glms_vec3_cross(offset, random_in_cube(hash_child(key, 2))), 0);
        *pushes++ = glms_vec4_scale(sway, bolt->writhe * size * cosf(phase));
        *pushes++ = glms_vec4_scale(sway, bolt->writhe * size * sinf(phase));
        size *= WAVE_RATIO;
    }
    return pushes;
}

// Hot air carries the path further and further out until it snaps.
static vec3s bow_of(const Pose *pose) {
    const Discharge *discharge = pose->discharge;
    vec3s bow = discharge_value(discharge, &discharge->bolt->bow, DRAW_BOW, pose->time);
    if (discharge->bolt->rate == 0)
        return bow;
    float spent = (float)((pose->time - discharge->birth) * discharge->bolt->rate);
    return glms_vec3_scale(bow, glm_lerpc(0.35F, 1, spent));
}

void arc_bend(Pose *pose) {
    vec4s pushes[2 * WRITHE_WAVES + 1];
    *make_waves(pose, pushes) = glms_vec4(bow_of(pose), 0);
    const Channel *channel = pose->channel;
    for (int i = 1; i < (int)channel->nodes->len; i++) {
        vec4s push = {0};
        for (size_t k = 0; k < G_N_ELEMENTS(pushes); k++)
            push = glms_vec4_muladds(pushes[k], channel->sways[i].weights[k], push);
        pose->points[i] = glms_vec3_add(pose->points[i], glms_vec3(push));
    }
}

void arc_draw(const Pen *pen, Pose *pose, float exposure) {
    exposure *= discharge_flicker(pose->discharge, pose->time);
    for (int i = 0; i < (int)pose->channel->nodes->len; i++) {
        const ChannelNode *node = channel_node(pose->channel, i);
        pose->glow[i] = exposure * node->light *
                        (node->generation > 0 ? pose->discharge->bolt->branch_intensity : 1);
    }
    pen_draw_channel(pen, pose);
    pen_add_lights(pen, pose, exposure / 2, 5);
}
