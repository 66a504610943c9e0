// What may hide a record or a gas: the set, the meshes of its order, and that order's gas.

#include "common/light_rows.glsl"
#include "common/surface.glsl"
#include "gas/deep.glsl"

layout(binding = FETCH_SET) uniform samplerBuffer set_layer;
layout(binding = FETCH_SET_SLOTS) uniform isamplerBuffer set_slots;
layout(binding = FETCH_MESH_SLOTS) uniform isamplerBuffer mesh_slots;
layout(binding = FETCH_MESH_LAYERS) uniform samplerBuffer mesh_layers[MOST_MESH_LAYERS];

// What may hide a record in four pixels. Each layer's light is as the picture shows it.
struct Obstacles {
    Surface set;
    Surface meshes[max(MESH_LAYERS, 1)];
    mat4 mesh_light[max(MESH_LAYERS, 1)];
#if WITH_GAS
    Veils set_veils;
#endif
};

// The set's and the meshes'; -1 where there are none.
ivec2 slots_at(ivec2 pixel) {
    int block = pixel.y / BLOCK_SIDE * (canvas_width / BLOCK_SIDE) + pixel.x / BLOCK_SIDE;
    return ivec2(WITH_SET == 1 ? texelFetch(set_slots, block).x : -1,
                 MESH_LAYERS > 0 ? texelFetch(mesh_slots, block).x : -1);
}

Obstacles obstacles_at(ivec2 slots, int y) {
    Obstacles found;
    vec2 present = vec2(greaterThanEqual(slots, ivec2(0)));
    found.set = surface_at(set_layer, layer_row(max(slots.x, 0), y) * SURFACE_TEXELS);
    found.set.hidden *= present.x;
    int at = layer_row(max(slots.y, 0), y) * (LAYER_LIGHT_TEXELS + SURFACE_TEXELS);
    for (int i = 0; i < MESH_LAYERS; i++) {
        found.mesh_light[i] = layer_light_at(mesh_layers[i], at) * present.y;
        found.meshes[i] = surface_at(mesh_layers[i], at + LAYER_LIGHT_TEXELS);
        found.meshes[i].hidden *= present.y;
    }
    return found;
}

// Puts the gas in front of them.
void veil_obstacles(inout Obstacles obstacles, vec4 x, float y) {
#if WITH_GAS
    if (WITH_SET == 1)
        obstacles.set_veils = veils_before(x, y, obstacles.set);
    for (int i = 0; i < MESH_LAYERS; i++)
        obstacles.mesh_light[i] = veiled(obstacles.mesh_light[i], obstacles.meshes[i].hidden,
                                         veils_before(x, y, obstacles.meshes[i]));
#endif
}
