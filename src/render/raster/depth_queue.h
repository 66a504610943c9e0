// Records held back on the CPU, to be drawn later and, where any covers, from back to front.
#pragma once

#include "render/raster/batch.h"
#include "render/sort.h"

typedef struct {
    uint32_t (*texels)[4];
    size_t texel_count, texel_capacity;
    SortItem *items; // each value is a first texel times 16, plus a length in texels
    size_t count, capacity;
    bool has_pieces;
    RecordFeatures features; // of all that it holds
} DepthQueue;

void depth_queue_clear(DepthQueue *queue);
void depth_queue_empty(DepthQueue *queue);

// Which group each of some records belongs to. At equal depth, higher groups are drawn on top.
typedef struct {
    uint32_t first;        // each record is the next group,
    const uint32_t *given; // or else these say: they are pieces of particles that came before
} Groups;

// Keeps those that are not empty. Both return false when memory runs out.
bool depth_queue_add(DepthQueue *queue, const void *records, int count, RecordFeatures features,
                     Groups groups);
bool depth_queue_sort(DepthQueue *queue);

// Writes `count` records, all as long as the queue's features need.
void depth_queue_copy(const DepthQueue *queue, size_t first, int count, void *records);
