// The last pass: from the canvas and its glow to an image as a file will store it.
#pragma once

#include "image/image.h"
#include "render/post/bloom.h"
#include "scene/scene.h"

typedef struct {
    const Scene *scene;
    double time;
    float exposure;
    bool light, depth;  // what the canvas gives
    const Glow *glow;   // or NULL
    const Image *plate; // or NULL
    bool matte, background;
} FinishSettings;

// `pixels` is the GL buffer that the image passes through.
void finish_image(Gpu *gpu, Canvas *canvas, Buffer *pixels, const FinishSettings *settings,
                  Image *image);
