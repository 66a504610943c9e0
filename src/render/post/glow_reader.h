// Enlarges the glow with a quadratic B-spline, which shows no facets round bright points.
#pragma once

#include "base/vector.h"
#include "render/post/bloom.h"

enum { SPLINE_TAPS = 3 };

typedef struct {
    const Glow *glow;
    vec3s gain;
    int strip_count;
    Strip *rows; // the latest SPLINE_TAPS rows of the glow, enlarged across
    int next_row;
    const Strip *taps[SPLINE_TAPS];
    float weights[SPLINE_TAPS];
} GlowReader;

GlowReader glow_reader_new(const Glow *glow, vec3s gain, int strip_count);
void glow_reader_clear(GlowReader *reader);

// Goes to a row of the picture, in rising order.
void glow_reader_seek(GlowReader *reader, int y);

// Multiplies the strip's colours by `exposure`, and adds the glow.
void glow_reader_add(const GlowReader *reader, int strip_index, float exposure, Strip *strip);
