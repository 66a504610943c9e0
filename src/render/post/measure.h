// From the canvas's sums (common/show.glsl) to what a layer that is not light holds.
#pragma once

#include "render/post/strip.h"

// `show` is a SHOW_ constant from SHOW_DEPTH on. Alpha becomes 1, but 0 where motion and normals
// have nothing to describe.
void measure_strip(int show, Strip *strip);
