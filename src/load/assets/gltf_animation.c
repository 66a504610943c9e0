#include "load/assets/gltf_animation.h"

#include <string.h>

#include "load/assets/imported_camera.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// Blender writes frame N at N / fps seconds, and its version 3.4 takes 23.976 to be 24 for that.
GltfClock gltf_default_clock(const Gltf *gltf) {
    if (!strstr(gltf_text(json_object_get(gltf->root, "asset"), "generator"), "Blender"))
        return (GltfClock){0};
    double frame_seconds = scene_frame_seconds(&gltf->loader->as_declared);
    bool is_ntsc = gltf->loader->as_declared.fps.denominator == 1001;
    return (GltfClock){gltf->loader->scene->first_frame * frame_seconds,
                       is_ntsc ? round(1 / frame_seconds) : 0, true};
}

static void undo_rounded_rate(const Gltf *gltf, double rounded_fps, CameraTrack *track) {
    CameraSample *end = track->samples + track->count;
    for (const CameraSample *sample = track->samples; sample < end; sample++) {
        double frame = sample->time * rounded_fps;
        if (fabs(remainder(frame, 1)) > 2 * FLT_EPSILON * fabs(frame))
            return;
    }
    double stretch = rounded_fps * scene_frame_seconds(&gltf->loader->as_declared);
    for (CameraSample *sample = track->samples; sample < end; sample++) {
        sample->time *= stretch;
        sample->slope_in = glms_vec4_divs(sample->slope_in, (float)stretch);
        sample->slope_out = glms_vec4_divs(sample->slope_out, (float)stretch);
    }
}

static bool read_sampler(Gltf *gltf, const json_t *sampler, int width, CameraTrack *track,
                         GError **error) {
    static const char *const names[] = {
        [TRACK_LINEAR] = "LINEAR", [TRACK_STEP] = "STEP", [TRACK_CUBIC] = "CUBICSPLINE", NULL};
    const char *written = gltf_text(sampler, "interpolation");
    int interpolation = *written ? spelling_find(written, names) : TRACK_LINEAR;
    if (interpolation < 0)
        return error_set(error, STATUS_BAD_INPUT, "unknown interpolation '%.60s'", written);
    g_autoptr(GArray) times =
        gltf_read_accessor(gltf, gltf_follow(gltf, sampler, "input", "accessors"), 1, error);
    g_autoptr(GArray) values =
        times ? gltf_read_accessor(gltf, gltf_follow(gltf, sampler, "output", "accessors"), width,
                                   error)
              : NULL;
    if (!values)
        return false;
    bool cubic = interpolation == TRACK_CUBIC;
    if (values->len != times->len * (cubic ? 3 : 1))
        return error_set(error, STATUS_BAD_INPUT, "an animation has %u times but %u values",
                         times->len, values->len);
    *track = camera_track_new(gltf->loader->kept, (int)times->len);
    track->interpolation = (Interpolation)interpolation;
    const vec4s *value = &g_array_index(values, vec4s, 0);
    for (int i = 0; i < track->count; i++, value += cubic ? 3 : 1) {
        double time = g_array_index(times, vec4s, i).x;
        if (i > 0 && time <= track->samples[i - 1].time)
            return error_set(error, STATUS_BAD_INPUT, "an animation's times do not rise");
        track->samples[i] = cubic ? (CameraSample){time, value[1], value[0], value[2]}
                                  : (CameraSample){.time = time, .value = *value};
    }
    return true;
}

// The JSON pointer to what a channel moves.
static char *pointer_of(const json_t *channel) {
    const json_t *target = json_object_get(channel, "target");
    const json_t *node = json_object_get(target, "node");
    if (json_is_integer(node))
        return g_strdup_printf("/nodes/%" JSON_INTEGER_FORMAT "/%s", json_integer_value(node),
                               gltf_text(target, "path"));
    const json_t *extensions = json_object_get(target, "extensions");
    return g_strdup(gltf_text(json_object_get(extensions, "KHR_animation_pointer"), "pointer"));
}

