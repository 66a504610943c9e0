// A block of numbers that is read as OpenGL reads a 3D texture, by C and by the native kernels.
#pragma once

#include <stddef.h>

typedef struct {
    int size[3];
    int channels;
    float *values; // channel by channel, then along X, Y and Z
} Voxels;

static inline size_t voxels_count(const Voxels *voxels) {
    return (size_t)voxels->size[0] * (size_t)voxels->size[1] * (size_t)voxels->size[2];
}

// The two cells that a place on one axis lies between, and how far it is towards the second.
typedef struct {
    int first, second;
    float share;
} Between;

static inline Between cells_round(float place, int count) {
    float from_first = place * (float)count - 0.5F;
    from_first = from_first > 0 ? from_first : 0;
    from_first = from_first < (float)(count - 1) ? from_first : (float)(count - 1);
    int first = (int)from_first;
    Between between = {first, first + (first + 1 < count), from_first - (float)first};
    return between;
}

// Trilinear, at a place that runs from 0 to 1 across the block. Its edges go on beyond it.
static inline float voxels_at(const Voxels *voxels, const float place[3], int channel) {
    Between x = cells_round(place[0], voxels->size[0]);
    Between y = cells_round(place[1], voxels->size[1]);
    Between z = cells_round(place[2], voxels->size[2]);
    float sum = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        ptrdiff_t row =
            (i & 2 ? z.second : z.first) * voxels->size[1] + (i & 1 ? y.second : y.first);
        const float *values = voxels->values + row * voxels->size[0] * voxels->channels + channel;
        float first = values[(ptrdiff_t)x.first * voxels->channels];
        float second = values[(ptrdiff_t)x.second * voxels->channels];
        sum += (first + (second - first) * x.share) * (i & 1 ? y.share : 1 - y.share) *
               (i & 2 ? z.share : 1 - z.share);
    }
    return sum;
}
