// When a bolt's flashes and paths begin and end.
#pragma once

#include <glib.h>

#include "scene/scene.h"

typedef struct BoltSet BoltSet;

// One flash of a strike or ribbon, or one path of one strand of one link of an arc.
typedef struct {
    const Scene *scene;
    const Bolt *bolt;
    int64_t id; // unique in its bolt; like `key`, the same in every period of a loop
    uint32_t key;
    int strand, link;
    double birth, death;
    double first_birth; // `birth` within a loop's first period, to the same bit in all periods
    BoltSet *set;       // for a bolt that meets it
} Discharge;

// What a discharge's random values are for. Changing a number changes users' pictures.
typedef enum {
    DRAW_TIME = 0,
    DRAW_REGION = 1,
    DRAW_TARGET = 2,
    DRAW_AIM = 3,
    DRAW_REACH = 4,
    DRAW_CHANNEL = 5,
    DRAW_WIDTH = 6,
    DRAW_COLOR = 7,
    DRAW_INTENSITY = 8,
    DRAW_FLICKER = 9,
    DRAW_STROKES = 10,
    DRAW_INTERVAL = 11,
    DRAW_STRENGTH = 12,
    DRAW_AFTERGLOW = 13,
    DRAW_WRITHE = 14,
    DRAW_BOW = 15,
    DRAW_JITTER = 16,
    DRAW_WANDER = 17,
} Draw;

// Appends the Discharges whose lives touch from <= time <= to. Only those cost anything.
void discharges_between(const Scene *scene, const Bolt *bolt, double from, double to,
                        GArray *discharges);

// In a looping scene, the discharge as it is in one of the periods.
Discharge discharge_with_id(const Scene *scene, const Bolt *bolt, int64_t id);

// When its channel is grown. The set need not repeat with a loop, so for a bolt that meets it this
// is in the discharge's own period.
double discharge_growth_time(const Discharge *discharge);

// A field of the bolt at a time, as this discharge draws it.
vec3s discharge_value(const Discharge *discharge, const Value *value, Draw draw, double time);

// The two points that a discharge joins; `target` 0 is `to`, and the bolt's `targets` follow.
void discharge_ends(const Discharge *discharge, int target, double time, vec3s ends[2]);

// A sine wave's angle, at as near `rate` turns a second as a loop allows, from a random start.
float discharge_phase(const Discharge *discharge, uint32_t key, double rate, double time);

// Swings irregularly about 1, by up to the bolt's `flicker`.
float discharge_flicker(const Discharge *discharge, double time);
