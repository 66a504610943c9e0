// Reads the finished canvas: the picture and a margin round it, from which light still glows in.

#include "common/light_rows.glsl"

layout(binding = FETCH_CANVAS) uniform samplerBuffer canvas;
layout(binding = FETCH_MATTE) uniform sampler2D matte;

uniform float exposure;

vec2 picture_uv(ivec2 pixel) {
    return (vec2(pixel - picture.z) + 0.5) / vec2(picture.xy);
}

vec4 matte_at(ivec2 pixel) {
    return textureLod(matte, picture_uv(pixel), 0.0);
}

mat4 canvas_row(ivec2 first, bool lit) {
    mat4 row = fetch_canvas_row(canvas, first, lit);
#if MATTE
    vec4 kept = 1.0 - clamp(ROW_OF(matte_at, first)[0], 0.0, 1.0);
    row = matrixCompMult(row, mat4(kept, kept, kept, kept));
#endif
    return row;
}
