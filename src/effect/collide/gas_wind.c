#include "effect/collide/gas_wind.h"

bool gas_wind_at(const Gas *gas, const GasFlow *flow, vec3s place, vec3s *wind) {
    vec3s cells = glms_vec3_divs(glms_vec3_sub(place, gas_corner(gas)), gas->cell);
    *wind = flow->wind;
    int first[3];
    int counts[3];
    vec3s blend;
    for (int axis = 0; axis < 3; axis++) {
        // Each sample stands for two cells.
        counts[axis] = flow->bounds.count[axis] / 2;
        float at = (cells.raw[axis] - (float)flow->bounds.first[axis]) / 2;
        if (!(at >= 0 && at < (float)counts[axis]))
            return false;
        first[axis] = CLAMP((int)floorf(at - 0.5F), 0, counts[axis] - 2);
        blend.raw[axis] = glm_clamp_zo(at - 0.5F - (float)first[axis]);
    }
    *wind = glms_vec3_zero();
    for (int corner = 0; corner < 8; corner++) {
        size_t index = 0;
        float weight = 1;
        for (int axis = 2; axis >= 0; axis--) {
            int side = corner >> axis & 1;
            index = index * (size_t)counts[axis] + (size_t)(first[axis] + side);
            weight *= side ? blend.raw[axis] : 1 - blend.raw[axis];
        }
        *wind = glms_vec3_muladds(flow->velocity[index], weight, *wind);
    }
    return true;
}
