// One entry under `lightning:`, with its type's defaults filled in.
// A Value takes every form. Ranges and picks are drawn once for each flash or path.
#pragma once

#include "base/value.h"
#include "scene/holdout_choice.h"
#include "scene/path.h"

typedef enum { BOLT_STRIKE, BOLT_ARC, BOLT_RIBBON } BoltType;
typedef enum { GROWTH_FRACTAL, GROWTH_BREAKDOWN } Growth;
typedef enum { OBSTACLE_SPHERE, OBSTACLE_BOX } ObstacleShape;

// What a breakdown path goes round.
typedef struct {
    const char *name;
    ObstacleShape shape;
    vec3s position, size; // the centre; diameters or edges
} Obstacle;

// An eased change between two shares of a ribbon's duration.
typedef struct {
    float start, end;
    Ease ease;
} Transition;

typedef struct {
    float amount; // 0 to 1: how much narrower the rest of the ribbon is
    float length; // a share of the ribbon's
    float speed;  // ribbon lengths a second
} Swell;

// Measures a path across, in place of by its length.
typedef struct {
    vec3s direction;   // 1 long, or 0 to go by length
    float first, last; // how far the path reaches in it
} Gauge;

typedef struct {
    const char *name;
    BoltType type;
    Value from, to;
    double start, duration; // an arc's duration may be INFINITY
    double rate;            // flashes a second (0 is one flash), or an arc's new paths a second
    double end;             // no flash begins after it; INFINITY for never
    vec3s region;           // the edges of a box within which each flash is shifted as a whole
    Value width, color, intensity;
    Value color_end; // may be absent
    float taper;
    float flash; // scales the light thrown on lit particles
    int order;   // as an emitter's

    // Strikes and arcs.
    float core;         // 0 to 1: how white the core is
    float sheath;       // the sheath's total light over the core's
    float sheath_width; // times `width`
    float flicker;      // 0 to 1
    float jaggedness;   // degrees: the mean turn between segments, as a camera sees it
    int branches, generations;
    float branch_angle;  // degrees
    float branch_length; // a share of the bolt's length
    float branch_intensity;
    Growth growth;
    int segments;         // that a breakdown grows
    const Value *targets; // that compete with `to`
    int target_count;
    const Obstacle *obstacles;
    int obstacle_count;
    bool avoid; // a breakdown goes round the holdouts
    float seek; // how far from `from` a surface of the set takes the place of `to`; may be INFINITY
    float wander; // how far from the nearest place it may land, as a share of the way there
    HoldoutChoice holdouts;

    // Strikes.
    double leader; // seconds before the first return stroke
    float leader_intensity;
    Value strokes; // absent for nature's own odds
    Value interval, afterglow;

    // Arcs.
    const Value *through;
    int through_count;
    double hop; // seconds from one link of a chain to the next
    int strands;
    float spread; // degrees
    Value reach;  // times the distance to `to`
    float writhe; // a share of the length
    float writhe_speed;
    Value bow;
    const Path *along;     // NULL unless the arc follows one; then lengths go by its `size`
    Value progress, erase; // the shares of it between which it is lit; constant or keyed
    Gauge progress_gauge, erase_gauge;
    float head; // scales the heat where it is being written

    // Ribbons.
    int points;
    Value jitter; // absent for a thirtieth of the length
    Swell swell;
    Transition morph, fade;
} Bolt;

static inline bool bolt_meets_set(const Bolt *bolt) {
    return bolt->avoid || bolt->seek > 0;
}
