#include "render/renderer.h"

#include "render/distortion/distortion.h"
#include "render/gas/six_way.h"
#include "render/passes.h"
#include "render/post/finish.h"
#include "scene/span.h"

struct Renderer {
    Gpu gpu;
    Canvas canvas;
    bool by_tiles;
    Glow glow;

    bool has_scene;
    Passes passes;
    bool distorts;
    Distortion distortion;
    // Motion is measured across the shutter. These draw it for a scene whose shutter hardly opens.
    Scene opened_scene;
    Passes *opened_passes;
};

static const double LEAST_MOTION_SHUTTER = 1.0 / 32;

Renderer *renderer_new(Device *device, Rasteriser rasteriser, GError **error) {
    g_autofree Renderer *renderer = g_new0(Renderer, 1);
    if (!gpu_open(&renderer->gpu, device, error))
        return NULL;
    renderer->by_tiles =
        rasteriser == RASTERISER_AUTO ? device_is_software(device) : rasteriser == RASTERISER_TILES;
    canvas_init(&renderer->canvas);
    return g_steal_pointer(&renderer);
}

// Touches nothing of the scene, which may be gone.
static void forget_scene(Renderer *renderer) {
    if (!renderer->has_scene)
        return;
    if (renderer->opened_passes)
        passes_clear(renderer->opened_passes);
    g_clear_pointer(&renderer->opened_passes, g_free);
    distortion_clear(&renderer->distortion);
    passes_clear(&renderer->passes);
    renderer->has_scene = false;
}

void renderer_free(Renderer *renderer) {
    forget_scene(renderer);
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
    *(bool *)found |= part->gas || (part->emitter && emitter_covers(part->emitter));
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
    renderer->distorts = scene_distorts(scene);
    renderer->has_scene = true;
    return report(renderer, error);
}

static CatchUse catch_use_of(const Scene *scene, Layer layer) {
    return layer == LAYER_LIGHT                             ? CATCH_LIGHT_ALONE
           : layer == LAYER_SHADOW                          ? CATCH_SHADOW_ALONE
           : layer == LAYER_ALL && scene_has_catcher(scene) ? CATCH_ON_BACKDROP
                                                            : CATCH_NOTHING;
}

static bool shows_catch(const Scene *scene, const Frame *frame) {
    for (int i = 0; i < frame->picture_count; i++)
        if (catch_use_of(scene, frame->pictures[i].layer) != CATCH_NOTHING)
            return true;
    return false;
}

static bool is_whole_picture(const Picture *picture) {
    return picture->layer == LAYER_ALL || picture->layer == LAYER_EFFECT ||
           picture->layer == LAYER_GLOW || picture->layer == LAYER_LIGHT ||
           picture->layer == LAYER_SHADOW;
}

// What these leave bound is of no use to the others, so they draw last in a frame.
static Passes *begin_opened_passes(Renderer *renderer, const Frame *frame) {
    if (!renderer->opened_passes) {
        renderer->opened_scene = *renderer->passes.stage.scene;
        renderer->opened_scene.shutter = LEAST_MOTION_SHUTTER;
        renderer->opened_passes = g_new(Passes, 1);
        passes_init(renderer->opened_passes, &renderer->gpu, &renderer->canvas,
                    &renderer->opened_scene, renderer->by_tiles);
    }
    passes_begin_frame(renderer->opened_passes, renderer->passes.shutter.time, frame);
    return renderer->opened_passes;
}

// After a failure it has no light. Else the canvas must be unmapped before the next GL work.
static DrawnCanvas take_canvas(Renderer *renderer, const Frame *frame) {
    Canvas *canvas = &renderer->canvas;
    if (renderer->distorts && canvas->show == SHOW_LIGHT)
        distortion_bend_layer(&renderer->distortion);
    return (DrawnCanvas){canvas,
                         buffer_map_to_read(&renderer->gpu, &canvas->light, canvas_bytes(canvas)),
                         frame->matte, frame->threads};
}

static void draw_part(Renderer *renderer, const Frame *frame, const Picture *picture,
                      FinishSettings settings) {
    bool needs_opening = picture->layer == LAYER_MOTION &&
                         renderer->passes.stage.scene->shutter < LEAST_MOTION_SHUTTER;
    passes_draw(needs_opening ? begin_opened_passes(renderer, frame) : &renderer->passes,
                picture->layer, picture->element);
    DrawnCanvas drawn = take_canvas(renderer, frame);
    if (!drawn.light)
        return;
    finish_image(&drawn, &settings, &picture->image);
    buffer_unmap(&renderer->canvas.light);
}

