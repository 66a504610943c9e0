#include "load/assets/camera_file.h"
#include "load/assets/gltf.h"
#include "load/binding/block.h"
#include "scene/limits.h"

static const char *text_in(const json_t *owner, const char *key) {
    const char *text = json_string_value(json_object_get(owner, key));
    return text ? text : "";
}

static json_t *find_camera_node(const Gltf *gltf, const char *wanted, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    json_t *found = NULL;
    int matches = 0;
    size_t index = 0;
    json_t *node = NULL;
    json_array_foreach(json_object_get(gltf->root, "nodes"), index, node) {
        const json_t *lens = gltf_follow(gltf, node, "camera", "cameras");
        if (!lens)
            continue;
        g_string_append_printf(names, "%s'%.60s'", names->len ? ", " : "", text_in(node, "name"));
        if (!wanted || g_str_equal(wanted, text_in(node, "name")) ||
            g_str_equal(wanted, text_in(lens, "name"))) {
            found = node;
            matches++;
        }
    }
    if (names->len == 0)
        error_set(error, STATUS_BAD_INPUT, "it holds no camera");
    else if (matches != 1)
        error_set(error, STATUS_BAD_INPUT, "set `node` to one of its cameras: %.500s", names->str);
    return matches == 1 ? found : NULL;
}

static json_t *parent_of(const Gltf *gltf, const json_t *child) {
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++)
            if (json_array_get(nodes, (size_t)json_integer_value(json_array_get(children, j))) ==
                child)
                return json_array_get(nodes, i);
    }
    return NULL;
}

static float number_of(const json_t *number) {
    return (float)CLAMP(json_number_value(number), -MOST_MAGNITUDE, MOST_MAGNITUDE);
}

// Leaves `numbers` as they are if the node has no such list.
static bool read_numbers(const json_t *node, const char *key, float *numbers, size_t count) {
    const json_t *list = json_object_get(node, key);
    for (size_t i = 0; i < count && json_array_size(list) == count; i++)
        numbers[i] = number_of(json_array_get(list, i));
    return json_array_size(list) == count;
}

static CameraJoint joint_at_rest(Arena *arena, const json_t *node) {
    vec4s translation = {0};
    versors turn = glms_quat_identity();
    vec3s scale = glms_vec3_one();
    float numbers[16];
    if (read_numbers(node, "matrix", numbers, G_N_ELEMENTS(numbers))) {
        mat4s matrix;
        mat4s rotation;
        memcpy(&matrix, numbers, sizeof matrix);
        glms_decompose(matrix, &translation, &rotation, &scale);
        turn = glms_mat4_quat(rotation);
    }
    read_numbers(node, "translation", translation.raw, 3);
    read_numbers(node, "rotation", turn.raw, 4);
    read_numbers(node, "scale", scale.raw, 3);
    if (!isfinite(glms_quat_norm(turn)))
        turn = glms_quat_identity(); // a matrix that flattens its node has no rotation
    return (CameraJoint){camera_track_fixed(arena, translation),
                         camera_track_fixed(arena, (vec4s){{turn.x, turn.y, turn.z, turn.w}}),
                         camera_track_fixed(arena, glms_vec4(scale, 0))};
}

static bool read_track(Gltf *gltf, const json_t *sampler, int width, CameraTrack *track,
                       GError **error) {
    g_autoptr(GArray) times =
        gltf_read_floats(gltf, gltf_follow(gltf, sampler, "input", "accessors"), 1, error);
    g_autoptr(GArray) values =
        times ? gltf_read_floats(gltf, gltf_follow(gltf, sampler, "output", "accessors"), width,
                                 error)
              : NULL;
    if (!values)
        return false;
    bool cubic = g_str_equal(text_in(sampler, "interpolation"), "CUBICSPLINE");
    if (values->len != times->len * (cubic ? 3 : 1))
        return error_set(error, STATUS_BAD_INPUT, "an animation has %u times but %u values",
                         times->len, values->len);
    *track = camera_track_new(gltf->loader->kept, (int)times->len);
    if (cubic || g_str_equal(text_in(sampler, "interpolation"), "STEP"))
        track->interpolation = cubic ? TRACK_CUBIC : TRACK_STEP;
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

// Exporters may give each object an animation of its own, so all of them play; where several move
// the same thing, the first does.
static const json_t *find_sampler(const Gltf *gltf, const json_t *node, const char *property) {
    const json_t *animations = json_object_get(gltf->root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *animation = json_array_get(animations, i);
        const json_t *channels = json_object_get(animation, "channels");
        for (size_t j = 0; j < json_array_size(channels); j++) {
            const json_t *channel = json_array_get(channels, j);
            const json_t *target = json_object_get(channel, "target");
            if (gltf_follow(gltf, target, "node", "nodes") == node &&
                g_str_equal(text_in(target, "path"), property))
                return json_array_get(
                    json_object_get(animation, "samplers"),
                    (size_t)json_integer_value(json_object_get(channel, "sampler")));
        }
    }
    return NULL;
}

static bool read_joint(Gltf *gltf, const json_t *node, CameraJoint *joint, GError **error) {
    static const char *const properties[] = {"translation", "rotation", "scale"};
    *joint = joint_at_rest(gltf->loader->kept, node);
    CameraTrack *tracks[] = {&joint->translation, &joint->rotation, &joint->scale};
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        const json_t *sampler = find_sampler(gltf, node, properties[i]);
        if (sampler &&
            !read_track(gltf, sampler, tracks[i] == &joint->rotation ? 4 : 3, tracks[i], error))
            return false;
    }
    return true;
}

static bool read_lens(Arena *arena, const json_t *lens, ImportedCamera *camera, GError **error) {
    float fov = number_of(json_object_get(json_object_get(lens, "perspective"), "yfov"));
    float half = number_of(json_object_get(json_object_get(lens, "orthographic"), "ymag"));
    if (fov > 0 && fov < G_PI)
        camera->fov = constant_new(arena, glms_vec3_broadcast(glm_deg(fov)));
    else if (half > 0)
        camera->height = constant_new(arena, glms_vec3_broadcast(2 * half));
    else
        return error_set(error, STATUS_BAD_INPUT, "its camera has no usable yfov or ymag");
    return true;
}

static bool read_camera(Gltf *gltf, const char *wanted, ImportedCamera *camera, GError **error) {
    const json_t *node = find_camera_node(gltf, wanted, error);
    Arena *arena = gltf->loader->kept;
    if (!node || !read_lens(arena, gltf_follow(gltf, node, "camera", "cameras"), camera, error))
        return false;
    CameraJoint *joints = arena_allocate(arena, MOST_NESTING, sizeof *joints);
    for (; node; node = parent_of(gltf, node)) {
        if (++camera->joint_count > MOST_NESTING)
            return error_set(error, STATUS_BAD_INPUT, "its camera lies more than %d nodes deep",
                             MOST_NESTING);
        camera->joints = &joints[MOST_NESTING - camera->joint_count];
        if (!read_joint(gltf, node, camera->joints, error))
            return false;
    }
    return true;
}

bool gltf_read_camera(Loader *loader, const char *written_path, const char *wanted,
                      ImportedCamera *camera, GError **error) {
    g_auto(Gltf) gltf;
    if (gltf_open(&gltf, loader, written_path, error) && read_camera(&gltf, wanted, camera, error))
        return true;
    g_prefix_error(error, "%s: ", written_path);
    return false;
}
