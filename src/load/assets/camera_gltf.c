#include "load/assets/camera_gltf.h"

#include "load/yaml/spelling.h"
#include "scene/limits.h"

// A cubic span of the lens becomes at most this many straight ones.
enum { MOST_PIECES = 128 };

static const json_t *node_at(const Gltf *gltf, int index) {
    return json_array_get(json_object_get(gltf->root, "nodes"), (size_t)index);
}

static int find_camera_node(const Gltf *gltf, const char *wanted, GError **error) {
    double number = GLTF_NONE;
    bool is_number = wanted && spelling_number(wanted, &number);
    g_autoptr(GString) choices = g_string_new(NULL);
    int named = GLTF_NONE;
    int numbered = GLTF_NONE;
    int namesakes = 0;
    for (int i = 0; node_at(gltf, i); i++) {
        const json_t *lens = gltf_follow(gltf, node_at(gltf, i), "camera", "cameras");
        if (!lens)
            continue;
        const char *name = gltf_text(node_at(gltf, i), "name");
        g_string_append_printf(choices, choices->len ? ", %d" : "%d", i);
        if (*name)
            g_string_append_printf(choices, " ('%.60s')", name);
        if (is_number && number == i)
            numbered = i;
        if (!wanted || g_str_equal(wanted, name) || g_str_equal(wanted, gltf_text(lens, "name"))) {
            named = i;
            namesakes++;
        }
    }
    int found = namesakes == 1 ? named : numbered;
    if (choices->len == 0)
        error_set(error, STATUS_BAD_INPUT,
                  "it holds no camera; Blender exports one only with Include > Cameras");
    else if (found == GLTF_NONE)
        error_set(error, STATUS_BAD_INPUT,
                  "set `node` to the number or the name of one of its cameras: %.500s",
                  choices->str);
    return found;
}

// A Value has no slopes, so a cubic track becomes short straight pieces.
static Value keys_of(Arena *arena, const CameraTrack *track, double offset, float scale) {
    int pieces = track->interpolation == TRACK_CUBIC
                     ? CLAMP(MOST_CAMERA_KEYS / track->count, 1, MOST_PIECES)
                     : 1;
    int count = (track->count - 1) * pieces + 1;
    Key *keys = arena_allocate(arena, (size_t)count, sizeof *keys);
    for (int i = 0; i < count; i++) {
        const CameraSample *from = &track->samples[i / pieces];
        double time = from->time;
        float value = from->value.x;
        if (i % pieces) {
            const CameraSample *to = from + 1;
            float share = (float)(i % pieces) / (float)pieces;
            float seconds = (float)(to->time - from->time);
            time += share * (to->time - from->time);
            value = glm_hermite(share, value, from->slope_out.x * seconds, to->slope_in.x * seconds,
                                to->value.x);
        }
        // Files store times as floats, so a step may lie a hair after the frame that it is for.
        if (track->interpolation == TRACK_STEP)
            time -= 1e-6 * fmax(1, fabs(time));
        keys[i] = (Key){time - offset, glms_vec3_broadcast(value * scale)};
    }
    return (Value){.form = count > 1 ? VALUE_KEYS : VALUE_CONSTANT,
                   .count = count,
                   .keys = keys,
                   .ease = track->interpolation == TRACK_STEP ? EASE_HOLD : EASE_LINEAR,
                   .scalar = true};
}

static bool read_lens(Gltf *gltf, const GltfClock *clock, const json_t *node,
                      ImportedCamera *camera, GError **error) {
    const json_t *lens = gltf_follow(gltf, node, "camera", "cameras");
    bool is_flat = !json_object_get(lens, "perspective");
    const char *projection = is_flat ? "orthographic" : "perspective";
    const char *property = is_flat ? "ymag" : "yfov";
    double at_rest =
        json_number_value(json_object_get(json_object_get(lens, projection), property));
    Arena *arena = gltf->loader->kept;
    CameraTrack track =
        camera_track_fixed(arena, glms_vec4_broadcast((float)CLAMP(at_rest, 0, MOST_MAGNITUDE)));
    g_autofree char *pointer =
        g_strdup_printf("/cameras/%" JSON_INTEGER_FORMAT "/%s/%s",
                        json_integer_value(json_object_get(node, "camera")), projection, property);
    if (!gltf_read_track(gltf, clock, pointer, 1, &track, error))
        return false;
    for (int i = 0; i < track.count; i++)
        if (track.samples[i].value.x <= 0 || (!is_flat && track.samples[i].value.x >= G_PI))
            return error_set(error, STATUS_BAD_INPUT, "%s must be above 0%s", pointer,
                             is_flat ? "" : " and below pi");
    if (is_flat)
        camera->height = keys_of(arena, &track, clock->offset, 2);
    else
        camera->fov = keys_of(arena, &track, clock->offset, glm_deg(1));
    return true;
}

bool gltf_read_camera(Gltf *gltf, const GltfClock *clock, const char *wanted,
                      ImportedCamera *camera, GError **error) {
    int node = find_camera_node(gltf, wanted, error);
    if (node == GLTF_NONE || !read_lens(gltf, clock, node_at(gltf, node), camera, error))
        return false;
    CameraJoint *joints = arena_allocate(gltf->loader->kept, MOST_NESTING, sizeof *joints);
    for (; node != GLTF_NONE; node = gltf->parents[node]) {
        if (++camera->joint_count > MOST_NESTING)
            return error_set(error, STATUS_BAD_INPUT, "its camera lies more than %d nodes deep",
                             MOST_NESTING);
        camera->joints = &joints[MOST_NESTING - camera->joint_count];
        if (!gltf_read_joint(gltf, clock, node, camera->joints, error))
            return false;
    }
    return true;
}
