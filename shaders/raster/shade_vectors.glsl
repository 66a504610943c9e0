// What a record gives to the layers that hold vectors. Its own `vector` is:
//   SHOW_MOTION      the motion of its centre in pixels, its growth and its spin, all for one frame
//   SHOW_NORMAL      a normal's x and y; and 1 if it is round instead, as a ball or a tube
//   SHOW_DISTORTION  the pixels that it bends by, the ripples across it, a seed and a phase

#include "common/show.glsl"
#include "raster/shade_card.glsl"

// Right and up, for four pixels.
struct Vectors {
    vec4 x, y;
};

Vectors shortened(Vectors v) {
    vec4 gain = inversesqrt(max(v.x * v.x + v.y * v.y, 1.0));
    return Vectors(v.x * gain, v.y * gain);
}

// From a card's own axes to the picture's.
Vectors off_card(Record record, Vectors on_card) {
    vec2 u = unit_or_zero(vec3(record.u.xy, 0)).xy, v = unit_or_zero(vec3(record.v.xy, 0)).xy;
    return Vectors(on_card.x * u.x + on_card.y * v.x, -on_card.x * u.y - on_card.y * v.y);
}

Vectors on_card(Record record, Offsets at) {
    vec4 per_w = WITH_TILT == 1 ? 1.0 / max(plane_at(record.w, at), 1e-20) : vec4(1);
    return Vectors(plane_at(record.u, at) * per_w, plane_at(record.v, at) * per_w);
}

// From the nearest point of its axis, in radii. A line's axis has no ends, as its pieces overlap.
Vectors from_axis(Record record, Offsets at) {
    vec2 axis = record.half_axis;
    vec4 along = (at.x * axis.x + at.y * axis.y) / max(dot(axis, axis), 1e-12);
    along = record.figure == FIGURE_ROUND || record.figure == FIGURE_BOX ? clamp(along, -1.0, 1.0)
                                                                         : along;
    return Vectors((at.x - along * axis.x) / record.radius,
                   (along * axis.y - at.y) / record.radius);
}

Vectors outward_at(Record record, Offsets at) {
    Vectors outward = from_axis(record, at);
    if (is_card(record))
        outward = off_card(record, on_card(record, at));
    return shortened(outward);
}

Vectors motion_at(Record record, Offsets at) {
    vec4 v = record.vector;
    return Vectors(v.x + v.z * at.x + v.w * at.y, v.y + v.w * at.x - v.z * at.y);
}

// A relief's shares are its slopes and its shade (see effect/sprites/sprite_art.c).
Vectors normal_at(Record record, Offsets at, mat4 shares) {
    Vectors outward = outward_at(record, at);
    vec4 per_shade = 1.0 / max(1.4 * shares[2], 1e-12);
    if (WITH_IMAGES > WITH_GREY_IMAGES && record.figure == FIGURE_RELIEF)
        outward = off_card(record, Vectors(shares[0] * per_shade, shares[1] * per_shade));
    return Vectors(record.vector.x + record.vector.z * outward.x,
                   record.vector.y + record.vector.z * outward.y);
}

// Near enough a sine of so many turns.
vec4 wave(vec4 turns) {
    vec4 saw = 2.0 * fract(turns) - 1.0;
    return 4.0 * saw * (1.0 - abs(saw));
}

// Waves that bend each other, so that no pattern shows.
Vectors ripples_at(Record record, Offsets at) {
    Vectors place = Vectors(at.x / record.radius, vec4(-at.y / record.radius));
    if (is_card(record))
        place = on_card(record, at);
    float seed = record.vector.z, phase = record.vector.w;
    vec4 x = place.x * (record.vector.y / 2.0) + 17.0 * seed;
    vec4 y = place.y * (record.vector.y / 2.0) + 29.0 * seed;
    x += 0.35 * wave(0.53 * y + 0.17 * x - phase);
    y += 0.35 * wave(0.47 * x - 0.13 * y + phase);
    return Vectors(0.7 * wave(0.5 * x + 0.9 * y - phase) + 0.3 * wave(1.9 * x - 1.3 * y + phase),
                   0.7 * wave(0.9 * x - 0.6 * y + phase) + 0.3 * wave(1.1 * x + 2.1 * y - phase));
}

// `shares` are those of its light, and `coverage` is what it finally covers.
mat4 as_vector_layer(Record record, Offsets at, mat4 shares, vec4 coverage, vec4 shown) {
    bool is_relief = WITH_IMAGES == 1 && record.figure == FIGURE_RELIEF;
    vec4 share = is_relief ? shares[3] : max(shares[0], max(shares[1], shares[2]));
    vec4 weight = record.color.a > 0.0 ? coverage : record.color.b * share * shown;
#if SHOW == SHOW_DISTORTION
    Vectors bend = record.vector.y > 0.0 ? ripples_at(record, at) : outward_at(record, at);
    return mat4(bend.x * weight * record.vector.x, bend.y * weight * record.vector.x, weight,
                vec4(0));
#else
    Vectors v = SHOW == SHOW_MOTION ? motion_at(record, at) : normal_at(record, at, shares);
    mat4 pixels;
    for (int x = 0; x < 4; x++)
        pixels[x] = SHOW == SHOW_MOTION
                        ? as_motion_sums(coverage[x], weight[x], vec2(v.x[x], v.y[x]))
                        : as_vector_sums(coverage[x], weight[x], vec2(v.x[x], v.y[x]));
    return transpose(pixels);
#endif
}
