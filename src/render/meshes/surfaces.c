#include "render/meshes/surfaces.h"

#include <string.h>

static int block_at(float pixel, int blocks) {
    return (int)glm_clamp(pixel / BLOCK_SIDE, 0, (float)blocks - 1);
}

BlockRange blocks_between(const Canvas *canvas, vec2s least, vec2s greatest) {
    return (BlockRange){block_at(least.x, canvas->columns), block_at(least.y, canvas->rows),
                        block_at(greatest.x, canvas->columns), block_at(greatest.y, canvas->rows)};
}

void surfaces_init(Surfaces *surfaces) {
    *surfaces = (Surfaces){.corners.format = GL_R32I, .slots.format = GL_R32I};
    for (int i = 0; i < MOST_MESH_LAYERS; i++)
        surfaces->layers[i].format = GL_RGBA32F;
}

void surfaces_clear(Surfaces *surfaces) {
    g_free(surfaces->marks);
    g_free(surfaces->slot_corners);
    g_free(surfaces->block_slots);
    g_free(surfaces->slot_depths);
    buffer_clear(&surfaces->corners);
    buffer_clear(&surfaces->slots);
    for (int i = 0; i < MOST_MESH_LAYERS; i++)
        buffer_clear(&surfaces->layers[i]);
}

static size_t block_count(const Surfaces *surfaces) {
    return (size_t)surfaces->columns * (size_t)surfaces->rows;
}

void surfaces_begin(Surfaces *surfaces, const Canvas *canvas, int row_texels) {
    surfaces->columns = canvas->columns;
    surfaces->rows = canvas->rows;
    size_t blocks = block_count(surfaces);
    surfaces->marks = g_renew(uint8_t, surfaces->marks, blocks);
    surfaces->slot_corners = g_renew(int32_t, surfaces->slot_corners, blocks);
    surfaces->block_slots = g_renew(int32_t, surfaces->block_slots, blocks);
    surfaces->slot_depths = g_renew(SlotDepths, surfaces->slot_depths, blocks);
    memset(surfaces->marks, 0, blocks);
    memset(surfaces->block_slots, -1, blocks * sizeof(int32_t));
    surfaces->bounds = NO_BLOCKS;
    surfaces->slot_count = surfaces->layer_count = 0;
    surfaces->row_texels = row_texels;
}

void surfaces_mark(Surfaces *surfaces, BlockRange blocks) {
    for (int row = blocks.top; row <= blocks.bottom; row++)
        memset(&surfaces->marks[row * surfaces->columns + blocks.left], BLOCK_LIT,
               (size_t)blocks.right - (size_t)blocks.left + 1);
    surfaces->bounds = blocks_round_both(surfaces->bounds, blocks);
}

int surfaces_count_marked(const Surfaces *surfaces) {
    int count = 0;
    for (size_t block = 0; block < block_count(surfaces); block++)
        count += surfaces->marks[block] != 0;
    return count;
}

void surfaces_add_slots(Surfaces *surfaces, BlockRange blocks) {
    blocks = blocks_in_both(blocks, surfaces->bounds);
    for (int row = blocks.top; row <= blocks.bottom; row++)
        for (int column = blocks.left; column <= blocks.right; column++)
            if (surfaces_is_marked(surfaces, column, row))
                surfaces_add_slot(surfaces, column, row);
}

void surfaces_upload_slots(Gpu *gpu, Surfaces *surfaces) {
    buffer_upload(gpu, &surfaces->slots, surfaces->block_slots,
                  block_count(surfaces) * sizeof(int32_t));
    buffer_upload(gpu, &surfaces->corners, surfaces->slot_corners,
                  (size_t)surfaces->slot_count * sizeof(int32_t));
}

void surfaces_require(const Surfaces *surfaces, const Demand *demand) {
    if (surfaces->supply && surfaces->layer_count > 0)
        surfaces->supply(surfaces->owner, demand);
}

void surfaces_bind(const Surfaces *surfaces, int slots_unit, int first_layer_unit) {
    buffer_bind_fetch(&surfaces->slots, slots_unit);
    for (int i = 0; i < surfaces->layer_count; i++)
        buffer_bind_fetch(&surfaces->layers[i], first_layer_unit + i);
}

void surfaces_compose(Gpu *gpu, const Surfaces *surfaces, Canvas *canvas) {
    if (surfaces->layer_count == 0)
        return;
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, "MESH_LAYERS", surfaces->layer_count);
    canvas_use_program(gpu, canvas, "meshes/compose", defines);
    canvas_bind_flags(gpu, canvas);
    surfaces_bind(surfaces, FETCH_MESH_SLOTS, FETCH_MESH_LAYERS);
    buffer_bind_fetch(&surfaces->corners, FETCH_JOBS);
    glUniform1i(gpu_uniform(gpu, "slot_count"), surfaces->slot_count);
    glUniform1i(gpu_uniform(gpu, "row_texels"), surfaces->row_texels);
    for (Band band = {0}; canvas_next_band(canvas, &band);) {
        canvas_bind_band(gpu, canvas, &canvas->light, band);
        glUniform2i(gpu_uniform(gpu, "band"), band.top, band.bottom);
        gpu_dispatch(gpu, surfaces->slot_count * BLOCK_SIDE);
    }
    for (size_t block = 0; block < block_count(surfaces); block++)
        canvas->flags[block] |= surfaces->marks[block];
}
