// What a gas adds and hides along one short segment of a ray. See render/gas/volume.h for its
// grids.

#include "common/bindings.glsl"
#include "common/row.glsl"
#include "gas/layouts.h"

UNIFORMS(UNIFORM_GAS, GasBlock, gas);
layout(binding = FETCH_GAS_FINE) uniform sampler3D fine;
layout(binding = FETCH_GAS_LIGHT) uniform sampler3D soft_light;
layout(binding = FETCH_GAS_OFFSETS) uniform sampler3D offsets[2];
layout(binding = FETCH_GAS_NOISE) uniform sampler3D noise;
layout(binding = FETCH_EXTRA) uniform samplerBuffer fire;

vec3 in_grids(vec3 place) {
    return place * (1.0 / (gas.size.xyz + float(GRID_PADDING)));
}

// Within a wall, amounts are negative. See render/gas/containing.h.
vec4 cell_at(vec3 place) {
    return max(textureLod(fine, in_grids(place), 0.0), 0.0);
}

// What changes slowly is read at the ends of segments only.
struct Knot {
    vec4 light;       // from the sky, the fire and flashes; w is the greatest extinction nearby
    vec3 in_noise[2]; // where the flow has brought this gas from, less its place
    float exposure, leeway;
};

Knot knot_at(vec3 place) {
    vec3 at = in_grids(place);
    vec4 first = textureLod(offsets[0], at, 0.0), second = textureLod(offsets[1], at, 0.0);
    return Knot(textureLod(soft_light, at, 0.0), vec3[](first.xyz, second.xyz), first.w, second.w);
}

// The slope and the height of billows that are `fineness` times smaller than the largest. See
// render/gas/billows.h.
vec4 billows_at(vec3 start, vec3 span, float share, Knot from, Knot to, float fineness) {
    vec4 sum = vec4(0);
    for (int i = 0; i < 2; i++) {
        vec3 origin = start + span * share + mix(from.in_noise[i], to.in_noise[i], share);
        sum += gas.billows[i].w *
               textureLod(noise, (origin * gas.detail.y + gas.billows[i].xyz) * fineness, 0.0);
    }
    return sum * (0.5 * gas.detail.x);
}

// A column for each step. `grain` is the height of the finer layer alone.
mat4 billows_along(vec3 start, vec3 span, vec4 shares, Knot from, Knot to, out vec4 grain) {
    mat4 billows = mat4(0);
    grain = vec4(0);
#if DETAIL == 1
    for (int i = 0; i < SEGMENT_STEPS; i++)
        billows[i] = billows_at(start, span, shares[i], from, to, 1.0);
#elif DETAIL == 2
    // Under the finer layer, it is enough to read the large billows once for two steps.
    vec4 near = billows_at(start, span, 0.5 * (shares[0] + shares[1]), from, to, 1.0);
    vec4 far = billows_at(start, span, 0.5 * (shares[2] + shares[3]), from, to, 1.0);
    for (int i = 0; i < SEGMENT_STEPS; i++) {
        vec4 finer = billows_at(start, span, shares[i], from, to, 3.7);
        billows[i] = mix(near, far, 0.5 * float(i) - 0.25) + gas.detail.z * finer;
        grain[i] = finer.w;
    }
#endif
    return billows;
}

// 1 for smoke that scatters evenly. Henyey and Greenstein's lobe, over an even share.
float phase_of(float cosine) {
    float g = gas.sun.w, away = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return 0.55 + 0.45 * (1.0 - g * g) * away * away * away;
}

// A segment's steps lie side by side in each vector.
struct Steps {
    vec4 smoke, heat, flame; // the smoke as extinction
    vec4 sun;                // the fourth root of the share of sunlight that arrives
    vec4 sky;                // scales the soft light
};

// As in render/gas/volume.c.
vec4 soot_left_at(vec4 heat) {
    return 1.0 - HOT_THINNING * smoothstep(THINNING_HEAT, THINNEST_HEAT, heat);
}

// Smoke that is gathered into a thin skin, as a share of the most nearby. It folds with the
// billows.
vec4 veil_at(vec4 depth_in, vec4 height) {
    vec4 off = 7.0 * (depth_in + 0.9 * height - 0.3);
    // A skin that would slip between two steps is made wider and fainter.
    vec4 stride = max(abs(off - off.yxyz), abs(off - off.yzwz));
    vec4 narrowness = inversesqrt(1.0 + 0.7 * stride * stride);
    vec4 inside = max(1.0 - off * off * narrowness * narrowness, 0.0);
    return 3.5 * narrowness * inside * inside * min(10.0 * depth_in, 1.0);
}

