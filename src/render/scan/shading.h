// The colour of a solid's triangles, as meshes/meshes.vert and meshes.frag give it.
#pragma once

#include "render/scan/solid.h"

// The points of the patch being drawn keep their light for the next triangle that has them.
typedef struct {
    const Solid *solid;
    bool is_ready;
    Triple to_normal[3];
    uint32_t vertices[MOST_PATCH_POINTS]; // whose light each holds, plus 1
    Triple lights[MOST_PATCH_POINTS];
} Shader;

void shader_begin(Shader *shader, const Solid *solid);
void shader_begin_patch(Shader *shader, const TreeNode *patch);

// A value at a triangle's first corner, and how far it is from there to the other two.
typedef struct {
    Triple first, to_second, to_third;
} Varying;

SHARED Triple varying_at(const Varying *varying, Floats second, Floats third) {
    return triple_step(triple_step(varying->first, varying->to_second, second), varying->to_third,
                       third);
}

typedef enum { SHADING_FLAT, SHADING_SMOOTH, SHADING_BY_PIXEL } ShadingType;

typedef struct {
    ShadingType type;
    Floats alpha;
    Varying light;         // only its first if flat; none if by pixel
    Varying place, vector; // if by pixel: its velocity for SHOW_MOTION, and otherwise its normal
} Shading;

void shade_triangle(Shader *shader, const PatchTriangle *triangle, Shading *shading);

// For SHADING_BY_PIXEL, given the weights of the second and third corners.
Triple shade_pixel(const Solid *solid, const Shading *shading, Floats second, Floats third);
