// One particle's path, traced on the CPU where it collides or rides a gas. It takes whole steps
// from its birth, so the path is the same however far it has been traced, and by whom.
#pragma once

#include "effect/collide/ball.h"
#include "effect/gas/gas.h"
#include "render/particles/emitter_setup.h"
#include "render/tracing/native_particle.h"

// These two are as particles/traced.glsl reads them, in the space of the particle's kernel.
// Times are those of the path.
typedef struct {
    vec3s position;
    float start;
    vec3s velocity;
    float drag;
    vec3s acceleration;
    float last_bounce; // or -1
    vec4s up;
} Segment;

typedef struct {
    vec3s position;
    float time;
    vec4s velocity;
} Bounce;

// Where a place on the flight shows in the world, and how vectors get there.
typedef struct {
    Vec3d position;
    Placement frame;
    bool is_stirred; // by turbulence, orbit and polynomial
} Shown;

// It starts zeroed.
typedef struct {
    Segment *segments; // the latest; NULL until it is begun
    int segment_count, segment_room;
    // These spare a frame that only reads it from fetching the rest.
    int segment_last_read;
    float earliest, reached; // the times that are known
    float landed, killed;    // or INFINITY

    float last_bounce;
    Ball ball;
    int steps;
    float drag, lifetime;
    vec3s acceleration;
    double lead;         // by which its steps are early, so that they end as the set's spans do
    double birth;        // on the copy's clock
    Placement placement; // from the kernel's space to the world, at birth

    // For a particle that is steered.
    vec3s flown;  // where it is before turbulence, orbit and the like move it
    vec3s ridden; // the velocity that it has from a gas, in the copy's space
    Shown shown;  // of `flown`, if the last step was steered
    bool was_steered;
    Vec3d expected;
    float ride_strength, ride_lag;

    Bounce *bounces; // the first
    int bounce_count;
} Trajectory;

void trajectory_clear(Trajectory *trajectory);

// What traces the particles of one emitter in one copy.
typedef struct {
    const EmitterSetup *setup;
    const Copy *copy;
    const NativeBindings *bindings;
    NativeParticle *particle; // these two are a thread's own
    SetPlayer *player;
    const bool *holdouts;
    const GasFlow *flow; // for the steps that are being taken, if they ride

    bool is_steered; // its flight is no single arc
    bool is_pushed;  // even while it lies on something
    bool is_timed;   // it meets a set that moves
    double set_pace; // the frame's seconds for each of the path's, or NAN if that changes
    double step;
    int plain_steps; // that are taken at once while nothing steers it
} Tracer;

// Completes one that has all that comes before `flow`.
void tracer_init(Tracer *tracer);

// When a particle was born, on the copy's clock without any wrapping.
typedef struct {
    double own, line; // the second is when the first of its line was, if its effect drifts
} BirthTimes;

// For the particle that was last conceived.
void trajectory_begin(Trajectory *trajectory, const Tracer *tracer, const NativeBirth *birth,
                      BirthTimes times);

// Whether all is known up to a time.
static inline bool trajectory_has_passed(const Trajectory *trajectory, float time) {
    return trajectory->reached > time;
}

// The middle of its next step, on the copy's clock.
static inline double trajectory_next_time(const Trajectory *trajectory, const Tracer *tracer) {
    return trajectory->birth + (trajectory->steps + 0.5) * tracer->step - trajectory->lead;
}

// Takes a step, and forgets what lies before `keep_from`. If the tracer steers, the particle must
// be the one that was last launched.
void trajectory_step(Trajectory *trajectory, const Tracer *tracer, BirthTimes times,
                     float keep_from);

// Between a particle's age and the time of its path.
double path_time_of(const Emitter *emitter, double lifetime, double age);
double age_of_path_time(const Emitter *emitter, double lifetime, double time);
