// Takes samples into a layer of surfaces (common/surface.glsl), a row of a block an invocation.
// Stores are the cost here, and inside a flat colour the mean does not change and needs none.
//
// Until the last sample, a Surface's near_share, slope_x and slope_y hold how many samples met
// something, their mean nearness, and their summed squared deviation from it.

#include "common/light_rows.glsl"
#include "common/stage.glsl"
#include "common/surface.glsl"
#include "meshes/packed_light.glsl"

layout(binding = FETCH_JOBS) uniform isamplerBuffer corners; // x | y << 16
layout(binding = FETCH_EXTRA) uniform sampler2DArray depths; // or the translucent meshes' keys
#if defined(SHEET_OPAQUE)
layout(binding = FETCH_INPUT) uniform usampler2DArray lights;
#else
layout(binding = FETCH_INPUT) uniform sampler2DArray lights;
#endif
layout(binding = FETCH_BLOCKS) uniform sampler2DArray details;
layout(binding = FETCH_MESH_LAYERS) uniform samplerBuffer old_layer;
layout(binding = FETCH_RECORDS) uniform samplerBuffer old_openings;
layout(std430, binding = STORE_OUTPUT) writeonly buffer Layer {
    vec4 layer[];
};
// How much of each pixel this sample's translucent meshes have left open so far.
layout(std430, binding = STORE_EXTRA) writeonly buffer Openings {
    vec4 openings[];
};

uniform ivec2 slot_range;
uniform ivec2 sample_counts; // before, and now
uniform bool is_new_layer;
uniform bool is_front_sheet;
uniform vec3 depth_rule; // nearness is x * depth + y, and z is the depth of nothing

#if defined(SHEET_SET)
const int LIGHT_TEXELS = 0, SAMPLES = SET_SAMPLES_AT_ONCE;
#else
const int LIGHT_TEXELS = LAYER_LIGHT_TEXELS, SAMPLES = 1;
#endif

int sample_index;

vec4 key_at(ivec2 pixel) {
    return texelFetch(depths, ivec3(pixel, sample_index), 0);
}

vec4 details_at(ivec2 pixel) {
    return texelFetch(details, ivec3(pixel, 0), 0);
}

// Alpha is -1 where a holdout is in front.
vec4 light_at(ivec2 pixel) {
#if defined(SHEET_OPAQUE)
    uvec2 words = texelFetch(lights, ivec3(pixel, 0), 0).xy;
    return words == NO_MESH ? vec4(-1) : unpack_light(words);
#elif defined(SHEET_TRANSLUCENT)
    return texelFetch(lights, ivec3(pixel, 0), 0);
#else
    return vec4(0);
#endif
}

void store(int at, vec4 value) {
    layer[in_window(STORE_OUTPUT, at)] = value;
}

// Welford's method.
void add_nearness(inout Surface s, vec4 nearness, bvec4 found) {
    s.near = mix(s.near, max(s.near, nearness), found);
    s.far = mix(s.far, min(s.far, nearness), found);
    s.near_share += vec4(found);
    vec4 deviation = mix(vec4(0), nearness - s.slope_x, found);
    vec4 shift = deviation / max(s.near_share, 1.0);
    s.slope_x += shift;
    s.slope_y += deviation * (deviation - shift);
}

