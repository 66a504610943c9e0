// The passes that fill the canvas with one layer of one frame.
#pragma once

#include "render/elements.h"
#include "render/light/catcher.h"
#include "render/meshes/meshes.h"
#include "render/meshes/set.h"
#include "render/renderer.h"

// What they work with, for one scene.
typedef struct {
    Gpu *gpu;
    Canvas *canvas;
    Stage stage;
    Elements elements;
    Targets targets;
    Scanner scanner;
    Set set;
    Instances instances;
    Meshes meshes;
    Records records;
    DepthQueue queue;
    DepthMap footage_depth;
    View footage_view; // that it was filled for
    Catcher *catcher;  // or NULL

    Shutter shutter; // the frame's
    int slice_count;
    Layer layer;
    const char *layer_name;
    bool draws_distortion; // the elements that distort, in place of the others
} Passes;

void passes_init(Passes *passes, Gpu *gpu, Canvas *canvas, const Scene *scene, bool by_tiles);
void passes_clear(Passes *passes);

void passes_begin_frame(Passes *passes, double time, const Frame *frame);

// Fills the canvas with a layer other than the glow. `name` is for LAYER_ELEMENT.
void passes_draw(Passes *passes, Layer layer, const char *name);

// The same for LAYER_ALL, and works out what the holdouts catch.
void passes_draw_and_catch(Passes *passes, int threads);

// The same for LAYER_DEPTH of the elements that distort.
void passes_draw_distortion_depth(Passes *passes);
