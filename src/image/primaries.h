// The colour spaces that files state by a name or a number. All give NULL for an unknown one.
#pragma once

#include "base/color.h"

// By the Color Interop Forum's ID of a linear space, such as "lin_ap1_scene". `id` may be NULL.
const Chromaticities *primaries_of_interop_id(const char *id);

// By the number that ITU-T H.273 gives them, as in a PNG's cICP chunk.
const Chromaticities *primaries_of_code(int code);

// By ffmpeg's name, such as "bt2020". Rec. 709 needs no conversion, and gives NULL too.
const Chromaticities *primaries_of_video(const char *name);