// Samples that lie at two depths are an edge. Spread between them, they are one slanted or moving
// surface, which is taken at its farthest so that what lies on it shows.
Surface resolved(Surface sums, ivec2 first, bvec4 has_details) {
    bvec4 found = greaterThan(sums.near_share, vec4(0));
    vec4 near = mix(vec4(0), sums.near, found), far = mix(vec4(0), sums.far, found);
    vec4 mean = sums.slope_x, variance = sums.slope_y / max(sums.near_share, 1.0);
    mat4 detail = ROW_OF(details_at, first);
    Surface s;
    s.hidden = sums.hidden;
    s.slope_x = mix(vec4(0), detail[0] * depth_rule.x, has_details);
    s.slope_y = mix(vec4(0), detail[1] * depth_rule.x, has_details);
    vec4 room = mix(vec4(0), detail[2], has_details);
    s.room = stage.orthographic ? room : room * far * far / (1.0 + room * far);
    vec4 slope = abs(s.slope_x) + abs(s.slope_y);
    vec4 is_edge =
        step(0.6 * (near - mean) * (mean - far), variance) * step(2.0 * slope, near - far);
    s.near_share = is_edge * clamp((mean - far) / max(near - far, 1e-30), 0.0, 1.0);
    // More than the rounding of either depth.
    vec4 bias = 2e-4 * abs(far) + slope / 4.0 + (stage.orthographic ? 2e-6 * abs(stage.near) : 0.0);
    s.near = mix(far, near, is_edge) - bias;
    s.far = far - bias;
    return s;
}

void main() {
    int row = slot_range.x * BLOCK_SIDE + invocation_number();
    if (row >= slot_range.y * BLOCK_SIDE)
        return;
    int corner = texelFetch(corners, row / BLOCK_SIDE).x;
    ivec2 first = ivec2(corner & 0xffff, (corner >> 16) + row % BLOCK_SIDE);
    int light_address = row * (LIGHT_TEXELS + (DEPTHS == 1 ? SURFACE_TEXELS : 1));
    int at = light_address + LIGHT_TEXELS;

    Surface old =
        is_new_layer ? Surface(vec4(0), vec4(-1e30), vec4(1e30), vec4(0), vec4(0), vec4(0), vec4(0))
                     : surface_at(old_layer, at);
    Surface sums = old;
    mat4 light = ROW_OF(light_at, first);
    vec4 hidden = vec4(0);
    bvec4 found = bvec4(false), has_details = found;
    for (int i = 0; i < SAMPLES; i++) {
        sample_index = i;
        mat4 keys = ROW_OF(key_at, first);
        bool taken = i < sample_counts.y;
        found = greaterThan(
            vec4(notEqual(keys[0], depth_rule.zzzz)) * step(0.0, light[3]) * float(taken), vec4(0));
#if defined(SHEET_TRANSLUCENT)
        hidden = keys[3];
#else
        hidden += vec4(found);
        has_details = taken ? found : has_details;
#endif
        add_nearness(sums, depth_rule.x * keys[0] + depth_rule.y, found);
    }

    vec4 opening = SEEN_THROUGH == 0 || is_front_sheet ? vec4(1) : texelFetch(old_openings, row);
#if defined(SHEET_TRANSLUCENT)
    openings[in_window(STORE_EXTRA, row)] = opening * (1.0 - hidden);
#endif
    float weight = 1.0 / float(sample_counts.x + sample_counts.y);
    sums.hidden += (hidden * opening - old.hidden * float(sample_counts.y)) * weight;
    if (is_new_layer || sums.hidden != old.hidden)
        store(at, sums.hidden);

#if !defined(SHEET_SET)
    mat4 old_light = is_new_layer ? mat4(0) : layer_light_at(old_layer, light_address);
    for (int channel = 0; channel < 4; channel++)
        light[channel] = mix(vec4(0), light[channel] * opening, found);
    if (is_new_layer || light != old_light)
        for (int channel = 0; channel < 4; channel++)
            store(light_address + channel,
                  old_light[channel] + (light[channel] - old_light[channel]) * weight);
#endif

#if DEPTHS
    bool changes = is_new_layer || IS_LAST_SAMPLE == 1 || sums.near_share != old.near_share;
    if (IS_LAST_SAMPLE == 1) {
        sums = resolved(sums, first, has_details);
        store(at + 6, sums.room);
    }
    if (changes) {
        store(at + 1, sums.near);
        store(at + 2, sums.far);
        store(at + 3, sums.near_share);
        store(at + 4, sums.slope_x);
        store(at + 5, sums.slope_y);
    }
#endif
}
