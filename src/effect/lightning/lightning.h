// A scene's lightning at one frame, as plain data in the bolts' own space.
#pragma once

#include <glib.h>

#include "effect/camera/shutter.h"
#include "effect/lights.h"

// A piece of a glowing line. The renderer sweeps a soft round brush of diameter `width` along
// it and adds the pieces up, so that joints are seamless: a long straight line has `light` on its
// axis and falls to nothing at width / 2 from it, as (1 - r^2)^2.5. Thinner than a pixel, it dims.
// `flat` pieces that share an end, one after the other, form a mitred, evenly lit ribbon instead.
typedef struct {
    vec3s from, to;
    float width[2]; // at each end
    vec3s light;    // linear, already averaged over the frame's time
    bool flat;
    bool one_of_several; // copies of it stand for the rest of the shutter's time
    vec3s drift;         // how far it moves while this copy is seen
    uint16_t moments[2]; // between which that is, in 65535ths
} BoltSegment;

// A return stroke of a strike, or an arc's snap to a new path, or a ribbon's start.
typedef struct {
    double time;
    vec3s impact, color;
    float strength;     // 1 for a flash's first stroke
    uint32_t key;       // a hash that names this stroke, the same in every period of a loop
    bool lands_nowhere; // it sets off nothing at `impact`
    int64_t flash;      // which of the bolt's flashes or paths it belongs to
} Stroke;

// Keeps grown channels from frame to frame; results never depend on what it has kept.
// One thread at a time may use it.
typedef struct Lightning Lightning;

Lightning *lightning_new(const Scene *scene);
void lightning_free(Lightning *lightning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lightning, lightning_free)

// The bolts that are asked for from now on are those of this copy, which must last as long. At
// first they are the scene's.
void lightning_enter(Lightning *lightning, const Copy *copy);

// Lets go of the set's poses that the last frame did not need.
void lightning_begin_frame(Lightning *lightning);

// Appends what `bolt` shows while a shutter is open: BoltSegments, and a few FlashLights.
void lightning_draw(Lightning *lightning, const Bolt *bolt, const Shutter *shutter,
                    GArray *segments, GArray *lights);

// Appends the Strokes with from <= time < to, in order of time.
void lightning_strokes(Lightning *lightning, const Bolt *bolt, double from, double to,
                       GArray *strokes);

// The point at `share` (0 to 1) of the length of a stroke's main channel.
vec3s lightning_channel_point(Lightning *lightning, const Bolt *bolt, const Stroke *stroke,
                              float share);
