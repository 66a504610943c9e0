// The light and the shadow that one spot on a catching holdout takes. All is in eye space.
#pragma once

#include "render/light/caught_pixels.h"
#include "render/light/face_light.h"
#include "render/light/set_rays.h"

// A bit for each light, if it is known to be wholly in sight or wholly hidden.
typedef struct {
    uint64_t seen, hidden;
} Sight;

typedef struct {
    const Holdout *holdout; // NULL where there is none
    vec3s position;
    Normals normals; // on the camera's side
    Sight sight;
} Spot;

// Each light is aimed at in four places. Neighbouring spots take turns with this many such sets,
// which together make a smooth penumbra.
enum { AIM_SETS = 4, LIGHT_GROUPS = MOST_LIGHTS / LANES };

// A slice's set and lights, ready for many spots.
typedef struct {
    const Stage *stage;
    SetPose *pose;
    SetRays *rays;
    bool *catchers; // for each holdout
    int light_count;
    FlashLanes groups[LIGHT_GROUPS];
    Triple aims[MOST_LIGHTS][AIM_SETS];
    float faintest; // light that no picture would show
    float rounding; // of places in the world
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

Spot spot_nearest(const Spotting *spotting, vec3s position);

// Fills in the light. It trusts what the spot's sight says, and completes it.
void spot_take_light(const Spotting *spotting, Spot *spot, int aim_set, Catch *caught);

// Fills in the loss for up to four spots. Those that are NULL are left out.
void spots_take_shadow(const Spotting *spotting, const Spot *const spots[LANES],
                       Catch *const caught[LANES]);
