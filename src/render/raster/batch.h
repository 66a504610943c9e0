// What a batch of records may hold. Rasterisers compile in only that (see raster/shade.glsl).
#pragma once

#include "render/raster/obstacles.h"

typedef enum {
    WITH_HARD = 1 << 0, // round profiles other than `soft`
    WITH_STREAKS = 1 << 1,
    WITH_LINES = 1 << 2,
    WITH_SQUARES = 1 << 3,
    WITH_OVALS = 1 << 4,
    WITH_IMAGES = 1 << 5,
    WITH_RIBBONS = 1 << 6,
    WITH_BLENDS_FRAMES = 1 << 7,
    WITH_TAPS = 1 << 8,
    WITH_DEFOCUS = 1 << 9,
    WITH_OPAQUE = 1 << 10,
    WITH_COVERING_LINES = 1 << 11,
    WITH_COVERS = 1 << 12,
    WITH_DEPTH = 1 << 13, // something in the scene may hide them
    WITH_LIT_CARDS = 1 << 14,
    WITH_GROUPS = 1 << 15,
    WITH_BOXES = 1 << 16,
    WITH_LIT_BOXES = 1 << 17,
    WITH_TILT = 1 << 18, // cards in perspective
    WITH_GREY_IMAGES = 1 << 19,
    WITH_STRIPS = 1 << 20,
    ONLY_SHAPES = 1 << 21, // all are cards, boxes or strips
    LAST_FEATURE = ONLY_SHAPES,
} RecordFeature;

enum {
    WITH_CARDS = WITH_SQUARES | WITH_OVALS | WITH_IMAGES,
    WITH_SHAPES = WITH_CARDS | WITH_BOXES | WITH_STRIPS
};

// RecordFeature bits.
typedef unsigned RecordFeatures;

// The start of a record (raster/record.glsl). Plain dots end before `half_axis`.
typedef struct {
    vec2s centre;
    float radius;
    union {
        float nearness;
        uint32_t group;
    };
    vec4s color;
    vec2s half_axis;
    uint32_t figure;
    float most_coverage;
    vec3s nearness_plane; // only WITH_DEPTH
} Record;

static inline const Record *record_at(const void *records, size_t texel) {
    return (const void *)((const char *)records + texel * TEXEL_BYTES);
}

int record_texels(RecordFeatures features);

static inline size_t record_bytes(RecordFeatures features, int count) {
    return (size_t)count * (size_t)record_texels(features) * TEXEL_BYTES;
}

// Records that are drawn together, from back to front.
typedef struct {
    Buffer *records;
    int count;
    RecordFeatures features;
    Obstacles obstacles;
} Batch;

// Puts a rasteriser's program in use, with what raster/blend.glsl needs.
void batch_use_program(Gpu *gpu, const Canvas *canvas, const Batch *batch, const char *name,
                       const char *more_defines);
