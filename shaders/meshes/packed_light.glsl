// An opaque mesh's pixel in 64 bits, which llvmpipe writes much faster than 128. Each channel keeps
// a float's whole range and 13 bits of its fraction; coverage is 0 or 1. A vector keeps all
// its bits, as both its weight and its coverage are 1.

#if SHOW >= SHOW_MOTION
uvec2 pack_light(vec4 sums) {
    return floatBitsToUint(sums.xy);
}

vec4 unpack_light(uvec2 words) {
    return vec4(uintBitsToFloat(words), 1, 1);
}
#else
uvec2 pack_light(vec4 light) {
    uvec3 bits = (floatBitsToUint(abs(light.rgb)) + 0x200u) >> 10;
    return uvec2(bits.r << 11 | bits.b >> 10,
                 bits.g << 11 | (bits.b & 0x3ffu) << 1 | uint(light.a > 0.0));
}

vec4 unpack_light(uvec2 words) {
    uvec3 bits = uvec3(words >> 11, (words.x & 0x7ffu) << 10 | (words.y & 0x7ffu) >> 1);
    return vec4(uintBitsToFloat(bits << 10), int(words.y & 1u));
}
#endif

// Where a holdout is in front. No light packs to this.
const uvec2 NO_MESH = uvec2(~0u);
