#include "render/tracing/trajectory.h"

#include "base/hash.h"
#include "effect/collide/gas_wind.h"
#include "effect/collide/release.h"
#include "effect/set/copy_clock.h"
#include "image/wide.h"

// The steps of a plain flight: so short that it hardly bends, or that an uneven clock hardly does.
static const double FLIGHT_STEP = 1.0 / 12, UNEVEN_STEP = 1.0 / 120;

// Where the set is faster than this by an effect's clock, it is taken as it stands at each step.
static const double MOST_SET_PACE = 1000;

// The air does not stop where a gas's box does, so what leaves it slows over these seconds.
static const float LAG_BEYOND_GAS = 0.7F;

enum { FIRST_SEGMENT_ROOM = 8, BOUNCES_AT_ONCE = 4 };

// What a particle's key draws. Changing a number changes users' pictures.
enum {
    FOR_BOUNCE = 0x51c0,
    FOR_FRICTION,
    FOR_RADIUS,
    FOR_FLOOR_BOUNCE,
    FOR_FLOOR_FRICTION,
    FOR_RIDE_STRENGTH,
    FOR_RIDE_LAG,
    FOR_RELEASE,
};

void trajectory_clear(Trajectory *trajectory) {
    g_free(trajectory->segments);
    g_free(trajectory->bounces);
    *trajectory = (Trajectory){0};
}

double path_time_of(const Emitter *emitter, double lifetime, double age) {
    age = emitter->reverse ? lifetime - age : age;
    return emitter->ease == EASE_LINEAR
               ? age
               : lifetime * ease_apply(emitter->ease, fmin(fmax(age / lifetime, 0), 1));
}

double age_of_path_time(const Emitter *emitter, double lifetime, double time) {
    if (emitter->ease != EASE_LINEAR) {
        double share = 0.5;
        for (int halvings = 2; halvings < 30; halvings++)
            share += ldexp(ease_apply(emitter->ease, share) * lifetime < time ? 1 : -1, -halvings);
        time = share * lifetime;
    }
    return emitter->reverse ? lifetime - time : time;
}

void tracer_init(Tracer *tracer) {
    const Emitter *emitter = tracer->setup->emitter;
    tracer->is_pushed = emitter->force_count > 0 || emitter->ride.gas || emitter->attach ||
                        tracer->setup->carrying.is_carried;
    tracer->is_steered = tracer->is_pushed || value_is_used(&emitter->polynomial) ||
                         value_is_used(&emitter->orbit.speed) ||
                         value_is_used(&emitter->turbulence.strength);
    tracer->is_timed =
        emitter->collide.present && set_geometry_moves(set_player_geometry(tracer->player));
    // Not from the copy's start, whose rounding would then change the steps.
    double pace = emitter->reverse ? -1 : 1;
    for (const Copy *copy = tracer->copy; copy; copy = copy->holder) {
        double scale = copy->time_scale * node_time_scale(copy->node);
        pace /= scale;
    }
    bool is_even =
        !tracer->setup->node->has_keyed_clock && emitter->ease == EASE_LINEAR && isfinite(pace);
    double two_beats = 2 * set_player_beat_seconds(tracer->player);
    tracer->set_pace = is_even ? pace : NAN;
    double plain_step = !tracer->is_timed ? FLIGHT_STEP
                        : is_even
                            ? two_beats / (fabs(pace) <= MOST_SET_PACE ? fmax(fabs(pace), 1) : 1)
                            : UNEVEN_STEP;
    tracer->step = tracer->is_steered ? (float)emitter->step : plain_step;
    tracer->plain_steps = (int)CLAMP(plain_step / tracer->step + 0.01, 1, 1000);
}

// One step's worth of all that is known about a particle.
typedef struct {
    Trajectory *trajectory;
    const Tracer *tracer;
    BirthTimes times;
    float keep_from;
    double until;
} Stepping;

static double age_at(const Stepping *stepping, double time) {
    return age_of_path_time(stepping->tracer->setup->emitter, stepping->trajectory->lifetime, time);
}

