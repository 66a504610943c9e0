// One particle among the holdouts: it flies, bounces, slides and comes to rest. Everything is in
// the world, and times are the particle's own.
#pragma once

#include "effect/collide/support.h"
#include "effect/set/set_player.h"

typedef enum { BALL_FLIES, BALL_TOUCHES, BALL_RESTS, BALL_IS_STUCK, BALL_IS_DEAD } BallState;

// A place that goes with a triangle.
typedef struct {
    TriangleId id;
    vec3s weights;
    vec3s offset; // along its first edge, across that, and along its normal
} Anchor;

typedef struct {
    float bounce, friction;
} Material;

typedef struct {
    Vec3d position, velocity; // that is without any flow
    double time;
    double touched; // when it last lay against a surface
    double radius;
    Material on_set, on_floor;
    Anchor anchor; // while it is stuck; and its `id` while it lies on one triangle
    vec3s up;      // the normal of what it last lay on
    float landed;  // when it first lay on something, or INFINITY
    BallState state;
    bool is_supported, is_held, was_crushed, lies_on_one;
    bool keeps_arc; // it goes on along the arc that was last reported
} Ball;

// What acts on a ball for a short time.
typedef struct {
    double until;
    Vec3d acceleration, flow;
    double drag;
    bool is_steady;            // all three are as they were in the last step
    double set_time, set_pace; // the frame's time as it begins, and for each of its seconds
    const Plane *floor;        // or NULL
} BallStep;

typedef struct {
    SetPlayer *player;
    const bool *holdouts;
    HitResponse on_hit;
    // The ball follows this arc from its present time on.
    void (*report_arc)(const Ball *ball, const Arc *arc, void *data);
    // It has just hit something.
    void (*report_bounce)(const Ball *ball, void *data);
    void *data;
} Course;

void ball_advance(Ball *ball, const Course *course, const BallStep *step);

// The surroundings at a time of the frame's clock.
Surroundings surroundings_at(const Course *course, const SetSpan *span, double set_time);
