// One copy of an effect during one frame: its clock, and where it stands at any time.
// The outermost scene is a copy too.
#pragma once

#include "effect/placing/placement.h"
#include "effect/placing/tree.h"
#include "scene/limits.h"

// What sets a copy's elements apart from those of the others.
typedef struct {
    const Scene *scene;
    int64_t seed;
    Interval births; // on the elements' clock; nothing is born before it or from its end on
} Take;

static inline Take take_of_scene(const Scene *scene) {
    return (Take){scene, scene->seed, {-INFINITY, INFINITY}};
}

typedef struct Copy Copy;
struct Copy {
    const EffectNode *node;
    const Copy *holder;
    uint64_t id;   // holds from frame to frame
    uint32_t key;  // draws the effect's ranges and picks
    uint32_t salt; // of its seed; 0 for the first copy within first copies
    Take take;
    bool is_repeat; // it stands for another period of a loop

    double start, time_scale; // on the holder's clock
    double skipped;           // the whole periods by which a looping effect is wound back
    const Value *place;       // or NULL
    vec3s offset;

    Interval window; // all of its elements' time that the frame may see
};

// The time of its elements, from that of its holder's or, for the outermost, of the frame.
double copy_time_from_holder(const Copy *copy, double outside);

// One instant, on the clocks of a copy's elements and of all its holders', by depth.
typedef struct {
    double at[MOST_EFFECT_DEPTH + 1];
} Instant;

Instant copy_instant(const Copy *copy, double frame_time);

static inline double copy_time(const Copy *copy, double frame_time) {
    return copy_instant(copy, frame_time).at[copy->node->depth];
}

// The instant at which its elements' clock shows `time`: the nearest to `near` or, if that is
// NULL, the first.
Instant copy_instant_of(const Copy *copy, double time, const Instant *near);

// From its space to the outermost scene's, for what was born at one instant and is seen at another.
// What `is_attached` follows all the effects, and not only the attached ones and their holders.
Placement copy_placement(const Copy *copy, const Instant *born, const Instant *seen,
                         bool is_attached);

static inline Placement copy_placement_at(const Copy *copy, const Instant *instant) {
    return copy_placement(copy, instant, instant, true);
}

// The product of its `intensity` and its holders'.
float copy_intensity(const Copy *copy, const Instant *instant);

// What a copy's `key` draws. Changing a number changes users' pictures.
enum {
    COPY_POSITION = 0,
    COPY_ROTATION = 1,
    COPY_SCALE = 2,
    COPY_START = 3,
    COPY_TIME_SCALE = 4,
    COPY_INTENSITY = 5,
    COPY_SCATTER = 6,
};
