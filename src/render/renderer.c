#include "render/renderer.h"

#include "render/passes.h"
#include "render/post/finish.h"
#include "scene/span.h"

struct Renderer {
    Gpu gpu;
    Canvas canvas;
    bool by_tiles;
    Glow glow;
    Buffer pixels;
    Texture plate, matte;

    bool has_scene, has_drawn, has_footage;
    Passes passes;
};

Renderer *renderer_new(Device *device, Rasteriser rasteriser, GError **error) {
    g_autofree Renderer *renderer = g_new0(Renderer, 1);
    if (!gpu_open(&renderer->gpu, device, error))
        return NULL;
    renderer->by_tiles =
        rasteriser == RASTERISER_AUTO ? device_is_software(device) : rasteriser == RASTERISER_TILES;
    canvas_init(&renderer->canvas);
    glow_init(&renderer->glow);
    renderer->pixels.format = GL_RGBA32UI;
    return g_steal_pointer(&renderer);
}

// Touches nothing of the scene, which may be gone.
static void forget_scene(Renderer *renderer) {
    if (!renderer->has_scene)
        return;
    passes_clear(&renderer->passes);
    renderer->has_scene = false;
}

void renderer_free(Renderer *renderer) {
    forget_scene(renderer);
    texture_clear(&renderer->plate);
    texture_clear(&renderer->matte);
    buffer_clear(&renderer->pixels);
    glow_clear(&renderer->glow);
    canvas_clear(&renderer->canvas);
    gpu_close(&renderer->gpu);
    g_free(renderer);
}

// A failure lasts until the next scene, since it may have left any step half done.
static bool report(Renderer *renderer, GError **error) {
    if (gpu_check(&renderer->gpu))
        return true;
    g_propagate_error(error, g_error_copy(renderer->gpu.error));
    return false;
}

static void note_cover(const ScenePart *part, void *found) {
    *(bool *)found |= part->emitter && part->emitter->blend != BLEND_ADD;
}

static bool any_particle_covers(const Scene *scene) {
    bool found = false;
    scene_visit(scene, note_cover, &found);
    return found;
}

// The contexts of Mesa 22's llvmpipe read each other's lists of fragment textures with no lock, and
// now and then crash. Only the quad rasteriser and its meshes are drawn with such textures.
bool renderers_work_together(const Device *device, Rasteriser rasteriser) {
    return device_is_software(device) && rasteriser != RASTERISER_QUADS;
}

bool renderer_set_scene(Renderer *renderer, const Scene *scene, GError **error) {
    Gpu *gpu = &renderer->gpu;
    forget_scene(renderer);
    if (!gpu_check(gpu))
        g_clear_error(&gpu->error);
    canvas_resize(gpu, &renderer->canvas, scene->size, any_particle_covers(scene));
    passes_init(&renderer->passes, gpu, &renderer->canvas, scene, renderer->by_tiles);
    renderer->has_scene = true;
    renderer->has_footage = false;
    return report(renderer, error);
}

static void bind_image(Gpu *gpu, Texture *texture, const Image *image, int unit) {
    if (!image)
        return;
    bool bytes = image->type == SAMPLE_U8;
    texture_reserve(gpu, texture, bytes ? GL_RGBA8 : GL_RGBA32F, image->width, image->height);
    if (!gpu->error)
        glTextureSubImage2D(texture->name, 0, 0, 0, image->width, image->height, GL_RGBA,
                            bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, image->pixels);
    glBindTextureUnit((GLuint)unit, texture->name);
}

static bool is_whole_picture(const Picture *picture) {
    return picture->layer == LAYER_ALL || picture->layer == LAYER_GLOW;
}

// The full picture and its glow, in as many forms as are asked for, from one drawing.
static void finish_whole(Renderer *renderer, const Frame *frame, FinishSettings settings) {
    const Scene *scene = settings.scene;

    if (value_number_at(&scene->bloom.strength, settings.time) > 0) {
        GlowSettings glow = {glm_clamp_zo(value_number_at(&scene->bloom.radius, settings.time)),
                             value_number_at(&scene->bloom.threshold, settings.time),
                             settings.exposure, settings.matte};
        glow_compute(&renderer->gpu, &renderer->glow, &renderer->canvas, &glow);
        settings.glow = &renderer->glow;
    }
    for (Picture *picture = frame->pictures; picture < frame->pictures + frame->picture_count;
         picture++) {
        settings.light = picture->layer == LAYER_ALL;
        settings.plate = settings.light ? frame->plate : NULL;
        settings.background = settings.light && scene->has_background;
        if (is_whole_picture(picture))
            finish_image(&renderer->gpu, &renderer->canvas, &renderer->pixels, &settings,
                         &picture->image);
    }
}

// Renderers that start together would all compile the same programs at the same moment. So the
// later ones begin with the last passes, and each then finds the other half in the driver's cache.
static void rehearse(Renderer *renderer, const Frame *frame, FinishSettings settings) {
    renderer->gpu.rehearsing = true;
    canvas_begin(&renderer->canvas);
    finish_whole(renderer, frame, settings);
    renderer->gpu.rehearsing = false;
}

static void draw_whole(Renderer *renderer, const Frame *frame, FinishSettings settings) {
    if (!renderer->has_drawn && !context_is_first(renderer->gpu.context))
        rehearse(renderer, frame, settings);
    renderer->has_drawn = true;
    passes_draw(&renderer->passes, LAYER_ALL, NULL);
    finish_whole(renderer, frame, settings);
}

bool renderer_draw(Renderer *renderer, const Frame *frame, GError **error) {
    Gpu *gpu = &renderer->gpu;
    const Scene *scene = renderer->passes.stage.scene;
    double time = scene_frame_time(scene, frame->number);
    FinishSettings settings = {.scene = scene,
                               .time = time,
                               .exposure = exp2f(value_number_at(&scene->exposure, time)),
                               .light = true,
                               .matte = frame->matte != NULL};
    if (!(frame->still_plate && renderer->has_footage))
        bind_image(gpu, &renderer->plate, frame->plate, FETCH_PLATE);
    if (!(frame->still_matte && renderer->has_footage))
        bind_image(gpu, &renderer->matte, frame->matte, FETCH_MATTE);
    renderer->has_footage = true;
    passes_begin_frame(&renderer->passes, time);
    bool wants_whole = false;
    for (Picture *picture = frame->pictures; picture < frame->pictures + frame->picture_count;
         picture++) {
        wants_whole |= is_whole_picture(picture);
        if (is_whole_picture(picture))
            continue;
        FinishSettings layer = settings;
        layer.depth = picture->layer == LAYER_DEPTH;
        passes_draw(&renderer->passes, picture->layer, picture->element);
        finish_image(gpu, &renderer->canvas, &renderer->pixels, &layer, &picture->image);
    }
    if (wants_whole)
        draw_whole(renderer, frame, settings);
    return report(renderer, error);
}
