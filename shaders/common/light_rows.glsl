// How the canvas and its kin are stored: each four pixels of a row are a texel for each channel.
// Without CANVAS_COVERAGE there are only three. In shaders they are a matrix's columns.

uniform int canvas_width;
uniform ivec3 picture; // width, height, margin

const int CHANNELS = 3 + CANVAS_COVERAGE;

int row_address(ivec2 first) {
    return CHANNELS * ((first.y * canvas_width + first.x) >> 2);
}

mat4 fetch_row(samplerBuffer rows, int at) {
    return mat4(texelFetch(rows, at), texelFetch(rows, at + 1), texelFetch(rows, at + 2),
                CANVAS_COVERAGE == 1 ? texelFetch(rows, at + 3) : vec4(0));
}

// Blocks that are not lit hold old frames' light, so they read the zeros at the canvas's end.
mat4 fetch_canvas_row(samplerBuffer canvas, ivec2 first, bool lit) {
    return fetch_row(canvas, lit ? row_address(first) : textureSize(canvas) - 4);
}

// For a buffer that is bound to STORE_OUTPUT.
#define STORE_ROW(rows, first, row)                                                                \
    {                                                                                              \
        int at = in_window(STORE_OUTPUT, row_address(first));                                      \
        rows[at] = row[0];                                                                         \
        rows[at + 1] = row[1];                                                                     \
        rows[at + 2] = row[2];                                                                     \
        if (CANVAS_COVERAGE == 1)                                                                  \
            rows[at + 3] = row[3];                                                                 \
    }

// A row from four calls of a function of the pixel.
#define ROW_OF(function, first)                                                                    \
    transpose(mat4(function(first), function(first + ivec2(1, 0)), function(first + ivec2(2, 0)),  \
                   function(first + ivec2(3, 0))))
