#include "render/raster/depth_queue.h"

#include <string.h>

enum { LENGTH_BITS = 4 };

void pile_clear(Pile *pile) {
    g_free(pile->texels);
    g_free(pile->items);
    *pile = (Pile){0};
}

void pile_empty(Pile *pile) {
    pile->texel_count = pile->count = 0;
    pile->look = 0;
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

bool pile_add(Pile *pile, const void *records, int count, Look look) {
    size_t length = (size_t)look_record_texels(look);
    size_t most_texels = pile->texel_count + (size_t)count * length;
    if (most_texels >> (32 - LENGTH_BITS) ||
        !grow(&pile->texels, &pile->texel_capacity, most_texels, TEXEL_BYTES) ||
        !grow(&pile->items, &pile->capacity, pile->count + (size_t)count, sizeof(SortItem)))
        return false;
    const float *record = records;
    for (int i = 0; i < count; i++, record += 4 * length) {
        if (!(record[2] > 0))
            continue;
        pile->items[pile->count++] =
            (SortItem){sort_key(record[3]), (uint32_t)(pile->texel_count << LENGTH_BITS | length)};
        for (size_t texel = 0; texel < length; texel++)
            memcpy(pile->texels[pile->texel_count++], record + 4 * texel, TEXEL_BYTES);
        pile->look |= look;
    }
    return true;
}

// At equal depth, what was added later is drawn on top.
bool pile_sort(Pile *pile) {
    SortItem *sorted = g_try_new(SortItem, pile->capacity);
    if (!sorted)
        return pile->count == 0;
    sort_items(pile->items, sorted, pile->count);
    g_free(pile->items);
    pile->items = sorted;
    return true;
}

void pile_copy(const Pile *pile, size_t first, int count, void *records) {
    // A dot's third texel: no axis, hardness 1 and no taper.
    static const float plain_shape[4] = {0, 0, 1, 0};
    const size_t ahead = 16;
    size_t stride = (size_t)look_record_texels(pile->look);
    uint32_t(*target)[4] = records;
    for (size_t i = first; i < first + (size_t)count; i++, target += stride) {
        __builtin_prefetch(
            pile->texels[pile->items[MIN(i + ahead, pile->count - 1)].value >> LENGTH_BITS]);
        uint32_t place = pile->items[i].value;
        size_t length = place & ((1 << LENGTH_BITS) - 1);
        for (size_t texel = 0; texel < length; texel++)
            memcpy(target[texel], pile->texels[(place >> LENGTH_BITS) + texel], TEXEL_BYTES);
        if (length == DOT_TEXELS && stride > length)
            memcpy(target[length], plain_shape, TEXEL_BYTES);
    }
}
