// The camera and the lights of the slice being drawn, for common/stage.glsl.
#pragma once

#include "effect/camera/shutter.h"
#include "effect/lights.h"
#include "render/canvas.h"

typedef struct {
    const Scene *scene;
    const Canvas *canvas;
    bool blurs, camera_blurs, defocus;
    bool has_surfaces; // holdouts or meshes
    bool has_flashes;
    char *defines; // for every program that includes common/camera.glsl

    Shutter shutter;
    View views[3];  // as it opens, at its middle, and as it closes
    GArray *lights; // FlashLights in the scene's space

    // Of the element being evaluated, on its own clock: the frame's time, and how far from that
    // the shutter may be open.
    const Placement *placement;
    double time, reach;
    Buffer uniforms;
} Stage;

void stage_init(Stage *stage, const Scene *scene, const Canvas *canvas);
void stage_clear(Stage *stage);

// Call it once `lights` is filled.
void stage_begin(Gpu *gpu, Stage *stage, const Shutter *shutter);

// Shaders then work in the space and the time of an element that is placed so.
void stage_enter(Gpu *gpu, Stage *stage, const Placement *placement);

static inline const View *stage_view(const Stage *stage) {
    return &stage->views[1];
}

vec2s stage_picture_centre(const Stage *stage);
