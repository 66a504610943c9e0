#include "render/raster/depth_queue.h"

#include <string.h>

enum { LENGTH_BITS = 4, GROUP_WORD = offsetof(Record, group) / sizeof(uint32_t) };

void depth_queue_clear(DepthQueue *queue) {
    g_free(queue->texels);
    g_free(queue->items);
    *queue = (DepthQueue){0};
}

void depth_queue_empty(DepthQueue *queue) {
    queue->texel_count = queue->count = 0;
    queue->features = 0;
    queue->has_pieces = false;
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

bool depth_queue_add(DepthQueue *queue, const void *records, int count, RecordFeatures features,
                     Groups groups) {
    size_t length = (size_t)record_texels(features);
    size_t most_texels = queue->texel_count + (size_t)count * length;
    if (most_texels >> (32 - LENGTH_BITS) ||
        !grow(&queue->texels, &queue->texel_capacity, most_texels, TEXEL_BYTES) ||
        !grow(&queue->items, &queue->capacity, queue->count + (size_t)count, sizeof(SortItem)))
        return false;
    if (groups.given && features & WITH_COVERS)
        features |= WITH_GROUPS;
    for (int i = 0; i < count; i++) {
        const Record *record = record_at(records, (size_t)i * length);
        if (!(record->radius > 0))
            continue;
        queue->items[queue->count++] = (SortItem){
            sort_key(record->nearness), (uint32_t)(queue->texel_count << LENGTH_BITS | length)};
        uint32_t(*copy)[4] = queue->texels + queue->texel_count;
        for (size_t texel = 0; texel < length; texel++)
            memcpy(copy[texel], record_at(record, texel), TEXEL_BYTES);
        copy[RECORD_HEAD][GROUP_WORD] = groups.given ? groups.given[i] : groups.first + (uint32_t)i;
        queue->texel_count += length;
        queue->features |= features;
        queue->has_pieces |= groups.given != NULL;
    }
    return true;
}

// Pieces were added after the particles that needed none. This puts each back in its place.
static bool sort_by_group(DepthQueue *queue, SortItem *spare) {
    g_autofree SortItem *order = g_try_new(SortItem, queue->count);
    if (!order)
        return false;
    for (size_t i = 0; i < queue->count; i++)
        spare[i] = (SortItem){queue->texels[queue->items[i].value >> LENGTH_BITS][GROUP_WORD],
                              (uint32_t)i};
    sort_items(spare, order, queue->count);
    for (size_t i = 0; i < queue->count; i++)
        spare[i] = queue->items[order[i].value];
    memcpy(queue->items, spare, queue->count * sizeof *spare);
    return true;
}

bool depth_queue_sort(DepthQueue *queue) {
    g_autofree SortItem *sorted = g_try_new(SortItem, queue->capacity);
    if (!sorted || (queue->has_pieces && !sort_by_group(queue, sorted)))
        return queue->count == 0;
    sort_items(queue->items, sorted, queue->count);
    g_free(queue->items);
    queue->items = g_steal_pointer(&sorted);
    return true;
}

void depth_queue_copy(const DepthQueue *queue, size_t first, int count, void *records) {
    // A dot's shape: no axis, hardness 1, and any coverage.
    static const float plain_shape[4] = {0, 0, 1, 1};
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
        if (length <= RECORD_NORMAL && stride > RECORD_NORMAL)
            memset(target[RECORD_NORMAL], 0, TEXEL_BYTES);
    }
}
