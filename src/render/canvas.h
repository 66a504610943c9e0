// The linear light of one frame: the picture, and a margin from which light still glows into it.
#pragma once

#include "gpu/buffer.h"
#include "shaders/shared.h"

// The largest texture that every OpenGL 4.5 driver takes.
enum { LONGEST_CANVAS_SIDE = 16384 };

typedef struct {
    int picture_width, picture_height, margin;
    int width, height; // whole blocks
    int columns, rows; // of blocks
    // See common/light_rows.glsl. Only blocks flagged BLOCK_LIT hold this frame's values.
    Buffer light;
    Buffer sums;    // of the shutter's slices so far
    uint8_t *flags; // BLOCK_ flags
    Buffer flags_buffer;
    bool has_coverage;  // else the alpha channel is not kept
    bool has_shadows;   // on `lit` particles
    bool has_set_shade; // likewise
    bool has_holes;     // some records are SHOW_HOLE
    int show;           // what the others are
} Canvas;

void canvas_init(Canvas *canvas);
void canvas_clear(Canvas *canvas);
void canvas_resize(Gpu *gpu, Canvas *canvas, const int picture_size[2], bool has_coverage);

// Makes it empty.
void canvas_begin(Canvas *canvas);

// Takes what it holds as one of a frame's slices. After the last, it holds their mean.
void canvas_average(Gpu *gpu, Canvas *canvas, int slice, int slice_count);

static inline size_t canvas_bytes(const Canvas *canvas) {
    return (size_t)canvas->width * (size_t)canvas->height * sizeof(float) *
           (3 + canvas->has_coverage);
}

// A block's top left pixel, as shaders unpack it.
static inline int32_t block_corner(int column, int row) {
    return column * BLOCK_SIDE | row * BLOCK_SIDE << 16;
}

// Rows of blocks, few enough that what a pass stores for them fits one window of a buffer.
typedef struct {
    int top, bottom; // the bottom row is not part of it
} Band;

// Start with a zeroed band. Returns false after the last.
bool band_next(Band *band, int rows, size_t row_bytes);

static inline bool canvas_next_band(const Canvas *canvas, Band *band) {
    return band_next(band, canvas->rows, canvas_bytes(canvas) / (size_t)canvas->rows);
}

// Lets shaders store to a band of the light, or of a buffer that is laid out like it.
void canvas_bind_band(Gpu *gpu, const Canvas *canvas, const Buffer *light, Band band);

// Runs the program in use for each four pixels of each row, counted from its uniform `top_row`.
void canvas_dispatch_rows(Gpu *gpu, const Canvas *canvas, const Buffer *light);

// Binds the flags as they are now to FETCH_BLOCKS.
void canvas_bind_flags(Gpu *gpu, Canvas *canvas);

// Puts a program that reads or writes the canvas in use, and binds the light to FETCH_CANVAS.
void canvas_use_program(Gpu *gpu, const Canvas *canvas, const char *name, GString *defines);
