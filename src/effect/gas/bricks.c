#include "effect/gas/bricks.h"

#include <sys/mman.h>

Bricks bricks_new(IntQuad size) {
    return (Bricks){size, 1, g_new0(int, (size_t)place_count(size)), NULL};
}

void bricks_clear(Bricks *bricks) {
    g_free(bricks->slots);
    g_free(bricks->links);
    *bricks = (Bricks){0};
}

void bricks_mark(Bricks *bricks, Quad least, Quad greatest) {
    PlaceRange range = places_between(least / GAS_BRICK, greatest / GAS_BRICK, bricks->size);
    EACH_PLACE(at, range.first, range.last)
    bricks->slots[brick_index(bricks->size, at)] = 1;
}

bool bricks_are_marked(const Bricks *bricks) {
    for (int i = 0; i < place_count(bricks->size); i++)
        if (bricks->slots[i])
            return true;
    return false;
}

void bricks_number(Bricks *bricks) {
    for (int i = 0; i < place_count(bricks->size); i++)
        if (bricks->slots[i])
            bricks->slots[i] = bricks->end++;
    bricks->links = g_new0(BrickLinks, (size_t)bricks->end);
    IntQuad first = {0};
    IntQuad last = bricks->size - 1;
    EACH_PLACE(at, first, last) {
        int slot = bricks_slot(bricks, at);
        if (!slot)
            continue;
        bricks->links[slot].place = at;
        for (int side = 0; side < SIDES; side++)
            bricks->links[slot].neighbours[side] = bricks_slot(bricks, brick_beside(at, side));
    }
}

void *allocate_lanes(size_t size) {
    // Faulting fresh memory in by small pages would take a tenth of the solver's time.
    enum { HUGE_PAGE = 2 << 20, CACHE_LINE = 64 };
    size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    void *bytes = g_aligned_alloc(size / alignment + 1, alignment, alignment);
    if (size >= HUGE_PAGE)
        madvise(bytes, size, MADV_HUGEPAGE);
    return bytes;
}

void *room_for(Room *room, size_t size) {
    if (size > room->size) {
        g_aligned_free(room->bytes);
        room->size = size + size / 2;
        room->bytes = allocate_lanes(room->size);
    }
    return room->bytes;
}

void room_clear(Room *room) {
    g_aligned_free(room->bytes);
    *room = (Room){0};
}
