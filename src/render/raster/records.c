#include "render/raster/records.h"

// Each batch costs a visit to every block that it touches; much larger ones leave the cache.
enum { BATCH_TEXELS = 1 << 20 };

void records_init(Records *records, Gpu *gpu, Canvas *canvas, const Stage *stage, bool by_tiles) {
    *records = (Records){.gpu = gpu,
                         .canvas = canvas,
                         .stage = stage,
                         .by_tiles = by_tiles,
                         .buffer.format = GL_RGBA32UI,
                         .waiting.records = &records->buffer};
    tiles_init(&records->tiles);
}

void records_clear(Records *records) {
    tiles_clear(&records->tiles);
    quads_clear(&records->quads);
    buffer_clear(&records->buffer);
}

static void flush(Records *records) {
    Batch *batch = &records->waiting;
    if (batch->count > 0 && records->by_tiles)
        tiles_draw(records->gpu, &records->tiles, records->canvas, batch);
    else if (batch->count > 0)
        quads_draw(records->gpu, &records->quads, records->canvas, batch, records->stage->defines);
    batch->count = 0;
}

void records_route(Records *records, int order, Pile *pile) {
    flush(records);
    records->waiting.order = order;
    records->pile = pile;
}

int records_capacity(Look look) {
    return BATCH_TEXELS / look_record_texels(look);
}

int records_prepare(Records *records, int count, Look look) {
    Batch *batch = &records->waiting;
    // Sums round by where batches end, so that must not depend on the buffer's size so far.
    if (look != batch->look || batch->count + count > records_capacity(look))
        flush(records);
    buffer_grow(records->gpu, &records->buffer, look_record_bytes(look, batch->count + count),
                look_record_bytes(look, batch->count));
    batch->look = look;
    return batch->count * look_record_texels(look);
}

void records_bind(Records *records, int first_texel, int show) {
    buffer_bind_store(&records->buffer, STORE_OUTPUT);
    glUniform1i(gpu_uniform(records->gpu, "first_texel"), first_texel);
    glUniform1i(gpu_uniform(records->gpu, "show"), show);
}

static void fail_to_pile(Gpu *gpu) {
    gpu_fail(gpu, STATUS_BAD_INPUT, "not enough memory to sort the frame's particles by depth");
}

void records_commit(Records *records, int count) {
    Look look = records->waiting.look;
    if (!records->pile) {
        records->waiting.count += count;
        return;
    }
    const void *written =
        buffer_map_to_read(records->gpu, &records->buffer, look_record_bytes(look, count));
    if (!written)
        return;
    if (!pile_add(records->pile, written, count, look))
        fail_to_pile(records->gpu);
    buffer_unmap(&records->buffer);
}

void records_draw_pile(Records *records, Pile *pile) {
    records_route(records, records->waiting.order, NULL);
    if (pile->look & LOOK_COVERS && !pile_sort(pile))
        fail_to_pile(records->gpu);
    size_t capacity = (size_t)records_capacity(pile->look);
    for (size_t first = 0; first < pile->count; first += capacity) {
        int count = (int)MIN(capacity, pile->count - first);
        void *target = buffer_map_to_write(records->gpu, &records->buffer,
                                           look_record_bytes(pile->look, count));
        if (!target)
            break;
        pile_copy(pile, first, count, target);
        buffer_unmap(&records->buffer);
        records->waiting.look = pile->look;
        records->waiting.count = count;
        flush(records);
    }
    pile_empty(pile);
}

void records_finish(Records *records) {
    flush(records);
    quads_finish(records->gpu, &records->quads, records->canvas);
}