static double set_time_at(const Stepping *stepping, double time) {
    return copy_frame_time(stepping->tracer->copy,
                           stepping->trajectory->birth + age_at(stepping, time));
}

static Placement find_placement(const Stepping *stepping, double time) {
    const Copy *copy = stepping->tracer->copy;
    Carrying carrying = stepping->tracer->setup->carrying;
    Instant born =
        carrying.drifts ? copy_instant_of(copy, stepping->times.line, NULL) : (Instant){0};
    Instant seen = carrying.is_carried
                       ? copy_instant_of(copy, stepping->times.own + age_at(stepping, time), NULL)
                       : born;
    return copy_placement(copy, &born, &seen, carrying.is_attached);
}

static Placement placement_at(const Stepping *stepping, double time) {
    return stepping->tracer->setup->carrying.is_carried ? find_placement(stepping, time)
                                                        : stepping->trajectory->placement;
}

INLINED Vec3d turned(versors turn, Vec3d vector) {
    Vec3d axis = {turn.x, turn.y, turn.z};
    Vec3d twice = d3_scale(d3_cross(axis, vector), 2);
    return d3_add(d3_along(vector, twice, turn.w), d3_cross(axis, twice));
}

INLINED Vec3d vector_out(Placement placement, vec3s vector) {
    return d3_scale(turned(placement.turn, d3_from(vector)), placement.scale);
}

INLINED Vec3d point_out(Placement placement, vec3s point) {
    return d3_add(vector_out(placement, point), d3_from(placement.position));
}

INLINED Vec3d vector_in(Placement placement, Vec3d vector) {
    return d3_scale(turned(glms_quat_conjugate(placement.turn), vector), 1.0 / placement.scale);
}

INLINED Vec3d point_in(Placement placement, Vec3d point) {
    return vector_in(placement, d3_sub(point, d3_from(placement.position)));
}

static void add_segment(const Ball *ball, const Arc *arc, void *data) {
    const Stepping *stepping = data;
    Trajectory *trajectory = stepping->trajectory;
    Placement placement = placement_at(stepping, ball->time);
    Arc own = {point_in(placement, arc->position), vector_in(placement, arc->velocity),
               vector_in(placement, arc->acceleration), arc->drag};
    double left = stepping->until - ball->time;
    // In a space that moves, it is aimed at where the arc is by the end of the step.
    if (stepping->tracer->setup->carrying.is_carried && left > 1e-6 * stepping->tracer->step) {
        Vec3d end =
            point_in(placement_at(stepping, stepping->until), arc_after(arc, left).position);
        own.velocity = d3_along(own.velocity, d3_sub(end, arc_after(&own, left).position),
                                1 / coasting_of(arc->drag, left).first);
    }
    Segment segment = {
        d3_round(own.position),
        (float)ball->time,
        d3_round(own.velocity),
        (float)own.drag,
        d3_round(own.acceleration),
        trajectory->last_bounce,
        glms_vec4(d3_round(turned(glms_quat_conjugate(placement.turn), d3_from(ball->up))), 0)};
    int *count = &trajectory->segment_count;
    if (segment.start <= stepping->keep_from)
        *count = 0;
    if (*count > 0 && trajectory->segments[*count - 1].start == segment.start)
        --*count;
    if (*count == trajectory->segment_room) {
        trajectory->segment_room = MAX(2 * *count, FIRST_SEGMENT_ROOM);
        trajectory->segments =
            g_renew(Segment, trajectory->segments, (size_t)trajectory->segment_room);
    }
    trajectory->segments[(*count)++] = segment;
}

static void add_bounce(const Ball *ball, void *data) {
    const Stepping *stepping = data;
    Trajectory *trajectory = stepping->trajectory;
    trajectory->last_bounce = (float)ball->time;
    if (!stepping->tracer->setup->fires_on_bounce || trajectory->bounce_count == MOST_BOUNCE_EVENTS)
        return;
    Placement placement = placement_at(stepping, ball->time);
    if (trajectory->bounce_count % BOUNCES_AT_ONCE == 0)
        trajectory->bounces = g_renew(Bounce, trajectory->bounces,
                                      (size_t)trajectory->bounce_count + BOUNCES_AT_ONCE);
    trajectory->bounces[trajectory->bounce_count++] =
        (Bounce){d3_round(point_in(placement, ball->position)), (float)ball->time,
                 glms_vec4(d3_round(vector_in(placement, ball->velocity)), 0)};
}

