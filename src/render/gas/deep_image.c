#include "render/gas/deep_image.h"

#include "render/gas/slabs.h"
#include "render/raster/obstacles.h"

// With more texels, one with depth would take over half a gigabyte.
enum { MOST_DEEP_TEXELS = 2 << 20 };

void deep_image_clear(DeepImage *image) {
    Texture *textures[] = {&image->marched_light, &image->marched_moments, &image->marched_blur,
                           &image->light, &image->moments};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++)
        texture_clear(textures[i]);
    buffer_clear(&image->jobs);
    buffer_clear(&image->block_buffer);
    g_free(image->marched.marks);
    g_free(image->shown.marks);
    g_free(image->blocks.marks);
}

static void marks_begin(Marks *marks, int columns, int rows) {
    g_free(marks->marks);
    *marks = (Marks){columns, rows, g_new0(uint8_t, (size_t)columns * (size_t)rows)};
}

// The corners are counted in cells.
static void marks_add(Marks *marks, vec2s least, vec2s greatest) {
    int left = (int)glm_clamp(least.x, 0, (float)marks->columns);
    int right = (int)glm_clamp(greatest.x + 1, 0, (float)marks->columns);
    int bottom = (int)glm_clamp(greatest.y + 1, 0, (float)marks->rows);
    for (int row = (int)glm_clamp(least.y, 0, (float)marks->rows); row < bottom && left < right;
         row++)
        memset(marks->marks + (ptrdiff_t)row * marks->columns + left, 1, (size_t)(right - left));
}

// Marks all that lies within `reach` of another grid's marks. That grid's corner, its cells' side
// and the reach are counted in this one's cells.
static void marks_spread(Marks *marks, const Marks *other, vec2s corner, float side, float reach) {
    for (int row = 0; row < other->rows; row++)
        for (int column = 0; column < other->columns; column++) {
            vec2s least = glms_vec2_muladds((vec2s){{(float)column, (float)row}}, side, corner);
            if (other->marks[row * other->columns + column])
                marks_add(marks, glms_vec2_subs(least, reach),
                          glms_vec2_adds(least, side * 0.999F + reach));
        }
}

// The driver gives each thread one stretch of the jobs, so rows are dealt out to even the load.
static void run_tiles(Gpu *gpu, DeepImage *image, const Marks *tiles) {
    const int interleave = 8;
    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(int32_t));
    for (int first = 0; first < interleave; first++)
        for (int row = first; row < tiles->rows; row += interleave)
            for (int column = 0; column < tiles->columns; column++) {
                int32_t corner = column * RAY_TILE_SIDE | row * RAY_TILE_SIDE << 16;
                if (tiles->marks[row * tiles->columns + column])
                    g_array_append_val(corners, corner);
            }
    if (corners->len == 0)
        return;
    buffer_upload(gpu, &image->jobs, corners->data, corners->len * sizeof(int32_t));
    buffer_bind_fetch(&image->jobs, FETCH_JOBS);
    glUniform1i(gpu_uniform(gpu, "tile_count"), (int)corners->len);
    gpu_dispatch(gpu, (int)corners->len * GROUP_SIZE);
}

