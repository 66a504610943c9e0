// Directions and quaternions (xyz, w).

vec3 unit_or_zero(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec4 about_axis(vec3 axis, float degrees_turned) {
    float half_angle = radians(degrees_turned) / 2.0;
    return vec4(axis * sin(half_angle), cos(half_angle));
}

// `first`, then `second`.
vec4 then(vec4 first, vec4 second) {
    return vec4(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
                second.w * first.w - dot(second.xyz, first.xyz));
}

vec4 undoing(vec4 turn) {
    return vec4(-turn.xyz, turn.w);
}

// Degrees about X, then Y, then Z.
vec4 from_angles(vec3 angles) {
    return then(then(about_axis(vec3(1, 0, 0), angles.x), about_axis(vec3(0, 1, 0), angles.y)),
                about_axis(vec3(0, 0, 1), angles.z));
}

// An orthonormal frame whose Z is the unit vector `z` (Duff et al. 2017).
mat3 frame_about(vec3 z) {
    float side = z.z < 0.0 ? -1.0 : 1.0;
    float a = -1.0 / (side + z.z);
    float b = z.x * z.y * a;
    return mat3(1.0 + side * z.x * z.x * a, side * b, -side * z.x, b, side + z.y * z.y * a, -z.y,
                z);
}

// The parabola through three evenly spaced points, for `share` from 0 to 1.
vec3 through_three(vec3 first, vec3 middle, vec3 last, float share) {
    float s = 2.0 * share - 1.0;
    return middle + s * 0.5 * (last - first) + s * s * (0.5 * (first + last) - middle);
}
