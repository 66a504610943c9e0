// Takes samples into a layer of surfaces (common/surface.glsl), a row of a block an invocation.
// Stores are the cost here, and inside a flat colour the mean does not change and needs none.

#include "common/light_rows.glsl"
#include "common/stage.glsl"
#include "common/surface.glsl"
#include "meshes/lanes.glsl"
#include "meshes/packed_light.glsl"

#include "meshes/depths.h"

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
uniform float camera_swing;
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

// Until the last sample, a Surface's texels after `hidden` hold Depths, and then the nearest and
// the farthest sample.
Depths depths_at(int at) {
    Depths kept;
    for (int i = 0; i < 3; i++) {
        kept.depths[i] = is_new_layer ? vec4(0) : texelFetch(old_layer, at + 1 + i);
        kept.counts[i] = is_new_layer ? vec4(0) : texelFetch(old_layer, at + 4 + i);
    }
    return kept;
}

void store_surface(Lens lens, int at, Depths kept, vec4 nearest, vec4 farthest, ivec2 first,
                   bvec4 has_details) {
    bvec4 any_found = lessThanEqual(farthest, nearest);
    nearest = mix(vec4(0), nearest, any_found);
    farthest = mix(vec4(0), farthest, any_found);
    mat4 detail = ROW_OF(details_at, first);
    vec4 none = vec4(0);
    Surface s = Surface(
        none, none, none, none, none, none, mix(none, detail[0] * depth_rule.x, has_details),
        mix(none, detail[1] * depth_rule.x, has_details), mix(none, detail[2], has_details));
    bvec4 one = may_be_one_surface(lens, nearest, farthest, steepness_of(s));
    s = as_clusters(lens, as_one_surface(lens, s, farthest), one, kept);
    s.room = room_behind(lens, s.far, s.room);
    vec4 texels[SURFACE_TEXELS - 1] = {s.near,         s.middle,  s.far,     s.near_share,
                                       s.middle_share, s.slope_x, s.slope_y, s.room};
    for (int i = 1; i < SURFACE_TEXELS; i++)
        store(at + i, texels[i - 1]);
}

void main() {
    int row = slot_range.x * BLOCK_SIDE + invocation_number();
    if (row >= slot_range.y * BLOCK_SIDE)
        return;
    int corner = texelFetch(corners, row / BLOCK_SIDE).x;
    ivec2 first = ivec2(corner & 0xffff, (corner >> 16) + row % BLOCK_SIDE);
    int light_address = row * (LIGHT_TEXELS + (DEPTHS == 1 ? SURFACE_TEXELS : 1));
    int at = light_address + LIGHT_TEXELS;

    Lens lens = Lens(stage.orthographic, stage.pixels_per_unit, stage.near, stage.aperture,
                     stage.focus_distance, stage.camera_travel, camera_swing);
    Depths kept = depths_at(at);
    vec4 nearest = is_new_layer ? vec4(-3e38) : texelFetch(old_layer, at + 7);
    vec4 farthest = is_new_layer ? vec4(3e38) : texelFetch(old_layer, at + 8);
    mat4 light = ROW_OF(light_at, first);
    vec4 hidden = vec4(0);
    bool any_found = false;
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
        vec4 nearness = depth_rule.x * keys[0] + depth_rule.y;
        kept = add_depth(lens, kept, nearness, vec4(found));
        nearest = mix(nearest, max(nearest, nearness), found);
        farthest = mix(farthest, min(farthest, nearness), found);
        any_found = any_found || any(found);
    }

    vec4 opening = SEEN_THROUGH == 0 || is_front_sheet ? vec4(1) : texelFetch(old_openings, row);
#if defined(SHEET_TRANSLUCENT)
    openings[in_window(STORE_EXTRA, row)] = opening * (1.0 - hidden);
#endif
    float weight = 1.0 / float(sample_counts.x + sample_counts.y);
    vec4 old_hidden = is_new_layer ? vec4(0) : texelFetch(old_layer, at);
    hidden = old_hidden + (hidden * opening - old_hidden * float(sample_counts.y)) * weight;
    if (is_new_layer || hidden != old_hidden)
        store(at, hidden);

#if !defined(SHEET_SET)
    mat4 old_light = is_new_layer ? mat4(0) : layer_light_at(old_layer, light_address);
    for (int channel = 0; channel < 4; channel++)
        light[channel] = mix(vec4(0), light[channel] * opening, found);
    if (is_new_layer || light != old_light)
        for (int channel = 0; channel < 4; channel++)
            store(light_address + channel,
                  old_light[channel] + (light[channel] - old_light[channel]) * weight);
#endif

#if IS_LAST_SAMPLE
    store_surface(lens, at, kept, nearest, farthest, first, has_details);
#elif DEPTHS
    if (is_new_layer || any_found) {
        for (int i = 0; i < 3; i++) {
            store(at + 1 + i, kept.depths[i]);
            store(at + 4 + i, kept.counts[i]);
        }
        store(at + 7, nearest);
        store(at + 8, farthest);
    }
#endif
}
