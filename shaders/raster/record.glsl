// A record is one sprite, streak or piece of line, on the canvas. Its texels:
//   0  centre, radius, nearness. A radius of 0 marks an empty record
//   1  light and coverage where the profile is 1
//   2  half of an axis; figure and hardness; taper of radius and of light. Plain dots end before it
// All that a record lights lies within its radius of that axis. Cards go on:
//   3  u * w as a plane over the pixels from the centre; 1 / width of the u edges' ramp
//   4  the same for v
//   5  w as a plane; how much of the second frame to blend in
//   6  half of the motion, radius of defocus, taps
//   7  the two frames; the direction of the light on a relief
//   8  nearness as a plane
// A ribbon has its four edges in texels 3 to 6.

// Round profiles are min(hardness * (1 - r^2), 1)^2: `soft` at hardness 1, `disc` when it is high.
uint pack_figure(uint figure, float hardness) {
    return (floatBitsToUint(hardness) & ~FIGURE_MASK) | figure;
}
