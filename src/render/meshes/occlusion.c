#include "render/meshes/occlusion.h"

// For each block, the nearness of its farthest pixel.
static float *read_farthest(const Canvas *canvas, const Texture *depth, DepthRule rule) {
    size_t pixels = (size_t)canvas->width * (size_t)canvas->height;
    g_autofree vec4s *depths = g_malloc0(pixels * sizeof(float));
    glGetTextureImage(depth->name, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                      (GLsizei)(pixels * sizeof(float)), depths);
    float *farthest = g_new(float, (size_t)canvas->columns *(size_t)canvas->rows);
    for (int row = 0; row < canvas->rows; row++)
        for (int column = 0; column < canvas->columns; column++) {
            vec4s least = glms_vec4_broadcast(INFINITY);
            for (int y = row * BLOCK_SIDE; y < (row + 1) * BLOCK_SIDE; y++)
                least = glms_vec4_minv(
                    least, glms_vec4_scale(depths[y * canvas->columns + column], rule.factor));
            farthest[row * canvas->columns + column] = glms_vec4_min(least) + rule.offset;
        }
    return farthest;
}

static bool is_hidden(const Canvas *canvas, const float *farthest, const Instance *instance,
                      float nearness) {
    BlockRange blocks = instance_blocks(instance, canvas);
    for (int row = blocks.top; row <= blocks.bottom; row++)
        for (int column = blocks.left; column <= blocks.right; column++)
            if (!(farthest[row * canvas->columns + column] > nearness))
                return false;
    return true;
}

GArray *occlusion_keep_visible(const Canvas *canvas, const Texture *depth, DepthRule rule,
                               const Instance *instances, int count) {
    g_autofree float *farthest = read_farthest(canvas, depth, rule);
    GArray *visible = g_array_new(false, false, sizeof(Instance));
    for (const Instance *instance = instances; instance < instances + count; instance++) {
        // More than the depth buffer's rounding.
        float margin = 1e-5F * (fabsf(instance->nearness) + fabsf(rule.offset));
        if (!is_hidden(canvas, farthest, instance, instance->nearness + margin))
            g_array_append_vals(visible, instance, 1);
    }
    return visible;
}
