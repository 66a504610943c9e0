// The light and the shadow that one spot on a catching holdout takes. All is in eye space.
#pragma once

#include "render/light/caught_pixels.h"
#include "render/light/face_light.h"
#include "render/light/flash_aims.h"
#include "render/light/set_rays.h"

// A bit for each narrow light, if it is known to be wholly in sight or wholly hidden.
typedef struct {
    uint64_t seen, hidden;
} Sight;

typedef struct {
    const Holdout *holdout; // NULL where there is none
    vec3s position;
    Normals normals; // on the camera's side
    vec3s travel;    // while the shutter is open
    Sight sight;
    float narrow, wide; // as in SpotLight, summed over the channels
    vec3s wide_seen;    // the share of the wide lights that reaches it
} Spot;

// How far its plane moves along its normal.
static inline float spot_drift(const Spot *spot) {
    return glms_vec3_dot(spot->normals.flat, spot->travel);
}

// A narrow light is aimed at in four places. A wide one has four such sets, and neighbouring spots
// each take one aim of those, which together make a smooth penumbra.
enum { LIGHT_GROUPS = MOST_LIGHTS / LANES };

// A slice's set and lights, ready for many spots.
typedef struct {
    const Stage *stage;
    SetPose *pose;
    SetRays *rays;
    bool *catchers; // for each holdout
    int light_count;
    FlashLanes groups[LIGHT_GROUPS];
    Triple colors[LIGHT_GROUPS];
    Floats widths[LIGHT_GROUPS];     // the squares of how far each is spread, along its line too
    Triple narrow_aims[MOST_LIGHTS]; // a lane for each aim
    Triple aims[LIGHT_GROUPS][LIGHT_AIMS]; // a lane for each light
    bool set_moves;                        // while the shutter is open
    float faintest;                        // light that no picture would show
    float rounding;                        // of places in the world
} Spotting;

Spotting *spotting_new(const Stage *stage, const SetGeometry *geometry);
void spotting_free(Spotting *spotting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spotting, spotting_free)

// The width of a pixel at a place.
static inline float pixel_size_at(const Spotting *spotting, vec3s position) {
    return 1 / view_pixels_per_unit_at(stage_view(spotting->stage), -position.z);
}

// The camera's rays through places on the picture, in pixels from its top left corner.
Rays spotting_rays(const Spotting *spotting, Floats x, Floats y);

// The catchers that they meet first, whatever else is in front.
void spots_find(const Spotting *spotting, const Rays *rays, Spot spots[LANES]);

// For a place that some sample sees: the catcher's spot there or, if it has moved, the nearest.
Spot spot_nearest(const Spotting *spotting, vec3s position);

// A light is narrow or wide as a spot sees it, or partly both. A narrow one casts sharp shadows, so
// every spot looks for those. A wide one's are soft, and most spots borrow them from others.
typedef struct {
    vec3s narrow; // less what the set hides
    vec3s wide;
    vec3s tried, seen; // a sample of that, and the same less what the set hides
} SpotLight;

enum { NO_AIM = -1 };

// It trusts what the spot's sight says, and completes the spot but for `wide_seen`. The sample
// needs an aim.
SpotLight spot_light(const Spotting *spotting, Spot *spot, int aim);

static inline vec3s share_of_light(vec3s part, vec3s whole) {
    return glms_vec3_div(part, glms_vec3_adds(whole, FLT_MIN));
}

static inline void catch_light(Catch *caught, SpotLight light, vec3s wide_seen) {
    vec3s sum = glms_vec3_muladd(light.wide, wide_seen, light.narrow);
    memcpy(&caught->of[CAUGHT_LIGHT], &sum, sizeof sum);
}

// Fills in the loss for up to four spots. Those that are NULL are left out.
void spots_take_shadow(const Spotting *spotting, const Spot *const spots[LANES],
                       Catch *const caught[LANES]);
