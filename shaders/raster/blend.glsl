// How a record's light joins the canvas, which starts as the meshes and fills from back to front.

#include "common/light_rows.glsl"
#include "common/surface.glsl"
#include "raster/shade.glsl"

layout(binding = FETCH_SOLID) uniform samplerBuffer solid_colors;
layout(binding = FETCH_SURFACE) uniform samplerBuffer solid_surfaces;
layout(binding = FETCH_GLASS) uniform samplerBuffer glass_colors;
layout(binding = FETCH_GLASS_SURFACE) uniform samplerBuffer glass_surfaces;
uniform float order; // of the records being drawn

// What some meshes have left in four pixels.
struct MeshLayer {
    mat4 color;
    Surface surface;
};

// See MeshLayer in render/canvas.h.
struct Solid {
    MeshLayer all, glass;
};

MeshLayer layer_at(samplerBuffer colors, samplerBuffer surfaces, ivec2 first, bool present) {
    Surface surface = surface_at(surfaces, present ? first : ivec2(0));
    surface.order = present ? surface.order : vec4(NO_ORDER);
    return MeshLayer(fetch_row(colors, present ? row_address(first) : 0), surface);
}

Solid solid_at(ivec2 first, bool present) {
    return Solid(layer_at(solid_colors, solid_surfaces, first, present),
                 layer_at(glass_colors, glass_surfaces, first, present));
}

// From behind meshes, a record puts back the part of their own light that it covers.
mat4 seen_through(MeshLayer layer, vec4 nearness, mat4 added, vec4 covered, mat4 otherwise) {
    bvec4 in_front = is_in_front(nearness, vec4(order), layer.surface);
    for (int channel = 0; channel < 4; channel++) {
        vec4 seen = added[channel] * (1.0 - layer.surface.hidden);
        if (WITH_COVERS == 1)
            seen += covered * layer.color[channel];
        otherwise[channel] = mix(seen, otherwise[channel], in_front);
    }
    return otherwise;
}

// What is behind becomes added + (1 - covered) * behind. Both come multiplied by `shown`.
mat4 blend_of(Record record, Offsets at, Solid solid, vec4 shown, out vec4 covered) {
    mat4 added = shade(record, at, shown);
    covered = WITH_HOLES == 1 ? abs(added[3]) : added[3];
    added[3] = WITH_HOLES == 1 ? max(added[3], 0.0) : added[3];
    vec4 nearness = nearness_at(record, at);
    mat4 seen =
        WITH_GLASS == 1 ? seen_through(solid.glass, nearness, added, covered, added) : added;
    return WITH_SOLIDS == 1 ? seen_through(solid.all, nearness, added, covered, seen) : seen;
}
