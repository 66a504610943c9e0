// The layers that --layers names.
#pragma once

#include "job/job.h"

// The full picture, then each layer once, as Pictures whose images are not filled in.
GArray *layers_choose(const Scene *scene, const char *const *lists, GError **error);

const char *layer_name(const Picture *picture);

// The other layers hold measurements, which no colour space applies to.
bool layer_is_light(Layer layer);

// For formats of whole numbers, a depth layer is stored as the grey 1 / (1 + distance).
// `nearness` is allocated already.
void layer_depth_to_nearness(const Image *depth, const Image *nearness);
