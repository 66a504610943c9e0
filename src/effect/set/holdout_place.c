#include "effect/set/holdout_place.h"

#include "base/rotation.h"

mat4s holdout_to_world(const Scene *scene, const Holdout *holdout, double time) {
    time = scene_wrap_time(scene, time);
    mat4s matrix = glms_quat_mat4(turn_from_degrees(value_at(&holdout->rotation, time), "xyz"));
    matrix.col[3] = glms_vec4(value_at(&holdout->position, time), 1);
    return glms_scale(matrix, value_at(&holdout->size, time));
}

mat4s holdout_part_to_world(const Scene *scene, const Holdout *holdout, const RigPart *part,
                            double time) {
    mat4s matrix = holdout_to_world(scene, holdout, time);
    if (part->node == NO_NODE)
        return matrix;
    return glms_mat4_mul(
        matrix, rig_place(holdout->rig, part->node, holdout_rig_time(scene, holdout, time)));
}

double holdout_rig_time(const Scene *scene, const Holdout *holdout, double time) {
    TrackSpan motion = holdout->rig->motion;
    time = scene_wrap_time(scene, time) + holdout->time_offset;
    return motion.first <= motion.last ? fmin(fmax(time, motion.first), motion.last) : 0;
}

static void include_keys(TrackSpan *span, const Value *value) {
    if (value->form == VALUE_KEYS)
        *span = (TrackSpan){fmin(span->first, value->keys[0].time),
                            fmax(span->last, value->keys[value->count - 1].time)};
}

TrackSpan holdout_part_motion(const Holdout *holdout, const RigPart *part) {
    TrackSpan span = part->mesh->bends       ? holdout->rig->motion
                     : part->node != NO_NODE ? rig_node_motion(holdout->rig, part->node)
                                             : NO_MOTION;
    span = (TrackSpan){span.first - holdout->time_offset, span.last - holdout->time_offset};
    include_keys(&span, &holdout->position);
    include_keys(&span, &holdout->rotation);
    include_keys(&span, &holdout->size);
    return span;
}
