// When a sweep reaches a place in the shape.

#include "particles/keys.glsl"

// The four corners of a cell at one x, blended.
float face_noise(uint key, uvec2 cell, vec2 blend) {
    uint lower = key + cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u, upper = lower + 0x9e3779b1u;
    vec4 corners = vec4(ivec4(hash_mix(lower), hash_mix(upper), hash_mix(lower + 0x85ebca77u),
                              hash_mix(upper + 0x85ebca77u)));
    return mix(mix(corners.x, corners.y, blend.x), mix(corners.z, corners.w, blend.x), blend.y);
}

// From -1 to 1, with features about 1 across.
float lattice_noise(vec3 at) {
    uvec3 cell = uvec3(ivec3(floor(at)));
    vec3 blend = fract(at);
    blend = blend * blend * (3.0 - 2.0 * blend);
    return mix(face_noise(cell.x * 0xc2b2ae3du, cell.yz, blend.yz),
               face_noise((cell.x + 1u) * 0xc2b2ae3du, cell.yz, blend.yz), blend.x) /
           2147483648.0;
}

// About even from 0 to 1. All of a take's emitters have the same, so their edges keep together.
float rags_at(vec3 place) {
    // Each octave is turned, so that no lattice lines up with a flat shape or with another.
    mat3 turn = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    vec3 at = place / emitter.rag_size + work.air.xyz;
    float sum = 0.0, weight = 1.0;
    for (int octave = 0; octave < 4; octave++) {
        at = turn * at * (octave == 0 ? 1.0 : 2.3);
        sum += weight * lattice_noise(at);
        weight *= 0.5;
    }
    return 0.5 + 0.62 * sum * inversesqrt(0.38 + sum * sum);
}

// As a share of the sweep's duration.
float sweep_turn(vec3 place, uint key) {
    float way = traits.sweeps_outward ? distance(place, emitter.sweep_way.xyz)
                                      : dot(place, emitter.sweep_way.xyz);
    float turn = (way - emitter.sweep_start) * emitter.sweep_gain;
    if (traits.is_ragged)
        turn = mix(turn, rags_at(place), emitter.sweep_ragged);
    return clamp(mix(turn, random(key, FOR_SWEEP), emitter.sweep_scatter), 0.0, 1.0);
}
