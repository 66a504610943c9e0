// Takes finished tiles to where meshes/gather.comp and compose.comp would: their light onto the
// canvas, and their depths into layers of surfaces.
#pragma once

#include "render/meshes/surfaces.h"
#include "render/scan/tile.h"

typedef struct {
    Gpu *gpu;
    const Stage *stage;
    Canvas *canvas;     // NULL for the set, which has no light
    Surfaces *surfaces; // marked; NULL if no depths are kept
    int first_layer;    // of a tile: 1 if no mesh is opaque
    int most_slots;
    Floats *light, *layers[MOST_MESH_LAYERS]; // mapped
} Store;

// The set's surfaces keep the slots that they have.
Store store_begin_set(Gpu *gpu, const Stage *stage, Surfaces *surfaces, int more_slots);
Store store_begin_meshes(Gpu *gpu, const Stage *stage, Canvas *canvas, Surfaces *surfaces,
                         bool any_opaque);
void store_tile(Store *store, const Tile *tile, Cells wanted);
void store_end(Store *store);
