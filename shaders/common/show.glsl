// How an element's light enters the layer that is being drawn.

// Takes premultiplied light and coverage. Negative coverage hides what is behind it and adds no
// alpha. For the depth layer, green over blue is the depth, and blue how much it counts.
vec4 shown_as(int show, vec4 color, float depth) {
    color = min(color, 1e18); // so that sums stay finite
    float weight = color.a > 0.0 ? color.a : min(color.r + color.g + color.b, 1.0);
    return show == SHOW_LIGHT  ? color
           : show == SHOW_HOLE ? vec4(0, 0, 0, -color.a)
                               : vec4(0, weight * depth, weight, color.a);
}

// The depth layer sums what covers and what only glows apart: each times its depth, and alone.
vec4 as_depth_sums(float coverage, float weight, float depth) {
    float glow = coverage > 0.0 ? 0.0 : weight;
    return vec4(coverage * depth, glow * depth, glow, coverage);
}
