// One path of a lasting discharge: it writhes and bows until the arc snaps to the next.
#include "effect/lightning/bolt_types.h"

#include "effect/lightning/bolt_geometry.h"

enum { WRITHE_WAVES = 6 };

// A sideways wave that travels along the arc.
typedef struct {
    vec3s sway;
    float bends; // radians along the arc
    float phase;
} Wave;

static void make_waves(const Pose *pose, Wave waves[WRITHE_WAVES]) {
    const Discharge *discharge = pose->discharge;
    const Bolt *bolt = discharge->bolt;
    vec3s offset = glms_vec3_sub(pose->ends[1], pose->ends[0]);
    float size = 1;
    for (int i = 0; i < WRITHE_WAVES; i++) {
        uint32_t key = hash_child(hash_child(discharge->key, DRAW_WRITHE), i);
        // Shorter waves are lower and quicker.
        float rate = bolt->writhe_speed * (0.5F + 0.5F * hash_unit(key, 1)) / sqrtf(size);
        waves[i] = (Wave){
            .sway = glms_vec3_scale(glms_vec3_cross(offset, random_in_cube(hash_child(key, 2))),
                                    bolt->writhe * size),
            .bends = (i % 2 ? 4.0F : -4.0F) / size,
            .phase = discharge_phase(discharge, key, rate, pose->time)};
        size *= 0.68F;
    }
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
    Wave waves[WRITHE_WAVES];
    make_waves(pose, waves);
    vec3s bow = bow_of(pose);
    const Channel *channel = pose->channel;
    for (int i = 1; i < (int)channel->nodes->len; i++) {
        float along = fminf(channel_node(channel, i)->distance, 1);
        vec3s push = bow;
        for (int w = 0; w < WRITHE_WAVES; w++)
            push = glms_vec3_muladds(waves[w].sway, sinf(waves[w].bends * along + waves[w].phase),
                                     push);
        pose->points[i] = glms_vec3_muladds(push, 4 * along * (1 - along), pose->points[i]);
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
