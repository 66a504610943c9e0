#include "effect/gas/advection.h"

// An unpacked block of cells. Places here are in cells from the centre of a brick's first.
typedef struct {
    IntQuad first, last;
    IntQuad strides;
    const Lanes *origin; // where the cell at place 0 is, or would be
    bool has_matter;
} Window;

static void free_room(void *room) {
    room_clear(room);
    g_free(room);
}

static Room *room_of_thread(void) {
    static GPrivate rooms = G_PRIVATE_INIT(free_room);
    if (!g_private_get(&rooms))
        g_private_set(&rooms, g_new0(Room, 1));
    return g_private_get(&rooms);
}

INLINED ptrdiff_t window_index(const Window *window, IntQuad place) {
    return place[0] + place[1] * window->strides[1] + place[2] * window->strides[2];
}

// Unpacks the window's part of the brick that is `away` from its own.
INLINED void fill_from(Window *window, const PackedBrick *brick, IntQuad away) {
    IntQuad corner = away * GAS_BRICK;
    IntQuad first = window->first - corner;
    IntQuad last = window->last - corner;
    bool has_matter = true;
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = MAX(first[axis], 0);
        last[axis] = MIN(last[axis], GAS_BRICK - 1);
        has_matter &= brick->first[axis] <= last[axis] && brick->last[axis] >= first[axis];
    }
    window->has_matter |= has_matter;
    Lanes scale = brick->scale;
    ptrdiff_t up = window->strides[1];
    int pairs = (last[0] - first[0] + 1) / 2;
    for (int z = first[2]; z <= last[2]; z++) {
        const IntLanes *from = brick->pairs + (first[0] + 8 * first[1] + 64 * z) / 2;
        Lanes *to = (Lanes *)window->origin +
                    window_index(window, corner + (IntQuad){first[0], first[1], z});
        for (int rows = last[1] - first[1]; rows >= 0; rows--, from += 4, to += up)
            for (ptrdiff_t i = 0; i < pairs; i++)
                pair_unpack(from[i], scale, to + 2 * i);
    }
}

// With all that a cubic reads between two corners.
WIDE static void window_cover(Window *window, const Snapshot *snapshot, IntQuad place, Quad least,
                              Quad greatest) {
    IntQuad first = quad_floor(least) - 1;
    IntQuad last = quad_floor(greatest) + 2;
    IntQuad outside = (first < window->first) | (last > window->last);
    if (window->origin && !(outside[0] | outside[1] | outside[2]))
        return;
    first[0] &= ~1;
    last[0] |= 1;
    // Places round the brick itself keep `origin` within the block.
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = MIN(first[axis], 0);
        last[axis] = MAX(last[axis], 1);
    }
    IntQuad size = last - first + 1;
    *window = (Window){first, last, .strides = {1, size[0], size[0] * size[1]}};
    Lanes *cells = room_for(room_of_thread(), sizeof(Lanes) * (size_t)place_count(size));
    window->origin = cells - window_index(window, first);
    IntQuad first_brick = first >> 3;
    IntQuad last_brick = last >> 3;
    EACH_PLACE(away, first_brick, last_brick)
    fill_from(window, &snapshot->packed[bricks_slot(&snapshot->bricks, place + away)], away);
}

// `cell` is the first of eight.
INLINED Lanes linear_at(const Lanes *cell, ptrdiff_t up, ptrdiff_t back, float x, float y,
                        float z) {
    Lanes lines[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const Lanes *pair = cell + i % 2 * up + i / 2 * back;
        lines[i] = LERP(pair[0], pair[1], x);
    }
    return LERP(LERP(lines[0], lines[1], y), LERP(lines[2], lines[3], y), z);
}

// Where each of a brick's cells reads.
typedef struct {
    Plane axes[3];
} Places;

// A row of places, as the cells before them and the shares of the way to the next.
typedef struct {
    IntLanes indices;
    Lanes shares[3];
} Taps;

INLINED Taps taps_of(const Window *window, const Places *places, int row) {
    Taps taps = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        Lanes place = places->axes[axis].rows[row];
        IntLanes cell = __builtin_convertvector(place + 1024, IntLanes) - 1024;
        taps.shares[axis] = place - lanes_from_ints(cell);
        taps.indices += cell * window->strides[axis];
    }
    return taps;
}

INLINED void sample_linear(const Window *window, const Places *places, Plane *planes) {
    ptrdiff_t up = window->strides[1];
    ptrdiff_t back = window->strides[2];
    for (int row = 0; row < BRICK_ROWS; row++) {
        Taps taps = taps_of(window, places, row);
        Lanes cells[8];
        for (int x = 0; x < 8; x++)
            cells[x] = linear_at(window->origin + taps.indices[x], up, back, taps.shares[0][x],
                                 taps.shares[1][x], taps.shares[2][x]);
        lanes_transpose(cells, 1, &planes->rows[row], BRICK_ROWS);
    }
}