static Course course_of(Stepping *stepping) {
    const Tracer *tracer = stepping->tracer;
    return (Course){tracer->player, tracer->holdouts, tracer->setup->emitter->collide.on_hit,
                    add_segment,    add_bounce,       stepping};
}

static float draw(const Tracer *tracer, const NativeBirth *birth, const Value *value,
                  uint32_t purpose) {
    double time = elements_wrap_time(tracer->copy->node->scene, birth->clock);
    return fmaxf(value_draw(value, time, hash_child(birth->key, purpose)).x, 0);
}

static Material draw_material(const Tracer *tracer, const NativeBirth *birth, const Value *bounce,
                              const Value *friction, uint32_t purpose) {
    return (Material){fminf(draw(tracer, birth, bounce, purpose), 1),
                      fminf(draw(tracer, birth, friction, purpose + 1), 1)};
}

// It is never 0, so that rounding cannot take a ball through a surface.
static double radius_of(const Tracer *tracer, const NativeBirth *birth, vec3s size, double scale,
                        Vec3d position) {
    const EmitterSetup *setup = tracer->setup;
    const Value *given = &setup->emitter->collide.radius;
    vec4s depths = glms_vec4_minv(setup->numbers.depths_below, setup->numbers.depths_above);
    double own = setup->traits.lies_down ? glms_vec3_min(glms_vec3_mul(size, glms_vec3(depths)))
                                         : size.z / 2;
    double radius = given->form == VALUE_ABSENT ? own : draw(tracer, birth, given, FOR_RADIUS);
    double least = fmax(1e-3 * glms_vec3_min(size) * scale, 1e-6 * d3_length(position));
    return fmax(radius * scale, least > 0 ? least : 1e-6 * scale);
}

