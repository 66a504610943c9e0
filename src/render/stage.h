// The camera and the lights of the slice being drawn, for common/stage.glsl.
#pragma once

#include "effect/camera/shutter.h"
#include "effect/lights.h"
#include "render/canvas.h"
#include "render/light/set_shade.h"
#include "render/light/shadows.h"
#include "render/light/shelter.h"
#include "shaders/common/stage_layout.h"

typedef struct {
    const Scene *scene; // the outermost
    const Canvas *canvas;
    bool blurs, camera_blurs, defocus;
    bool has_surfaces;  // holdouts or meshes
    bool has_flashes;   // or shadows: the light differs from place to place
    bool has_shadows;   // on `lit` particles
    bool has_set_shade; // some of those are the set's, from the sun

    Shutter shutter;
    View views[3];  // as it opens, at its middle, and as it closes
    GArray *lights; // the bolts' FlashLights, in the scene's space
    Survey survey;
    GArray *seen_lights; // all the FlashLights, in eye space
    Shelters *shelters;  // NULL unless a holdout catches shadows
    Shadows *shadows;    // NULL if nothing takes them
    SetShade *set_shade; // NULL unless the set may shade `lit` particles or gas

    StageBlock block; // for the element being evaluated
    bool is_uploaded;
    Flashes flashes;
    Buffer block_buffer, flashes_buffer;
} Stage;

void stage_init(Stage *stage, const Scene *scene, const Canvas *canvas);
void stage_clear(Stage *stage);

void stage_begin(Stage *stage, const Shutter *shutter);

// Call it once `lights` and `survey` are filled, and before anything is drawn.
void stage_light(Gpu *gpu, Stage *stage);

// With the first so many of the lights. It has no set unless that may block them.
FlashScene stage_flash_scene(const Stage *stage, int light_count);

bool emitter_throws_light(const Emitter *emitter);
bool emitter_casts_shadow(const Emitter *emitter);

// Kernels then work in the space and the time of a copy. That space moves while the shutter is
// open if it `follows`, and otherwise stands as it does at the frame's time.
void stage_enter(Stage *stage, const Copy *copy, bool follows);

// Lets shaders see what has been entered.
void stage_upload(Gpu *gpu, Stage *stage);

static inline const View *stage_view(const Stage *stage) {
    return &stage->views[1];
}

vec2s stage_picture_centre(const Stage *stage);
