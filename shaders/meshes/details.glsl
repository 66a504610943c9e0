// What lets sprites fade into a surface: the slope of its depth, and the size of its object.

layout(location = 1) out vec4 details;

void write_details(float room) {
    details = vec4(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z), room, 0);
}
