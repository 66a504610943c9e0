// A mesh's pixel, and for the sprites that come later, what it hides and how near it is.

#include "common/stage.glsl"
#include "meshes/packed_light.glsl"

#if SMOOTH
in vec4 color;
#else
flat in vec4 color;
#endif
#if PACKED
layout(location = 0) out uvec2 packed_light;
vec4 light;
#else
layout(location = 0) out vec4 light;
#endif

#if SURFACES
uniform float order;
in float eye_z;
// A surface is its nearness, its order, 1 for "here", and its coverage.
layout(location = 1) out vec4 surface;
layout(location = 2) out vec4 glass_light;
layout(location = 3) out vec4 glass_surface;
#endif

void main() {
    // A translucent hole needs its coverage as the blend's factor; an opaque one is not blended.
    light = vec4(color.rgb, OPAQUE == 1 ? max(color.a, 0.0) : abs(color.a));
#if PACKED
    packed_light = pack_light(light);
#endif
#if SURFACES
    surface = vec4(nearness_of(vec3(0, 0, eye_z)), order, 1, abs(color.a));
    glass_light = OPAQUE == 1 ? vec4(0) : light;
    glass_surface = OPAQUE == 1 ? vec4(0) : surface;
#endif
}
