#include "render/meshes/occlusion.h"

// For each block, the depth of its farthest pixel: 0 where nothing is drawn yet.
static float *read_farthest(const Canvas *canvas, const Texture *depth) {
    size_t pixels = (size_t)canvas->width * (size_t)canvas->height;
    g_autofree vec4s *depths = g_malloc0(pixels * sizeof(float));
    glGetTextureImage(depth->name, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                      (GLsizei)(pixels * sizeof(float)), depths);
    float *farthest = g_new(float, (size_t)canvas->columns *(size_t)canvas->rows);
    for (int row = 0; row < canvas->rows; row++)
        for (int column = 0; column < canvas->columns; column++) {
            vec4s least = glms_vec4_one();
            for (int y = row * BLOCK_SIDE; y < (row + 1) * BLOCK_SIDE; y++)
                least = glms_vec4_minv(least, depths[y * canvas->columns + column]);
            farthest[row * canvas->columns + column] = glms_vec4_min(least);
        }
    return farthest;
}

static bool is_hidden(const Canvas *canvas, const float *farthest, const Instance *instance,
                      float depth) {
    BlockRange blocks = instance_blocks(instance, canvas);
    for (int row = blocks.top; row <= blocks.bottom; row++)
        for (int column = blocks.left; column <= blocks.right; column++)
            if (!(farthest[row * canvas->columns + column] > depth))
                return false;
    return true;
}

GArray *occlusion_keep_visible(const Canvas *canvas, const Texture *depth,
                               vec2s nearness_from_depth, const Instance *instances, int count) {
    // More than the depth buffer's rounding.
    const float margin = 1 + 1e-5F;
    g_autofree float *farthest = read_farthest(canvas, depth);
    GArray *visible = g_array_new(false, false, sizeof(Instance));
    for (const Instance *instance = instances; instance < instances + count; instance++) {
        float nearest = (instance->nearness - nearness_from_depth.y) / nearness_from_depth.x;
        if (!is_hidden(canvas, farthest, instance, fmaxf(nearest, 0) * margin))
            g_array_append_vals(visible, instance, 1);
    }
    return visible;
}
