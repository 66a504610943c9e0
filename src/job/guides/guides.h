// Draws what a frame does not show: the ground, the set, and where things are placed.
#pragma once

#include "job/lettering.h"
#include "scene/scene.h"

typedef struct Guides Guides;

// The scene must outlive the result.
Guides *guides_new(const Scene *scene);
void guides_free(Guides *guides);

// `area` has the scene's size, in an opaque image of 8 bits. Threads may draw different areas.
void guides_draw(Guides *guides, double time, const Image *image, PixelBox area);
