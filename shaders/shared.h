// Numbers that C and GLSL must agree on. Both include this file.
#ifndef FULMEN_SHARED_H
#define FULMEN_SHARED_H

// Texture units. A pass uses FETCH_INPUT and FETCH_EXTRA for what only it reads.
#define FETCH_INPUT 0
#define FETCH_EXTRA 1
#define FETCH_CANVAS 2
#define FETCH_BLOCKS 3
#define FETCH_RECORDS 4
#define FETCH_TABLES 5
#define FETCH_SOLID 6
#define FETCH_SURFACE 7
#define FETCH_FRAMES 8
#define FETCH_ATLAS 9
#define FETCH_MATTE 10
#define FETCH_PLATE 11
#define FETCH_JOBS 12
#define FETCH_GLASS 13
#define FETCH_GLASS_SURFACE 14

// Storage buffer bindings.
#define STORE_OUTPUT 0
#define STORE_EXTRA 1
#define STORE_THIRD 2
#define STORE_FEEDBACK 3
#define STORE_BINDINGS 4

#define UNIFORM_STAGE 0
#define UNIFORM_EMITTER 1

#define GROUP_SIZE 64

// The canvas is tracked in square blocks, and passes skip those that hold nothing.
#define BLOCK_SIDE 4
#define BLOCK_LIT 1
#define BLOCK_SOLID 2

// Sizes in 16-byte texels. The layouts are in raster/record.glsl and particle/*.glsl.
#define DOT_TEXELS 2
#define STREAK_TEXELS 3
#define CARD_TEXELS 9
#define INSTANCE_TEXELS 8
#define RUN_TEXELS 5
#define STATE_TEXELS 3
#define BOLT_SEGMENT_TEXELS 3

// What a record shows. The cards are those from FIGURE_SQUARE to FIGURE_RELIEF.
#define FIGURE_ROUND 0U
#define FIGURE_LINE 1U
#define FIGURE_SQUARE 2U
#define FIGURE_OVAL 3U
#define FIGURE_IMAGE 4U
#define FIGURE_RELIEF 5U
#define FIGURE_RIBBON 6U
#define FIGURE_MASK 7U

#define MOST_LIGHTS 16
#define MOST_TAPS 32
#define MOST_BLUR_SEGMENTS 32
#define MOST_BOUNCE_EVENTS 8
#define EVENTS_PER_INVOCATION 256
#define MOST_FILTER_TAPS 12
#define EMITTER_SLOTS 128

// How an element shows in the layer being drawn.
#define SHOW_LIGHT 0
#define SHOW_HOLE 1
#define SHOW_DEPTH 2

#endif
