// The textures that a sample is drawn into, and how they are gathered into a layer of surfaces.
#pragma once

#include "render/meshes/sample.h"
#include "render/meshes/surfaces.h"

// Starts zeroed. A texture is made when it is first drawn to.
typedef struct {
    GLuint framebuffer;
    Texture set_depths;                 // of several samples
    Texture depth, packed_light;        // of the opaque meshes
    Texture details;                    // meshes/details.glsl, of the last sample
    Texture peel_depth, light, keys[2]; // of a pass over the translucent meshes, and the one before
    Buffer openings;
} Targets;

void targets_clear(Targets *targets);

// What a pass draws to. Any may be NULL.
typedef struct {
    Texture *depth, *colors[2];
    int depth_layer;
} Attachments;

// Makes them current with an empty depth buffer, and limits drawing to `bounds`.
void targets_begin(Gpu *gpu, Targets *targets, const Stage *stage, Attachments attachments,
                   BlockRange bounds);
void targets_end(void);

// Fills a part of a colour target.
void targets_fill(Gpu *gpu, const Texture *target, BlockRange blocks, vec4s value);

typedef enum { SHEET_SET, SHEET_OPAQUE, SHEET_TRANSLUCENT } SheetType;

// What one pass drew, or several for the set.
typedef struct {
    SheetType type;
    const Texture *depths;
    int layer;
    Band slots; // that take these samples
    int first_sample, sample_count, total_samples;
    bool seen_through; // translucent sheets may lie in front of it
    bool is_front;     // but none does in this sample
} Sheet;

void targets_gather(Gpu *gpu, Targets *targets, const Stage *stage, Surfaces *surfaces,
                    const Sheet *sheet);
