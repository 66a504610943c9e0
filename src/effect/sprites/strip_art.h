// The built-in pictures of trails, beams and lens flares. Each is grey, and as opaque as it is
// bright.
#pragma once

#include "scene/emitter.h"

typedef enum { FLARE_GLARE, FLARE_STREAK, FLARE_GHOST, FLARE_PICTURE_COUNT } FlarePicture;

// They are ENCODING_SCENE_LINEAR, and the caller clears them. A strip's ends meet each other.
Image strip_art_paint(StripSprite sprite);
Image flare_art_paint(FlarePicture picture);
