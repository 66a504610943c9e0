// Where in an emitter's shape a particle is born. Each is even by length, area or volume.

#include "common/rotation.glsl"
#include "particles/keys.glsl"

struct ShapePoint {
    vec3 position;
    vec3 outward; // of any length
    vec4 tint;    // w is how opaque the shape is there
};

ShapePoint from_centre(vec3 position) {
    return ShapePoint(position, position, vec4(1));
}

vec3 in_xz(vec2 v) {
    return vec3(v.x, 0, v.y);
}

// `r` is four random numbers.
ShapePoint on_box(vec3 size, vec4 r) {
    vec3 areas = size.yzx * size.zxy;
    float choice = r.w * (areas.x + areas.y + areas.z);
    vec3 axis = choice < areas.x             ? vec3(1, 0, 0)
                : choice < areas.x + areas.y ? vec3(0, 1, 0)
                                             : vec3(0, 0, 1);
    vec3 side = step(0.5, r.xyz) - 0.5;
    return ShapePoint(size * mix(r.xyz - 0.5, side, axis), side * axis, vec4(1));
}

int triangle_entry(vec4 r) {
    return find_entry(emitter.shape_table, 4, vec2(0, r.w));
}

vec2 triangle_weights(vec4 r) {
    return r.x + r.y > 1.0 ? 1.0 - r.xy : r.xy;
}

ShapePoint on_mesh(vec3 size, vec4 r) {
    int entry = triangle_entry(r);
    vec3 corner = texelFetch(tables, entry + 1).xyz * size;
    vec3 u = texelFetch(tables, entry + 2).xyz * size - corner;
    vec3 v = texelFetch(tables, entry + 3).xyz * size - corner;
    vec2 weights = triangle_weights(r);
    return ShapePoint(corner + u * weights.x + v * weights.y, cross(u, v), vec4(1));
}

ShapePoint on_image(float width, vec4 r) {
    int entry = find_entry(emitter.shape_table, 2, vec2(0, r.w));
    float side =
        texelFetch(tables, table_address(emitter.shape_table) + 2 * int(emitter.shape_table.z)).x;
    vec3 position = vec3(texelFetch(tables, entry).zw + (r.xy - 0.5) * side, 0) * width;
    return ShapePoint(position, position, texelFetch(tables, entry + 1));
}

// Outward is any way at right angles to it.
ShapePoint on_line(vec3 position, vec3 line, float turns) {
    return ShapePoint(position, frame_about(unit_or_zero(line)) * vec3(on_circle(turns), 0),
                      vec4(1));
}

ShapePoint on_path(vec4 r) {
    int entry = find_entry(emitter.shape_table, 3, vec2(0, r.w));
    vec3 from = texelFetch(tables, entry + 1).xyz, line = texelFetch(tables, entry + 2).xyz - from;
    return on_line(from + line * r.x, line, r.y);
}

ShapePoint in_path(vec4 r) {
    vec3 position = on_mesh(vec3(1), r).position;
    int entry = triangle_entry(r);
    vec4 tint = vec4(texelFetch(tables, entry + 1).w, texelFetch(tables, entry + 2).w,
                     texelFetch(tables, entry + 3).w, 1);
    return ShapePoint(position, position - emitter.shape_centre.xyz, tint);
}

ShapePoint on_points(vec3 size, uint number) {
    int entry = table_address(emitter.shape_table) + 2 * int(number % uint(emitter.shape_table.z));
    vec3 position = texelFetch(tables, entry).xyz * size;
    return ShapePoint(position, position - emitter.shape_centre.xyz, texelFetch(tables, entry + 1));
}

// A disc, a ring or a cone.
ShapePoint about_y(Birth birth, vec4 r) {
    float radius = DRAW(shape_radius, birth).x;
    // From a circle's centre, as a share of its radius.
    float reach = traits.on_surface ? 1.0 : sqrt(r.y);
    vec3 direction = in_xz(on_circle(r.x));
    if (traits.in_disc)
        return ShapePoint(direction * radius * reach, direction, vec4(1));
    if (traits.in_cone) {
        float rise = pow(max(r.z, 1e-9), traits.on_surface ? 0.5 : 1.0 / 3.0);
        return from_centre((direction * radius * reach + vec3(0, DRAW(shape_height, birth).x, 0)) *
                           rise);
    }
    vec2 tube = on_circle(r.z) * reach * DRAW(shape_thickness, birth).x / 2.0;
    // The tube's outer side is the longer, so it takes some of the inner side's particles.
    tube.x *= 2.0 * r.w * radius < radius + tube.x ? 1.0 : -1.0;
    return ShapePoint(direction * (radius + tube.x) + vec3(0, tube.y, 0), direction, vec4(1));
}

// A burst that must look solid is dealt out evenly: over the shape's parts in turn, and within each
// by the R2 sequence (Roberts 2018).
vec4 dealt_evenly(vec4 r, uint number) {
    uvec3 steps = uvec3(0xc13fa9a9u, 0x91e10da5u, 0x6a09e667u) * number + 0x80000000u;
    return vec4(vec3(ivec3(steps >> 8u)) / 16777216.0,
                fract((float(number) + r.w) / emitter.burst));
}

// `number` counts the particles of one spell of emission.
vec4 shape_draws(Birth birth, uint number) {
    vec4 r = vec4(random3(birth.key, FOR_SHAPE), random(birth.key, FOR_SHAPE + 3u));
    if (traits.holds)
        r = emitter.burst > 1.0 ? dealt_evenly(r, number) : r;
    return r;
}

ShapePoint shape_point(Birth birth, uint number) {
    vec4 r = shape_draws(birth, number);
    vec3 size = DRAW(shape_size, birth);
    if (traits.in_line)
        return on_line(size * (r.x - 0.5), size, r.y);
    if (traits.on_path)
        return on_path(r);
    if (traits.in_path)
        return in_path(r);
    if (traits.on_points)
        return on_points(size, number);
    if (traits.in_box)
        return traits.on_surface ? on_box(size, r) : from_centre(size * (r.xyz - 0.5));
    if (traits.in_disc || traits.in_ring || traits.in_cone)
        return about_y(birth, r);
    if (traits.on_mesh)
        return on_mesh(size, r);
    if (traits.on_image)
        return on_image(size.x, r);
    vec3 direction =
        traits.in_sphere || traits.outward ? random_direction(birth.key, FOR_SHAPE) : vec3(0);
    if (!traits.in_sphere)
        return ShapePoint(vec3(0), direction, vec4(1));
    float depth = traits.on_surface ? 1.0 : pow(max(r.z, 1e-9), 1.0 / 3.0);
    return ShapePoint(direction * DRAW(shape_radius, birth).x * depth, direction, vec4(1));
}
