// Carries records from the passes that write them to a rasteriser, through one bounded buffer.
#pragma once

#include "render/raster/depth_queue.h"
#include "render/raster/quads.h"
#include "render/raster/tiles.h"

typedef struct {
    Gpu *gpu;
    Canvas *canvas;
    bool by_tiles;
    Tiles tiles;
    Quads quads;
    Buffer buffer;
    Batch waiting;
    uint32_t next_group;
    DepthQueue *queue; // where records go for now; NULL draws them as they come
} Records;

void records_init(Records *records, Gpu *gpu, Canvas *canvas, const Surfaces *set,
                  const Surfaces *meshes, bool by_tiles);
void records_clear(Records *records);

// Says where the records that follow belong.
void records_route(Records *records, DepthQueue *queue);

// Says what gas they lie among, if any.
void records_go_among_gas(Records *records, const DeepImage *gas);

// The most that records_prepare takes at once.
int records_capacity(RecordFeatures features);

// Makes room for `count` records and returns the texel at which they go. It may draw, so call it
// before putting their program in use, and records_bind after.
int records_prepare(Records *records, int count, RecordFeatures features);
void records_bind(Records *records, int first_texel, int show);
// `groups` is NULL but for pieces of particles; see Groups. Otherwise they count on from
// next_group.
void records_commit(Records *records, int count, const uint32_t *groups);

// In place of those three, for records in plain memory.
void records_add(Records *records, const void *written, int count, RecordFeatures features,
                 const uint32_t *groups);

// Draws a queue, sorted if anything in it covers, and empties it.
void records_draw_queue(Records *records, DepthQueue *queue);

// Leaves everything on the canvas.
void records_finish(Records *records);
