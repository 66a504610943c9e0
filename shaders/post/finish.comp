// The last pass, a block an invocation: glow, tone curve, backdrop and encoding.

#include "common/random.glsl"
#include "post/canvas.glsl"
#include "post/encode.glsl"
#include "post/tonemap.glsl"

layout(binding = FETCH_BLOCKS) uniform isamplerBuffer blocks;
layout(binding = FETCH_INPUT) uniform samplerBuffer glow_levels;
layout(binding = FETCH_PLATE) uniform sampler2D plate;
layout(std430, binding = STORE_OUTPUT) writeonly buffer Pixels {
    uvec4 pixels[]; // rows are padded to whole blocks
};

uniform ivec2 glow; // its address and width; it starts a cell off the picture
uniform vec3 glow_gain;
uniform vec4 background;
uniform uint dither_key;
uniform ivec2 band; // see Band in render/canvas.h

const vec4 ACROSS_BLOCK = vec4(0, 1, 2, 3);

// The glow is enlarged with a quadratic B-spline, which shows no facets round bright points.
const int GLOW_SIDE = BLOCK_SIDE / CELL + 2;

// What one texel of the glow gives to each of a block's pixels, along one axis.
vec4 spline_weights(int texel) {
    vec4 x = abs((ACROSS_BLOCK + 0.5) / CELL + 0.5 - float(texel));
    vec4 tail = max(1.5 - x, 0.0);
    return mix(0.5 * tail * tail, 0.75 - x * x, lessThan(x, vec4(0.5)));
}

Row glow_row(int address) {
    vec3 texels[GLOW_SIDE];
    for (int i = 0; i < GLOW_SIDE; i++)
        texels[i] = texelFetch(glow_levels, address + i).rgb * glow_gain;
    Row row = grey(vec4(0));
    for (int i = 0; i < GLOW_SIDE; i++) {
        vec4 weights = spline_weights(i);
        row = sum_of(row, Row(texels[i].r * weights, texels[i].g * weights, texels[i].b * weights));
    }
    return row;
}

// `under` has a column for each channel.
void lay_over(inout Row light, inout vec4 coverage, mat4 under) {
    light = sum_of(light, scaled(Row(under[0], under[1], under[2]), 1.0 - coverage));
    coverage += under[3] * (1.0 - coverage);
}

vec4 plate_at(ivec2 pixel) {
    return textureLod(plate, picture_uv(pixel), 0.0);
}

void lay_over_backdrop(inout Row light, inout vec4 coverage, ivec2 first) {
#if PLATE
    mat4 under = ROW_OF(plate_at, first);
    if (PLATE_IS_SRGB == 1)
        under = mat4(decode_srgb(under[0]), decode_srgb(under[1]), decode_srgb(under[2]), vec4(1));
    lay_over(light, coverage, under);
#endif
#if BACKGROUND
    lay_over(light, coverage, outerProduct(vec4(1), background));
#endif
}

vec4 rounding_at(ivec2 first) {
    uint place = uint(first.y << 16 | first.x);
    vec4 noise = vec4(random3(dither_key, place), random(dither_key, place + 3u));
    // Short of 0 and 1, so that exact values stay as they are.
    return DITHER == 1 ? 0.06 + 0.88 * noise : vec4(0.5);
}

vec4 finite(vec4 light) {
    return clamp(light, 0.0, 1e38);
}

void store_row(int at, Row light, vec4 coverage, ivec2 first) {
#if SAMPLE_BYTES == 4
    if (DEPTH == 1) {
        // See as_depth_sums(). What only adds light has a depth where nothing covers.
        vec4 of_glow = step(1e-6, light.b) * light.g / max(light.b, 1e-6);
        light =
            grey(mix(of_glow, light.r / max(coverage, 1e-6), greaterThan(coverage, vec4(1e-3))));
        coverage = vec4(1);
    } else {
        light = EACH_CHANNEL(finite, light);
        lay_over_backdrop(light, coverage, first);
    }
    mat4 row = transpose(mat4(light.r, light.g, light.b, coverage));
    for (int x = 0; x < BLOCK_SIDE; x++)
        pixels[at + x] = floatBitsToUint(row[x]);
#else
    light = tonemap(light);
#if PLATE || BACKGROUND
    lay_over_backdrop(light, coverage, first);
    light = EACH_CHANNEL(saturated, light);
    coverage = saturated(coverage);
#endif
    Codes codes = encode(light, coverage, rounding_at(first));
    const int bits = 8 * SAMPLE_BYTES;
    uvec4 low = uvec4(ivec4(codes.color.r) | ivec4(codes.color.g) << bits);
    uvec4 high = uvec4(ivec4(codes.color.b) | ivec4(codes.alpha) << bits);
#if SAMPLE_BYTES == 1
    // The choice keeps LLVM from moving the arithmetic into llvmpipe's lane-by-lane store.
    pixels[at] = at >= 0 ? low | high << 16 : uvec4(0);
#else
    pixels[at] = uvec4(low.x, high.x, low.y, high.y);
    pixels[at + 1] = uvec4(low.z, high.z, low.w, high.w);
#endif
#endif
}

void main() {
    int columns = (picture.x + BLOCK_SIDE - 1) / BLOCK_SIDE;
    ivec2 block = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, band.x);
    ivec2 corner = block * BLOCK_SIDE + picture.z;
    int flags = texelFetch(blocks, corner.y / BLOCK_SIDE * (canvas_width / BLOCK_SIDE) +
                                       corner.x / BLOCK_SIDE)
                    .x;
    bool lit = LIGHT == 1 && (flags & BLOCK_LIT) != 0;

    Row glow_rows[GLOW_SIDE];
    vec4 glow_weights[GLOW_SIDE];
    ivec2 cell = block * (BLOCK_SIDE / CELL);
    for (int i = 0; i < GLOW_SIDE; i++) {
        glow_rows[i] =
            GLOW == 1 ? glow_row(glow.x + (cell.y + i) * glow.y + cell.x) : grey(vec4(0));
        glow_weights[i] = spline_weights(i);
    }

    int y = 0;
    do {
        ivec2 first = corner + ivec2(0, y);
        mat4 channels = canvas_row(first, lit);
        Row light =
            scaled(Row(channels[0], channels[1], channels[2]), vec4(DEPTH == 1 ? 1.0 : exposure));
        for (int i = 0; i < GLOW_SIDE; i++) {
            light = sum_of(light, scaled(glow_rows[i], glow_weights[i].xxxx));
            glow_weights[i] = glow_weights[i].yzwx;
        }
        vec4 coverage = saturated(channels[3]);
        // Invocations past the last column write to a spare place after the band.
        int at = block.x < columns ? (block.y * BLOCK_SIDE + y) * columns + block.x
                                   : band.y * BLOCK_SIDE * columns;
        store_row(in_window(STORE_OUTPUT, at * SAMPLE_BYTES), light, coverage, first);
    } while (++y < BLOCK_SIDE);
}
