// A layer of surfaces: the set, or some of the meshes. Only the blocks that it may touch are
// stored, each in its slot. Four pixels in a row are SURFACE_TEXELS texels, which follow the
// LAYER_LIGHT_TEXELS of their light if the layer has any.

// Edges and blur may put many surfaces in one pixel. They are kept as three.
struct Surface {
    vec4 hidden;                   // the share of the pixel that the layer takes
    vec4 near, middle, far;        // as nearness
    vec4 near_share, middle_share; // of `hidden`
    vec4 slope_x, slope_y;         // of nearness, a pixel
    vec4 room;                     // the nearness that the object's own size spans
};

int layer_row(int slot, int y) {
    return slot * BLOCK_SIDE + y % BLOCK_SIDE;
}

Surface surface_at(samplerBuffer layer, int at) {
    return Surface(texelFetch(layer, at), texelFetch(layer, at + 1), texelFetch(layer, at + 2),
                   texelFetch(layer, at + 3), texelFetch(layer, at + 4), texelFetch(layer, at + 5),
                   texelFetch(layer, at + 6), texelFetch(layer, at + 7), texelFetch(layer, at + 8));
}

mat4 layer_light_at(samplerBuffer layer, int at) {
    return mat4(texelFetch(layer, at), texelFetch(layer, at + 1), texelFetch(layer, at + 2),
                texelFetch(layer, at + 3));
}
