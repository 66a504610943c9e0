#include "effect/collide/gas_wind.h"

static vec3s sample_at(const GasFlow *flow, const int cell[3]) {
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int count = flow->bounds.count[axis] / 2;
        if (cell[axis] < 0 || cell[axis] >= count)
            return flow->wind;
        index = index * (size_t)count + (size_t)cell[axis];
    }
    return flow->velocity[index];
}

vec3s gas_wind_at(const Gas *gas, const GasFlow *flow, vec3s place) {
    vec3s cells = glms_vec3_divs(glms_vec3_sub(place, gas_corner(gas)), gas->cell);
    int first[3];
    vec3s blend;
    for (int axis = 0; axis < 3; axis++) {
        // A sample lies between its two cells.
        float at = (cells.raw[axis] - (float)flow->bounds.first[axis] - 1) / 2;
        if (!(at > -1 && at < (float)flow->bounds.count[axis] / 2))
            return flow->wind;
        first[axis] = (int)floorf(at);
        blend.raw[axis] = at - floorf(at);
    }
    vec3s sum = glms_vec3_zero();
    for (int corner = 0; corner < 8; corner++) {
        int cell[3];
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            cell[axis] = first[axis] + (corner >> axis & 1);
            weight *= corner >> axis & 1 ? blend.raw[axis] : 1 - blend.raw[axis];
        }
        sum = glms_vec3_muladds(sample_at(flow, cell), weight, sum);
    }
    return sum;
}
