// A record is one sprite, streak or piece of line, on the canvas. shared.h numbers its texels:
//   HEAD    centre, radius, and the nearness to sort by. A radius of 0 marks an empty record.
//           Sorting swaps the nearness for a group: records of one group are instants of one
//           particle, so they add up and do not cover each other
//   COLOR   light and coverage where the profile is 1. Plain dots end here. In a layer of vectors,
//           the light gives way to four halves (shade_vectors.glsl) and how much it counts
//   SHAPE   half of an axis; figure and hardness; a line's taper of radius and of light, or else
//           the most that it covers. All that a record lights lies within its radius of that axis
//   DEPTH   a card's nearness as a plane over the pixels from the centre, or else half its change
//           along the axis, 0 and the centre's; the least and most nearness to fade over
// Cards go on:
//   U, V    u * w and v * w as planes; 1 / width of their edges' ramps
//   W       w as a plane; how much of the second frame to blend in
//   BLUR    half of the motion, radius of defocus, taps
//   FRAMES  the two frames; the direction of the light on a relief
//   NORMAL  with w = 1, for one that is lit pixel by pixel
// A ribbon has its four edges in U, V, W and BLUR. A box has its strips (write_box.glsl) in U, V
// and W, and the shades of its faces in BLUR. A strip (write_strip.glsl) has:
//   U       the normals of the cuts at its two ends
//   V       its half widths there, and the blur across it
//   W       its places along the picture, the blur along that, and the ratio of its nearnesses
//   BLUR    its shades, its coverages and its picture's form
//   FRAMES  its places along the strip, the blur along that, and its picture's address
//   NORMAL  half of its axis, how far its picture slides, and its picture's unit
//   DEPTH   how far it slides along itself, in place of the 0
// Record in render/raster/batch.h mirrors this.

// Round profiles are min(hardness * (1 - r^2), 1)^2: `soft` at hardness 1, `disc` when it is high.
uint pack_figure(uint figure, float hardness) {
    return (floatBitsToUint(hardness) & ~FIGURE_MASK) | figure;
}

// Each keeps a float's range and two digits.
float pack_fades(vec2 fades) {
    uvec2 bits = floatBitsToUint(fades) >> 16;
    return uintBitsToFloat(bits.x | bits.y << 16);
}

vec2 unpack_fades(uint bits) {
    return uintBitsToFloat(uvec2(bits << 16, bits & 0xffff0000u));
}

// A colour from 0 to 1, finest where it is dark.
uint pack_shade(vec3 shade) {
    uvec3 bits = uvec3(sqrt(clamp(shade, 0.0, 1.0)) * 1023.0 + 0.5);
    return bits.r | bits.g << 10 | bits.b << 20;
}

vec3 unpack_shade(uint bits) {
    vec3 root = vec3(ivec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u)) * (1.0 / 1023.0);
    return root * root;
}
