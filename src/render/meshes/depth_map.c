#include "render/meshes/depth_map.h"

#include "image/halves.h"

G_STATIC_ASSERT(sizeof(DepthTexel) == TEXEL_BYTES);

// Renderers give the sky a depth of 0, of 1e10 or of the largest half.
static const float SKY_DEPTH = 1e9F;
// A half keeps a depth to this share, and what lies on the surface must show.
static const float DEPTH_ROUNDING = 1e-3F;
static const float LEAST_FOOTPRINT = 1.5F;

static void read_row(const DepthSource *source, const View *view, int y, float *nearness) {
    const Image *image = source->depths;
    const vec4s *stored = image_row(image, y);
    bool is_radial = source->measure == DEPTH_RADIAL && !view->orthographic;
    vec2s step = {{source->size.x / (float)image->width / view->pixels_per_unit,
                   source->size.y / (float)image->height / view->pixels_per_unit}};
    float rise = ((float)y + 0.5F - (float)image->height / 2) * step.y;
    for (int x = 0; x < image->width; x++) {
        float depth = source->measure == DEPTH_INVERSE ? 1 / stored[x].r : stored[x].r;
        bool is_sky = !(depth > 0 && depth < SKY_DEPTH) || depth == LARGEST_HALF;
        float run = ((float)x + 0.5F - (float)image->width / 2) * step.x;
        depth *= source->scale * (1 + DEPTH_ROUNDING);
        if (is_radial)
            depth /= sqrtf(1 + run * run + rise * rise);
        depth = MAX(depth, view->near);
        nearness[x] = is_sky ? -FLT_MAX : view->orthographic ? -depth : 1 / depth;
    }
}

// The gentler of the two, so that the edge of an object gives it no slope.
static float slope_between(float before, float here, float after) {
    float first = here - before;
    float second = after - here;
    return (first > 0) != (second > 0) ? 0 : fabsf(first) < fabsf(second) ? first : second;
}

void depth_map_fill(DepthMap *map, const DepthSource *source, const View *view) {
    int width = map->width = source->depths->width;
    int height = map->height = source->depths->height;
    map->texels = g_renew(DepthTexel, map->texels, image_pixel_count(source->depths));
    map->corner = source->corner;
    map->texel_size = glms_vec2_div(source->size, (vec2s){{(float)width, (float)height}});
    map->is_uploaded = false;
    vec2s per_pixel = glms_vec2_div(glms_vec2_one(), map->texel_size);
    g_autofree float *rows = g_new(float, 3 * (size_t)width);
    read_row(source, view, 0, rows);
    for (int y = 0; y < height; y++) {
        const float *above = rows + MAX(y - 1, 0) % 3 * width;
        const float *row = rows + y % 3 * width;
        float *below = rows + MIN(y + 1, height - 1) % 3 * width;
        if (y + 1 < height)
            read_row(source, view, y + 1, below);
        DepthTexel *texels = map->texels + (size_t)y * (size_t)width;
        for (int x = 0; x < width; x++) {
            float here = row[x];
            float across = slope_between(row[MAX(x - 1, 0)], here, row[MIN(x + 1, width - 1)]);
            float down = slope_between(above[x], here, below[x]);
            // It is put at its farthest corner. The size of its object is not known.
            texels[x] = here == -FLT_MAX
                            ? (DepthTexel){.nearness = here}
                            : (DepthTexel){here - (fabsf(across) + fabsf(down)) / 2,
                                           {{across * per_pixel.x, down * per_pixel.y}},
                                           view->orthographic ? -here : 1 / here};
        }
    }
}

bool depth_map_is_alike(const View *first, const View *second) {
    return first->orthographic == second->orthographic && first->near == second->near &&
           first->pixels_per_unit == second->pixels_per_unit;
}

void depth_map_clear(DepthMap *map) {
    g_clear_pointer(&map->texels, g_free);
    buffer_clear(&map->buffer);
}

vec2s depth_map_origin(const DepthMap *map, const Sample *sample) {
    vec2s origin;
    for (int axis = 0; axis < 2; axis++) {
        float size = map->texel_size.raw[axis];
        float offset = sample->jitter.raw[axis] * MAX(LEAST_FOOTPRINT * size, 1);
        origin.raw[axis] = (0.5F - offset - map->corner.raw[axis]) / size;
    }
    return origin;
}

void depth_map_draw(Gpu *gpu, DepthMap *map, const Stage *stage, const Sample *sample) {
    map->buffer.format = GL_RGBA32F;
    if (!map->is_uploaded)
        buffer_upload(gpu, &map->buffer, map->texels,
                      (size_t)map->width * (size_t)map->height * sizeof *map->texels);
    map->is_uploaded = true;
    gpu_use(gpu, gpu_program(gpu, "meshes/depth_map", ""));
    if (gpu->error)
        return;
    DepthRule rule = depth_rule(stage);
    glUniform2f(gpu_uniform(gpu, "depth_rule"), rule.factor, rule.offset);
    glUniform2i(gpu_uniform(gpu, "size"), map->width, map->height);
    glUniform2fv(gpu_uniform(gpu, "origin"), 1, depth_map_origin(map, sample).raw);
    glUniform2fv(gpu_uniform(gpu, "texel_size"), 1, map->texel_size.raw);
    buffer_bind_fetch(&map->buffer, FETCH_INPUT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
