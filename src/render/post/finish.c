#include "render/post/finish.h"

#include "base/hash.h"
#include "render/post/encode.h"
#include "render/post/glow_reader.h"
#include "render/post/measure.h"
#include "render/post/row_jobs.h"
#include "render/post/tonemap.h"

typedef struct {
    const DrawnCanvas *drawn;
    const FinishSettings *settings;
    const Image *image;
} Job;

// One thread's.
typedef struct {
    const FinishSettings *settings;
    const Image *image;
    int margin;
    CanvasReader canvas;
    GlowReader glow;
    Stretch *plate;
    CatchReader caught;
    Strip background;
    Encoder encoder;
    uint32_t dither_key;
    float rounding[STRIP];
} Finish;

INLINED float finite_light(float light) {
    return at_most(at_least(light, 0), 1e38F);
}

INLINED void lay_over(Strip *restrict strip, const Strip *under) {
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < STRIP; i++)
            strip->of[channel][i] += (1 - strip->of[ALPHA][i]) * under->of[channel][i];
}

INLINED void dither(uint32_t key, int x, int y, float *restrict rounding) {
    // Short of 0 and 1, so that exact values stay as they are.
    for (int i = 0; i < STRIP; i++)
        rounding[i] = 0.06F + 0.88F * hash_unit(key, (uint32_t)(y << 16 | (x + i)));
}

// From the canvas's strip to the light and coverage that the file shows.
WIDE static void compose(Finish *finish, int y, int index, Strip *restrict strip) {
    const FinishSettings *settings = finish->settings;
    if (finish->canvas.drawn.canvas->show != SHOW_LIGHT) {
        measure_strip(finish->canvas.drawn.canvas->show, strip);
        return;
    }
    float exposure = settings->exposure;
    if (settings->glow)
        glow_reader_add(&finish->glow, index, exposure, strip);
    else
        for (int channel = 0; channel < COLORS; channel++)
            for (int i = 0; i < STRIP; i++)
                strip->of[channel][i] *= exposure;
    strip_map(strip, ALPHA, 4, saturated);
    bool is_linear = finish->image->encoding == ENCODING_SCENE_LINEAR;
    if (is_linear)
        strip_map_colors(strip, finite_light);
    else
        tonemap_strip(settings->scene->tonemap, strip);
    if (settings->catch_use != CATCH_NOTHING) {
        Strip backdrop;
        catch_reader_read(&finish->caught, y, index, &backdrop);
        lay_over(strip, &backdrop);
    } else if (finish->plate) {
        Strip plate;
        stretch_read(finish->plate, y, index, &plate);
        lay_over(strip, &plate);
    }
    if (settings->background && settings->catch_use == CATCH_NOTHING)
        lay_over(strip, &finish->background);
    if (is_linear)
        return;
    if (finish->plate || settings->background || settings->catch_use != CATCH_NOTHING)
        strip_map(strip, 0, 4, saturated);
    if (settings->scene->dither)
        dither(finish->dither_key, finish->margin + index * STRIP, finish->margin + y,
               finish->rounding);
}

static void finish_row(Finish *finish, int y) {
    static const uint8_t zeros[sizeof(Strip)];
    const FinishSettings *settings = finish->settings;
    const Image *image = finish->image;
    bool unlit_is_zero = !settings->glow && !settings->plate && !settings->background &&
                         finish->canvas.drawn.canvas->show == SHOW_LIGHT &&
                         settings->catch_use == CATCH_NOTHING &&
                         image->encoding != ENCODING_FLATTENED;
    if (settings->glow)
        glow_reader_seek(&finish->glow, y);
    for (int index = 0; index * STRIP < image->width; index++) {
        void *pixels = image_pixel(image, index * STRIP, y);
        int count = MIN(STRIP, image->width - index * STRIP);
        size_t bytes = (size_t)count * image_pixel_bytes(image);
        _Alignas(32) Strip strip;
        if (!settings->light ||
            !canvas_reader_read(&finish->canvas, finish->margin + y, index, &strip)) {
            if (unlit_is_zero && memcmp(pixels, zeros, bytes) != 0)
                memset(pixels, 0, bytes);
            if (unlit_is_zero)
                continue;
            memcpy(&strip, zeros, sizeof strip);
        }
        compose(finish, y, index, &strip);
        Strip last_pixels;
        encode_strip(&finish->encoder, &strip, finish->rounding,
                     count == STRIP ? pixels : &last_pixels);
        if (count < STRIP)
            memcpy(pixels, &last_pixels, bytes);
    }
}

static Encoder choose_encoder(const Canvas *canvas, const FinishSettings *settings,
                              const Image *image) {
    // Where every alpha is 1 all the encodings agree, and this is the quickest.
    bool opaque = settings->background || (settings->plate && settings->plate->type == SAMPLE_U8);
    return (Encoder){image->type, opaque ? ENCODING_FLATTENED : image->encoding,
                     canvas->has_coverage || settings->plate ||
                         settings->catch_use == CATCH_SHADOW_ALONE};
}

static vec3s glow_gain(const Scene *scene, double time) {
    vec3s gain = glms_vec3_scale(value_at(&scene->bloom.tint, time),
                                 value_number_at(&scene->bloom.strength, time));
    return glms_vec3_clamp(gain, 0, FLT_MAX);
}

static void finish_rows(const void *context, int top, int bottom) {
    const Job *job = context;
    const DrawnCanvas *drawn = job->drawn;
    const FinishSettings *settings = job->settings;
    const Image *image = job->image;
    const Scene *scene = settings->scene;
    int strip_count = strips_for(image->width);
    int64_t frame = llround(settings->time / scene_frame_seconds(scene));
    Finish finish = {
        .settings = settings,
        .image = image,
        .margin = drawn->canvas->margin,
        .canvas = canvas_reader_new(drawn, drawn->canvas->margin, image->width),
        .glow = glow_reader_new(settings->glow, glow_gain(scene, settings->time), strip_count),
        .plate = stretch_new(settings->plate, image->width, image->height, 0, strip_count),
        .encoder = choose_encoder(drawn->canvas, settings, image),
        .dither_key = hash_mix((uint32_t)frame)};
    finish.caught =
        (CatchReader){settings->caught,
                      settings->catch_use,
                      finish.plate,
                      finish.canvas.matte,
                      settings->background ? glms_vec4(scene->background, 1) : glms_vec4_zero(),
                      settings->exposure,
                      settings->caught_rolls_off};
    for (int i = 0; i < STRIP; i++) {
        finish.rounding[i] = 0.5F;
        for (int channel = 0; channel < 4; channel++)
            finish.background.of[channel][i] = glms_vec4(scene->background, 1).raw[channel];
    }
    for (int y = top; y < bottom; y++)
        finish_row(&finish, y);
    g_clear_pointer(&finish.plate, stretch_free);
    glow_reader_clear(&finish.glow);
    canvas_reader_clear(&finish.canvas);
}

void finish_image(const DrawnCanvas *drawn, const FinishSettings *settings, const Image *image) {
    run_row_jobs(finish_rows, &(Job){drawn, settings, image}, image->height, image->width,
                 drawn->threads);
}
