#include "render/post/canvas_reader.h"

enum { STRIP_BLOCKS = STRIP / BLOCK_SIDE, STRIPS_AHEAD = 3 };

CanvasReader canvas_reader_new(const DrawnCanvas *drawn, int left, int width) {
    const Canvas *canvas = drawn->canvas;
    int count = strips_for(width);
    return (CanvasReader){*drawn,
                          left,
                          count,
                          stretch_new(drawn->matte, canvas->picture_width, canvas->picture_height,
                                      left - canvas->margin, count),
                          .block_row = -1,
                          .lit = g_new(uint32_t, count)};
}

void canvas_reader_clear(CanvasReader *reader) {
    g_clear_pointer(&reader->matte, stretch_free);
    g_free(reader->lit);
}

static void find_lit_blocks(CanvasReader *reader, int block_row) {
    const Canvas *canvas = reader->drawn.canvas;
    const uint8_t *flags = canvas->flags + (ptrdiff_t)block_row * canvas->columns;
    for (int index = 0; index < reader->strip_count; index++) {
        int first = reader->left / BLOCK_SIDE + index * STRIP_BLOCKS;
        uint32_t lit = 0;
        for (int column = MIN(first + STRIP_BLOCKS, canvas->columns) - 1; column >= first; column--)
            lit = 2 * lit + ((flags[column] & BLOCK_LIT) != 0);
        reader->lit[index] = lit;
    }
    reader->block_row = block_row;
}

// See common/light_rows.glsl. Blocks that are not lit hold old frames' light.
INLINED void gather(const float *restrict light, size_t first, int channels, uint32_t lit,
                    Strip *restrict strip) {
    static const float nothing[4 * BLOCK_SIDE];
    const float *const sources[] = {nothing, light};
#pragma GCC unroll 16
    for (int block = 0; block < STRIP_BLOCKS; block++) {
        // Which blocks are lit is too irregular for a branch.
        size_t is_lit = lit >> block & 1;
        const float *texels =
            sources[is_lit] + (-is_lit & (first + (size_t)(block * channels * BLOCK_SIDE)));
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++)
            memcpy(&strip->of[channel][block * BLOCK_SIDE],
                   channel < channels ? texels + channel * BLOCK_SIDE : nothing,
                   BLOCK_SIDE * sizeof(float));
    }
}

WIDE static void hide(Stretch *matte, int y, int strip_index, Strip *restrict strip) {
    Strip hidden;
    stretch_read(matte, y, strip_index, &hidden);
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] *= 1 - saturated(hidden.of[RED][i]);
}

// The CPU does not foresee reads that skip blocks.
INLINED void prefetch(const CanvasReader *reader, size_t pixel) {
    const size_t cache_line_floats = 16;
    size_t channels = 3 + reader->drawn.canvas->has_coverage;
    for (size_t i = 0; i < channels * STRIP; i += cache_line_floats)
        __builtin_prefetch(reader->drawn.light + channels * pixel + i);
}

bool canvas_reader_read(CanvasReader *reader, int y, int strip_index, Strip *strip) {
    const Canvas *canvas = reader->drawn.canvas;
    if (reader->block_row != y / BLOCK_SIDE)
        find_lit_blocks(reader, y / BLOCK_SIDE);
    size_t pixel = (size_t)y * (size_t)canvas->width + (size_t)(reader->left + strip_index * STRIP);
    if (strip_index + STRIPS_AHEAD < reader->strip_count && reader->lit[strip_index + STRIPS_AHEAD])
        prefetch(reader, pixel + (size_t)STRIPS_AHEAD * STRIP);
    uint32_t lit = reader->lit[strip_index];
    if (!lit)
        return false;
    if (canvas->has_coverage)
        gather(reader->drawn.light, 4 * pixel, 4, lit, strip);
    else
        gather(reader->drawn.light, 3 * pixel, 3, lit, strip);
    if (reader->matte)
        hide(reader->matte, y - canvas->margin, strip_index, strip);
    return true;
}
