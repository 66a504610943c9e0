// Draws the solids, instanced and with a depth buffer, as the canvas's first content.
// Smooth edges, motion blur and defocus come from averaging samples of place, time and lens.
#pragma once

#include "render/meshes/instances.h"
#include "render/raster/batch.h"

// In the order of meshes/meshes.frag's outputs.
enum { TARGET_LIGHT, TARGET_SURFACE, TARGET_GLASS_LIGHT, TARGET_GLASS_SURFACE, TARGET_COUNT };

typedef struct {
    Texture targets[TARGET_COUNT], depth;
    Texture packed_light; // the only target where depth tells what was drawn
    bool is_clean[TARGET_COUNT];
    GLuint framebuffer;
    Buffer instances, visible;
    bool culls;
} Meshes;

// `culls` leaves out hidden members of large crowds, which pays only without a GPU.
void meshes_init(Meshes *meshes, bool culls);
void meshes_clear(Meshes *meshes);

// What follows decides what the meshes must leave behind.
typedef struct {
    bool any;
    bool cover;

} LaterSprites;

void meshes_draw(Gpu *gpu, Meshes *meshes, Canvas *canvas, const Stage *stage, Instances *solids,
                 LaterSprites later);
