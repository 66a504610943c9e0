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
    *surfaces =
        (Surfaces){.marks = g_byte_array_new(), .corners.format = GL_R32I, .slots.format = GL_R32I};
    for (int i = 0; i < MOST_MESH_LAYERS; i++)
        surfaces->layers[i].format = GL_RGBA32F;
}

void surfaces_clear(Surfaces *surfaces) {
    g_byte_array_unref(surfaces->marks);
    buffer_clear(&surfaces->corners);
    buffer_clear(&surfaces->slots);
    for (int i = 0; i < MOST_MESH_LAYERS; i++)
        buffer_clear(&surfaces->layers[i]);
}

void surfaces_begin(Surfaces *surfaces, const Canvas *canvas, int row_texels) {
    g_byte_array_set_size(surfaces->marks, (guint)(canvas->columns * canvas->rows));
    memset(surfaces->marks->data, 0, surfaces->marks->len);
    surfaces->bounds = (BlockRange){canvas->columns, canvas->rows, -1, -1};
    surfaces->slot_count = surfaces->layer_count = 0;
    surfaces->row_texels = row_texels;
}

void surfaces_mark(Surfaces *surfaces, const Canvas *canvas, BlockRange blocks) {
    for (int row = blocks.top; row <= blocks.bottom; row++)
        memset(&surfaces->marks->data[row * canvas->columns + blocks.left], BLOCK_LIT,
               (size_t)blocks.right - (size_t)blocks.left + 1);
    BlockRange *bounds = &surfaces->bounds;
    *bounds = (BlockRange){MIN(bounds->left, blocks.left), MIN(bounds->top, blocks.top),
                           MAX(bounds->right, blocks.right), MAX(bounds->bottom, blocks.bottom)};
}

void surfaces_give_slots(Gpu *gpu, Surfaces *surfaces, const Canvas *canvas) {
    size_t blocks = surfaces->marks->len;
    g_autofree int32_t *slots = g_new(int32_t, blocks);
    g_autofree int32_t *corners = g_new(int32_t, blocks);
    int count = 0;
    for (int row = 0, block = 0; row < canvas->rows; row++)
        for (int column = 0; column < canvas->columns; column++, block++) {
            corners[count] = block_corner(column, row);
            slots[block] = surfaces->marks->data[block] ? count++ : -1;
        }
    surfaces->slot_count = count;
    buffer_upload(gpu, &surfaces->slots, slots, blocks * sizeof *slots);
    buffer_upload(gpu, &surfaces->corners, corners, (size_t)count * sizeof *corners);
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
    for (guint block = 0; block < surfaces->marks->len; block++)
        canvas->flags[block] |= surfaces->marks->data[block];
}
