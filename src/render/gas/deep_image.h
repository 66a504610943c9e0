// All the gases of a tier as the camera sees them: a picture, coarser than the canvas, of the light
// and the coverage in front of each of a few depths. Between two of those lies a slab, of which the
// mean and the variance of the depth of its gas are kept. So anything can be put among the gas
// afterwards. gas/deep.glsl reads it.
#pragma once

#include "render/meshes/surfaces.h"

#include "shaders/gas/layouts.h"

// Square cells of a grid, some of which are marked.
typedef struct {
    int columns, rows;
    uint8_t *marks;
} Marks;

// Where one gas may be seen.
typedef struct {
    vec2s least, greatest; // canvas pixels
    float nearest, farthest;
    float spacing; // the pixels between two rays that would show all its detail
} GasExtent;

typedef struct {
    DeepBlock block;
    int slabs;
    int size[2];
    float spacing;    // of its texels, in pixels
    int rays_a_texel; // along each side
    bool blurs;
    GLenum format;        // of the light
    vec4s blur;           // see `usual` in gas/filter.comp
    Marks marched, shown; // tiles of rays for the present gas, and of texels for them all
    Marks blocks;         // of the canvas
    Texture marched_light, marched_moments, marched_blur, light, moments;
    Buffer jobs, block_buffer;
} DeepImage;

typedef struct {
    const GArray *extents;
    bool has_depth; // something lies among the gases, or there are several
    bool blurs;
} DeepRequest;

// How far gas may be blurred to either side, as a share of the picture's height.
static const float MOST_GAS_BLUR = 0.12F;

// Starts zeroed. Fits it to the gases, and empties it. Returns false if none is on the canvas.
bool deep_image_begin(Gpu *gpu, DeepImage *image, const Canvas *canvas, DeepRequest request);
void deep_image_clear(DeepImage *image);

// Asks for the present gas's rays between two canvas pixels.
void deep_image_mark(DeepImage *image, vec2s least, vec2s greatest);

// Has the set drawn where those rays are.
void deep_image_require_set(DeepImage *image, const Canvas *canvas, const Surfaces *set);

// Runs the program in use for the rays that were asked for, and ends the present gas, whose blur
// reaches `reach` pixels, and is usually half of a motion and a radius of defocus.
void deep_image_march(Gpu *gpu, DeepImage *image, float reach, vec3s usual_blur);

// After the last gas: blurs it, and lays it over the canvas, among the set and the meshes.
typedef struct {
    const Surfaces *set, *meshes;
    bool defocus;
} DeepSurroundings;
void deep_image_finish(Gpu *gpu, DeepImage *image, Canvas *canvas, DeepSurroundings around);

// For gas/deep.glsl.
void deep_image_bind(const DeepImage *image);
