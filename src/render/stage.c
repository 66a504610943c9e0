#include "render/stage.h"

// The std140 block in common/stage.glsl.
typedef struct {
    mat4s to_eye[3];
    versors turn;
    vec3s scales;
    float camera_travel;
    vec2s canvas_size, picture_centre;
    float pixels_per_unit, near, focus_distance, aperture;
    vec2s shutter, shutter_from_zero;
    float age_from_zero, camera_turn;
    int32_t orthographic, flash_count;
    vec4s sun_direction, sun_color, ambient;
    vec4s flash_places[MOST_LIGHTS], flash_axes[MOST_LIGHTS], flash_colors[MOST_LIGHTS];
} StageBlock;

static bool has_meshes(const Scene *scene) {
    for (int i = 0; i < scene->emitter_count; i++)
        if (scene->emitters[i].mesh.type != MESH_NONE)
            return true;
    return false;
}

static bool has_flashes(const Scene *scene) {
    for (int i = 0; i < scene->bolt_count; i++)
        if (scene->bolts[i].flash > 0)
            return true;
    return false;
}

void stage_init(Stage *stage, const Scene *scene, const Canvas *canvas) {
    *stage = (Stage){.scene = scene,
                     .canvas = canvas,
                     .blurs = scene->shutter > 0,
                     .camera_blurs = scene->shutter > 0 && view_is_animated(scene),
                     .defocus = value_is_used(&scene->camera.aperture),
                     .has_surfaces = scene->holdout_count > 0 || has_meshes(scene),
                     .has_flashes = has_flashes(scene),
                     .lights = g_array_new(false, false, sizeof(FlashLight)),
                     .uniforms.format = GL_RGBA32F};
    GString *defines = g_string_new(NULL);
    define_int(defines, "MOTION_BLUR", stage->blurs);
    define_int(defines, "CAMERA_BLURS", stage->camera_blurs);
    define_int(defines, "DEFOCUS", stage->defocus);
    stage->defines = g_string_free(defines, false);
}

void stage_clear(Stage *stage) {
    g_clear_pointer(&stage->defines, g_free);
    g_clear_pointer(&stage->lights, g_array_unref);
    buffer_clear(&stage->uniforms);
}

vec2s stage_picture_centre(const Stage *stage) {
    const Canvas *canvas = stage->canvas;
    return (vec2s){{(float)canvas->margin + (float)canvas->picture_width / 2,
                    (float)canvas->margin + (float)canvas->picture_height / 2}};
}

static void fill_lights(StageBlock *block, const Stage *stage) {
    const Sun *sun = &stage->scene->light;
    const View *view = stage_view(stage);
    block->sun_direction = glms_mat4_mulv(view->world_to_eye, glms_vec4(sun->direction, 0));
    block->sun_color = glms_vec4(sun->color, 0);
    block->ambient = glms_vec4(sun->ambient, 0);
    block->flash_count = (int)stage->lights->len;
    block->flash_places[0].w = 1; // the shader always reads the first
    for (int i = 0; i < block->flash_count; i++) {
        const FlashLight *flash = &g_array_index(stage->lights, FlashLight, i);
        block->flash_places[i] =
            glms_vec4(view_to_eye(view, flash->position), fmaxf(flash->radius, 1e-12F));
        block->flash_axes[i] = glms_mat4_mulv(view->world_to_eye, glms_vec4(flash->half_axis, 0));
        block->flash_colors[i] = glms_vec4(glms_vec3_clamp(flash->light, 0, 1e12F), 0);
    }
}

static void fill_camera(StageBlock *block, const Stage *stage) {
    const View *middle = stage_view(stage);
    const Placement *placement = stage->placement;
    for (int i = 0; i < 3; i++) {
        const View *view = &stage->views[i];
        block->to_eye[i] = glms_mat4_mul(view_zoomed(view, middle), placement_matrix(placement));
        block->scales.raw[i] = placement->scale * middle->half_height / view->half_height;
    }
    block->turn = glms_quat_mul(glms_mat4_quat(middle->world_to_eye), placement->turn);
    block->camera_turn = view_turn_between(&stage->views[0], &stage->views[2]);
    block->camera_travel = view_travel_between(&stage->views[0], &stage->views[2]);
    block->pixels_per_unit = middle->pixels_per_unit;
    block->near = middle->near;
    block->focus_distance = middle->focus_distance;
    block->aperture = middle->aperture;
    block->orthographic = middle->orthographic;
}

static vec2s as_floats(Interval interval) {
    return (vec2s){{(float)interval.opens, (float)interval.closes}};
}

void stage_enter(Gpu *gpu, Stage *stage, const Placement *placement) {
    if (placement == stage->placement)
        return;
    const Scene *scene = stage->scene;
    Shutter shutter = shutter_within(&stage->shutter, placement);
    stage->placement = placement;
    stage->time = shutter_time(&shutter);
    stage->reach = scene->shutter * scene_frame_seconds(scene) / 2 * placement->time_scale;
    StageBlock block = {
        .canvas_size = {{(float)stage->canvas->width, (float)stage->canvas->height}},
        .picture_centre = stage_picture_centre(stage),
        .shutter = as_floats(shutter_interval(&shutter)),
        .shutter_from_zero = as_floats(shutter_interval_from_zero(&shutter)),
        .age_from_zero = (float)(shutter.time * placement->time_scale),
    };
    fill_camera(&block, stage);
    fill_lights(&block, stage);
    buffer_upload(gpu, &stage->uniforms, &block, sizeof block);
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORM_STAGE, stage->uniforms.name);
}

void stage_begin(Gpu *gpu, Stage *stage, const Shutter *shutter) {
    stage->shutter = *shutter;
    for (int i = 0; i < 3; i++)
        stage->views[i] = shutter_view(shutter, i / 2.0);
    lights_merge(stage->lights, MOST_LIGHTS);
    stage->placement = NULL;
    stage_enter(gpu, stage, &IN_PLACE);
}
