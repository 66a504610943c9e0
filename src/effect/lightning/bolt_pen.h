// Turns a placed channel into BoltSegments, with as much detail as the picture can show.
#pragma once

#include "effect/camera/view.h"
#include "effect/lightning/bolt_channel.h"
#include "effect/lights.h"

typedef struct {
    View view;
    float aspect; // the picture's width over its height
    float pixel;  // a pixel's size in world units: at depth 1, or anywhere if orthographic
    GArray *segments, *lights;

    // What moves is drawn several times, each copy for a part of the shutter's time.
    float moments[2];
    const vec3s *drifts; // how far each node moves in that time
    int copies;
    bool throws_light; // one copy does for all
} Pen;

// A discharge at one instant.
typedef struct {
    const Discharge *discharge;
    const Channel *channel;
    double time;
    vec3s ends[2];
    vec3s *points; // where each node is
    float *glow;   // each node's light, as a share of the bolt's `intensity`
} Pose;

typedef enum {
    KNOT_START, // of a thread
    KNOT_MAIN,  // a thread with a sheath leads here from the knot before
    KNOT_THIN,  // likewise, without one
} KnotKind;

// A point of a thread that belongs to no channel, and so has no drift.
typedef struct {
    vec3s position;
    float width, glow; // shares of the bolt's `width` and `intensity`
    float heat;        // whitens it beyond the bolt's `core`; 1 at the head of the writing
    float distance;    // 0 to 1, towards `color_end`
    uint32_t key;      // of the kinks in the line that leads here
    KnotKind kind;
} Knot;

Pen pen_at(const Scene *scene, View view, GArray *segments, GArray *lights);

// A white-hot core in a coloured sheath.
void pen_draw_channel(const Pen *pen, const Pose *pose);

// The same for Knots.
void pen_draw_threads(const Pen *pen, const Discharge *discharge, double time, const GArray *knots,
                      float exposure);

// A flat strip; the pose's `glow` scales its width instead of its light.
void pen_draw_ribbon(const Pen *pen, const Pose *pose, float exposure);

// Lights along the trunk that stand for it when it shines with `exposure` times its intensity.
void pen_add_lights(const Pen *pen, const Pose *pose, float exposure, int count);

// One light, whose place is filled in, with the colour at `distance`.
void pen_add_light(const Pen *pen, const Discharge *discharge, double time, FlashLight flash,
                   float distance, float exposure);

// The point at `share` of the trunk's length.
vec3s pose_trunk_point(const Pose *pose, float share);
