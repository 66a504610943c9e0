#include "render/canvas.h"

#include <string.h>

void canvas_init(Canvas *canvas) {
    *canvas = (Canvas){
        .light.format = GL_RGBA32F, .sums.format = GL_RGBA32F, .flags_buffer.format = GL_R8I};
}

void canvas_clear(Canvas *canvas) {
    g_free(canvas->flags);
    buffer_clear(&canvas->light);
    buffer_clear(&canvas->flags_buffer);
    buffer_clear(&canvas->sums);
}

static int blocks_for(int pixels) {
    return (pixels + BLOCK_SIDE - 1) / BLOCK_SIDE;
}

static size_t block_count(const Canvas *canvas) {
    return (size_t)canvas->columns * (size_t)canvas->rows;
}

void canvas_resize(Gpu *gpu, Canvas *canvas, const int picture_size[2], bool has_coverage) {
    int picture_width = picture_size[0];
    int picture_height = picture_size[1];
    int spare_blocks =
        (LONGEST_CANVAS_SIDE / BLOCK_SIDE - blocks_for(MAX(picture_width, picture_height)));
    int margin_blocks = MIN(blocks_for(MIN(picture_width, picture_height) / 8), spare_blocks / 2);
    canvas->has_coverage = has_coverage;
    canvas->picture_width = picture_width;
    canvas->picture_height = picture_height;
    canvas->margin = margin_blocks * BLOCK_SIDE;
    canvas->columns = blocks_for(picture_width) + 2 * margin_blocks;
    canvas->rows = blocks_for(picture_height) + 2 * margin_blocks;
    canvas->width = canvas->columns * BLOCK_SIDE;
    canvas->height = canvas->rows * BLOCK_SIDE;
    canvas->flags = g_realloc(canvas->flags, block_count(canvas));
    // Shaders read the zeros at the buffer's end in place of blocks that are not lit.
    const size_t zeros = (size_t)BLOCK_SIDE * TEXEL_BYTES;
    buffer_reserve(gpu, &canvas->light, canvas_bytes(canvas) + zeros);
    buffer_zero(gpu, &canvas->light, canvas->light.capacity - zeros, zeros);
}

void canvas_begin(Canvas *canvas) {
    memset(canvas->flags, 0, block_count(canvas));
}

void canvas_average(Gpu *gpu, Canvas *canvas, int slice, int slice_count) {
    bool is_last = slice == slice_count - 1;
    buffer_reserve(gpu, &canvas->sums, canvas_bytes(canvas));
    g_autoptr(GString) defines = g_string_new(NULL);
    canvas_use_program(gpu, canvas, "raster/average", defines);
    canvas_bind_flags(gpu, canvas);
    buffer_bind_fetch(&canvas->sums, FETCH_INPUT);
    glUniform1i(gpu_uniform(gpu, "is_first"), slice == 0);
    glUniform1f(gpu_uniform(gpu, "weight"), 1 / (float)slice_count);
    canvas_dispatch_rows(gpu, canvas, is_last ? &canvas->light : &canvas->sums);
    if (is_last)
        memset(canvas->flags, BLOCK_LIT, block_count(canvas));
}

void canvas_dispatch_rows(Gpu *gpu, const Canvas *canvas, const Buffer *light) {
    for (Band band = {0}; canvas_next_band(canvas, &band);) {
        canvas_bind_band(gpu, canvas, light, band);
        glUniform1i(gpu_uniform(gpu, "top_row"), band.top * BLOCK_SIDE);
        gpu_dispatch_grid(gpu, canvas->columns, (band.bottom - band.top) * BLOCK_SIDE);
    }
}

bool band_next(Band *band, int rows, size_t row_bytes) {
    // Some passes store one row further.
    size_t most = MOST_WINDOW_BYTES / row_bytes - 1;
    *band = (Band){band->bottom, (int)MIN((size_t)rows, (size_t)band->bottom + most)};
    return band->top < rows;
}

void canvas_bind_band(Gpu *gpu, const Canvas *canvas, const Buffer *light, Band band) {
    size_t row_bytes = canvas_bytes(canvas) / (size_t)canvas->rows;
    buffer_bind_window(gpu, light, STORE_OUTPUT, (size_t)band.top * row_bytes,
                       (size_t)(band.bottom - band.top) * row_bytes);
}

void canvas_bind_flags(Gpu *gpu, Canvas *canvas) {
    buffer_upload(gpu, &canvas->flags_buffer, canvas->flags, block_count(canvas));
    buffer_bind_fetch(&canvas->flags_buffer, FETCH_BLOCKS);
}

void canvas_use_program(Gpu *gpu, const Canvas *canvas, const char *name, GString *defines) {
    define_int(defines, "CANVAS_COVERAGE", canvas->has_coverage);
    define_int(defines, "CANVAS_SHADOWS", canvas->has_shadows);
    define_int(defines, "CANVAS_SET_SHADE", canvas->has_set_shade);
    gpu_use(gpu, gpu_program(gpu, name, defines->str));
    buffer_bind_fetch(&canvas->light, FETCH_CANVAS);

    glUniform1i(gpu_uniform(gpu, "canvas_width"), canvas->width);
    glUniform3i(gpu_uniform(gpu, "picture"), canvas->picture_width, canvas->picture_height,
                canvas->margin);
}