// Lagrange's, for the cells from one before the place to two after.
INLINED void cubic_weights(Lanes share, Lanes weights[4]) {
    Lanes inner = share * (share - 1) * (1.0F / 6);
    Lanes outer = (share + 1) * (share - 2) * 0.5F;
    weights[0] = inner * (2 - share);
    weights[1] = outer * (share - 1);
    weights[2] = outer * -share;
    weights[3] = inner * (share + 1);
}

INLINED Lanes cubic_at(const Lanes *cell, ptrdiff_t up, ptrdiff_t back, Lanes weights[3][4],
                       int x) {
    Lanes along[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        along[i] = lanes_of(weights[0][i][x]);
    Lanes sum = {0};
    const Lanes *slice = cell - 1 - up - back;
    for (int k = 0; k < 4; k++, slice += back) {
        Lanes lines[4];
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) {
            const Lanes *line = slice + j * up;
            lines[j] = ((line[0] * along[0] + line[1] * along[1]) +
                        (line[2] * along[2] + line[3] * along[3])) *
                       weights[1][j][x];
        }
        sum += ((lines[0] + lines[1]) + (lines[2] + lines[3])) * weights[2][k][x];
    }
    return sum;
}

// Velocity may overshoot, which keeps swirls alive.
INLINED Lanes within_neighbours(Lanes value, const Lanes *cell, ptrdiff_t up, ptrdiff_t back) {
    Lanes least = lanes_min(cell[0], cell[1]);
    Lanes most = lanes_max(cell[0], cell[1]);
#pragma GCC unroll 3
    for (int i = 1; i < 4; i++) {
        const Lanes *pair = cell + i % 2 * up + i / 2 * back;
        least = lanes_min(least, lanes_min(pair[0], pair[1]));
        most = lanes_max(most, lanes_max(pair[0], pair[1]));
    }
    return SHUFFLE(value, lanes_min(lanes_max(value, least), most), 0, 1, 2, 11, 12, 13, 14, 15);
}

INLINED void sample_cubic(const Window *window, const Places *places, Plane *planes) {
    ptrdiff_t up = window->strides[1];
    ptrdiff_t back = window->strides[2];
    for (int row = 0; row < BRICK_ROWS; row++) {
        Taps taps = taps_of(window, places, row);
        Lanes weights[3][4];
        for (int axis = 0; axis < 3; axis++)
            cubic_weights(taps.shares[axis], weights[axis]);
        Lanes cells[8];
        for (int x = 0; x < 8; x++) {
            const Lanes *cell = window->origin + taps.indices[x];
            cells[x] = within_neighbours(cubic_at(cell, up, back, weights, x), cell, up, back);
        }
        lanes_transpose(cells, 1, &planes->rows[row], BRICK_ROWS);
    }
}

typedef struct {
    Quad least, greatest;
} Extent;

// Goes back from each cell with the velocities in `planes`, but not below `floor`.
INLINED Extent go_back(const Plane *planes, float time, float most, float floor, Places *places) {
    Extent extent = {0};
    for (int axis = 0; axis < 3; axis++) {
        Lanes least = lanes_of(INFINITY);
        Lanes greatest = -least;
        for (int row = 0; row < BRICK_ROWS; row++) {
            Lanes own = axis == 0 ? LANE_NUMBERS : lanes_of((float)(axis == 1 ? row % 8 : row / 8));
            Lanes place = own - lanes_clamp(planes[axis].rows[row] * time, -most, most);
            place = lanes_max(place, lanes_of(axis == 1 ? floor : -INFINITY));
            places->axes[axis].rows[row] = place;
            least = lanes_min(least, place);
            greatest = lanes_max(greatest, place);
        }
        extent.least[axis] = -lanes_greatest(-least);
        extent.greatest[axis] = lanes_greatest(greatest);
    }
    return extent;
}

// A midpoint in still air would leave a fast cell where it is, to gather speed for ever. So the
// midpoint's velocity may differ from the cell's own by little more than half of that.
INLINED void keep_near(const Plane own[3], float time, Plane midpoint[3]) {
    float slack = 0.25F / MAX(fabsf(time), 1e-3F);
    for (int row = 0; row < BRICK_ROWS; row++) {
        Lanes speed = {0};
        Lanes change = lanes_of(1e-12F);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            Lanes difference = midpoint[axis].rows[row] - own[axis].rows[row];
            speed += own[axis].rows[row] * own[axis].rows[row];
            change += difference * difference;
        }
        Lanes share = lanes_min(lanes_sqrt((speed * 0.25F + slack * slack) / change), lanes_of(1));
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            midpoint[axis].rows[row] = LERP(own[axis].rows[row], midpoint[axis].rows[row], share);
    }
}

