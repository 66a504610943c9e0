// What a record gives to a pixel. Both rasterisers call this and nothing else.
// The WITH_ macros say what the records of a pass may hold; a software driver pays for every
// branch that is compiled in, taken or not.

#include "common/lighting.glsl"
#include "common/show.glsl"
#include "raster/shade_box.glsl"
#include "raster/shade_card.glsl"
#include "raster/shade_strip.glsl"
#include "raster/shade_vectors.glsl"

// Cut off at its capsule, which a very sharp mitre would leave.
vec4 ribbon_share(Record record, Offsets at) {
    vec4 beyond = max(abs(along_axis(record, at)) - record.half_length, 0.0);
    vec4 across = across_axis(record, at);
    return between(plane_at(record.u, at), plane_at(record.v, at)) *
           between(plane_at(record.w, at), plane_at(record.blur, at)) *
           saturated((1.0 - sqrt(beyond * beyond + across * across)) * record.radius);
}

// Taken as optical depth, the overlapping ends of a trail's pieces cover as one piece would.
vec4 as_optical_depth(Record record, vec4 share) {
    float coverage = abs(record.color.a),
          opacity = min(coverage * (16.0 / 15.0 / CHORD_UNIT), 0.99);
    vec4 covered = 1.0 - exp2(share * (log2(1.0 - opacity) * coverage / opacity));
    return record.figure == FIGURE_LINE && opacity > 1e-3 ? covered * (1.0 / coverage) : share;
}

// From -1 to 1 along the axis. It is 0 all over a sprite that hardly moves.
vec4 progress_at(Record record, Offsets at) {
#if WITH_STRIPS
    if (is_strip(record))
        return 2.0 * strip_progress(record, at) - 1.0;
#endif
    vec2 step = record.half_axis /
                (dot(record.half_axis, record.half_axis) + record.radius * record.radius);
    return WITH_AXES == 1 ? clamp(at.x * step.x + at.y * step.y, -1.0, 1.0) : vec4(0);
}

vec4 nearness_at(Record record, Offsets at) {
    return is_card(record) ? plane_at(record.depth, at)
                           : record.depth.z + record.depth.x * progress_at(record, at);
}

mat4 lit_by_pixel(Record record, Offsets at, mat4 shares) {
    bool lit = is_card(record) && record.normal.w > 0.0;
    vec4 nearness = plane_at(record.depth, at);
    for (int x = 0; x < 4; x++) {
        vec3 eye = eye_at(record.centre + vec2(at.x[x], at.y), nearness[x]);
        vec3 light =
            lighting_at(eye, 0.0, FACE, record.normal.xyz, lit ? stage.flash_count : 0).color;
        for (int channel = 0; channel < 3; channel++)
            shares[channel][x] *= lit ? light[channel] : 1.0;
    }
    return shares;
}

mat4 as_depth_layer(Record record, Offsets at, mat4 shares, vec4 coverage, vec4 shown) {
    vec4 weight = record.color.b * max(shares[0], max(shares[1], shares[2])) * shown;
    vec4 nearness = nearness_at(record, at);
    mat4 pixels;
    for (int x = 0; x < 4; x++)
        pixels[x] = as_depth_sums(coverage[x], weight[x],
                                  is_card(record) || is_strip(record)
                                      ? depth_at(nearness[x])
                                      : record.color.g / max(record.color.b, 1e-30));
    return transpose(pixels);
}

// The share of the time for which a moving round sprite's outline holds a pixel.
vec4 time_inside(Record record, Offsets at) {
#if WITH_STREAKS
    vec4 along = along_axis(record, at), across = across_axis(record, at);
    vec4 chord = sqrt(max(1.0 - across * across, 0.0));
    vec4 inside = min(along + record.half_length, chord) - max(along - record.half_length, -chord);
    return record.figure == FIGURE_ROUND ? saturated(inside * (0.5 / record.half_length)) : vec4(1);
#else
    return vec4(1);
#endif
}

// Premultiplied light and coverage, times `shown`.
mat4 shade(Record record, Offsets at, vec4 shown) {
    vec4 share = ONLY_SHAPES == 1 ? vec4(0) : round_share(record, at);
#if WITH_COVERING_LINES
    share = as_optical_depth(record, share);
#endif
#if WITH_RIBBONS
    share = record.figure == FIGURE_RIBBON ? ribbon_share(record, at) : share;
#endif
    mat4 shares = in_every_channel(share), color;
#if WITH_BOXES
    shares = record.figure == FIGURE_BOX || ONLY_SHAPES > WITH_CARDS + WITH_STRIPS
                 ? box_shares(record, at)
                 : shares;
#endif
#if WITH_CARDS
    shares = is_card(record) ? card_shares(record, at) : shares;
#endif
#if WITH_STRIPS
    shares = is_strip(record) ? strip_shares(record, at) : shares;
#endif
#if WITH_LIT_CARDS && SHOW == SHOW_LIGHT
    shares = lit_by_pixel(record, at, shares);
#endif
    for (int channel = 0; channel < 4; channel++)
        color[channel] = record.color[channel] * (shares[channel] * shown);
    vec4 most = record.most_coverage * time_inside(record, at) * shown;
    color[3] = WITH_COVERS == 0   ? vec4(0)
               : WITH_OPAQUE == 1 ? clamp(color[3], -most, most)
                                  : color[3];
#if SHOW == SHOW_DEPTH
    color = as_depth_layer(record, at, shares, color[3], shown);
#elif SHOW >= SHOW_MOTION
    color = as_vector_layer(record, at, shares, color[3], shown);
#endif
    return color;
}
