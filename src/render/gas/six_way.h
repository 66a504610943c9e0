// The two pictures from which a game engine lights smoke from any side, as Unity packs them.
#pragma once

#include "image/image.h"
#include "render/gas/seen_gas.h"

// Draws only the gases, under a lamp, into a SAMPLE_F32 image of premultiplied light.
typedef void LampDrawer(void *context, GasLamp lamp, const Image *image);

// Fills a SAMPLE_F32 image with the light from the right, the top and the back, and the coverage;
// or else with that from the left, the bottom and the front, and the fire's.
bool six_way_draw(LampDrawer *draw, void *context, bool positive, const Image *image,
                  GError **error);
