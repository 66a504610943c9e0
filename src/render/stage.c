#include "render/stage.h"

#include "scene/span.h"

static void take_note(const ScenePart *part, void *context) {
    Stage *stage = context;
    stage->has_surfaces |= part->emitter && part->emitter->mesh.type != MESH_NONE;
    stage->has_flashes |= part->bolt && part->bolt->flash > 0;
}

void stage_init(Stage *stage, const Scene *scene, const Canvas *canvas) {
    *stage = (Stage){.scene = scene,
                     .canvas = canvas,
                     .blurs = scene->shutter > 0,
                     .camera_blurs = scene->shutter > 0 && view_is_animated(scene),
                     .defocus = value_is_used(&scene->camera.aperture),
                     .has_surfaces = scene->holdout_count > 0,
                     .lights = g_array_new(false, false, sizeof(FlashLight)),
                     .block_buffer.format = GL_RGBA32F,
                     .flashes_buffer.format = GL_RGBA32F};
    scene_visit(scene, take_note, stage);
}

void stage_clear(Stage *stage) {
    g_clear_pointer(&stage->lights, g_array_unref);
    buffer_clear(&stage->block_buffer);
    buffer_clear(&stage->flashes_buffer);
}

vec2s stage_picture_centre(const Stage *stage) {
    const Canvas *canvas = stage->canvas;
    return (vec2s){{(float)canvas->margin + (float)canvas->picture_width / 2,
                    (float)canvas->margin + (float)canvas->picture_height / 2}};
}

static void fill_lights(Stage *stage) {
    const Sun *sun = &stage->scene->light;
    const View *view = stage_view(stage);
    StageBlock *block = &stage->block;
    block->sun_direction = glms_mat4_mulv(view->world_to_eye, glms_vec4(sun->direction, 0));
    block->sun_color = glms_vec4(sun->color, 0);
    block->ambient = glms_vec4(sun->ambient, 0);
    block->flash_count = block->flash_count_for_gas = (int)stage->lights->len;
    Flashes *flashes = &stage->flashes;
    *flashes = (Flashes){.places[0].w = 1}; // the shader always reads the first
    for (int i = 0; i < block->flash_count; i++) {
        const FlashLight *flash = &g_array_index(stage->lights, FlashLight, i);
        flashes->places[i] =
            glms_vec4(view_to_eye(view, flash->position), fmaxf(flash->radius, 1e-12F));
        flashes->axes[i] = glms_mat4_mulv(view->world_to_eye, glms_vec4(flash->half_axis, 0));
        flashes->colors[i] = glms_vec4(glms_vec3_clamp(flash->light, 0, 1e12F), 0);
    }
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

void stage_begin(Gpu *gpu, Stage *stage, const Shutter *shutter) {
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
    lights_merge(stage->lights, MOST_BOLT_LIGHTS);
    fill_lights(stage);
    buffer_give_block(gpu, &stage->flashes_buffer, UNIFORM_LIGHTS, &stage->flashes,
                      sizeof stage->flashes);
    stage->is_uploaded = false;
    stage_upload(gpu, stage);
}
