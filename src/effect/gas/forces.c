#include "effect/gas/forces.h"

INLINED Lanes unless_faint(Lanes amount) {
    return lanes_choose(amount > LEAST_AMOUNT, amount, (Lanes){0});
}

// Rates are applied as 1 / (1 + rate * time), which is stable at any step and needs no exp.
WIDE void gas_burn(const Conditions *conditions, float time, Plane planes[QUANTITIES]) {
    float burn = conditions->burn * time;
    float cooling = conditions->cooling * time;
    float smoke_left = 1 / (1 + conditions->fade * time);
    for (int row = 0; row < BRICK_ROWS; row++) {
        Lanes fuel = planes[FUEL].rows[row];
        Lanes smoke = planes[SMOKE].rows[row];
        Lanes heat = planes[HEAT].rows[row];
        // The part that does not fall with the fuel gives a flame a sharp tip.
        Lanes burnt = lanes_min(fuel, (0.3F + 0.25F * fuel) * burn);
        smoke = smoke * smoke_left + burnt * conditions->soot;
        // A flame radiates by the fourth power of its heat. Thick smoke keeps that in.
        Lanes loss = 0.12F + 4 * heat * heat * heat / (1 + smoke);
        heat /= 1 + cooling * loss;
        Lanes hottest = 1.1F + 0.1F * lanes_min(fuel, lanes_of(4));
        Lanes heating = lanes_min(fuel * 3, lanes_of(1)) * (5 * burn);
        heat += lanes_max(hottest - heat, (Lanes){0}) * (heating / (1 + heating));
        planes[FUEL].rows[row] = unless_faint(fuel - burnt);
        planes[SMOKE].rows[row] = unless_faint(smoke);
        planes[HEAT].rows[row] = unless_faint(heat);
        planes[SWELLING].rows[row] += burnt * (conditions->expansion / time);
    }
}

INLINED void stir(const Conditions *conditions, IntQuad place, float time,
                  Plane planes[QUANTITIES]) {
    Lanes most = {0};
    for (int row = 0; row < BRICK_ROWS; row++)
        most = lanes_max(most, presence_of(planes + SMOKE, row));
    if (lanes_greatest(most) == 0)
        return;
    Plane eddies[NOISE_PLANES] = {0};
    float push = conditions->turbulence * time;
    noise_add(eddies, place, &conditions->eddies, 3, conditions->eddy_size, push);
    noise_add(eddies, place, &conditions->eddies, 4, conditions->eddy_size / 3, push * 1.5F);
    for (int row = 0; row < BRICK_ROWS; row++) {
        // Hot gas boils, and old smoke drifts.
        Lanes vigour = presence_of(planes + SMOKE, row) *
                       (0.1F + 0.9F * lanes_min(planes[HEAT].rows[row] * 1.2F, lanes_of(1)));
        for (int axis = 0; axis < 3; axis++)
            planes[axis].rows[row] += eddies[axis].rows[row] * vigour;
    }
}

WIDE void gas_push(const Conditions *conditions, IntQuad place, float time, vec3s gust,
                   Plane planes[QUANTITIES]) {
    float slowed = 1 - 1 / (1 + conditions->drag * time);
    for (int row = 0; row < BRICK_ROWS; row++) {
        planes[1].rows[row] += planes[HEAT].rows[row] * (conditions->buoyancy * time) -
                               planes[SMOKE].rows[row] * (conditions->weight * time);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            planes[axis].rows[row] =
                LERP(planes[axis].rows[row] + gust.raw[axis], conditions->wind.raw[axis], slowed);
    }
    if (conditions->turbulence > 0)
        stir(conditions, place, time, planes);
}