Steps steps_along(vec3 start, vec3 span, vec4 shares, Knot from, Knot to) {
    vec4 grain;
    mat4 cells, billows = billows_along(start, span, shares, from, to, grain);
    vec4 warp = gas.detail.w * mix(vec4(from.leeway), vec4(to.leeway), shares);
    for (int i = 0; i < SEGMENT_STEPS; i++)
        cells[i] = cell_at(start + span * shares[i] + warp[i] * billows[i].xyz);
    cells = transpose(cells);
    Steps steps = Steps(cells[0], cells[1], cells[2], cells[3], vec4(1));
    billows = transpose(billows);
    vec4 height = billows[3];
    vec4 most = mix(from.light.wwww, to.light.wwww, shares);
    vec4 thickness = most / (most + 0.17), depth_in = steps.smoke / (most + 1e-6);
    // Soot cools where it sees the sky, so fire shows between its billows, large and small.
    vec4 exposure = mix(vec4(from.exposure), vec4(to.exposure), shares);
    vec4 cooled =
        gas.crust * thickness * thickness * smoothstep(0.0, 0.6, exposure + 0.45 * height);
    // Hollows are hotter. In thick fire the grain takes their part, and its creases are cooler.
    vec4 warming =
        mix(-0.5 * height, 0.85 * grain - 0.12 * height, DETAIL > 1 ? thickness : vec4(0));
    vec4 heat = steps.heat * (1.0 - 0.6 * cooled) * max(1.0 + warming, 0.0);
    // What cools thickens, into dark threads and flakes.
    if (FIRE == 1)
        steps.smoke *= soot_left_at(heat) / soot_left_at(steps.heat);
    steps.heat = heat;
#if DETAIL
    // Hollows eat into the edge of thick smoke, and thin smoke only varies.
    vec4 kept = saturated(0.5 + 9.0 * (depth_in + 0.7 * height - 0.22 * min(gas.detail.x, 1.0)));
    steps.smoke *= mix(max(1.0 + 2.0 * height + 3.0 * grain, 0.0), 1.25 * kept,
                       thickness * min(gas.detail.x, 1.0));
    // They fray the underside of dust and mist, which a floor would cut off in a straight line.
    vec4 above_floor = start.y + span.y * shares - gas.anchor.w;
    steps.smoke *= smoothstep(0.0, 1.2, above_floor + 4.0 * height + most * most);
    // A billow is lit on the side of the sun, and hollows see little of the sky.
    vec4 facing = -(billows[0] * gas.sun.x + billows[1] * gas.sun.y + billows[2] * gas.sun.z);
    steps.sun *= clamp(1.0 + thickness * (0.45 * facing + 0.2 * height), 0.3, 1.15);
    steps.sky = max(1.0 + thickness * 1.2 * height, 0.1);
    steps.flame *= max(1.0 - 2.0 * height, 0.0);
#endif
    steps.smoke = mix(steps.smoke, most * veil_at(depth_in, height), gas.veils);
    return steps;
}

// The light that each step would give if it were opaque.
Row smoke_light(Steps steps, vec4 shares, Knot from, Knot to, float phase) {
    vec4 square = steps.sun * steps.sun, direct = square * square * phase;
    // The skin of thick smoke is not thin smoke.
    vec4 nearby = 0.5 * (steps.smoke + mix(from.light.wwww, to.light.wwww, shares));
    vec4 thin = gas.thin_color.w / (gas.thin_color.w + nearby);
    // Fresh soot is black.
    vec4 paleness = FIRE * SHINES == 1 ? 1.0 - 0.8 * smoothstep(0.25, 0.5, steps.heat) : vec4(1);
    vec4 channels[3];
    for (int i = 0; i < 3; i++) {
        vec4 color = mix(vec4(gas.color[i]), vec4(gas.thin_color[i]), thin) * paleness;
        // Light that has been scattered before reaches deeper, and the more so in pale smoke.
        vec4 sun = direct + color * steps.sun * (1.0 - square);
        channels[i] = color * (gas.sun_color[i] * sun +
                               steps.sky * mix(vec4(from.light[i]), vec4(to.light[i]), shares));
    }
    return Row(channels[0], channels[1], channels[2]);
}

Row fire_at(vec4 heat) {
    ivec4 rows = ivec4(min(heat, float(MOST_HEAT)) * float(ROWS_A_HEAT) + 0.5);
    mat4 light = transpose(mat4(texelFetch(fire, rows.x), texelFetch(fire, rows.y),
                                texelFetch(fire, rows.z), texelFetch(fire, rows.w)));
    return Row(light[0], light[1], light[2]);
}

// Premultiplied light and coverage. `shares` are the steps' places along it, and `lengths` their
// own. `seen` tells how much each step counts for what is seen.
vec4 segment_light(vec3 start, vec3 span, vec4 shares, vec4 lengths, Knot from, Knot to,
                   float phase, out vec4 seen) {
    Steps steps = steps_along(start, span, shares, from, to);
    vec4 flame = FIRE == 1 ? steps.flame : vec4(0);
    vec4 extinction = steps.smoke + gas.gains.w * flame;
    vec4 depth = extinction * lengths, clear = exp(-depth);
    vec4 reached = vec4(1, clear.x, clear.x * clear.y, clear.x * clear.y * clear.z);
    // The length of the step that shows.
    vec4 showing = reached * lengths *
                   mix(1.0 - 0.5 * depth, (1.0 - clear) / depth, greaterThan(depth, vec4(0.01)));
    Row light = scaled(smoke_light(steps, shares, from, to, phase), steps.smoke * showing);
    // What absorbs also shines, by its temperature.
    if (FIRE * SHINES == 1)
        light = sum_of(light,
                       scaled(fire_at(steps.heat), (steps.smoke + gas.gains.y * flame) * showing));
    seen = (extinction + gas.gains.y * flame) * showing;
    return vec4(dot(light.r, vec4(1)), dot(light.g, vec4(1)), dot(light.b, vec4(1)),
                1.0 - reached.w * clear.w);
}
