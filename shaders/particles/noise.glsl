// Curl noise as a sum of transverse waves (Kraichnan 1970): free of divergence, with no lattice.

#include "particles/keys.glsl"

// Within 0.06 of sin(TAU * turns), and the same on every driver.
float wave(float turns) {
    float x = 2.0 * fract(turns) - 1.0;
    return 4.0 * x * (abs(x) - 1.0);
}

// Each wave fits the period a whole number of times, which closes loops and keeps late times exact.
vec3 transverse_wave(vec3 at, float time, float speed, vec3 heading, vec3 swing, float pace) {
    float cycles = sign(pace) * ceil(abs(pace) * speed * emitter.period);
    return normalize(cross(heading, swing)) *
           wave(dot(at, heading) + time / emitter.period * cycles);
}

// About 1 long, with eddies about 1 across. `speed` is changes of pattern a second.
ROUNDS_OFTEN vec3 curl_noise(vec3 at, vec2 clock, float speed) {
    precise float time = mod(clock.x, emitter.period) + clock.y;
    at += work.air.xyz;
    return 0.56 *
           (transverse_wave(at, time, speed, vec3(0.02, 0.27, 0.41), vec3(1, 3, -2), 0.43) +
            transverse_wave(at, time, speed, vec3(0.05, -0.31, 0.52), vec3(1, 0, 0), -0.29) +
            transverse_wave(at, time, speed, vec3(0.21, 0.33, -0.03), vec3(0, 0, 1), 0.37) +
            transverse_wave(at, time, speed, vec3(-0.35, 0.57, 0.04), vec3(3, 2, 1), -0.61) +
            transverse_wave(at, time, speed, vec3(0.47, 0.01, 0.28), vec3(0, 1, 0), 0.53) +
            transverse_wave(at, time, speed, vec3(0.37, -0.06, -0.24), vec3(2, 1, 3), -0.47));
}
