#include "effect/gas/pressure.h"

#include "base/parallel.h"

enum { MOST_CYCLES = 6, BATCH = 24 };

// The share of the divergence that may be left. The next step takes it up.
static const float TOLERANCE = 0.06F;

// Going a little past the mean smooths faster, and going far past it solves a small grid.
static const float SMOOTHING = 1.2F, SOLVING = 1.5F;

typedef struct Level Level;
struct Level {
    Bricks bricks;
    PressureBrick *cells;
    bool *is_plain;    // by slot: all its faces are open
    float (*norms)[2]; // by slot: the sums of the squares of the residual and of the divergence
    Level *coarser;    // or NULL
    int colour;        // of the cells that are being relaxed
};

// The couplings of a row's cells, and their sum with the neighbours' pressures.
typedef struct {
    Lanes coupling, pull;
} Balance;

INLINED Balance balance_of(const Stencil *pressure, const PressureBrick *brick, int row,
                           bool is_plain) {
    Lanes pulls[SIDES];
    IntLanes coupling = {0};
#pragma GCC unroll 6
    for (int side = 0; side < SIDES; side++) {
        pulls[side] = stencil_read(pressure, row, side);
        if (is_plain)
            continue;
        IntLanes face = face_of(brick->faces.rows[row], side);
        coupling += face;
        pulls[side] *= lanes_from_ints(face);
    }
    Lanes pull = ((pulls[0] + pulls[1]) + (pulls[4] + pulls[5])) + (pulls[2] + pulls[3]);
    if (is_plain)
        return (Balance){lanes_of(SIDES), pull};
    return (Balance){lanes_from_ints(coupling) * (1.0F / FACE_OPEN), pull * (1.0F / FACE_OPEN)};
}

// Other threads read only the cells of the other colour, which are written back as they were.
INLINED void relax_rows(const Level *level, int slot, bool is_plain) {
    PressureBrick *brick = &level->cells[slot];
    Stencil pressure = stencil_of(&level->bricks, slot, &level->cells->pressure, PRESSURE_STRIDE);
    float reach = level->coarser ? SMOOTHING : SOLVING;
    IntLanes even = (IntLanes){-1, 0, -1, 0, -1, 0, -1, 0} ^ -level->colour;
    for (int z = 0; z < GAS_BRICK; z++, even = ~even) {
        Lanes results[GAS_BRICK];
#pragma GCC unroll 8
        for (int y = 0; y < GAS_BRICK; y++) {
            int row = 8 * (z & 7) + y;
            Balance balance = balance_of(&pressure, brick, row, is_plain);
            Lanes own = pressure.own[row];
            Lanes wanted = balance.pull - brick->divergence.rows[row];
            if (is_plain)
                wanted *= 1.0F / SIDES;
            else
                wanted = lanes_choose(balance.coupling > 0, wanted / balance.coupling, own);
            results[y] = lanes_choose(even ^ -(y % 2), LERP(own, wanted, reach), own);
        }
#pragma GCC unroll 8
        for (int y = 0; y < GAS_BRICK; y++)
            brick->pressure.rows[8 * z + y] = results[y];
    }
}

WIDE static void relax_brick(void *context, int slot) {
    const Level *level = context;
    if (level->is_plain[slot])
        relax_rows(level, slot, true);
    else
        relax_rows(level, slot, false);
}

static void relax(Level *level, int sweeps) {
    for (int i = 0; i < 2 * sweeps; i++) {
        level->colour = i % 2;
        parallel_for(1, level->bricks.end, BATCH, relax_brick, level);
    }
}

// The eighth of a coarser brick that a brick covers.
typedef struct {
    PressureBrick *brick;
    int row, half;
} Octant;

INLINED Octant octant_of(const Level *level, int slot) {
    IntQuad place = level->bricks.links[slot].place;
    return (Octant){&level->coarser->cells[bricks_slot(&level->coarser->bricks, place >> 1)],
                    4 * (place[1] & 1) + 32 * (place[2] & 1), place[0] & 1};
}

// Its four cells that cover the finer row `row` and the three after it along Y and Z.
INLINED Quad *octant_cells(Octant octant, Plane *plane, int row) {
    return (Quad *)&plane->rows[octant.row + row % 8 / 2 + row / 16 * 8] + octant.half;
}

// The first of each four such rows.
INLINED int first_of_four(int number) {
    return number % 4 * 2 + number / 4 * 16;
}

INLINED void restrict_rows(const Level *level, int slot, bool is_plain) {
    const PressureBrick *brick = &level->cells[slot];
    Stencil pressure = stencil_of(&level->bricks, slot, &level->cells->pressure, PRESSURE_STRIDE);
    Octant octant = octant_of(level, slot);
    Lanes norms[2] = {0};
    for (int number = 0; number < BRICK_ROWS / 4; number++) {
        Lanes sum = {0};
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            int row = first_of_four(number) + i % 2 + i / 2 * 8;
            Balance balance = balance_of(&pressure, brick, row, is_plain);
            Lanes divergence = brick->divergence.rows[row];
            Lanes residual = divergence - (balance.pull - balance.coupling * pressure.own[row]);
            sum += residual;
            norms[0] += residual * residual;
            norms[1] += divergence * divergence;
        }
        // The mean of eight, times the square of the coarser cell's edge.
        *octant_cells(octant, &octant.brick->divergence, first_of_four(number)) =
            (SHUFFLE(sum, sum, 0, 2, 4, 6) + SHUFFLE(sum, sum, 1, 3, 5, 7)) * 0.5F;
        *octant_cells(octant, &octant.brick->pressure, first_of_four(number)) = (Quad){0};
    }
    level->norms[slot][0] = lanes_sum(norms[0]);
    level->norms[slot][1] = lanes_sum(norms[1]);
}

