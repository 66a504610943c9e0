#include "render/raster/records.h"

// Each batch costs a visit to every block that it touches; much larger ones leave the cache.
enum { BATCH_TEXELS = 1 << 20 };

void records_init(Records *records, Gpu *gpu, Canvas *canvas, const Surfaces *set,
                  const Surfaces *meshes, bool by_tiles) {
    *records = (Records){.gpu = gpu,
                         .canvas = canvas,
                         .by_tiles = by_tiles,
                         .buffer.format = GL_RGBA32UI,
                         .waiting = {.records = &records->buffer, .obstacles = {set, meshes}}};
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
        quads_draw(records->gpu, &records->quads, records->canvas, batch);
    batch->count = 0;
}

void records_route(Records *records, DepthQueue *queue) {
    flush(records);
    records->queue = queue;
}

void records_go_among_gas(Records *records, const DeepImage *gas) {
    flush(records);
    records->waiting.obstacles.gas = gas;
}

int records_capacity(RecordFeatures features) {
    return BATCH_TEXELS / record_texels(features);
}

int records_prepare(Records *records, int count, RecordFeatures features) {
    Batch *batch = &records->waiting;
    // Sums round by where batches end, so that must not depend on the buffer's size so far.
    if (features != batch->features || batch->count + count > records_capacity(features))
        flush(records);
    buffer_grow(records->gpu, &records->buffer, record_bytes(features, batch->count + count),
                record_bytes(features, batch->count));
    batch->features = features;
    return batch->count * record_texels(features);
}

void records_bind(Records *records, int first_texel, int show) {
    buffer_bind_store(records->gpu, &records->buffer, STORE_OUTPUT);
    glUniform1i(gpu_uniform(records->gpu, "first_texel"), first_texel);
    glUniform1i(gpu_uniform(records->gpu, "show"), show);
}

static void fail_to_queue(Gpu *gpu) {
    gpu_fail(gpu, STATUS_BAD_INPUT, "not enough memory to sort the frame's particles by depth");
}

static Groups number_groups(Records *records, int count, const uint32_t *given) {
    Groups groups = {records->next_group, given};
    records->next_group += given ? 0 : (uint32_t)count;
    return groups;
}

void records_commit(Records *records, int count, const uint32_t *groups) {
    RecordFeatures features = records->waiting.features;
    if (!records->queue) {
        number_groups(records, count, groups);
        records->waiting.count += count;
        return;
    }
    const void *written =
        buffer_map_to_read(records->gpu, &records->buffer, record_bytes(features, count));
    if (!written)
        return;
    records_add(records, written, count, features, groups);
    buffer_unmap(&records->buffer);
}

void records_add(Records *records, const void *written, int count, RecordFeatures features,
                 const uint32_t *groups) {
    if (records->queue) {
        if (!depth_queue_add(records->queue, written, count, features,
                             number_groups(records, count, groups)))
            fail_to_queue(records->gpu);
        return;
    }
    int first_texel = records_prepare(records, count, features);
    if (!records->gpu->error)
        glNamedBufferSubData(records->buffer.name, (GLintptr)first_texel * TEXEL_BYTES,
                             (GLsizeiptr)record_bytes(features, count), written);
    records_commit(records, count, groups);
}

void records_draw_queue(Records *records, DepthQueue *queue) {
    records_route(records, NULL);
    if (queue->features & WITH_COVERS && !depth_queue_sort(queue))
        fail_to_queue(records->gpu);
    size_t capacity = (size_t)records_capacity(queue->features);
    for (size_t first = 0; first < queue->count; first += capacity) {
        int count = (int)MIN(capacity, queue->count - first);
        void *target = buffer_map_to_write(records->gpu, &records->buffer,
                                           record_bytes(queue->features, count));
        if (!target)
            break;
        depth_queue_copy(queue, first, count, target);
        buffer_unmap(&records->buffer);
        records->waiting.features = queue->features;
        records->waiting.count = count;
        flush(records);
    }
    depth_queue_empty(queue);
    records->next_group = 0;
}

void records_finish(Records *records) {
    flush(records);
    quads_finish(records->gpu, &records->quads, records->canvas);
}
