// The layers that --layers names.
#pragma once

#include "image/measurement.h"
#include "job/job.h"

// The full picture, then each layer once, as Pictures whose images are not filled in.
GArray *layers_choose(const Scene *scene, const char *const *lists, GError **error);

const char *layer_name(const Picture *picture);

Measure layer_measure(Layer layer);

// The other layers hold measurements, which no colour space applies to.
static inline bool layer_is_light(Layer layer) {
    return layer_measure(layer) == MEASURE_LIGHT;
}