static void stop_at_solids(const Solids *solids, IntQuad corner, Places *places) {
    for (int i = 0; i < BRICK_CELLS; i++) {
        Quad place = {0};
        for (int axis = 0; axis < 3; axis++)
            place[axis] = places->axes[axis].rows[i / 8][i % 8];
        place = solids_slide(solids, corner, cell_in_brick(i), place);
        for (int axis = 0; axis < 3; axis++)
            places->axes[axis].rows[i / 8][i % 8] = place[axis];
    }
}

// `place` is in coarse cells from the centre of the grid's first.
INLINED Lanes offsets_at(const Snapshot *snapshot, Quad place) {
    IntQuad first = quad_floor(place);
    Quad share = place - quad_from_ints(first);
    const BrickLinks *links = snapshot->bricks.links;
    int slot = bricks_slot(&snapshot->bricks, first >> 2);
    if (!slot)
        return (Lanes){0};
    int slots[8] = {slot};
    int indices[8] = {(first[0] & 3) + 4 * (first[1] & 3) + 16 * (first[2] & 3)};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        bool crosses = (first[axis] & 3) == 3;
        int known = 1 << axis;
#pragma GCC unroll 4
        for (int i = 0; i < known; i++) {
            slots[i + known] = crosses ? links[slots[i]].neighbours[2 * axis + 1] : slots[i];
            indices[i + known] = indices[i] + (crosses ? -3 : 1) * known * known;
        }
    }
    Lanes corners[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        corners[i] = snapshot->packed[slots[i]].offsets[indices[i]];
    return linear_at(corners, 2, 4, share[0], share[1], share[2]);
}

INLINED void carry_offsets(const Snapshot *snapshot, IntQuad brick, const Places *places,
                           Lanes *offsets) {
    for (int i = 0; i < COARSE_CELLS; i += 4) {
        int row = (i >> 2 & 3) * 2 + (i >> 4) * 16;
        Lanes sums[3];
        for (int axis = 0; axis < 3; axis++) {
            const Lanes *rows = places->axes[axis].rows + row;
            sums[axis] = (rows[0] + rows[1]) + (rows[8] + rows[9]);
            sums[axis] += SHUFFLE(sums[axis], sums[axis], 1, 0, 3, 2, 5, 4, 7, 6);
        }
        for (int x = 0; x < 8; x += 2) {
            Quad from = (Quad){sums[0][x], sums[1][x], sums[2][x]} * 0.125F - 0.5F;
            Quad back = from - quad_from_ints(cell_in_brick(x + 8 * row));
            back[3] = 0;
            offsets[i + x / 2] = offsets_at(snapshot, quad_from_ints(brick * 4) + from * 0.5F) +
                                 SHUFFLE(back, back, 0, 1, 2, 3, 0, 1, 2, 3);
        }
    }
}

INLINED void raise_heat(const Window *window) {
    Lanes *cells = (Lanes *)window->origin + window_index(window, window->first);
    for (int i = place_count(window->last - window->first + 1) - 1; i >= 0; i--) {
        Lanes square = cells[i] * cells[i];
        cells[i] = lanes_choose(LANE_NUMBERS == HEAT, square * square, cells[i]);
    }
}

WIDE void advect_brick(const Snapshot *snapshot, const Solids *solids, IntQuad place, float time,
                       Carried result) {
    Plane *planes = result.planes;
    const PackedBrick *own = &snapshot->packed[bricks_slot(&snapshot->bricks, place)];
    brick_unpack(own, planes);
    IntQuad corner = place * GAS_BRICK;
    float floor = snapshot->header.grounded ? (float)-corner[1] : -INFINITY;
    Places places;
    Extent whole = go_back(planes, time, MOST_TRAVEL, floor, &places);
    Extent half = go_back(planes, time / 2, MOST_TRAVEL / 2.0F, floor, &places);
    Window window = {0};
    // The margin usually spares it a second unpacking, for where the trace bends.
    window_cover(&window, snapshot, place, quad_min(whole.least - 0.3F, half.least),
                 quad_max(whole.greatest + 0.3F, half.greatest));
    Plane own_velocity[] = {planes[0], planes[1], planes[2]};
    sample_linear(&window, &places, planes);
    keep_near(own_velocity, time, planes);
    whole = go_back(planes, time, MOST_TRAVEL, floor, &places);
    if (solids &&
        solids_are_near(solids, corner + quad_floor(quad_min(whole.least, (Quad){0})),
                        corner + quad_floor(quad_max(whole.greatest, (Quad){0} + 7)) + 1)) {
        stop_at_solids(solids, corner, &places);
        whole = (Extent){quad_min(whole.least, (Quad){0}), quad_max(whole.greatest, (Quad){0} + 7)};
    }
    window_cover(&window, snapshot, place, whole.least, whole.greatest);
    if (result.raises_heat)
        raise_heat(&window);
    if (window.has_matter)
        sample_cubic(&window, &places, planes);
    else
        sample_linear(&window, &places, planes);
    if (result.offsets)
        carry_offsets(snapshot, place, &places, result.offsets);
}