static vec3s vector_of(const float numbers[3]) {
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

void trajectory_begin(Trajectory *trajectory, const Tracer *tracer, const NativeBirth *birth,
                      BirthTimes times) {
    const Emitter *emitter = tracer->setup->emitter;
    NativeLaunch launch = native_launch(tracer->particle);
    *trajectory = (Trajectory){.drag = launch.drag,
                               .lifetime = birth->lifetime,
                               .acceleration = vector_of(launch.acceleration),
                               .birth = times.own,
                               .flown = vector_of(launch.position),
                               .ride_strength =
                                   draw(tracer, birth, &emitter->ride.strength, FOR_RIDE_STRENGTH),
                               .ride_lag = draw(tracer, birth, &emitter->ride.lag, FOR_RIDE_LAG),
                               .segments = g_new(Segment, FIRST_SEGMENT_ROOM),
                               .segment_room = FIRST_SEGMENT_ROOM,
                               .last_bounce = -1};
    Stepping stepping = {trajectory, tracer, .times = times};
    Placement placement = trajectory->placement = find_placement(&stepping, 0);
    // A particle that runs in reverse sets off as it dies, and its emitter has moved by then.
    vec3s place = trajectory->flown;
    if (emitter->attach)
        native_displace(tracer->particle, place.raw, (float[4]){0}, 0, (float)age_at(&stepping, 0),
                        true);
    Vec3d position = trajectory->expected = point_out(placement, place);
    trajectory->ball = (Ball){
        position,
        vector_out(placement, vector_of(launch.velocity)),
        .touched = -INFINITY,
        .radius = radius_of(tracer, birth, vector_of(launch.size), placement.scale, position),
        .on_set = draw_material(tracer, birth, &emitter->collide.bounce, &emitter->collide.friction,
                                FOR_BOUNCE),
        .on_floor = draw_material(tracer, birth, &emitter->floor.bounce, &emitter->floor.friction,
                                  FOR_FLOOR_BOUNCE),
        .landed = INFINITY};
    if (!emitter->collide.present)
        return;
    Course course = course_of(&stepping);
    Release release = {set_time_at(&stepping, 0), hash_child(birth->key, FOR_RELEASE),
                       d3_unit(vector_out(placement, glms_vec3_negate(trajectory->acceleration))),
                       tracer->setup->traits.on_mesh
                           ? d3_unit(vector_out(placement, vector_of(launch.outward)))
                           : (Vec3d){0}};
    if (tracer->is_timed && !tracer->is_steered && !isnan(tracer->set_pace)) {
        double steps = release.set_time / tracer->set_pace / tracer->step + 1e-6;
        trajectory->lead = (steps - floor(steps) - 1e-6) * tracer->step;
    }
    ball_release(&trajectory->ball, &course, &release);
}

static void time_step(const Stepping *stepping, BallStep *step) {
    double from = stepping->trajectory->ball.time;
    step->set_time = set_time_at(stepping, from);
    step->set_pace = stepping->tracer->set_pace;
    if (isnan(step->set_pace)) {
        double middle = set_time_at(stepping, (from + step->until) / 2);
        double last = set_time_at(stepping, step->until);
        double halves[2] = {fabs(middle - step->set_time), fabs(last - middle)};
        // The set has moved on while the effect stood still, which is no blow.
        bool jumps = fmax(halves[0], halves[1]) > 4 * fmin(halves[0], halves[1]) + FLIGHT_STEP / 4;
        step->set_pace = jumps ? 0 : (last - step->set_time) / (step->until - from);
    }
    step->set_pace = fabs(step->set_pace) <= MOST_SET_PACE ? step->set_pace : 0;
}

static Shown show(const Stepping *stepping, vec3s flown, double time, bool is_stirred) {
    versors turn;
    native_displace(stepping->tracer->particle, flown.raw, turn.raw, (float)time,
                    (float)age_at(stepping, time), is_stirred);
    Placement placement = placement_at(stepping, time);
    return (Shown){point_out(placement, flown),
                   {.scale = placement.scale, .turn = glms_quat_mul(placement.turn, turn)},
                   is_stirred};
}

static bool has_flows(const Tracer *tracer) {
    const EmitterSetup *setup = tracer->setup;
    return setup->forms.curls || setup->forms.lorenz_flows || setup->emitter->attach ||
           setup->carrying.is_carried;
}

// Finds the acceleration and the flow that take a ball as far as the kernels would take a particle.
// Turbulence, orbit and polynomial do not move one that lies on something.
static void steer(const Stepping *stepping, BallStep *step) {
    Trajectory *trajectory = stepping->trajectory;
    const Ball *ball = &trajectory->ball;
    bool is_stirred = !ball->is_supported;
    Shown from = trajectory->was_steered && trajectory->shown.is_stirred == is_stirred
                     ? trajectory->shown
                     : show(stepping, trajectory->flown, ball->time, is_stirred);
    vec3s stray = d3_round(vector_in(from.frame, d3_sub(ball->position, trajectory->expected)));
    vec3s flown = glms_vec3_add(trajectory->flown, stray);
    if (!glms_vec3_eqv(flown, trajectory->flown))
        from = show(stepping, flown, ball->time, is_stirred);
    vec3s velocity = d3_round(vector_in(from.frame, ball->velocity));
    native_step(stepping->tracer->particle, flown.raw, velocity.raw, trajectory->steps);
    trajectory->shown = show(stepping, flown, step->until, is_stirred);
    Vec3d travel = d3_sub(trajectory->shown.position, from.position);
    trajectory->flown = flown;
    trajectory->expected = d3_add(ball->position, travel);

    double seconds = step->until - ball->time;
    Coasting coasting = coasting_of(step->drag, seconds);
    Vec3d gain = d3_sub(vector_out(trajectory->shown.frame, velocity), ball->velocity);
    step->acceleration = d3_along(d3_scale(gain, 1 / coasting.first), ball->velocity, step->drag);
    Vec3d coasted =
        d3_along(d3_scale(ball->velocity, coasting.first), step->acceleration, coasting.second);
    if (!ball->is_supported || has_flows(stepping->tracer))
        step->flow = d3_scale(d3_sub(travel, coasted), 1 / seconds);
}

// By the midpoint method. A particle is born going with the gas.
static void ride(const Stepping *stepping, BallStep *step) {
    Trajectory *trajectory = stepping->trajectory;
    const Tracer *tracer = stepping->tracer;
    const Ball *ball = &trajectory->ball;
    Placement placement = placement_at(stepping, ball->time);
    vec3s middle = glms_vec3_muladds(
        trajectory->ridden, (float)tracer->step / 2,
        d3_round(point_in(placement, d3_along(ball->position, ball->velocity, tracer->step / 2))));
    vec3s wind;
    bool is_within = gas_wind_at(tracer->setup->emitter->ride.gas, tracer->flow, middle, &wind);
    float lag = is_within ? trajectory->ride_lag : fmaxf(trajectory->ride_lag, LAG_BEYOND_GAS);
    float follows = trajectory->steps > 0 ? 1 - expf(-(float)tracer->step / lag) : 1;
    trajectory->ridden = glms_vec3_lerp(trajectory->ridden,
                                        glms_vec3_scale(wind, trajectory->ride_strength), follows);
    step->flow = d3_add(step->flow, vector_out(placement, trajectory->ridden));
}

// Whether the set never moves again after a step.
static bool is_set_done(const Tracer *tracer, const BallStep *step) {
    return !tracer->is_timed || (tracer->set_pace > 0 &&
                                 isinf(set_player_span(tracer->player, step->set_time, false).to));
}

static bool needs_steering(const Tracer *tracer, const Ball *ball) {
    if (ball->state == BALL_IS_STUCK)
        return tracer->setup->carrying.is_carried;
    return ball->is_supported && ball->state != BALL_FLIES ? tracer->is_pushed : tracer->is_steered;
}

void trajectory_step(Trajectory *trajectory, const Tracer *tracer, BirthTimes times,
                     float keep_from) {
    const Emitter *emitter = tracer->setup->emitter;
    Ball *ball = &trajectory->ball;
    bool is_steered = needs_steering(tracer, ball);
    int steps = trajectory->steps + (is_steered ? 1 : tracer->plain_steps);
    Stepping stepping = {trajectory, tracer, times, keep_from,
                         steps * tracer->step - trajectory->lead};
    BallStep step = {stepping.until, vector_out(trajectory->placement, trajectory->acceleration),
                     .drag = trajectory->drag,
                     .is_steady = !is_steered && !trajectory->was_steered};
    if (tracer->is_timed)
        time_step(&stepping, &step);
    if (is_steered && ball->state != BALL_IS_STUCK)
        steer(&stepping, &step);
    if (is_steered && emitter->ride.gas)
        ride(&stepping, &step);
    Plane floor;
    if (emitter->floor.present) {
        Placement placement = placement_at(&stepping, ball->time);
        floor = (Plane){point_out(placement, emitter->floor.position),
                        d3_unit(vector_out(placement, emitter->floor.normal))};
        step.floor = &floor;
    }
    Course course = course_of(&stepping);
    ball_advance(ball, &course, &step);
    trajectory->steps = steps;
    trajectory->was_steered = is_steered;
    bool stands = ball->state == BALL_RESTS || ball->state == BALL_IS_STUCK;
    if (stands && ball->keeps_arc && !is_steered && is_set_done(tracer, &step))
        ball->time = INFINITY;
    bool is_dead = ball->state == BALL_IS_DEAD;
    trajectory->earliest = trajectory->segment_count > 0 ? trajectory->segments->start : 0;
    trajectory->reached = is_dead ? INFINITY : (float)ball->time;
    trajectory->landed = ball->landed;
    trajectory->killed = is_dead ? (float)ball->time : INFINITY;
}
