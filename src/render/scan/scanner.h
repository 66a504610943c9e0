// Draws meshes and the set on the CPU, for the tile rasteriser. A software driver would draw and
// read back the whole canvas for each sample; here a tile's samples stay in the cache, and hidden
// parts are left out.
#pragma once

#include "render/meshes/instances.h"
#include "render/meshes/sampling.h"

// Starts zeroed.
typedef struct {
    void *tile;
    uint64_t *set_cells; // for each tile, the cells of the set that are done
} Scanner;

void scanner_clear(Scanner *scanner);

// The set begins empty, and is worked out only where it is wanted. `surfaces` has its blocks
// marked.
void scanner_begin_set(Scanner *scanner, const Canvas *canvas);
void scanner_draw_set(Scanner *scanner, Gpu *gpu, const Sampling *sampling, Surfaces *surfaces,
                      const Demand *demand);

typedef struct {
    Gpu *gpu;
    const Instances *instances; // sorted
    Samplings *samplings;
    const SampleMap *map;
    int peels; // the translucent surfaces of a pixel that are put in order one by one
    Canvas *canvas;
    Surfaces *surfaces; // with their blocks marked; NULL if no sprites follow
} MeshScan;

void scanner_draw_meshes(Scanner *scanner, const MeshScan *given);
