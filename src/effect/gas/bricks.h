// The bricks of a grid that are in use. Each has a slot, from 1 up, at which arrays keep its cells.
// Slot 0 stands for all the others.
#pragma once

#include "effect/gas/lanes.h"

enum { SIDES = 6 }; // side 2 a is the low one along axis a, and 2 a + 1 the high one

typedef struct {
    IntQuad place; // in bricks
    int neighbours[SIDES];
} BrickLinks;

typedef struct {
    IntQuad size; // of the grid, in bricks
    int end;      // past the last slot
    int *slots;   // for each place, along X, then Y, then Z
    BrickLinks *links;
} Bricks;

// With none in use. Mark some, and then number them.
Bricks bricks_new(IntQuad size);
void bricks_clear(Bricks *bricks);

// Those that hold any of the cells between two corners.
void bricks_mark(Bricks *bricks, Quad least, Quad greatest);
bool bricks_are_marked(const Bricks *bricks);
void bricks_number(Bricks *bricks);

static inline int place_count(IntQuad size) {
    return size[0] * size[1] * size[2];
}

// -1 outside the grid.
static inline int brick_index(IntQuad size, IntQuad place) {
    for (int axis = 0; axis < 3; axis++)
        if (place[axis] < 0 || place[axis] >= size[axis])
            return -1;
    return place[0] + size[0] * (place[1] + size[1] * place[2]);
}

static inline int bricks_slot(const Bricks *bricks, IntQuad place) {
    int index = brick_index(bricks->size, place);
    return index < 0 ? 0 : bricks->slots[index];
}

static inline IntQuad brick_beside(IntQuad place, int side) {
    place[side / 2] += side % 2 ? 1 : -1;
    return place;
}

// The place of cell x + 8 y + 64 z within its brick.
static inline IntQuad cell_in_brick(int number) {
    return (IntQuad){number & 7, number >> 3 & 7, number >> 6, 0};
}

// The reverse, for a cell anywhere in the grid.
static inline int number_in_brick(IntQuad cell) {
    return (cell[0] & 7) + 8 * (cell[1] & 7) + 64 * (cell[2] & 7);
}

typedef struct {
    IntQuad first, last;
} PlaceRange;

// The whole places that hold what lies between two corners, within a grid of `size` of them.
static inline PlaceRange places_between(Quad least, Quad greatest, IntQuad size) {
    Quad end = quad_from_ints(size);
    return (PlaceRange){quad_floor(quad_min(quad_max(least, (Quad){0}), end)),
                        quad_floor(quad_max(quad_min(greatest, end - 1), (Quad){0} - 1))};
}

// Visits the places from one corner to another, both included.
#define EACH_PLACE(at, first, last)                                                                \
    for (IntQuad at = (first); (at)[2] <= (last)[2]; (at)[2]++)                                    \
        for ((at)[1] = (first)[1]; (at)[1] <= (last)[1]; (at)[1]++)                                \
            for ((at)[0] = (first)[0]; (at)[0] <= (last)[0]; (at)[0]++)

// One quantity in a brick.
typedef struct {
    Lanes rows[BRICK_ROWS];
} Plane;

// The same, with those in the bricks on its sides.
typedef struct {
    const Lanes *own, *beside[SIDES];
} Stencil;

// `planes` has one for each slot, `stride` planes apart.
INLINED Stencil stencil_of(const Bricks *bricks, int slot, const Plane *planes, ptrdiff_t stride) {
    Stencil stencil = {.own = planes[slot * stride].rows};
    for (int side = 0; side < SIDES; side++)
        stencil.beside[side] = planes[bricks->links[slot].neighbours[side] * stride].rows;
    return stencil;
}

// The neighbours of a row's cells.
INLINED Lanes stencil_read(const Stencil *stencil, int row, int side) {
    const Lanes *own = stencil->own;
    const Lanes *other = stencil->beside[side];
    switch (side) {
    case 0:
        return SHUFFLE(other[row], own[row], 7, 8, 9, 10, 11, 12, 13, 14);
    case 1:
        return SHUFFLE(own[row], other[row], 1, 2, 3, 4, 5, 6, 7, 8);
    case 2:
        return *(row % 8 > 0 ? own + row - 1 : other + row + 7);
    case 3:
        return *(row % 8 < 7 ? own + row + 1 : other + row - 7);
    case 4:
        return *(row >= 8 ? own + row - 8 : other + row + 56);
    default:
        return *(row < 56 ? own + row + 8 : other + row - 56);
    }
}

// Twice the slope along an axis.
INLINED Lanes stencil_difference(const Stencil *stencil, int row, int axis) {
    return stencil_read(stencil, row, 2 * axis + 1) - stencil_read(stencil, row, 2 * axis);
}

// Memory that only grows, and does not keep its contents when it does.
typedef struct {
    void *bytes;
    size_t size;
} Room;

void *room_for(Room *room, size_t size);
void room_clear(Room *room);

// For large arrays of vectors. Free it with g_aligned_free.
void *allocate_lanes(size_t size);
