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
#define FETCH_SET 6
#define FETCH_SET_SLOTS 7
#define FETCH_FRAMES 8
#define FETCH_ATLAS 9
#define FETCH_JOBS 12
#define FETCH_GREY_ATLAS 13
#define FETCH_MESH_SLOTS 14
#define FETCH_MESH_LAYERS 15 // and one more for each further layer
#define FETCH_STRIPS 20
#define FETCH_SUN_DEPTHS 21
#define FETCH_SHADE 22
#define FETCH_WARP 23
#define FETCH_SUN_MAPS 24
#define FETCH_DEEP_LIGHT 32
#define FETCH_DEEP_MOMENTS 33
#define FETCH_GAS_FINE 34
#define FETCH_GAS_LIGHT 35
#define FETCH_GAS_VELOCITY 36
#define FETCH_GAS_NOISE 37
#define FETCH_GAS_OFFSETS 38 // and one more

// Storage buffer bindings.
#define STORE_OUTPUT 0
#define STORE_EXTRA 1
#define STORE_THIRD 2
#define STORE_FEEDBACK 3
#define STORE_BINDINGS 4

#define UNIFORM_STAGE 0
#define UNIFORM_LIGHTS 1
#define UNIFORM_EMITTER 2
#define UNIFORM_WORK 3
#define UNIFORM_CARRIAGE 4
#define UNIFORM_BINDINGS 5 // that kernels have
#define UNIFORM_GAS 10
#define UNIFORM_DEEP 11

// For structs that are written once for both languages. Each member lies where std140 puts it.
#if defined(GL_core_profile) || defined(__cplusplus)
#define LAYOUT(name) struct name
#define VEC2 vec2
#define VEC4 vec4
#define MAT4 mat4
#define UINT uint
#else
#define LAYOUT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#define VEC2 vec2s
#define VEC4 vec4s
#define MAT4 mat4s
#define UINT uint32_t
#endif
#ifdef GL_core_profile
#define FLAG bool
#else
#define FLAG int
#endif

#define GROUP_SIZE 64

// The canvas is tracked in square blocks, and passes skip those that hold nothing.
#define BLOCK_SIDE 4
#define BLOCK_LIT 1

// The 16-byte texels of a record, and how many of them each sort has. See raster/record.glsl.
#define RECORD_HEAD 0
#define RECORD_COLOR 1
#define DOT_TEXELS 2
#define RECORD_SHAPE 2
#define STREAK_TEXELS 3
#define RECORD_DEPTH 3
#define DEEP_TEXELS 4
#define RECORD_U 4
#define RECORD_V 5
#define RECORD_W 6
#define RECORD_BLUR 7
#define RECORD_FRAMES 8
#define CARD_TEXELS 9
#define RECORD_NORMAL 9
#define LIT_CARD_TEXELS 10

// The texels of four pixels of a layer of surfaces. See common/surface.glsl.
#define SURFACE_TEXELS 9
#define LAYER_LIGHT_TEXELS 4
// The opaque meshes, the translucent ones that are peeled off one by one, and the rest of those.
#define MOST_PEELS 3
#define MOST_MESH_LAYERS (MOST_PEELS + 2)
#define SET_SAMPLES_AT_ONCE 4

// The sizes of what particles/*.glsl and lightning/bolts.comp lay out.
#define INSTANCE_TEXELS 10
#define RUN_TEXELS 7
#define STATE_TEXELS 3
#define BOLT_SEGMENT_TEXELS 4
#define BLOB_TEXELS 2

// What a record shows. The cards are those from FIGURE_SQUARE to FIGURE_RELIEF.
#define FIGURE_ROUND 0U
#define FIGURE_LINE 1U
#define FIGURE_SQUARE 2U
#define FIGURE_OVAL 3U
#define FIGURE_IMAGE 4U
#define FIGURE_RELIEF 5U
#define FIGURE_RIBBON 6U
#define FIGURE_BOX 7U
#define FIGURE_STRIP 0x80000000U
#define FIGURE_MASK 0x80000007U

// A strip's picture has its length, its width and these flags in one word.
#define STRIP_WIDTH_SHIFT 12
#define STRIP_REPEATS 0x1000000U
#define STRIP_IN_COLOR 0x2000000U

// Of bolts, of emitters with few particles and with many, and of gas.
#define MOST_BOLT_LIGHTS 32
#define MOST_LAMP_LIGHTS 8
#define MOST_SPARK_LIGHTS 16
#define MOST_FIRE_LIGHTS 8
#define MOST_LIGHTS (MOST_BOLT_LIGHTS + MOST_LAMP_LIGHTS + MOST_SPARK_LIGHTS + MOST_FIRE_LIGHTS)
// In cells along the sun's rays: how far a solid's shadow is put behind it, and how far towards the
// sun a particle looks, so that neither shades itself.
#define SOLID_CLEARANCE 1.25F
#define SHADOW_BIAS 0.75F
// See render/light/sun_map.h. A texel's samples lie at these offsets from its centre.
#define SUN_SAMPLES_X -0.125F, 0.375F, -0.375F, 0.125F
#define SUN_SAMPLES_Y -0.375F, -0.125F, 0.125F, 0.375F
#define SUN_SLOPE_STEPS 512
#define SUN_TEXELS_IN_RADIUS 3 // of a large particle, at the least
#define SUN_BIAS 0.125F        // in texels: what is no further behind a surface lies on it
#define SUN_TURNS_FOR_POINT 24 // of loops, to read the maps
#define MOST_TAPS 32
#define MOST_PIECES 512
#define LIFE_CHANGE_STEPS 128
#define MOST_BOUNCE_EVENTS 8
#define EVENTS_PER_INVOCATION 256

// A texel of the grey atlas holds 16-bit numbers: a float's bits from this one on, of 2^-86 times
// the value. That is 6 bits of exponent and 10 of fraction, and takes two steps to unpack.
#define GREY_FIRST_BIT 13
#define GREY_EXPONENT 86

// How an element shows in the layer being drawn.
#define SHOW_LIGHT 0
#define SHOW_HOLE 1
#define SHOW_DEPTH 2
// From here on they are vectors: see common/show.glsl.
#define SHOW_MOTION 3
#define SHOW_NORMAL 4
#define SHOW_DISTORTION 5
#define MOST_MOTION 4096 // pixels a frame

#endif
