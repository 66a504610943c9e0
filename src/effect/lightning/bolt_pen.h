// Turns a placed channel into BoltSegments, with as much detail as the picture can show.
#pragma once

#include "effect/camera/view.h"
#include "effect/lightning/bolt_channel.h"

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

Pen pen_at(const Scene *scene, View view, GArray *segments, GArray *lights);

// A white-hot core in a coloured sheath.
void pen_draw_channel(const Pen *pen, const Pose *pose);

// A flat strip; the pose's `glow` scales its width instead of its light.
void pen_draw_ribbon(const Pen *pen, const Pose *pose, float exposure);

// Lights along the trunk that stand for it when it shines with `exposure` times its intensity.
void pen_add_lights(const Pen *pen, const Pose *pose, float exposure, int count);

// The point at `share` of the trunk's length.
vec3s pose_trunk_point(const Pose *pose, float share);
