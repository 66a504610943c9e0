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

// The weights of a mesh's morph targets share one sampler, so it may fill several tracks.
static bool read_sampler(Gltf *gltf, const json_t *sampler, int width, CameraTrack *tracks,
                         int count, GError **error) {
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
    if (values->len != (size_t)times->len * (cubic ? 3 : 1) * (size_t)count)
        return error_set(error, STATUS_BAD_INPUT, "an animation has %u times but %u values",
                         times->len, values->len);
    for (guint i = 1; i < times->len; i++)
        if (g_array_index(times, vec4s, i).x <= g_array_index(times, vec4s, i - 1).x)
            return error_set(error, STATUS_BAD_INPUT, "an animation's times do not rise");
    const ptrdiff_t step = count;
    for (CameraTrack *track = tracks; track < tracks + count; track++) {
        *track = camera_track_new(gltf->loader->kept, (int)times->len);
        track->interpolation = (Interpolation)interpolation;
        for (int i = 0; i < track->count; i++) {
            double time = g_array_index(times, vec4s, i).x;
            const vec4s *value =
                &g_array_index(values, vec4s, track - tracks + i * step * (cubic ? 3 : 1));
            track->samples[i] = cubic ? (CameraSample){time, value[step], *value, value[2 * step]}
                                      : (CameraSample){.time = time, .value = *value};
        }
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
static void index_samplers(Gltf *gltf) {
    gltf->samplers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const json_t *animations = json_object_get(gltf->root, "animations");
    for (size_t i = json_array_size(animations); i-- > 0;) {
        const json_t *samplers = json_object_get(json_array_get(animations, i), "samplers");
        const json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        for (size_t j = json_array_size(channels); j-- > 0;) {
            const json_t *channel = json_array_get(channels, j);
            g_hash_table_insert(gltf->samplers, pointer_of(channel),
                                gltf_entry(samplers, json_object_get(channel, "sampler")));
        }
    }
}

static bool read_tracks(Gltf *gltf, const GltfClock *clock, const char *pointer, int width,
                        CameraTrack *tracks, int count, GError **error) {
    if (!gltf->samplers)
        index_samplers(gltf);
    if (count == 0 || !g_hash_table_contains(gltf->samplers, pointer))
        return true;
    const json_t *sampler = g_hash_table_lookup(gltf->samplers, pointer);
    if (!read_sampler(gltf, sampler, width, tracks, count, error)) {
        g_prefix_error(error, "%s: ", pointer);
        return false;
    }
    for (int i = 0; clock->rounded_fps > 0 && i < count; i++)
        undo_rounded_rate(gltf, clock->rounded_fps, &tracks[i]);
    return true;
}

bool gltf_read_track(Gltf *gltf, const GltfClock *clock, const char *pointer, int width,
                     CameraTrack *track, GError **error) {
    return read_tracks(gltf, clock, pointer, width, track, 1, error);
}

bool gltf_read_weights(Gltf *gltf, const GltfClock *clock, int node, CameraTrack *tracks, int count,
                       GError **error) {
    g_autofree char *pointer = g_strdup_printf("/nodes/%d/weights", node);
    return read_tracks(gltf, clock, pointer, 1, tracks, count, error);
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
    mat4s matrix = glms_mat4_identity();
    if (!read_numbers(node, "matrix", (float *)&matrix, 16, error))
        return false;
    *joint = camera_joint_fixed(arena, matrix);
    return read_numbers(node, "translation", joint->translation.samples->value.raw, 3, error) &&
           read_numbers(node, "rotation", joint->rotation.samples->value.raw, 4, error) &&
           read_numbers(node, "scale", joint->scale.samples->value.raw, 3, error);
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