typedef struct {
    Renderer *renderer;
    const Frame *frame;
    Layer layer;
    FinishSettings settings;
} SixWayJob;

static void draw_under_lamp(void *context, GasLamp lamp, const Image *image) {
    const SixWayJob *job = context;
    Gases *gases = job->renderer->passes.elements.gases;
    gases->lamp = lamp;
    draw_part(job->renderer, job->frame, &(Picture){.layer = job->layer, .image = *image},
              job->settings);
    gases->lamp = LAMP_SCENE;
}

static void draw_six_way(Renderer *renderer, const Frame *frame, const Picture *picture,
                         FinishSettings settings) {
    settings.exposure = 1;
    if (!renderer->gpu.error)
        six_way_draw(draw_under_lamp, &(SixWayJob){renderer, frame, picture->layer, settings},
                     picture->layer == LAYER_SIX_WAY_POSITIVE, &picture->image,
                     &renderer->gpu.error);
}

static void finish_whole(Renderer *renderer, const DrawnCanvas *drawn, const Image *plate,
                         const Picture *picture, FinishSettings settings) {
    const Scene *scene = settings.scene;
    settings.catch_use = catch_use_of(scene, picture->layer);
    settings.caught_rolls_off =
        picture->image.encoding != ENCODING_SCENE_LINEAR && scene->tonemap != TONEMAP_NONE;
    // These two need the plate and nothing of the effect.
    bool is_catch_alone = settings.catch_use >= CATCH_LIGHT_ALONE;
    bool has_backdrop = picture->layer == LAYER_ALL || is_catch_alone;
    settings.light = picture->layer != LAYER_GLOW && !is_catch_alone;
    settings.glow = is_catch_alone ? NULL : settings.glow;
    settings.plate = has_backdrop ? plate : NULL;
    settings.background = has_backdrop && scene->has_background;
    if (renderer->distorts && picture->layer == LAYER_ALL)
        distortion_bend_backdrop(&renderer->distortion, drawn, &settings);
    finish_image(drawn, &settings, &picture->image);
}

// The full picture and its glow, in as many forms as are asked for, from one drawing.
static void draw_whole(Renderer *renderer, const Frame *frame, FinishSettings settings) {
    const Scene *scene = settings.scene;
    if (shows_catch(scene, frame))
        passes_draw_and_catch(&renderer->passes, frame->threads);
    else
        passes_draw(&renderer->passes, LAYER_ALL, NULL);
    DrawnCanvas drawn = take_canvas(renderer, frame);
    if (!drawn.light)
        return;
    if (value_number_at(&scene->bloom.strength, settings.time) > 0) {
        GlowSettings glow = {glm_clamp_zo(value_number_at(&scene->bloom.radius, settings.time)),
                             value_number_at(&scene->bloom.threshold, settings.time),
                             settings.exposure};
        if (glow_compute(&renderer->glow, &drawn, &glow))
            settings.glow = &renderer->glow;
        else
            gpu_fail(&renderer->gpu, STATUS_NO_OPENGL,
                     "the glow ran out of memory; try a smaller --size or fewer --threads");
    }
    settings.caught = catcher_pixels(renderer->passes.catcher);
    for (int i = 0; i < frame->picture_count; i++)
        if (is_whole_picture(&frame->pictures[i]))
            finish_whole(renderer, &drawn, frame->plate, &frame->pictures[i], settings);
    buffer_unmap(&renderer->canvas.light);
}

bool renderer_draw(Renderer *renderer, const Frame *frame, GError **error) {
    const Scene *scene = renderer->passes.stage.scene;
    double time = scene_frame_time(scene, frame->number);
    FinishSettings settings = {.scene = scene,
                               .time = time,
                               .exposure = exp2f(value_number_at(&scene->exposure, time)),
                               .light = true};
    passes_begin_frame(&renderer->passes, time, frame);
    if (renderer->distorts)
        distortion_begin(&renderer->distortion, &renderer->passes, frame);
    const Picture *motion = NULL;
    bool wants_whole = false;
    for (Picture *picture = frame->pictures; picture < frame->pictures + frame->picture_count;
         picture++) {
        if (is_whole_picture(picture))
            wants_whole = true;
        else if (picture->layer == LAYER_MOTION)
            motion = picture;
        else if (picture->layer == LAYER_SIX_WAY_POSITIVE ||
                 picture->layer == LAYER_SIX_WAY_NEGATIVE)
            draw_six_way(renderer, frame, picture, settings);
        else
            draw_part(renderer, frame, picture, settings);
    }
    if (wants_whole)
        draw_whole(renderer, frame, settings);
    if (motion)
        draw_part(renderer, frame, motion, settings);
    return report(renderer, error);
}
