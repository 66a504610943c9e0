// The pictures of trails, beams and flares, as summed-area tables (Crow 1984). The mean over any
// rectangle then costs the same, however thin, smeared or defocused a strip is.
// raster/shade_strip.glsl reads them.
#pragma once

#include "effect/sprites/strip_art.h"
#include "gpu/buffer.h"
#include "shaders/shared.h"
// After it, for LAYOUT.
#include "shaders/particles/layouts.h"

typedef struct {
    GHashTable *known; // StripPictures, by what they show
    GArray *texels;    // waiting for strip_pictures_upload
    Buffer buffer;
} StripPictures;

void strip_pictures_init(StripPictures *pictures);
void strip_pictures_clear(StripPictures *pictures);

StripPicture strip_pictures_add(StripPictures *pictures, const StripLook *strip, float hue);
StripPicture strip_pictures_add_flare(StripPictures *pictures, FlarePicture picture);

// Uploads what was added, and binds it.
void strip_pictures_upload(Gpu *gpu, StripPictures *pictures);
