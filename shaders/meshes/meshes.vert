// One sample, in time and on the lens, of a run of mesh instances (see particles/instance.glsl).
// The index buffer holds many copies of the mesh, so that a GL instance draws many particles.

#include "common/lighting.glsl"
#include "common/show.glsl"

layout(binding = FETCH_RECORDS) uniform samplerBuffer instances;
layout(binding = FETCH_INPUT) uniform samplerBuffer vertices; // position, normal

uniform ivec4 run; // first instance, count, copies of the mesh, its vertices
uniform mat4 sample_to_clip;
uniform vec4 sample_viewer; // the eye as a point, or a direction if w is 0
uniform float sample_moment;
uniform float mesh_reach;

#define INTERFACE out
#include "meshes/varyings.glsl"

void main() {
    int copy = CUBE == 1 ? gl_VertexID >> 3 : gl_VertexID / run.w;
    int number = gl_InstanceID * run.z + copy;
    int at = (run.x + min(number, run.y - 1)) * INSTANCE_TEXELS;
    int vertex = 2 * (gl_VertexID - copy * run.w);
    vec3 corner = texelFetch(vertices, vertex).xyz, normal = texelFetch(vertices, vertex + 1).xyz;

    vec4 start = texelFetch(instances, at + 2), turn = texelFetch(instances, at + 5);
    vec3 centre = start.xyz;
    bool present = number < run.y;
#if MOTION_BLUR
    vec4 end = texelFetch(instances, at + 4), last_turn = texelFetch(instances, at + 6);
    float share = (sample_moment - start.w) / max(end.w - start.w, 1e-9);
    // Samples lie at round moments, as the ends of pieces do.
    float nudged = sample_moment + 1e-4;
    present = present && nudged >= start.w && nudged < end.w;
    centre = through_three(centre, texelFetch(instances, at + 3).xyz, end.xyz, share);
    turn = normalize(mix(turn, dot(turn, last_turn) < 0.0 ? -last_turn : last_turn, share));
#endif
    vec3 scale = texelFetch(instances, at + 7).xyz;
    vec3 to_viewer = sample_viewer.xyz - centre * sample_viewer.w;
#if CUBE
    // Only three faces are stored. They are mirrored to the viewer's side, keeping their winding.
    vec3 viewer = rotate(vec4(-turn.xyz, turn.w), to_viewer), side = step(0.0, viewer) * 2.0 - 1.0;
    bool flipped = side.x * side.y * side.z < 0.0;
    corner = (flipped ? corner.yxz : corner) * side;
    normal = (flipped ? normal.yxz : normal) * side;
#endif
    vec4 place = vec4(centre + rotate(turn, corner * scale), 1);
    gl_Position = present ? sample_to_clip * place : vec4(2, 2, 2, 1);

    color = texelFetch(instances, at + 1);
#if LIT || SHOW == SHOW_NORMAL
    normal = unit_or_zero(rotate(turn, normal * scale.yzx * scale.zxy));
    if (TWO_SIDED == 1 && dot(normal, sample_viewer.xyz - place.xyz * sample_viewer.w) < 0.0)
        normal = -normal;
#endif
#if SHOW == SHOW_MOTION
    vec4 velocity = texelFetch(instances, at + 8);
    vec3 spin = texelFetch(instances, at + 9).xyz, offset = place.xyz - centre;
    surface_vector = velocity.xyz + velocity.w * offset + cross(spin, offset);
#elif BY_PIXEL
    surface_vector = normal;
#elif LIT
    color.rgb *= lighting_at(place.xyz, 0.0, FACE, normal).color;
#endif
#if BY_PIXEL
    surface_place = place.xyz;
#endif
    color = shown_as(SHOW, color, -place.z);
#if TRANSLUCENT
    instance = float(run.x + number);
#elif DETAILS
    room = mesh_reach * max(scale.x, max(scale.y, scale.z));
#endif
}
