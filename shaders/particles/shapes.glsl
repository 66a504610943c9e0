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

ShapePoint shape_point(Birth birth) {
    vec3 r = random3(birth.key, FOR_SHAPE);
    float another = random(birth.key, FOR_SHAPE + 3u);
    vec3 size = SHAPE_SIZE(birth);
    float radius = SHAPE_RADIUS(birth).x;
    // From a circle's centre, as a share of its radius.
    float reach = ON_SURFACE == 1 ? 1.0 : sqrt(r.y);
#if defined(SHAPE_POINT)
    return ShapePoint(vec3(0), random_direction(birth.key, FOR_SHAPE), vec3(1));
#elif defined(SHAPE_LINE)
    vec3 around = frame_about(unit_or_zero(size)) * vec3(on_circle(r.y), 0);
    return ShapePoint(size * (r.x - 0.5), around, vec3(1));
#elif defined(SHAPE_BOX) && ON_SURFACE
    vec3 areas = size.yzx * size.zxy;
    float choice = another * (areas.x + areas.y + areas.z);
    vec3 axis = choice < areas.x             ? vec3(1, 0, 0)
                : choice < areas.x + areas.y ? vec3(0, 1, 0)
                                             : vec3(0, 0, 1);
    vec3 side = step(0.5, r) - 0.5;
    return ShapePoint(size * mix(r - 0.5, side, axis), side * axis, vec3(1));
#elif defined(SHAPE_BOX)
    return from_centre(size * (r - 0.5));
#elif defined(SHAPE_SPHERE)
    vec3 direction = random_direction(birth.key, FOR_SHAPE);
    float depth = ON_SURFACE == 1 ? 1.0 : pow(max(r.z, 1e-9), 1.0 / 3.0);
    return ShapePoint(direction * radius * depth, direction, vec3(1));
#elif defined(SHAPE_DISC)
    vec3 direction = in_xz(on_circle(r.x));
    return ShapePoint(direction * radius * reach, direction, vec3(1));
#elif defined(SHAPE_RING)
    vec3 direction = in_xz(on_circle(r.x));
    vec2 tube = on_circle(r.z) * reach * SHAPE_THICKNESS(birth).x / 2.0;
    // The tube's outer side is the longer, so it takes some of the inner side's particles.
    tube.x *= 2.0 * another * radius < radius + tube.x ? 1.0 : -1.0;
    return ShapePoint(direction * (radius + tube.x) + vec3(0, tube.y, 0), direction, vec3(1));
#elif defined(SHAPE_CONE)
    float rise = pow(max(r.z, 1e-9), ON_SURFACE == 1 ? 0.5 : 1.0 / 3.0);
    vec3 rim = in_xz(on_circle(r.x)) * radius * reach + vec3(0, SHAPE_HEIGHT(birth).x, 0);
    return from_centre(rim * rise);
#elif defined(SHAPE_MESH)
    int entry = find_entry(SHAPE_TABLE, 4, vec2(0, another));
    vec3 corner = texelFetch(tables, entry + 1).xyz * size;
    vec3 u = texelFetch(tables, entry + 2).xyz * size - corner;
    vec3 v = texelFetch(tables, entry + 3).xyz * size - corner;
    vec2 weights = r.x + r.y > 1.0 ? 1.0 - r.xy : r.xy;
    return ShapePoint(corner + u * weights.x + v * weights.y, cross(u, v), vec3(1));
#elif defined(SHAPE_IMAGE)
    int entry = find_entry(SHAPE_TABLE, 2, vec2(0, another));
    vec4 pixel = texelFetch(tables, entry + 1); // its colour and its side
    vec3 position = vec3(texelFetch(tables, entry).zw + (r.xy - 0.5) * pixel.w, 0) * size.x;
    return ShapePoint(position, position, pixel.rgb);
#endif
}
