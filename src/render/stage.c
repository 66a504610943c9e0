#include "render/stage.h"

#include "scene/span.h"

bool emitter_throws_light(const Emitter *emitter) {
    return emitter->flash > 0 && emitter->blend != BLEND_DISTORT;
}

bool emitter_casts_shadow(const Emitter *emitter) {
    return emitter_covers(emitter) && emitter->blend != BLEND_DISTORT;
}

// What a scene holds.
typedef struct {
    bool meshes, bolt_light, sparks, fires, gas, lit;
    double blockers; // how many particles cover
} Contents;

static void take_note(const ScenePart *part, void *context) {
    Contents *contents = context;
    const Emitter *emitter = part->emitter;
    contents->bolt_light |= part->bolt && part->bolt->flash > 0;
    contents->gas |= part->gas != NULL;
    contents->fires |= part->gas && part->gas->look.flash > 0;
    if (!emitter)
        return;
    contents->meshes |= emitter->mesh.type != MESH_NONE;
    contents->sparks |= emitter_throws_light(emitter);
    contents->lit |= emitter->lit;
    if (emitter_casts_shadow(emitter))
        contents->blockers += fmax(fmax(emitter->most_alive, emitter->most_alive_in_all), 1);
}

static GArray *blobs_if(bool wanted) {
    return wanted ? g_array_new(false, false, sizeof(Blob)) : NULL;
}

// Nothing is surveyed unless something takes its light or its shadow.
static void plan_light(Stage *stage, const Contents *contents) {
    const Scene *scene = stage->scene;
    bool catches = scene_has_catcher(scene);
    stage->has_shadows = scene->light.shadows && contents->lit;
    stage->has_flashes =
        contents->bolt_light || contents->sparks || contents->fires || stage->has_shadows;
    bool lights_any = contents->sparks && (contents->lit || catches || contents->gas);
    Shaded shaded = {stage->has_shadows,
                     scene->light.shadows && contents->gas && contents->blockers > 0};
    stage->survey =
        (Survey){.lamps = blobs_if(lights_any),
                 .sparks = blobs_if(lights_any),
                 .fires = blobs_if(contents->fires && (contents->lit || catches)),
                 .blockers = blobs_if(shaded.particles || shaded.gas ||
                                      (catches && (contents->blockers > 0 || contents->gas)))};
    if (stage->survey.blockers && catches)
        stage->shelters = shelters_new(scene);
    if (stage->survey.blockers)
        stage->shadows = shadows_new(&scene->light, shaded, contents->blockers);
    if (scene->light.shadows && scene->holdout_count > 0 && (contents->lit || contents->gas))
        stage->set_shade = set_shade_new(scene);
    stage->has_set_shade = stage->has_shadows && scene_has_set_shade(scene);
}

void stage_init(Stage *stage, const Scene *scene, const Canvas *canvas) {
    Contents contents = {0};
    scene_visit(scene, take_note, &contents);
    *stage = (Stage){.scene = scene,
                     .canvas = canvas,
                     .blurs = scene->shutter > 0,
                     .camera_blurs = scene->shutter > 0 && view_is_animated(scene),
                     .defocus = value_is_used(&scene->camera.aperture),
                     .has_surfaces = scene->holdout_count > 0 || contents.meshes || contents.gas ||
                                     scene->depth_pass.file || scene_distorts(scene),
                     .lights = g_array_new(false, false, sizeof(FlashLight)),
                     .seen_lights = g_array_new(false, false, sizeof(FlashLight)),
                     .block_buffer.format = GL_RGBA32F,
                     .flashes_buffer.format = GL_RGBA32F};
    plan_light(stage, &contents);
}

void stage_clear(Stage *stage) {
    g_clear_pointer(&stage->lights, g_array_unref);
    g_clear_pointer(&stage->seen_lights, g_array_unref);
    g_clear_pointer(&stage->survey.lamps, g_array_unref);
    g_clear_pointer(&stage->survey.sparks, g_array_unref);
    g_clear_pointer(&stage->survey.fires, g_array_unref);
    g_clear_pointer(&stage->survey.blockers, g_array_unref);
    g_clear_pointer(&stage->shelters, shelters_free);
    g_clear_pointer(&stage->shadows, shadows_free);
    g_clear_pointer(&stage->set_shade, set_shade_free);
    buffer_clear(&stage->block_buffer);
    buffer_clear(&stage->flashes_buffer);
}

