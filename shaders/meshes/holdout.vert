// One sample of one holdout.

layout(binding = FETCH_INPUT) uniform samplerBuffer vertices;
uniform ivec2 texels; // the first position, and the step to the next
uniform mat4 to_clip;

void main() {
    gl_Position = to_clip * vec4(texelFetch(vertices, texels.x + texels.y * gl_VertexID).xyz, 1);
}
