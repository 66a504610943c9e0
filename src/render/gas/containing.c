#include "render/gas/containing.h"

#include "effect/gas/walls.h"
#include "image/halves.h"

static IntQuad quad_of(const int numbers[3]) {
    return (IntQuad){numbers[0], numbers[1], numbers[2]};
}

typedef void GapVisitor(const GasVolume *volume, IntQuad cell, float gap, void *context);

static void visit_layer(const GasVolume *volume, int z, GapVisitor *visit, void *context) {
    enum { LAYER_CELLS = GAS_BRICK * GAS_BRICK };
    const Walls *walls = volume->state->walls;
    IntQuad corner = quad_of(volume->state->bounds.first) / GAS_BRICK;
    IntQuad first = {0, 0, z / GAS_BRICK};
    IntQuad last = {volume->fine[0] / GAS_BRICK - 1, volume->fine[1] / GAS_BRICK - 1, first[2]};
    EACH_PLACE(place, first, last) {
        const float *gaps = walls->gaps[brick_index(walls->size, corner + place)];
        for (int n = 0, i = z % GAS_BRICK * LAYER_CELLS; gaps && n < LAYER_CELLS; n++, i++)
            if (gaps[i] < 1)
                visit(volume, place * GAS_BRICK + cell_in_brick(i), gaps[i], context);
    }
}

static PlaceRange cells_round(const GasVolume *volume, IntQuad cell, int reach) {
    return places_between(quad_from_ints(cell - reach), quad_from_ints(cell + reach),
                          quad_of(volume->fine));
}

// The wall lies between the centres of these coarse cells.
static void pin_detail(const GasVolume *volume, IntQuad cell, float gap,
                       G_GNUC_UNUSED void *context) {
    if (gap > 0)
        return;
    PlaceRange near = cells_round(volume, cell, 1);
    EACH_PLACE(at, near.first / 2, near.last / 2)
    volume->leeway[cell_at(volume->coarse, at[0], at[1], at[2])] = 0;
}

void gas_contain_detail(GasVolume *volume) {
    for (size_t i = 0; i < cells_in(volume->coarse); i++)
        volume->leeway[i] = 1;
    for (int z = 0; volume->state->walls && z < volume->fine[2]; z++)
        visit_layer(volume, z, pin_detail, NULL);
}

// A cell that a wall touches is empty, so it goes by the most beside it.
static void scale_by_gap(const GasVolume *volume, IntQuad cell, float gap, void *layer) {
    PlaceRange near = cells_round(volume, cell, gap <= 0);
    float extinction = 0;
    float flame = 0;
    EACH_PLACE(at, near.first, near.last) {
        size_t i = cell_at(volume->fine, at[0], at[1], at[2]);
        extinction = MAX(extinction, volume->extinction[i]);
        flame = MAX(flame, volume->state->flame[i]);
    }
    uint16_t *own = ((uint16_t(*)[4])layer)[cell_at(volume->fine, cell[0], cell[1], 0)];
    own[0] = (uint16_t)half_of_float(gap * extinction);
    own[2] = (uint16_t)half_of_float(gap * flame);
}

void gas_contain_layer(const GasVolume *volume, int z, uint16_t (*halves)[4]) {
    if (volume->state->walls)
        visit_layer(volume, z, scale_by_gap, halves);
}
