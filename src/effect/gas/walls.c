#include "effect/gas/walls.h"

#include "effect/gas/crossings.h"

Walls *walls_new(IntQuad size) {
    Walls *walls = g_new(Walls, 1);
    *walls = (Walls){size, g_new0(float *, (size_t)place_count(size))};
    return walls;
}

void walls_free(Walls *walls) {
    for (int i = 0; i < place_count(walls->size); i++)
        g_free(walls->gaps[i]);
    g_free(walls->gaps);
    g_free(walls);
}

static void narrow_gap(Walls *walls, IntQuad cell, float gap) {
    int index = brick_index(walls->size, cell >> 3);
    if (index < 0 || gap >= 1)
        return;
    if (!walls->gaps[index]) {
        walls->gaps[index] = g_new(float, BRICK_CELLS);
        for (int i = 0; i < BRICK_CELLS; i++)
            walls->gaps[index][i] = 1;
    }
    float *kept = &walls->gaps[index][number_in_brick(cell)];
    *kept = MIN(*kept, gap);
}

static void add_column(const Crossing *crossing, void *walls) {
    int w = crossing->along;
    IntQuad cell = crossing->first;
    double reach = crossing->spread + 1;
    for (cell[w] = (int)fmin(fmax(floor(crossing->depth - reach), cell[w] - 1), crossing->last + 2);
         cell[w] <= crossing->last + 1 && cell[w] <= crossing->depth + reach; cell[w]++)
        narrow_gap(walls, cell,
                   (float)(fabs(cell[w] + 0.5 - crossing->depth) - crossing->spread - 0.5));
}

void walls_add_triangle(Walls *walls, const Vec3d corners[3]) {
    crossings_visit(walls->size * GAS_BRICK, corners, add_column, walls);
}
