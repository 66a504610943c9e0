// Records held back on the CPU, to be drawn later and, where any covers, from back to front.
#pragma once

#include "render/raster/batch.h"
#include "render/sort.h"

typedef struct {
    uint32_t (*texels)[4];
    size_t texel_count, texel_capacity;
    SortItem *items; // each value is a first texel times 16, plus a length in texels
    size_t count, capacity;
    Look look; // of all that it holds
} Pile;

void pile_clear(Pile *pile);
void pile_empty(Pile *pile);

// Keeps those that are not empty. Both return false when memory runs out.
bool pile_add(Pile *pile, const void *records, int count, Look look);
bool pile_sort(Pile *pile);

// Writes `count` records, all as long as the pile's look needs.
void pile_copy(const Pile *pile, size_t first, int count, void *records);
