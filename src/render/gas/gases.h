// Gases as elements. Evaluating one only lists its copies; a tier's are then drawn together.
#pragma once

#include "render/element.h"
#include "render/gas/march.h"

// What all of a renderer's gases share. Only one at a time is held as a volume.
typedef struct {
    Gpu *gpu;
    Stage *stage;
    GasPlayer *player;
    GArray *listed; // SeenGases
    DeepImage image;
    GasLamp lamp; // for those that are listed next

    SeenGas held; // in `volume`, or zero
    bool is_lit;  // by its lamp, and in `grids`
    GasVolume volume;
    GasGrids grids;
    Buffer block_buffer;
} Gases;

Gases *gases_new(Gpu *gpu, Stage *stage, GasPlayer *player);
void gases_free(Gases *gases);

Element gas_element(Gases *gases, const EffectNode *node, const Gas *gas);

// Lays the listed gases over the canvas, and empties the list. Returns what later sprites go
// among, or NULL.
const DeepImage *gases_draw(Gases *gases, Canvas *canvas, const Surfaces *set,
                            const Surfaces *meshes, bool has_later_sprites);
