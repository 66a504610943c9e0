#include "render/raster/depth_queue.h"

#include <string.h>

enum { LENGTH_BITS = 4 };

void depth_queue_clear(DepthQueue *queue) {
    g_free(queue->texels);
    g_free(queue->items);
    *queue = (DepthQueue){0};
}

void depth_queue_empty(DepthQueue *queue) {
    queue->texel_count = queue->count = 0;
    queue->features = 0;
}

static bool grow(void *array, size_t *capacity, size_t needed, size_t item_bytes) {
    if (needed <= *capacity)
        return true;
    void *grown = g_try_realloc_n(*(void **)array, needed + needed / 2, item_bytes);
    if (grown) {
        *(void **)array = grown;
        *capacity = needed + needed / 2;
    }
    return grown;
}

bool depth_queue_add(DepthQueue *queue, const void *records, int count, RecordFeatures features) {
    size_t length = (size_t)record_texels(features);
    size_t most_texels = queue->texel_count + (size_t)count * length;
    if (most_texels >> (32 - LENGTH_BITS) ||
        !grow(&queue->texels, &queue->texel_capacity, most_texels, TEXEL_BYTES) ||
        !grow(&queue->items, &queue->capacity, queue->count + (size_t)count, sizeof(SortItem)))
        return false;
    const float *record = records;
    for (int i = 0; i < count; i++, record += 4 * length) {
        if (!(record[2] > 0))
            continue;
        queue->items[queue->count++] =
            (SortItem){sort_key(record[3]), (uint32_t)(queue->texel_count << LENGTH_BITS | length)};
        for (size_t texel = 0; texel < length; texel++)
            memcpy(queue->texels[queue->texel_count++], record + 4 * texel, TEXEL_BYTES);
        queue->features |= features;
    }
    return true;
}

// At equal depth, what was added later is drawn on top.
bool depth_queue_sort(DepthQueue *queue) {
    SortItem *sorted = g_try_new(SortItem, queue->capacity);
    if (!sorted)
        return queue->count == 0;
    sort_items(queue->items, sorted, queue->count);
    g_free(queue->items);
    queue->items = sorted;
    return true;
}

void depth_queue_copy(const DepthQueue *queue, size_t first, int count, void *records) {
    // A dot's third texel: no axis, hardness 1 and no taper.
    static const float plain_shape[4] = {0, 0, 1, 0};
    const size_t ahead = 16;
    size_t stride = (size_t)record_texels(queue->features);
    uint32_t(*target)[4] = records;
    for (size_t i = first; i < first + (size_t)count; i++, target += stride) {
        __builtin_prefetch(
            queue->texels[queue->items[MIN(i + ahead, queue->count - 1)].value >> LENGTH_BITS]);
        uint32_t place = queue->items[i].value;
        size_t length = place & ((1 << LENGTH_BITS) - 1);
        for (size_t texel = 0; texel < length; texel++)
            memcpy(target[texel], queue->texels[(place >> LENGTH_BITS) + texel], TEXEL_BYTES);
        if (length == DOT_TEXELS && stride > length)
            memcpy(target[length], plain_shape, TEXEL_BYTES);
    }
}
