// The built-in sprites that are pictures, painted when a scene first needs them.
#pragma once

#include "scene/emitter.h"

typedef struct {
    Image image; // ENCODING_SCENE_LINEAR; the caller clears it
    Flipbook flipbook;
    bool animated; // its frames are stages of a life; else they are variants
    bool mirrors;  // half of the particles may show it mirrored
    // Red and green tilt its light towards the right and the top; blue is its light untilted.
    bool relief;
} SpriteArt;

// For SPRITE_SMOKE and those after it.
SpriteArt sprite_art_paint(Sprite sprite);