WIDE static void restrict_brick(void *context, int slot) {
    const Level *level = context;
    if (level->is_plain[slot])
        restrict_rows(level, slot, true);
    else
        restrict_rows(level, slot, false);
}

WIDE static void correct_brick(void *context, int slot) {
    const Level *level = context;
    Octant octant = octant_of(level, slot);
    for (int number = 0; number < BRICK_ROWS / 4; number++) {
        Quad cells = *octant_cells(octant, &octant.brick->pressure, first_of_four(number));
        Lanes *rows = level->cells[slot].pressure.rows + first_of_four(number);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            rows[i % 2 + i / 2 * 8] += SHUFFLE(cells, cells, 0, 0, 1, 1, 2, 2, 3, 3);
    }
}

// Notes whether a brick is plain, and gives each coarser face the mean of the four that it covers.
WIDE static void coarsen_faces(void *context, int slot) {
    const Level *level = context;
    const Lanes *faces = level->cells[slot].faces.rows;
    int32_t all_open = 0;
    for (int side = 0; side < SIDES; side++)
        all_open |= FACE_OPEN << FACE_BITS * side;
    IntLanes others = {0};
    for (int row = 0; row < BRICK_ROWS; row++)
        others |= (IntLanes)faces[row] != all_open;
    level->is_plain[slot] = lanes_greatest(lanes_from_ints(-others)) == 0;
    if (!level->coarser)
        return;
    Octant octant = octant_of(level, slot);
    for (int number = 0; number < BRICK_ROWS / 4; number++) {
        const Lanes *rows = faces + first_of_four(number);
        IntQuad coarse = {0};
#pragma GCC unroll 6
        for (int side = 0; side < SIDES; side++) {
            IntLanes sum = {0};
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++)
                if (side < 2 || (side < 4 ? i % 2 : i / 2) == side % 2)
                    sum += face_of(rows[i % 2 + i / 2 * 8], side);
            IntQuad low = SHUFFLE(sum, sum, 0, 2, 4, 6) * (side != 1);
            IntQuad high = SHUFFLE(sum, sum, 1, 3, 5, 7) * (side != 0);
            coarse |= (low + high) >> 2 << FACE_BITS * side;
        }
        *octant_cells(octant, &octant.brick->faces, first_of_four(number)) = (Quad)coarse;
    }
}

static void build_coarser(const Level *level, Room *room) {
    Bricks *bricks = &level->coarser->bricks;
    *bricks = bricks_new((level->bricks.size + 1) >> 1);
    for (int slot = 1; slot < level->bricks.end; slot++)
        bricks->slots[brick_index(bricks->size, level->bricks.links[slot].place >> 1)] = 1;
    bricks_number(bricks);
    size_t size = (size_t)bricks->end * sizeof(PressureBrick);
    level->coarser->cells = memset(room_for(room, size), 0, size);
}

// Returns the share of the divergence that is left.
static float restrict_residual(Level *level) {
    parallel_for(1, level->bricks.end, BATCH, restrict_brick, level);
    double sums[2] = {0};
    for (int slot = 1; slot < level->bricks.end; slot++)
        for (int i = 0; i < 2; i++)
            sums[i] += level->norms[slot][i];
    return sums[0] > 0 ? (float)sqrt(sums[0] / MAX(sums[1], sums[0] * 1e-6)) : 0;
}

// Solves for the residual that has been restricted, and adds the result.
static void correct(Level *level) {
    Level *coarser = level->coarser;
    if (coarser->coarser) {
        relax(coarser, 2);
        restrict_residual(coarser);
        correct(coarser);
        relax(coarser, 2);
    } else {
        IntQuad size = coarser->bricks.size;
        relax(coarser, 3 * (size[0] + size[1] + size[2]));
    }
    parallel_for(1, level->bricks.end, BATCH, correct_brick, level);
}

float pressure_solve(PressureRooms *rooms, const Bricks *bricks, PressureBrick *cells) {
    Level levels[PRESSURE_LEVELS] = {{.bricks = *bricks, .cells = cells}};
    for (int i = 0; i < PRESSURE_LEVELS; i++) {
        Level *level = &levels[i];
        level->is_plain = g_new(bool, (size_t)level->bricks.end);
        level->norms = g_malloc_n((size_t)level->bricks.end, sizeof *level->norms);
        if (i + 1 < PRESSURE_LEVELS) {
            level->coarser = level + 1;
            build_coarser(level, &rooms->levels[i]);
        }
        parallel_for(1, level->bricks.end, BATCH, coarsen_faces, level);
    }
    relax(levels, 1);
    float left = restrict_residual(levels);
    for (int cycle = 0; cycle < MOST_CYCLES && (cycle == 0 || left > TOLERANCE); cycle++) {
        correct(levels);
        relax(levels, 3);
        left = restrict_residual(levels);
    }
    for (int i = 0; i < PRESSURE_LEVELS; i++) {
        g_free(levels[i].is_plain);
        g_free(levels[i].norms);
        if (i > 0)
            bricks_clear(&levels[i].bricks);
    }
    return left;
}

void pressure_rooms_clear(PressureRooms *rooms) {
    for (int i = 0; i < PRESSURE_LEVELS - 1; i++)
        room_clear(&rooms->levels[i]);
}