vec2s stage_picture_centre(const Stage *stage) {
    const Canvas *canvas = stage->canvas;
    return (vec2s){{(float)canvas->margin + (float)canvas->picture_width / 2,
                    (float)canvas->margin + (float)canvas->picture_height / 2}};
}

static void fill_space(Stage *stage, const Placement placements[3]) {
    const View *middle = stage_view(stage);
    StageBlock *block = &stage->block;
    for (int i = 0; i < 3; i++) {
        const View *view = &stage->views[i];
        block->to_eye[i] =
            glms_mat4_mul(view_zoomed(view, middle), placement_matrix(placements[i]));
        block->scales.raw[i] = placements[i].scale * middle->half_height / view->half_height;
    }
    versors turn = glms_quat_mul(glms_mat4_quat(middle->world_to_eye), placements[1].turn);
    block->turn = (vec4s){{turn.x, turn.y, turn.z, turn.w}};
}

static vec2s as_floats(Interval interval) {
    interval = interval_in_order(interval);
    return (vec2s){{(float)interval.opens, (float)interval.closes}};
}

void stage_enter(Stage *stage, const Copy *copy, bool follows) {
    Shutter shutter = shutter_within(&stage->shutter, copy);
    Instant now = copy_instant(copy, shutter.time);
    Placement standing = copy_placement_at(copy, &now);
    Placement placements[3];
    for (int i = 0; i < 3; i++)
        placements[i] = follows ? shutter_placement(&shutter, i / 2.0) : standing;
    fill_space(stage, placements);
    StageBlock *block = &stage->block;
    Interval open = shutter_interval(&shutter);
    block->shutter = as_floats(open);
    block->runs_backwards = open.closes < open.opens;
    block->shutter_from_zero = as_floats(shutter_interval_from_zero(&shutter));
    block->age_from_zero = (float)(now.at[copy->node->depth] - copy_time(copy, 0));
    block->hue = copy->node->hue / 60;
    block->gain = shutter_intensity(&shutter);
    stage->is_uploaded = false;
}

void stage_upload(Gpu *gpu, Stage *stage) {
    if (!stage->is_uploaded)
        buffer_give_block(gpu, &stage->block_buffer, UNIFORM_STAGE, &stage->block,
                          sizeof stage->block);
    stage->is_uploaded = true;
}

void stage_begin(Stage *stage, const Shutter *shutter) {
    stage->shutter = *shutter;
    for (int i = 0; i < 3; i++)
        stage->views[i] = shutter_view(shutter, i / 2.0);
    const View *middle = stage_view(stage);
    stage->block =
        (StageBlock){.canvas_size = {{(float)stage->canvas->width, (float)stage->canvas->height}},
                     .picture_centre = stage_picture_centre(stage),
                     .pixels_per_unit = middle->pixels_per_unit,
                     .near = middle->near,
                     .focus_distance = middle->focus_distance,
                     .aperture = middle->aperture,
                     .camera_turn = view_turn_between(&stage->views[0], &stage->views[2]),
                     .camera_travel = view_travel_between(&stage->views[0], &stage->views[2]),
                     .orthographic = middle->orthographic};
    if (stage->blurs)
        stage->block.motion_gain = (float)(scene_frame_seconds(stage->scene) /
                                           (shutter->part.closes - shutter->part.opens));
    fill_space(stage, (Placement[]){IN_PLACE, IN_PLACE, IN_PLACE});
    const Sun *sun = &stage->scene->light;
    stage->block.sun_direction = glms_mat4_mulv(middle->world_to_eye, glms_vec4(sun->direction, 0));
    stage->block.sun_color = glms_vec4(sun->color, 0);
    stage->block.ambient = glms_vec4(sun->ambient, 0);
    stage->is_uploaded = false;
    if (stage->set_shade)
        set_shade_begin(stage->set_shade, shutter_instant(shutter, 0.5), middle,
                        glms_vec2_scale(stage->block.canvas_size, 0.5F));
    GArray *lists[] = {stage->survey.lamps, stage->survey.sparks, stage->survey.fires,
                       stage->survey.blockers};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            g_array_set_size(lists[i], 0);
}

