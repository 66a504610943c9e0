// A holdout's pixel, in the set or in front of meshes.

#define SHOW SHOW_LIGHT
#include "meshes/details.glsl"
#include "meshes/packed_light.glsl"

uniform float room;
layout(location = 0) out uvec2 packed_light;

void main() {
    packed_light = NO_MESH;
    write_details(room);
}
