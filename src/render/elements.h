// A scene's elements, in the sequence in which they reach the canvas.
#pragma once

#include "effect/placing/copies.h"
#include "render/element.h"
#include "render/gas/gases.h"
#include "render/particles/gas_particles.h"

// The elements of one `order`, which mix by depth.
typedef struct {
    const Element *first, *end;
    bool has_sprites, sprites_cover, has_gas;
} Tier;

typedef struct {
    Gpu *gpu;
    Stage *stage;
    Lightning *lightning;
    GasParticles *gas_particles;
    GasPlayer *gas_player;
    Gases *gases;
    Copies copies;
    Emitters emitters;
    Spawning spawning;
    GArray *sequence; // by order, and within one by features, so that like records share batches
    GArray *tiers;
} Elements;

void elements_init(Elements *elements, Gpu *gpu, Stage *stage);
void elements_clear(Elements *elements);

// Lists the copies that a frame may show. Returns how many slices their clocks need.
int elements_begin_frame(Elements *elements, const Shutter *shutter);

// Moves them and the stage to a slice of a frame.
void elements_begin(Elements *elements, const Shutter *shutter);

void elements_evaluate(Elements *elements, const Element *element, const Output *output);

// Whether a layer's name is the element's, or that of an effect that holds it.
bool element_is_named(const Element *element, const char *name);
