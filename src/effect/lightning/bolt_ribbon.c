// The stylised bolt: a flat zigzag that swells, morphs into a second shape and thins away.
#include "effect/lightning/bolt_types.h"

#include "effect/lightning/bolt_geometry.h"

// Ribbons with few corners get points between them, so that the taper is still a curve.
enum { FEWEST_PIECES = 14 };

static int pieces_per_side(const Bolt *bolt) {
    return (FEWEST_PIECES + bolt->points - 2) / (bolt->points - 1);
}

// Straight: all of a ribbon's shape comes from ribbon_bend.
Channel *channel_grow_ribbon(const Discharge *discharge) {
    Channel *channel = channel_new(channel_axis_at_birth(discharge));
    int count = (discharge->bolt->points - 1) * pieces_per_side(discharge->bolt);
    g_autofree vec3s *points = g_new(vec3s, count);
    for (int i = 0; i < count; i++)
        points[i] = glms_vec3_scale(channel->axis, (float)(i + 1) / (float)count);
    channel_add_trunk(channel, points, count, 0);
    return channel;
}

static float progress(const Pose *pose, const Transition *transition) {
    const Discharge *discharge = pose->discharge;
    double spent = (pose->time - discharge->birth) / fmax(discharge->bolt->duration, DBL_MIN);
    if (spent <= transition->start)
        return 0;
    if (spent >= transition->end)
        return 1;
    return (float)ease_apply(transition->ease,
                             (spent - transition->start) / (transition->end - transition->start));
}

// From -1 to 1 on each axis. The ends stay where they are.
static vec3s corner_jitter(const Discharge *discharge, int corner, float morphed) {
    if (corner == 0 || corner >= discharge->bolt->points - 1)
        return glms_vec3_zero();
    uint32_t key = hash_child(hash_child(discharge->key, DRAW_CHANNEL), corner);
    return glms_vec3_lerp(random_in_cube(hash_child(key, 0)), random_in_cube(hash_child(key, 1)),
                          morphed);
}

void ribbon_bend(Pose *pose) {
    const Discharge *discharge = pose->discharge;
    const Bolt *bolt = discharge->bolt;
    vec3s offset = glms_vec3_sub(pose->ends[1], pose->ends[0]);
    float jitter = bolt->jitter.form == VALUE_ABSENT
                       ? glms_vec3_norm(offset) / 30
                       : discharge_value(discharge, &bolt->jitter, DRAW_JITTER, pose->time).x;
    vec3s sides[2];
    across(direction_of(offset), sides);
    float morphed = progress(pose, &bolt->morph);
    int pieces = pieces_per_side(bolt);
    for (int i = 0; i < pose->channel->trunk_count; i++) {
        vec3s push = glms_vec3_lerp(corner_jitter(discharge, i / pieces, morphed),
                                    corner_jitter(discharge, i / pieces + 1, morphed),
                                    (float)(i % pieces) / (float)pieces);
        for (int side = 0; side < 2; side++)
            pose->points[i] =
                glms_vec3_muladds(sides[side], jitter * push.raw[side], pose->points[i]);
    }
}

// 1 in the middle of the swelling. It sets out from `from` and comes round again.
static float swelling(const Swell *swell, float along, double age) {
    double ahead = along - swell->speed * age;
    float away = (float)fabs(ahead - round(ahead)) / (swell->length / 2);
    return 1 - swell->amount * glm_smoothstep(0, 1, away);
}

void ribbon_draw(const Pen *pen, Pose *pose, float exposure) {
    const Bolt *bolt = pose->discharge->bolt;
    float left = fmaxf(1 - progress(pose, &bolt->fade), 0);
    int last = pose->channel->trunk_count - 1;
    for (int i = 0; i <= last; i++) {
        float along = (float)i / (float)last;
        float tapered = glm_lerp(1, sinf(GLM_PIf * fminf(along, 1 - along)), bolt->taper);
        pose->glow[i] =
            left * tapered * swelling(&bolt->swell, along, pose->time - pose->discharge->birth);
    }
    pen_draw_ribbon(pen, pose, exposure);
    pen_add_lights(pen, pose, exposure * left, 3);
}
