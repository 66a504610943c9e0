// Where in an emitter's shape a particle is born. Each is even by length, area or volume.

#include "common/rotation.glsl"
#include "particles/keys.glsl"

struct ShapePoint {
    vec3 position;
    vec3 outward; // of any length
    vec3 tint;
};

ShapePoint from_centre(vec3 position) {
    return ShapePoint(position, position, vec3(1));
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
    return ShapePoint(size * mix(r.xyz - 0.5, side, axis), side * axis, vec3(1));
}

ShapePoint on_mesh(vec3 size, vec4 r) {
    int entry = find_entry(emitter.shape_table, 4, vec2(0, r.w));
    vec3 corner = texelFetch(tables, entry + 1).xyz * size;
    vec3 u = texelFetch(tables, entry + 2).xyz * size - corner;
    vec3 v = texelFetch(tables, entry + 3).xyz * size - corner;
    vec2 weights = r.x + r.y > 1.0 ? 1.0 - r.xy : r.xy;
    return ShapePoint(corner + u * weights.x + v * weights.y, cross(u, v), vec3(1));
}

ShapePoint on_image(float width, vec4 r) {
    int entry = find_entry(emitter.shape_table, 2, vec2(0, r.w));
    vec4 pixel = texelFetch(tables, entry + 1); // its colour and its side
    vec3 position = vec3(texelFetch(tables, entry).zw + (r.xy - 0.5) * pixel.w, 0) * width;
    return ShapePoint(position, position, pixel.rgb);
}

// A disc, a ring or a cone.
ShapePoint about_y(Birth birth, vec4 r) {
    float radius = DRAW(shape_radius, birth).x;
    // From a circle's centre, as a share of its radius.
    float reach = traits.on_surface ? 1.0 : sqrt(r.y);
    vec3 direction = in_xz(on_circle(r.x));
    if (traits.in_disc)
        return ShapePoint(direction * radius * reach, direction, vec3(1));
    if (traits.in_cone) {
        float rise = pow(max(r.z, 1e-9), traits.on_surface ? 0.5 : 1.0 / 3.0);
        return from_centre((direction * radius * reach + vec3(0, DRAW(shape_height, birth).x, 0)) *
                           rise);
    }
    vec2 tube = on_circle(r.z) * reach * DRAW(shape_thickness, birth).x / 2.0;
    // The tube's outer side is the longer, so it takes some of the inner side's particles.
    tube.x *= 2.0 * r.w * radius < radius + tube.x ? 1.0 : -1.0;
    return ShapePoint(direction * (radius + tube.x) + vec3(0, tube.y, 0), direction, vec3(1));
}

ShapePoint shape_point(Birth birth) {
    vec4 r = vec4(random3(birth.key, FOR_SHAPE), random(birth.key, FOR_SHAPE + 3u));
    vec3 size = DRAW(shape_size, birth);
    if (traits.in_line)
        return ShapePoint(size * (r.x - 0.5),
                          frame_about(unit_or_zero(size)) * vec3(on_circle(r.y), 0), vec3(1));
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
        return ShapePoint(vec3(0), direction, vec3(1));
    float depth = traits.on_surface ? 1.0 : pow(max(r.z, 1e-9), 1.0 / 3.0);
    return ShapePoint(direction * DRAW(shape_radius, birth).x * depth, direction, vec3(1));
}
