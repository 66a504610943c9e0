// Euler angles. Shaders have from_angles() in common/rotation.glsl, for the order "xyz".
#pragma once

#include "base/vector.h"

// Turns about the fixed axes that `order` spells, such as "xyz", one after the other.
static inline versors turn_from_degrees(vec3s degrees, const char *order) {
    versors turn = glms_quat_identity();
    for (const char *letter = order; *letter; letter++) {
        vec3s axis = {0};
        axis.raw[*letter - 'x'] = 1;
        float angle = glm_rad(remainderf(degrees.raw[*letter - 'x'], 360));
        turn = glms_quat_mul(glms_quatv(angle, axis), turn);
    }
    return turn;
}
