// A scene's emitters and bolts, and the sequence in which they reach the canvas.
#pragma once

#include "render/lightning/bolts.h"
#include "render/meshes/meshes.h"
#include "render/particles/particles.h"
#include "render/renderer.h"

typedef struct {
    Gpu *gpu;
    Stage *stage;
    Emitters emitters;
    Bolts bolts;
    Spawning spawning;
    Instances solids;
    GArray *sequence; // by order, and within one by features, so that like records share batches
    GArray *groups;   // of equal order
} Elements;

void elements_init(Elements *elements, Gpu *gpu, Stage *stage);
void elements_clear(Elements *elements);

// Moves the lightning and the stage to a frame's time.
void elements_begin_frame(Elements *elements, double time);

// Fills the canvas with a layer other than the glow.
void elements_draw(Elements *elements, Layer layer, const char *name, Meshes *meshes,
                   Records *records);
