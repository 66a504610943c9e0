// The camera and the lights of the frame being drawn, for common/stage.glsl.
#pragma once

#include "effect/camera/view.h"
#include "render/canvas.h"

typedef struct {
    const Scene *scene;
    const Canvas *canvas;
    double shutter; // seconds
    bool camera_blurs, defocus;
    char *defines; // for every program that includes stage.glsl

    double time;
    View view;
    Buffer uniforms;
} Stage;

void stage_init(Stage *stage, const Scene *scene, const Canvas *canvas);
void stage_clear(Stage *stage);

// `lights` holds FlashLights; the strongest are kept.
void stage_begin_frame(Gpu *gpu, Stage *stage, double time, GArray *lights);

float stage_pixels_per_unit(const Stage *stage, const View *view);
vec2s stage_picture_centre(const Stage *stage);
