// Put before every compute shader. gpu_dispatch lays a long row of invocations out in a grid.

layout(local_size_x = GROUP_SIZE) in;

int invocation_number() {
    return int(gl_GlobalInvocationID.y * gl_NumWorkGroups.x * GROUP_SIZE + gl_GlobalInvocationID.x);
}

// Where in its buffer each storage binding begins, in texels. See buffer_bind_window.
uniform ivec4 window_starts;

int in_window(int binding, int texel) {
    return texel - window_starts[binding];
}
