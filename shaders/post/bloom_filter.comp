// Filters one level of the glow along one axis, and may add another level to it. An invocation
// makes four texels in a line, which share their taps. All levels lie in one buffer; a level is
// its address, its width and its height.

layout(binding = FETCH_INPUT) uniform samplerBuffer levels;
layout(std430, binding = STORE_OUTPUT) writeonly buffer Levels {
    vec4 new_levels[];
};

uniform ivec3 source, target, coarser;
uniform ivec2 axis;
uniform ivec2 first_tap; // of the target's first texel
uniform float weights[MOST_FILTER_TAPS];

const int OUTPUTS = 4;
const int INPUTS = TAPS + (OUTPUTS - 1) * STRIDE;

// The buffer's first texel stays black.
vec3 texel_of(ivec3 level, ivec2 at) {
    bool inside = all(lessThan(uvec2(at), uvec2(level.yz)));
    return texelFetch(levels, inside ? level.x + at.y * level.y + at.x : 0).rgb;
}

// The coarser level starts a quarter of its own texel before this one.
vec3 coarser_row(ivec2 texel, int row) {
    ivec2 left = texel / 2 + ivec2(0, row);
    return mix(texel_of(coarser, left), texel_of(coarser, left + ivec2(1, 0)),
               0.25 + 0.5 * float(texel.x & 1));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy) * (1 + (OUTPUTS - 1) * axis);
    ivec2 first = texel * (1 + (STRIDE - 1) * axis) + first_tap;
    vec3 sums[OUTPUTS] = {vec3(0), vec3(0), vec3(0), vec3(0)};
#if TAPS
    vec3 inputs[INPUTS];
    for (int i = 0; i < INPUTS; i++)
        inputs[i] = texel_of(source, first + i * axis);
    float taps[TAPS];
    for (int tap = 0; tap < TAPS; tap++) {
        taps[tap] = weights[tap];
        for (int i = 0; i < OUTPUTS; i++)
            sums[i] += taps[tap] * inputs[i * STRIDE + tap];
    }
#endif
#if ADDS_COARSER
    vec3 top = coarser_row(texel, 0), middle = coarser_row(texel, 1),
         bottom = coarser_row(texel, 2);
    sums[0] += mix(top, middle, 0.25);
    sums[1] += mix(top, middle, 0.75);
    sums[2] += mix(middle, bottom, 0.25);
    sums[3] += mix(middle, bottom, 0.75);
#endif
    for (int i = 0; i < OUTPUTS; i++) {
        ivec2 at = texel + i * axis;
        if (ADDS_ITSELF == 1)
            sums[i] += texel_of(target, at);
        if (all(lessThan(at, target.yz)))
            new_levels[in_window(STORE_OUTPUT, target.x + at.y * target.y + at.x)].rgb = sums[i];
    }
}
