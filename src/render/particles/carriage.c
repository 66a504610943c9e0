#include "render/particles/carriage.h"

#include "effect/births/rate_integral.h"

// Velocities are measured over this many seconds, as in particles/path.glsl.
static const double GLANCE = 1.0 / 256;

// Where the effect has taken a place after `seconds`, in its space as it stood at `born`.
static vec3s taken_along(const Copy *copy, const Instant *born, double seconds, vec3s place) {
    Instant later = copy_instant_of(copy, born->at[copy->node->depth] + seconds, NULL);
    return placement_apply(placement_relative(copy_placement(copy, &later, born, false),
                                              copy_placement_at(copy, born)),
                           place);
}

Drift drift_at(const Copy *copy, const EmitterSetup *setup, const Instant *now, double time) {
    Instant born = copy_instant_of(copy, time, NULL);
    // With nothing of the frame in it, so that a particle sets off alike in every frame.
    vec3s middle = emitter_middle_at(setup->emitter, elements_wrap_time(copy->node->scene, time));
    vec3s halfway = taken_along(copy, &born, GLANCE / 2, middle);
    vec3s first = glms_vec3_sub(halfway, middle);
    vec3s second = glms_vec3_sub(taken_along(copy, &born, GLANCE, middle), halfway);
    // Two steps that are alike give the slope at their start. Otherwise the longer holds a jump.
    vec3s shorter = glms_vec3_norm(first) < glms_vec3_norm(second) ? first : second;
    vec3s step = glms_vec3_distance(first, second) < glms_vec3_norm(shorter) / 4
                     ? glms_vec3_muladds(glms_vec3_sub(first, second), 0.5F, first)
                     : shorter;
    // A sweep's births go on from here for its whole duration, so they take the mean.
    double sweep = setup->traits.holds ? 0 : setup->longest_wait;
    if (sweep > GLANCE)
        step = glms_vec3_scale(glms_vec3_sub(taken_along(copy, &born, sweep, middle), middle),
                               (float)(GLANCE / 2 / sweep));
    return (Drift){
        placement_relative(copy_placement(copy, &born, now, false), copy_placement_at(copy, now)),
        glms_vec3_divs(step, (float)GLANCE / 2)};
}

void carriage_fill(Carriage *carriage, const Shutter *shutter, const EmitterSetup *setup) {
    const Copy *copy = shutter->copy;
    Instant now = copy_instant(copy, shutter->time);
    Placement standing = copy_placement_at(copy, &now);
    Interval seen = interval_in_order(shutter_interval(shutter));
    double earliest = seen.opens - setup->emitter->trail.length - GLANCE;
    double latest = seen.closes + GLANCE;
    carriage->earliest = (float)earliest;
    carriage->latest = (float)latest;
    bool looks_back = setup->traits.has_trail || setup->traits.faces_velocity;
    for (int i = 0; i < SHUTTER_POSES + (looks_back ? PAST_POSES : 0); i++) {
        double after = earliest + (latest - earliest) * (i - SHUTTER_POSES) / (PAST_POSES - 1);
        Instant then = i < SHUTTER_POSES
                           ? copy_instant(copy, shutter_instant(shutter, i / (SHUTTER_POSES - 1.0)))
                           : copy_instant_of(copy, now.at[copy->node->depth] + after, &now);
        Placement pose = placement_relative(
            copy_placement(copy, &now, &then, setup->carrying.is_attached), standing);
        vec4s turn = {{pose.turn.x, pose.turn.y, pose.turn.z, pose.turn.w}};
        // Neighbours are blended, and a turn has two spellings.
        bool flips = i > 0 && glms_vec4_dot(turn, carriage->turns[i - 1]) < 0;
        carriage->places[i] = glms_vec4(pose.position, pose.scale);
        carriage->turns[i] = flips ? glms_vec4_negate(turn) : turn;
    }
}
