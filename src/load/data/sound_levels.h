// How loud a sound is from moment to moment. The ffmpeg program decodes and filters it.
#pragma once

#include "load/binding/loader.h"

enum { SOUND_SAMPLE_RATE = 48000, LEVELS_A_SECOND = 200, MOST_SOUND_SECONDS = 2 * 3600 };

// In Hz. 0 and half the sample rate leave that side open.
typedef struct {
    double low, high;
} Band;

// Level i is the root mean square about the time i / LEVELS_A_SECOND.
typedef struct {
    const float *in_band;
    int count;
    float loudest_of_all; // whatever the frequency
} SoundLevels;

// Reads a file once for each band. The loader owns the result.
const SoundLevels *sound_levels_load(Loader *loader, const char *path, Band band, GError **error);
