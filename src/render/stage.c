#include "render/stage.h"

#include "effect/lightning/lightning.h"

// The std140 block in common/stage.glsl.
typedef struct {
    mat4s world_to_eye[3];
    vec2s canvas_size, picture_centre;
    float pixels_per_unit, near, focus_distance, aperture;
    float shutter;
    int32_t orthographic, flash_count, padding;
    vec4s sun_direction, sun_color, ambient;
    vec4s flash_places[MOST_LIGHTS], flash_colors[MOST_LIGHTS];
} StageBlock;

void stage_init(Stage *stage, const Scene *scene, const Canvas *canvas) {
    *stage = (Stage){.scene = scene,
                     .canvas = canvas,
                     .shutter = scene->shutter * scene_frame_seconds(scene),
                     .defocus = value_is_used(&scene->camera.aperture),
                     .uniforms.format = GL_RGBA32F};
    stage->camera_blurs = stage->shutter > 0 && view_is_animated(scene);
    GString *defines = g_string_new(NULL);
    define_int(defines, "MOTION_BLUR", stage->shutter > 0);
    define_int(defines, "CAMERA_BLURS", stage->camera_blurs);
    define_int(defines, "DEFOCUS", stage->defocus);
    stage->defines = g_string_free(defines, false);
}

void stage_clear(Stage *stage) {
    g_clear_pointer(&stage->defines, g_free);
    buffer_clear(&stage->uniforms);
}

float stage_pixels_per_unit(const Stage *stage, const View *view) {
    return (float)stage->canvas->picture_height / (2 * view->half_height);
}

vec2s stage_picture_centre(const Stage *stage) {
    const Canvas *canvas = stage->canvas;
    return (vec2s){{(float)canvas->margin + (float)canvas->picture_width / 2,
                    (float)canvas->margin + (float)canvas->picture_height / 2}};
}

static float flash_power(const FlashLight *flash) {
    return glms_vec3_max(flash->light) * flash->radius * flash->radius;
}

static int stronger_first(const void *a, const void *b) {
    return (flash_power(a) < flash_power(b)) - (flash_power(a) > flash_power(b));
}

static void fill_lights(StageBlock *block, const Sun *sun, GArray *lights) {
    block->sun_direction = glms_vec4(sun->direction, 0);
    block->sun_color = glms_vec4(sun->color, 0);
    block->ambient = glms_vec4(sun->ambient, 0);
    g_array_sort(lights, stronger_first);
    block->flash_count = (int)MIN(lights->len, MOST_LIGHTS);
    block->flash_places[0].w = 1; // the shader always reads the first
    for (int i = 0; i < block->flash_count; i++) {
        const FlashLight *flash = &g_array_index(lights, FlashLight, i);
        block->flash_places[i] = glms_vec4(flash->position, fmaxf(flash->radius, 1e-6F));
        block->flash_colors[i] = glms_vec4(glms_vec3_clamp(flash->light, 0, 1e12F), 0);
    }
}

// A zoom while the shutter is open is a scaling of eye space.
static mat4s eye_after(const Stage *stage, double seconds) {
    View then = view_at(stage->scene, stage->time + seconds);
    float zoom = stage->view.half_height / then.half_height;
    return glms_mat4_mul(glms_scale_make((vec3s){{zoom, zoom, 1}}), then.world_to_eye);
}

static float change_between(mat4s a, mat4s b) {
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += glms_vec4_distance(a.col[i], b.col[i]);
    return sum;
}

// Closes in on the fastest change within `seconds` of the frame. Only a cut does not shrink.
static bool cuts_within(const Stage *stage, double seconds) {
    double times[] = {0, seconds};
    mat4s eyes[] = {eye_after(stage, 0), eye_after(stage, seconds)};
    float whole = change_between(eyes[0], eyes[1]);
    for (int halving = 0; halving < 8; halving++) {
        double time = (times[0] + times[1]) / 2;
        mat4s eye = eye_after(stage, time);
        int calmer = change_between(eyes[0], eye) > change_between(eye, eyes[1]);
        times[calmer] = time;
        eyes[calmer] = eye;
    }
    return change_between(eyes[0], eyes[1]) > whole / 2;
}

// A frame belongs to one shot: across a cut, the camera goes on as it does on the other side.
static void fill_eyes(mat4s eyes[3], const Stage *stage) {
    for (int i = 0; i < 3; i++)
        eyes[i] = eye_after(stage, (i - 1) * stage->shutter / 2);
    bool cuts[] = {cuts_within(stage, -stage->shutter / 2), false,
                   cuts_within(stage, stage->shutter / 2)};
    for (int i = 0; i < 3; i += 2)
        for (int column = 0; cuts[i] && column < 4; column++)
            eyes[i].col[column] =
                glms_vec4_lerp(eyes[1].col[column], eyes[2 - i].col[column], cuts[2 - i] ? 0 : -1);
}

void stage_begin_frame(Gpu *gpu, Stage *stage, double time, GArray *lights) {
    stage->time = time;
    const View *view = &stage->view;
    stage->view = view_at(stage->scene, time);
    StageBlock block = {
        .canvas_size = {{(float)stage->canvas->width, (float)stage->canvas->height}},
        .picture_centre = stage_picture_centre(stage),
        .pixels_per_unit = stage_pixels_per_unit(stage, view),
        .near = view->near,
        .focus_distance = view->focus_distance,
        .aperture = view->aperture,
        .shutter = (float)stage->shutter,
        .orthographic = view->orthographic,
    };
    fill_eyes(block.world_to_eye, stage);
    fill_lights(&block, &stage->scene->light, lights);
    buffer_upload(gpu, &stage->uniforms, &block, sizeof block);
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORM_STAGE, stage->uniforms.name);
}
