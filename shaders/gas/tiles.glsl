// For passes that run once for each ray of some tiles.

#include "common/bindings.glsl"
#include "gas/layouts.h"

layout(binding = FETCH_JOBS) uniform isamplerBuffer tile_corners; // x | y << 16, in rays
uniform int tile_count;

bool has_own_ray() {
    return invocation_number() / GROUP_SIZE < tile_count;
}

// Invocations that run in step lie close together, so their rays are alike.
ivec2 own_ray() {
    int number = invocation_number();
    int corner = texelFetch(tile_corners, number / GROUP_SIZE).x;
    return ivec2((corner & 0xffff) + (number & 3) + (number >> 2 & 4),
                 (corner >> 16) + (number >> 2 & 3) + (number >> 3 & 4));
}
