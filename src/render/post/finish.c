#include "render/post/finish.h"

#include <string.h>

#include "base/hash.h"

static const char *tonemap_name(Tonemap tonemap) {
    switch (tonemap) {
        CASE_NAME(TONEMAP_NONE);
        CASE_NAME(TONEMAP_NEUTRAL);
        CASE_NAME(TONEMAP_ACES);
        CASE_NAME(TONEMAP_AGX);
    }
    g_assert_not_reached();
}

static const char *encoding_name(Encoding encoding) {
    switch (encoding) {
        CASE_NAME(ENCODING_DISPLAY);
        CASE_NAME(ENCODING_LINEAR_ALPHA);
        CASE_NAME(ENCODING_PREMULTIPLIED);
        CASE_NAME(ENCODING_FLATTENED);
        CASE_NAME(ENCODING_SCENE_LINEAR);
    }
    g_assert_not_reached();
}

static void use_program(Gpu *gpu, const Canvas *canvas, const FinishSettings *settings,
                        const Image *image) {
    // Over a background every alpha is 1, and all the encodings agree.
    bool opaque = settings->background && image->type != SAMPLE_F32;
    g_autoptr(GString) defines = g_string_new(NULL);
    define_int(defines, tonemap_name(settings->scene->tonemap), 1);
    define_int(defines, encoding_name(opaque ? ENCODING_FLATTENED : image->encoding), 1);
    define_int(defines, "SAMPLE_BYTES", 1 << image->type);
    define_int(defines, "CELL", glow_cell(canvas));
    define_int(defines, "LIGHT", settings->light);
    define_int(defines, "COVERS", canvas->has_coverage || settings->plate);
    define_int(defines, "DEPTH", settings->depth);
    define_int(defines, "GLOW", settings->glow != NULL);
    define_int(defines, "MATTE", settings->matte);
    define_int(defines, "PLATE", settings->plate != NULL);
    define_int(defines, "PLATE_IS_SRGB", settings->plate && settings->plate->type == SAMPLE_U8);
    define_int(defines, "BACKGROUND", settings->background);
    define_int(defines, "DITHER", settings->scene->dither);
    canvas_use_program(gpu, canvas, "post/finish", defines);
}

static void set_uniforms(Gpu *gpu, const FinishSettings *settings) {
    const Scene *scene = settings->scene;
    glUniform1f(gpu_uniform(gpu, "exposure"), settings->exposure);
    glUniform4fv(gpu_uniform(gpu, "background"), 1, glms_vec4(scene->background, 1).raw);
    int64_t frame = llround(settings->time / scene_frame_seconds(scene));
    glUniform1ui(gpu_uniform(gpu, "dither_key"), hash_mix((uint32_t)frame));
    if (!settings->glow)
        return;
    vec3s gain = glms_vec3_scale(value_at(&scene->bloom.tint, settings->time),
                                 value_number_at(&scene->bloom.strength, settings->time));
    glUniform3fv(gpu_uniform(gpu, "glow_gain"), 1, glms_vec3_clamp(gain, 0, FLT_MAX).raw);
    glUniform2i(gpu_uniform(gpu, "glow"), settings->glow->result.address,
                settings->glow->result.width);
    buffer_bind_fetch(&settings->glow->levels, FETCH_INPUT);
}

void finish_image(Gpu *gpu, Canvas *canvas, Buffer *pixels, const FinishSettings *settings,
                  Image *image) {
    Image padded = *image;
    padded.width = canvas->width - 2 * canvas->margin;
    padded.height = canvas->height - 2 * canvas->margin;
    size_t bytes = image_row_bytes(&padded) * (size_t)padded.height;
    const size_t spare_bytes = (size_t)BLOCK_SIDE * TEXEL_BYTES;
    buffer_reserve(gpu, pixels, bytes + spare_bytes);
    use_program(gpu, canvas, settings, image);
    set_uniforms(gpu, settings);

    canvas_bind_flags(gpu, canvas);
    size_t row_bytes = image_row_bytes(&padded) * BLOCK_SIDE;
    for (Band band = {0}; band_next(&band, padded.height / BLOCK_SIDE, row_bytes);) {
        buffer_bind_window(gpu, pixels, STORE_OUTPUT, (size_t)band.top * row_bytes,
                           (size_t)(band.bottom - band.top) * row_bytes + spare_bytes);
        glUniform2i(gpu_uniform(gpu, "band"), band.top, band.bottom);
        gpu_dispatch_grid(gpu, padded.width / BLOCK_SIDE, band.bottom - band.top);
    }

    padded.pixels = (void *)buffer_map_to_read(gpu, pixels, bytes);
    if (!padded.pixels)
        return;
    for (int y = 0; y < image->height; y++)
        memcpy(image_row(image, y), image_row(&padded, y), image_row_bytes(image));
    buffer_unmap(pixels);
}
