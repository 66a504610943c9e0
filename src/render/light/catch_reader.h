// Lays what the holdouts catch on the backdrop, or gives it as a layer, a strip at a time.
#pragma once

#include <stdbool.h>

#include "base/vector.h"
#include "render/light/caught_pixels.h"
#include "render/post/stretch.h"

typedef enum { CATCH_NOTHING, CATCH_ON_BACKDROP, CATCH_LIGHT_ALONE, CATCH_SHADOW_ALONE } CatchUse;

typedef struct {
    const CaughtPixels *caught; // or NULL
    CatchUse use;
    Stretch *plate, *matte; // or NULL
    vec4s background;       // zeros if there is none
    float exposure;
    bool rolls_off; // light nears white gently, for a display
} CatchReader;

void catch_reader_read(const CatchReader *reader, int y, int strip_index, Strip *strip);
