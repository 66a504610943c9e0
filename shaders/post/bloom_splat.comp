// Bloom's first step: shares each pixel's light among the four corners of its cell of CELL x CELL
// pixels, by nearness. A plain sum would make the glow jump from cell to cell as a spark moves.

#include "common/row.glsl"
#include "post/canvas.glsl"

layout(binding = FETCH_JOBS) uniform isamplerBuffer corners; // of lit blocks: x | y << 16
layout(std430, binding = STORE_OUTPUT) writeonly buffer Shares {
    // After one black texel, four for each corner: one from each block that meets there.
    vec4 shares[];
};
uniform int block_count;
uniform float threshold;

const int CORNERS = BLOCK_SIDE / CELL + 1;

// What each of a block's pixels gives to one corner, along one axis.
vec4 tent_weights(int corner) {
    return max(1.0 - abs((vec4(0, 1, 2, 3) + 0.5) / CELL - float(corner)), 0.0);
}

// Light fades out over the margin's outer half, so that it does not pop in at the canvas's edge.
float margin_fade(ivec2 first) {
    vec2 half_picture = vec2(picture.xy) / 2.0;
    vec2 outside = abs(vec2(first - picture.z + BLOCK_SIDE / 2) - half_picture) - half_picture;
    return clamp(2.0 - 2.0 * max(outside.x, outside.y) / max(float(picture.z), 4.0), 0.0, 1.0);
}

Row glowing_row(ivec2 first) {
    mat4 channels = canvas_row(first, true);
    Row light = Row(channels[0], channels[1], channels[2]);
#if THRESHOLD
    vec4 peak = peak_of(light) * exposure;
    light = scaled(light, max(peak - threshold, 0.0) / max(peak, 1e-20));
#endif
    return light;
}

void main() {
    int corner = texelFetch(corners, min(invocation_number(), block_count - 1)).x;
    ivec2 first = ivec2(corner & 0xffff, corner >> 16);
    Row rows[BLOCK_SIDE];
    for (int y = 0; y < BLOCK_SIDE; y++)
        rows[y] = glowing_row(first + ivec2(0, y));

    float gain = margin_fade(first) * exposure / (CELL * CELL);
    int row_length = 4 * (canvas_width / CELL + 1);
    int at = in_window(STORE_OUTPUT, 1 + first.y / CELL * row_length + 4 * (first.x / CELL));
    vec3 totals[CORNERS * CORNERS];
    for (int i = 0; i < CORNERS * CORNERS; i++) {
        Row sums = grey(vec4(0));
        for (int y = 0; y < BLOCK_SIDE; y++)
            sums = sum_of(sums, scaled(rows[y], vec4(tent_weights(i / CORNERS)[y])));
        totals[i] = tent_weights(i % CORNERS) * mat3x4(sums.r, sums.g, sums.b) * gain;
    }
    if (invocation_number() < block_count)
        for (int i = 0; i < CORNERS * CORNERS; i++) {
            ivec2 place = ivec2(i % CORNERS, i / CORNERS), far_side = place / (CORNERS - 1);
            shares[at + place.y * row_length + 4 * place.x + far_side.x + 2 * far_side.y].rgb =
                totals[i];
        }
}