// Each sort is clustered apart, so that one's coming does not move the others, and an arc among
// sparks stays a point.
static void gather_lights(Stage *stage, mat3s axes) {
    GArray *seen = g_array_set_size(stage->seen_lights, 0);
    lights_merge(stage->lights, MOST_BOLT_LIGHTS);
    for (guint i = 0; i < stage->lights->len; i++) {
        FlashLight flash = flash_moved(g_array_index(stage->lights, FlashLight, i),
                                       stage_view(stage)->world_to_eye);
        g_array_append_val(seen, flash);
    }
    if (stage->survey.lamps)
        lights_from_blobs(seen, stage->survey.lamps, MOST_LAMP_LIGHTS, axes);
    if (stage->survey.sparks)
        lights_from_blobs(seen, stage->survey.sparks, MOST_SPARK_LIGHTS, axes);
    stage->block.flash_count_for_gas = (int)seen->len;
    if (stage->survey.fires)
        lights_from_blobs(seen, stage->survey.fires, MOST_FIRE_LIGHTS, axes);
    stage->block.flash_count = (int)seen->len;
    Flashes *flashes = &stage->flashes;
    *flashes = (Flashes){.places[0].w = 1}; // the shader always reads the first
    for (guint i = 0; i < seen->len; i++) {
        FlashLight *flash = &g_array_index(seen, FlashLight, i);
        flash->radius = fmaxf(flash->radius, 1e-12F);
        flash->light = glms_vec3_clamp(flash->light, 0, 1e12F);
        flashes->places[i] = glms_vec4(flash->position, flash->radius);
        flashes->axes[i] = glms_vec4(flash->half_axis, flash->blur);
        flashes->colors[i] = glms_vec4(flash->light, 0);
    }
}

FlashScene stage_flash_scene(const Stage *stage, int light_count) {
    bool is_blocked = stage->set_shade && light_count > 0;
    return (FlashScene){is_blocked ? set_shade_rays(stage->set_shade) : NULL, stage_view(stage),
                        (const FlashLight *)stage->seen_lights->data, (guint)light_count};
}

void stage_light(Gpu *gpu, Stage *stage) {
    mat3s axes = glms_mat4_pick3(stage_view(stage)->world_to_eye);
    gather_lights(stage, axes);
    StageBlock *block = &stage->block;
    if (stage->shadows) {
        const GArray *blockers = stage->survey.blockers;
        g_autofree Shelter *shelters = NULL;
        if (stage->shelters && blockers->len > 0)
            shelters = shelters_find(stage->shelters, shutter_instant(&stage->shutter, 0.5),
                                     stage_view(stage)->world_to_eye,
                                     glms_vec3(block->sun_direction), blockers);
        FlashScene thrown = stage_flash_scene(stage, block->flash_count);
        shadows_cast(gpu, stage->shadows, blockers, shelters, &thrown);
        block->has_shadows = stage->has_shadows;
        block->to_shadow_grid = stage->shadows->frame.to_offsets;
        block->shadow_bias = SHADOW_BIAS / (float)stage->shadows->sun_depths.size[2];
        block->shadow_density = stage->scene->light.density;
        block->forward = stage->scene->light.forward;
    }
    if (stage->has_set_shade)
        set_shade_draw(gpu, stage->set_shade, block);
    // The survey has been in the elements' spaces.
    fill_space(stage, (Placement[]){IN_PLACE, IN_PLACE, IN_PLACE});
    buffer_give_block(gpu, &stage->flashes_buffer, UNIFORM_LIGHTS, &stage->flashes,
                      sizeof stage->flashes);
    stage->is_uploaded = false;
    stage_upload(gpu, stage);
}
