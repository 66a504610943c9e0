// One sample of one holdout.

layout(binding = FETCH_INPUT) uniform samplerBuffer vertices; // position, normal
uniform mat4 to_clip;

void main() {
    gl_Position = to_clip * vec4(texelFetch(vertices, 2 * gl_VertexID).xyz, 1);
}