static void prepare(Gpu *gpu, Texture *texture, GLenum format, const int size[2], int scale,
                    int layers) {
    if (texture_reserve_array(gpu, texture, format, size[0] * scale, size[1] * scale, layers)) {
        glTextureParameteri(texture->name, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTextureParameteri(texture->name, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    }
    if (!gpu->error)
        glClearTexImage(texture->name, 0, GL_RGBA, GL_FLOAT, NULL);
}

static void prepare_textures(Gpu *gpu, DeepImage *image) {
    int scale = image->rays_a_texel;
    prepare(gpu, &image->marched_light, image->format, image->size, scale, image->slabs);
    if (image->slabs > 1)
        prepare(gpu, &image->marched_moments, GL_RGBA16F, image->size, scale, image->slabs);
    if (image->blurs)
        prepare(gpu, &image->marched_blur, GL_RGBA16F, image->size, scale, 1);
    prepare(gpu, &image->light, image->format, image->size, 1, image->slabs);
    if (image->slabs > 1)
        prepare(gpu, &image->moments, GL_RGBA16F, image->size, 1, image->slabs);
}

// Rays keep their places on the canvas, wherever the image's edges are.
static void lay_out_rays(DeepImage *image, GasExtent all) {
    vec2s span = glms_vec2_sub(all.greatest, all.least);
    float wanted = fmaxf(all.spacing, sqrtf(span.x * span.y / MOST_DEEP_TEXELS));
    image->spacing = fmaxf(wanted, 1);
    // Where a pixel spans a cell or more, it is the mean of several rays.
    image->rays_a_texel = wanted > 0.6F ? 1 : wanted > 0.075F ? 2 : 4;
    float tile = image->spacing * RAY_TILE_SIDE;
    DeepBlock *block = &image->block;
    for (int axis = 0; axis < 2; axis++) {
        // An empty border lets shaders read beyond it.
        float first = floorf((all.least.raw[axis] - 2 * image->spacing) / tile);
        float end = ceilf((all.greatest.raw[axis] + 2 * image->spacing) / tile);
        // A side that became a power of two would cost a software driver new programs.
        while (__builtin_popcount((unsigned)(end - first)) == 1)
            end++;
        image->size[axis] = (int)(end - first) * RAY_TILE_SIDE;
        // Lone rays lie on the texels' corners.
        block->rays.raw[axis] = first * tile - (image->rays_a_texel == 1 ? image->spacing / 2 : 0);
        block->to_texture.raw[axis] = 1 / ((end - first) * tile);
        block->to_texture.raw[axis + 2] = -first / (end - first);
    }
    block->rays.z = image->spacing / (float)image->rays_a_texel;
    block->rays.w = image->spacing;
}

static void begin_gas(DeepImage *image) {
    marks_begin(&image->marched, image->shown.columns * image->rays_a_texel,
                image->shown.rows * image->rays_a_texel);
}

bool deep_image_begin(Gpu *gpu, DeepImage *image, const Canvas *canvas, DeepRequest request) {
    GasExtent all = {{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}, .spacing = INFINITY};
    for (guint i = 0; i < request.extents->len; i++) {
        const GasExtent *extent = &g_array_index(request.extents, GasExtent, i);
        all.least = glms_vec2_minv(all.least, extent->least);
        all.greatest = glms_vec2_maxv(all.greatest, extent->greatest);
        all.spacing = fminf(all.spacing, extent->spacing);
    }
    float reach = request.blurs ? MOST_GAS_BLUR * (float)canvas->picture_height : 0;
    all.least = glms_vec2_maxv(glms_vec2_subs(all.least, reach), glms_vec2_zero());
    all.greatest = glms_vec2_minv(glms_vec2_adds(all.greatest, reach),
                                  (vec2s){{(float)canvas->width, (float)canvas->height}});
    if (!(all.least.x < all.greatest.x && all.least.y < all.greatest.y))
        return false;
    lay_out_rays(image, all);
    slabs_lay_out(request.extents, image->block.slabs);
    image->slabs = request.has_depth ? MOST_SLABS : 1;
    image->blurs = request.blurs;
    image->format = canvas->show == SHOW_LIGHT ? GL_RGBA16F : GL_RGBA32F;
    image->blur = glms_vec4_zero();
    image->jobs.format = GL_R32I;
    image->block_buffer.format = GL_RGBA32F;
    marks_begin(&image->shown, image->size[0] / RAY_TILE_SIDE, image->size[1] / RAY_TILE_SIDE);
    begin_gas(image);
    prepare_textures(gpu, image);
    buffer_give_block(gpu, &image->block_buffer, UNIFORM_DEEP, &image->block, sizeof image->block);
    return !gpu->error;
}

static vec2s corner_of(const DeepImage *image) {
    return (vec2s){{image->block.rays.x, image->block.rays.y}};
}

void deep_image_mark(DeepImage *image, vec2s least, vec2s greatest) {
    float tile = image->block.rays.z * RAY_TILE_SIDE;
    marks_add(&image->marched, glms_vec2_divs(glms_vec2_sub(least, corner_of(image)), tile),
              glms_vec2_divs(glms_vec2_sub(greatest, corner_of(image)), tile));
}

static void bind_image(GLuint unit, const Texture *texture) {
    if (texture->name)
        glBindImageTexture(unit, texture->name, 0, true, 0, GL_READ_WRITE, texture->format);
}

void deep_image_march(Gpu *gpu, DeepImage *image, float reach, vec3s usual_blur) {
    bind_image(0, &image->marched_light);
    bind_image(1, &image->marched_moments);
    bind_image(2, &image->marched_blur);
    run_tiles(gpu, image, &image->marched);
    reach /= image->spacing;
    marks_spread(&image->shown, &image->marched, glms_vec2_zero(), 1 / (float)image->rays_a_texel,
                 reach / RAY_TILE_SIDE);
    if (reach > image->blur.w)
        image->blur = glms_vec4(glms_vec3_divs(usual_blur, image->spacing), reach);
    begin_gas(image);
}

static void filter(Gpu *gpu, DeepImage *image, bool defocus) {
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, "SLABS", image->slabs);
    define_int(defines, "BLURS", image->blurs);
    define_int(defines, "WITH_DEFOCUS", defocus);
    gpu_use(gpu, gpu_program(gpu, "gas/filter", defines->str));
    glBindTextureUnit(FETCH_DEEP_LIGHT, image->marched_light.name);
    glBindTextureUnit(FETCH_DEEP_MOMENTS, image->marched_moments.name);
    glBindTextureUnit(FETCH_GAS_FINE, image->marched_blur.name);
    bind_image(0, &image->light);
    bind_image(1, &image->moments);
    glUniform2f(gpu_uniform(gpu, "size"), (float)image->size[0], (float)image->size[1]);
    glUniform4fv(gpu_uniform(gpu, "usual"), 1, image->blur.raw);
    bool shares_rays = image->rays_a_texel == 1;
    glUniform1f(gpu_uniform(gpu, "lead"), shares_rays ? 0.5F : 0);
    glUniform1f(gpu_uniform(gpu, "sharpening"),
                shares_rays && image->format == GL_RGBA16F ? 0.11F : 0);
    glUniform1f(gpu_uniform(gpu, "box"), image->rays_a_texel > 2 ? 0.25F : 0);
    run_tiles(gpu, image, &image->shown);
}

void deep_image_bind(const DeepImage *image) {
    glBindTextureUnit(FETCH_DEEP_LIGHT, image->light.name);
    glBindTextureUnit(FETCH_DEEP_MOMENTS, image->moments.name);
}

// Marks the blocks within `reach` pixels of some tiles, whose rays are `spacing` pixels apart.
static void mark_blocks(DeepImage *image, const Canvas *canvas, const Marks *tiles, float spacing,
                        float reach) {
    marks_begin(&image->blocks, canvas->columns, canvas->rows);
    marks_spread(&image->blocks, tiles, glms_vec2_divs(corner_of(image), BLOCK_SIDE),
                 spacing / BLOCK_SIDE * RAY_TILE_SIDE, reach / BLOCK_SIDE);
}

static void require_set(const Surfaces *set, const Marks *blocks) {
    if (set->layer_count == 0)
        return;
    size_t count = (size_t)blocks->columns * (size_t)blocks->rows;
    g_autofree int32_t *ends = g_new0(int32_t, count + 1);
    for (size_t i = 0; i < count; i++)
        ends[i + 1] = ends[i] + blocks->marks[i];
    surfaces_require(set, &(Demand){ends + 1, (int)g_bit_storage(BLOCK_SIDE - 1), blocks->columns});
}

void deep_image_require_set(DeepImage *image, const Canvas *canvas, const Surfaces *set) {
    mark_blocks(image, canvas, &image->marched, image->block.rays.z, 0);
    require_set(set, &image->blocks);
}

static void compose_band(Gpu *gpu, DeepImage *image, Canvas *canvas, Band band) {
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(int32_t));
    for (int block = band.top * canvas->columns; block < band.bottom * canvas->columns; block++) {
        if (!image->blocks.marks[block])
            continue;
        int32_t job = block_corner(block % canvas->columns, block / canvas->columns) |
                      (canvas->flags[block] & BLOCK_LIT);
        g_array_append_val(jobs, job);
        canvas->flags[block] |= BLOCK_LIT;
    }
    if (jobs->len == 0)
        return;
    buffer_upload(gpu, &image->jobs, jobs->data, jobs->len * sizeof(int32_t));
    buffer_bind_fetch(&image->jobs, FETCH_JOBS);
    canvas_bind_band(gpu, canvas, &canvas->light, band);
    glUniform1i(gpu_uniform(gpu, "job_count"), (int)jobs->len);
    gpu_dispatch(gpu, (int)jobs->len * BLOCK_SIDE);
}

void deep_image_finish(Gpu *gpu, DeepImage *image, Canvas *canvas, DeepSurroundings around) {
    filter(gpu, image, around.defocus);
    mark_blocks(image, canvas, &image->shown, image->spacing, image->spacing);
    require_set(around.set, &image->blocks);
    g_autoptr(GString) defines = g_string_new(NULL);
    obstacles_use_program(gpu, canvas, (Obstacles){around.set, around.meshes, image}, "gas/compose",
                          defines);
    for (Band band = {0}; canvas_next_band(canvas, &band);)
        compose_band(gpu, image, canvas, band);
}
