// What render/gas gives to the shaders in this folder.
#ifndef FULMEN_GAS_LAYOUTS_H
#define FULMEN_GAS_LAYOUTS_H

// Rays are marched, filtered and skipped in square tiles, one for each group of invocations.
#define RAY_TILE_SIDE 8
#define MOST_SLABS 8
// A ray takes this many samples of the fine grid for each of the coarse grid.
#define SEGMENT_STEPS 4
// Textures have this many more cells along each side than the fine grid.
#define GRID_PADDING 2
// The fire's table has this many rows for each unit of heat, and ends at MOST_HEAT.
#define ROWS_A_HEAT 1024
#define MOST_HEAT 2
// Between these two heats, smoke loses this share of its extinction.
#define THINNING_HEAT 0.35F
#define THINNEST_HEAT 0.75F
#define HOT_THINNING 0.85F

// See render/gas/deep_image.h.
LAYOUT(DeepBlock) {
    VEC4 slabs[MOST_SLABS]; // the depth where each begins, 1 / its thickness, and where it ends
    VEC4 to_texture;        // from canvas pixels: a scale in xy, and then an offset
    VEC4 rays;              // the canvas pixel of the marched grid's corner, and its spacing
};

// One gas. Places and lengths are in its cells, from the corner of its fine grid.
LAYOUT(GasBlock) {
    MAT4 from_eye;
    MAT4 to_eye[2]; // at the two ends of the time over which motion is measured
    VEC4 size;      // of the fine grid; w is the greatest length of a segment
    VEC4 anchor;    // a place that segments are counted from; w is the height of the floor
    VEC4 sun;       // towards it; w is the look's `forward`
    VEC4 sun_color, color;
    VEC4 thin_color; // w is the extinction at which the two are even
    VEC4 billows[2]; // each set's offset in the noise, and its weight
    VEC4 detail;     // strength, turns of the noise a cell, finer noise, warp
    VEC4 gains;      // of all light and of the flame; the hue; the flame's extinction
    float crust;
    float veils;
    float half_seconds; // of its own, from the middle of that time to the end
    float blur_reach;   // in texels of the deep image
};

#endif
