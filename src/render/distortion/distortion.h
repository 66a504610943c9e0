// What the emitters of `blend: distort` do to a frame. They are drawn once as offsets and once as a
// depth. Each layer of light is then drawn a second time, hidden by that depth, which tells what is
// in front of them and must not bend.
#pragma once

#include "render/distortion/crop.h"
#include "render/passes.h"

// Starts zeroed.
typedef struct {
    Passes *passes;
    const Frame *frame;
    BlockRange blocks;  // that bend in this frame
    BlockRange sources; // and those that they may show
    int reach;          // of the longest offset, in blocks
    Crop offsets, whole;
    bool has_front;
    Crop front, own_front; // of the whole picture, and of one element's layer
    DepthMap depth;
    Canvas spare; // for what is drawn while the canvas holds a layer
    Image plate;
} Distortion;

void distortion_clear(Distortion *distortion);

// Call it once the passes have begun a frame that has such emitters.
void distortion_begin(Distortion *distortion, Passes *passes, const Frame *frame);

// Bends the layer of light that the passes have just drawn.
void distortion_bend_layer(Distortion *distortion);

// The result lasts until the next call.
const Image *distortion_bend_plate(Distortion *distortion, const Image *plate);