// Exporters may give each object an animation of its own, so all of them play; where several move
// the same thing, the first does.
bool gltf_read_track(Gltf *gltf, const GltfClock *clock, const char *pointer, int width,
                     CameraTrack *track, GError **error) {
    const json_t *animations = json_object_get(gltf->root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *samplers = json_object_get(json_array_get(animations, i), "samplers");
        const json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        for (size_t j = 0; j < json_array_size(channels); j++) {
            const json_t *channel = json_array_get(channels, j);
            g_autofree char *moved = pointer_of(channel);
            if (!g_str_equal(moved, pointer))
                continue;
            const json_t *sampler = gltf_entry(samplers, json_object_get(channel, "sampler"));
            if (!read_sampler(gltf, sampler, width, track, error)) {
                g_prefix_error(error, "%s: ", pointer);
                return false;
            }
            if (clock->rounded_fps > 0)
                undo_rounded_rate(gltf, clock->rounded_fps, track);
            return true;
        }
    }
    return true;
}

// Leaves `numbers` as they are if the node has no such list.
static bool read_numbers(const json_t *node, const char *key, float *numbers, size_t count,
                         GError **error) {
    const json_t *list = json_object_get(node, key);
    for (size_t i = 0; list && i < count; i++) {
        const json_t *number = json_array_get(list, i);
        if (json_array_size(list) != count || !json_is_number(number) ||
            fabs(json_number_value(number)) > MOST_MAGNITUDE)
            return error_set(error, STATUS_BAD_INPUT, "its %s must be %zu numbers in range", key,
                             count);
        numbers[i] = (float)json_number_value(number);
    }
    return true;
}

static bool read_joint_at_rest(Arena *arena, const json_t *node, CameraJoint *joint,
                               GError **error) {
    vec4s translation = {0};
    versors turn = glms_quat_identity();
    vec3s scale = glms_vec3_one();
    float numbers[16] = {0};
    if (!read_numbers(node, "matrix", numbers, G_N_ELEMENTS(numbers), error))
        return false;
    if (json_object_get(node, "matrix")) {
        mat4s matrix;
        mat4s rotation;
        memcpy(&matrix, numbers, sizeof matrix);
        glms_decompose(matrix, &translation, &rotation, &scale);
        turn = glms_mat4_quat(rotation);
    }
    if (!read_numbers(node, "translation", translation.raw, 3, error) ||
        !read_numbers(node, "rotation", turn.raw, 4, error) ||
        !read_numbers(node, "scale", scale.raw, 3, error))
        return false;
    if (!isfinite(glms_quat_norm(turn)))
        turn = glms_quat_identity(); // a matrix that flattens its node has no rotation
    *joint = (CameraJoint){camera_track_fixed(arena, translation),
                           camera_track_fixed(arena, (vec4s){{turn.x, turn.y, turn.z, turn.w}}),
                           camera_track_fixed(arena, glms_vec4(scale, 0))};
    return true;
}

bool gltf_read_joint(Gltf *gltf, const GltfClock *clock, int node, CameraJoint *joint,
                     GError **error) {
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    if (!read_joint_at_rest(gltf->loader->kept, json_array_get(nodes, (size_t)node), joint,
                            error)) {
        g_prefix_error(error, "node %d: ", node);
        return false;
    }
    static const char *const properties[] = {"translation", "rotation", "scale"};
    CameraTrack *tracks[] = {&joint->translation, &joint->rotation, &joint->scale};
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        g_autofree char *pointer = g_strdup_printf("/nodes/%d/%s", node, properties[i]);
        int width = tracks[i] == &joint->rotation ? 4 : 3;
        if (!gltf_read_track(gltf, clock, pointer, width, tracks[i], error))
            return false;
    }
    return true;
}
