// Reads the finished canvas, less what the matte hides.
#pragma once

#include "render/canvas.h"
#include "render/post/stretch.h"

typedef struct {
    const Canvas *canvas;
    const float *light; // its buffer, mapped
    const Image *matte; // or NULL
    int threads;        // that may work on it
} DrawnCanvas;

typedef struct {
    DrawnCanvas drawn;
    int left, strip_count;
    Stretch *matte;
    int block_row;
    uint32_t *lit; // for each strip of that row of blocks, a bit for each block
} CanvasReader;

// For `width` pixels of each row, from the canvas's column `left` on, which starts a block.
CanvasReader canvas_reader_new(const DrawnCanvas *drawn, int left, int width);
void canvas_reader_clear(CanvasReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CanvasReader, canvas_reader_clear)

// `y` is a row of the canvas. Where nothing was drawn it returns false and leaves `strip` alone.
bool canvas_reader_read(CanvasReader *reader, int y, int strip_index, Strip *strip);
