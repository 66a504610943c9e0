// Random values as integer hashes, which every driver computes alike.

const float TAU = 6.28318530718;

uint hash_mix(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

uint hash_child(uint key, uint index) {
    return hash_mix(key ^ hash_mix(index + 0x9e3779b9u));
}

// Even in [0, 1).
float random(uint key, uint purpose) {
    return float(int(hash_child(key, purpose) >> 8)) / 16777216.0;
}

vec3 random3(uint key, uint purpose) {
    return vec3(random(key, purpose), random(key, purpose + 1u), random(key, purpose + 2u));
}

vec2 on_circle(float turns) {
    return vec2(cos(TAU * turns), sin(TAU * turns));
}

// 1 - cos, up to half a turn. The built-in cosine may be off by more than a narrow cone's depth.
float versine(float angle) {
    float x = angle / 2.0, s = x * x;
    float sine =
        x * (1.0 -
             s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0 * (1.0 - s / 72.0 * (1.0 - s / 110.0)))));
    return min(2.0 * sine * sine, 2.0);
}

// Even over the cap about +Z that is `depth` deep.
vec3 random_on_cap(uint key, uint purpose, float depth) {
    float drop = depth * random(key, purpose);
    return vec3(on_circle(random(key, purpose + 1u)) * sqrt(drop * (2.0 - drop)), 1.0 - drop);
}

vec3 random_direction(uint key, uint purpose) {
    return random_on_cap(key, purpose, 2.0);
}
