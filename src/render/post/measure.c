#include "render/post/measure.h"

#include <math.h>

#include "shaders/shared.h"

// What counts for less than this gives a pixel no value.
static const float LEAST_WEIGHT = 1e-6F;

// What only adds light has a depth where nothing covers.
INLINED void resolve_depth(Strip *strip) {
    for (int i = 0; i < STRIP; i++) {
        float coverage = saturated(strip->of[ALPHA][i]);
        float light = strip->of[BLUE][i];
        float of_glow =
            light >= LEAST_WEIGHT ? strip->of[GREEN][i] / at_least(light, LEAST_WEIGHT) : 0;
        float depth =
            coverage > 1e-3F ? strip->of[RED][i] / at_least(coverage, LEAST_WEIGHT) : of_glow;
        strip->of[RED][i] = strip->of[GREEN][i] = strip->of[BLUE][i] = depth;
        strip->of[ALPHA][i] = 1;
    }
}

INLINED void resolve_vector(Strip *strip, float unit) {
    for (int i = 0; i < STRIP; i++) {
        float weight = strip->of[BLUE][i];
        float gain = weight >= LEAST_WEIGHT ? unit / at_least(weight, LEAST_WEIGHT) : 0;
        // Adding 0 leaves no negative zero.
        strip->of[RED][i] = (strip->of[RED][i] - weight) * gain + 0;
        strip->of[GREEN][i] = (strip->of[GREEN][i] - weight) * gain + 0;
        strip->of[BLUE][i] = 0;
        strip->of[ALPHA][i] = weight >= LEAST_WEIGHT ? 1 : 0;
    }
}

INLINED void complete_normal(Strip *strip) {
    for (int i = 0; i < STRIP; i++) {
        float x = strip->of[RED][i];
        float y = strip->of[GREEN][i];
        strip->of[BLUE][i] = sqrtf(at_least(1 - x * x - y * y, 0));
    }
}

WIDE void measure_strip(int show, Strip *strip) {
    if (show == SHOW_DEPTH) {
        resolve_depth(strip);
    } else if (show == SHOW_DISTORTION) {
        for (int i = 0; i < STRIP; i++) {
            strip->of[BLUE][i] = 0;
            strip->of[ALPHA][i] = 1;
        }
    } else {
        resolve_vector(strip, show == SHOW_MOTION ? MOST_MOTION : 1);
        if (show == SHOW_NORMAL)
            complete_normal(strip);
    }
}
