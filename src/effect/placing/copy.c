#include "effect/placing/copy.h"

#include "base/hash.h"
#include "base/rotation.h"

double copy_time_from_holder(const Copy *copy, double outside) {
    const EffectNode *node = copy->node;
    double own = timeline_at(&node->effect_clock, copy->time_scale, outside - copy->start);
    return timeline_at(&node->scene_clock, node_time_scale(node), own - copy->skipped);
}

Instant copy_instant(const Copy *copy, double frame_time) {
    int depth = copy->node->depth;
    Instant instant = copy->holder ? copy_instant(copy->holder, frame_time) : (Instant){0};
    instant.at[depth] = copy_time_from_holder(copy, depth ? instant.at[depth - 1] : frame_time);
    return instant;
}

Instant copy_instant_of(const Copy *copy, double time, const Instant *near) {
    Instant instant = {0};
    instant.at[copy->node->depth] = time;
    for (; copy->holder; copy = copy->holder) {
        const EffectNode *node = copy->node;
        double near_outside = near ? near->at[node->depth - 1] - copy->start : -INFINITY;
        double near_own =
            near ? timeline_at(&node->effect_clock, copy->time_scale, near_outside) : -INFINITY;
        double own =
            copy->skipped + timeline_back(&node->scene_clock, node_time_scale(node),
                                          instant.at[node->depth], near_own - copy->skipped);
        instant.at[node->depth - 1] =
            copy->start + timeline_back(&node->effect_clock, copy->time_scale, own, near_outside);
    }
    return instant;
}

static vec3s draw(const Copy *copy, const Value *value, uint32_t purpose, const Instant *instant) {
    const EffectNode *holder = copy->node->holder;
    return value_draw(value, elements_wrap_time(holder->scene, instant->at[holder->depth]),
                      hash_child(copy->key, purpose));
}

static Placement within_holder(const Copy *copy, const Instant *instant) {
    const Effect *effect = copy->node->effect;
    vec3s position =
        glms_vec3_add(draw(copy, &effect->position, COPY_POSITION, instant), copy->offset);
    if (copy->place)
        position = glms_vec3_add(position, draw(copy, copy->place, COPY_POSITION, instant));
    return (Placement){
        position, fmaxf(draw(copy, &effect->scale, COPY_SCALE, instant).x, LEAST_EFFECT_SCALE),
        turn_from_degrees(draw(copy, &effect->rotation, COPY_ROTATION, instant), "xyz")};
}

Placement copy_placement(const Copy *copy, const Instant *born, const Instant *seen,
                         bool is_attached) {
    Placement placement = IN_PLACE;
    for (; copy->holder; copy = copy->holder) {
        is_attached |= copy->node->effect->attach;
        placement = placement_within(within_holder(copy, is_attached ? seen : born), placement);
    }
    return placement;
}

float copy_intensity(const Copy *copy, const Instant *instant) {
    float intensity = 1;
    for (; copy->holder; copy = copy->holder)
        intensity *=
            fmaxf(draw(copy, &copy->node->effect->intensity, COPY_INTENSITY, instant).x, 0);
    return fminf(intensity, 1e18F);
}
