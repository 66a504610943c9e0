#include "scene/track.h"

#include "base/curve.h"

static const CameraSample *sample_before(const CameraTrack *track, double time) {
    return track->samples +
           last_at_most(&track->samples->time, sizeof(CameraSample), track->count, time);
}

static vec4s hermite(const CameraSample *from, const CameraSample *to, float u) {
    float seconds = (float)(to->time - from->time);
    HermiteWeights weights = hermite_weights(u);
    vec4s value = glms_vec4_lerp(from->value, to->value, weights.change);
    value = glms_vec4_muladds(from->slope_out, seconds * weights.leaving, value);
    return glms_vec4_muladds(to->slope_in, seconds * weights.arriving, value);
}

// Along the shorter arc at an even pace; the result is not normalised.
static vec4s slerp(vec4s from, vec4s to, float u) {
    if (glms_vec4_dot(from, to) < 0)
        to = glms_vec4_negate(to);
    float angle = acosf(fminf(glms_vec4_dot(from, to), 1));
    if (angle < 0.01F)
        return glms_vec4_lerp(from, to, u);
    return glms_vec4_muladds(to, sinf(u * angle), glms_vec4_scale(from, sinf((1 - u) * angle)));
}

vec4s track_at(const CameraTrack *track, double time, bool is_rotation) {
    const CameraSample *last = &track->samples[track->count - 1];
    if (time <= track->samples->time || time >= last->time)
        return time >= last->time ? last->value : track->samples->value;
    // Files store times as floats, so a step may lie a hair after the frame that it is meant for.
    if (track->interpolation == TRACK_STEP) {
        time += 1e-6 * fmax(1, fabs(time));
        return sample_before(track, time)->value;
    }
    const CameraSample *from = sample_before(track, time);
    float u = (float)((time - from->time) / (from[1].time - from->time));
    if (track->interpolation == TRACK_CUBIC)
        return hermite(from, from + 1, u);
    return (is_rotation ? slerp : glms_vec4_lerp)(from->value, from[1].value, u);
}

mat4s joint_at(const CameraJoint *joint, double time) {
    vec4s turn = track_at(&joint->rotation, time, true);
    mat4s place = glms_translate_make(glms_vec3(track_at(&joint->translation, time, false)));
    place = glms_mat4_mul(
        place, glms_quat_mat4(glms_quat_normalize(glms_quat_init(turn.x, turn.y, turn.z, turn.w))));
    return glms_scale(place, glms_vec3(track_at(&joint->scale, time, false)));
}

// Exporters write keys for what stands still too.
void span_include_track(TrackSpan *span, const CameraTrack *track) {
    for (int i = 1; i < track->count; i++) {
        const CameraSample *sample = &track->samples[i];
        if (!glms_vec4_eqv(sample->value, track->samples->value) ||
            !glms_vec4_eq(sample->slope_in, 0) || !glms_vec4_eq(sample[-1].slope_out, 0)) {
            *span = (TrackSpan){fmin(span->first, track->samples->time),
                                fmax(span->last, track->samples[track->count - 1].time)};
            return;
        }
    }
}

void span_include_joint(TrackSpan *span, const CameraJoint *joint) {
    span_include_track(span, &joint->translation);
    span_include_track(span, &joint->rotation);
    span_include_track(span, &joint->scale);
}
