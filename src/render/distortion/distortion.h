// What the emitters of `blend: distort` do to a frame. They are drawn once as offsets and once as a
// depth. Each layer of light is then drawn a second time, hidden by that depth, which tells what is
// in front of them and must not bend.
#pragma once

#include "render/distortion/crop.h"
#include "render/passes.h"
#include "render/post/finish.h"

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
    Canvas spare;   // for what is drawn while the canvas holds a layer
    Image backdrop; // the plate with what the holdouts catch
    Image plate;    // bent
} Distortion;

void distortion_clear(Distortion *distortion);

// Call it once the passes have begun a frame that has such emitters.
void distortion_begin(Distortion *distortion, Passes *passes, const Frame *frame);

// Bends the layer of light that the passes have just drawn.
void distortion_bend_layer(Distortion *distortion);

// Gives the settings a bent plate in place of their backdrop. It lasts until the next call.
void distortion_bend_backdrop(Distortion *distortion, const DrawnCanvas *drawn,
                              FinishSettings *settings);
