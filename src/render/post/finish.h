// The last pass: from the canvas and its glow to an image as a file will store it.
#pragma once

#include "image/image.h"
#include "render/light/catch_reader.h"
#include "render/post/bloom.h"
#include "scene/scene.h"

typedef struct {
    const Scene *scene;
    double time;
    float exposure;
    bool light;         // whether the canvas shows
    const Glow *glow;   // or NULL
    const Image *plate; // or NULL
    bool background;
    CatchUse catch_use;
    const CaughtPixels *caught; // or NULL
    bool caught_rolls_off;      // see CatchReader
} FinishSettings;

// Empty parts of `image` that are empty already are not written to; see image_allocate_sparse.
void finish_image(const DrawnCanvas *drawn, const FinishSettings *settings, const Image *image);
