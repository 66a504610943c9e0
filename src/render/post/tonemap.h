// From linear light to display light, 0 to 1.
#pragma once

#include "render/post/strip.h"
#include "scene/scene.h"

void tonemap_strip(Tonemap tonemap, Strip *strip);
