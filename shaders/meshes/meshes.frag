// A mesh's pixel. Opaque ones are drawn first. Each pass over the translucent ones then takes what
// lies between those and the last pass: the nearest surface, or in the end all the rest, blended.

#include "common/lighting.glsl"
#include "common/show.glsl"
#include "meshes/packed_light.glsl"

#define INTERFACE in
#include "meshes/varyings.glsl"

#if TRANSLUCENT
layout(binding = FETCH_EXTRA) uniform sampler2DArray opaque_depths;
layout(binding = FETCH_JOBS) uniform sampler2DArray last_keys;
uniform float nearer; // 1 if depths grow towards the camera, else -1
uniform bool is_first_pass;
uniform bool blends;

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 key; // depth, instance, 0 and coverage
#else
layout(location = 0) out uvec2 packed_light;
#if DETAILS
#include "meshes/details.glsl"
#endif
#endif

void main() {
    vec4 paint = color;
#if SHOW == SHOW_MOTION
    paint = as_motion_sums(paint.a, paint.b, pixel_motion(surface_place, surface_vector));
#elif SHOW == SHOW_NORMAL
    paint = as_vector_sums(paint.a, paint.b, unit_or_zero(surface_vector).xy);
#elif SHOW == SHOW_DEPTH
    paint = as_depth_sums(paint.a, paint.b, paint.g / max(paint.b, 1e-30));
#elif BY_PIXEL
    paint.rgb *= lighting_at(surface_place, 0.0, FACE, unit_or_zero(surface_vector)).color;
#endif
#if TRANSLUCENT
    ivec3 pixel = ivec3(gl_FragCoord.xy, 0);
    float depth = gl_FragCoord.z;
    vec2 last = texelFetch(last_keys, pixel, 0).xy;
    bool is_new =
        is_first_pass || (depth == last.x ? instance < last.y : (last.x - depth) * nearer > 0.0);
    if (!is_new || (texelFetch(opaque_depths, pixel, 0).x - depth) * nearer > 2e-6 * depth)
        discard;
    // A hole needs its coverage as the blend's factor.
    light = vec4(paint.rgb, blends ? abs(paint.a) : max(paint.a, 0.0));
    key = vec4(depth, instance, 0, abs(paint.a));
#else
    packed_light = pack_light(paint);
#if DETAILS
    write_details(room);
#endif
#endif
}
