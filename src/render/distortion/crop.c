#include "render/distortion/crop.h"

#include "render/post/row_jobs.h"

BlockRange lit_blocks(const Canvas *canvas, BlockRange within) {
    BlockRange lit = NO_BLOCKS;
    for (int row = within.top; row <= within.bottom; row++)
        for (int column = within.left; column <= within.right; column++)
            if (canvas->flags[row * canvas->columns + column] & BLOCK_LIT)
                lit = blocks_round_both(lit, (BlockRange){column, row, column, row});
    return lit;
}

typedef struct {
    const Crop *crop;
    const DrawnCanvas *drawn;
} Copying;

static void copy_rows(const void *context, int top, int bottom) {
    const Crop *crop = ((const Copying *)context)->crop;
    g_auto(CanvasReader) reader =
        canvas_reader_new(((const Copying *)context)->drawn, crop->left, crop->width);
    for (int y = crop->top + top; y < crop->top + bottom; y++)
        for (int first = 0; first < crop->width; first += STRIP) {
            Floats *pixels = crop_pixel(crop, crop->left + first, y);
            int count = MIN(STRIP, crop->width - first);
            Strip strip;
            if (!canvas_reader_read(&reader, y, first / STRIP, &strip)) {
                memset(pixels, 0, (size_t)count * sizeof *pixels);
                continue;
            }
            for (int i = 0; i < count; i += LANES) {
                Floats channels[4];
                for (int channel = 0; channel < 4; channel++)
                    memcpy(&channels[channel], &strip.of[channel][i], sizeof(Floats));
                *(Square *)(pixels + i) = transposed(channels);
            }
        }
}

void crop_copy(Crop *crop, const DrawnCanvas *drawn, BlockRange blocks) {
    crop->left = blocks.left * BLOCK_SIDE;
    crop->top = blocks.top * BLOCK_SIDE;
    crop->width = (blocks.right - blocks.left + 1) * BLOCK_SIDE;
    crop->height = (blocks.bottom - blocks.top + 1) * BLOCK_SIDE;
    size_t count = (size_t)crop->width * (size_t)crop->height;
    if (count > crop->capacity) {
        g_free(crop->pixels);
        crop->capacity = count + count / 4;
        crop->pixels = g_new(Floats, crop->capacity);
    }
    run_row_jobs(copy_rows, &(Copying){crop, drawn}, crop->height, crop->width, drawn->threads);
}

void crop_clear(Crop *crop) {
    g_free(crop->pixels);
    *crop = (Crop){0};
}
