#include "load/data/pixel_track.h"

#include "load/binding/bind.h"
#include "load/data/reached_time.h"
#include "load/data/source.h"
#include "load/fields/scene_fields.h"
#include "scene/limits.h"
#include "scene/view.h"

enum { KEYS_A_FRAME = 4 };

// The scene with its camera, which is bound after the points, and with the size in its file.
static const Scene *scene_with_camera(Block *settings) {
    Loader *loader = settings->loader;
    const Field *camera = table_find(&scene_table, "camera");
    if (loader->holder || route_count_waiting(loader->route, camera->name) < 0) {
        block_error(
            settings, "pixels",
            loader->holder
                ? "a track in pixels needs the camera, so it belongs in the outermost scene; "
                  "make it a point there, and give the effect that point as its `position`, with "
                  "`attach: true`"
                : "a track in pixels is seen through the camera, so the camera cannot follow it");
        return NULL;
    }
    if (!loader->with_camera) {
        Scene *scene = arena_adopt(loader->scratch, g_memdup2(loader->scene, sizeof *scene));
        const Entry *entry = written_entry(loader->root, "camera");
        scene->camera = (Camera){0};
        if (!bind_ahead(loader, camera, entry ? entry->value : NULL, scene))
            return NULL;
        scene->size[0] = loader->as_saved.size[0];
        scene->size[1] = loader->as_saved.size[1];
        loader->with_camera = scene;
    }
    return loader->with_camera;
}

// The points that a pixel shows are origin + direction * their distance in front of the camera.
typedef struct {
    vec3s origin, direction;
    bool reaches_behind;
} Ray;

static Ray ray_through(const Block *settings, const Scene *scene, double time, vec3s pixel) {
    const TableSettings *chosen = settings->object;
    const int *size = block_get(settings, "size") ? chosen->size : scene->size;
    View view = view_at(scene, time);
    float aspect = (float)scene->size[0] / (float)scene->size[1];
    float up = chosen->pixels == FROM_TOP_LEFT ? -1 : 1;
    vec3s aside = {{(2 * pixel.x / (float)size[0] - 1) * view.half_height * aspect,
                    (2 * pixel.y / (float)size[1] - 1) * view.half_height * up, 0}};
    vec3s ahead = {{0, 0, -1}};
    mat4s to_world = glms_mat4_inv_fast(view.world_to_eye);
    return (Ray){
        glms_mat4_mulv3(to_world, view.orthographic ? aside : glms_vec3_zero(), 1),
        glms_mat4_mulv3(to_world, view.orthographic ? ahead : glms_vec3_add(ahead, aside), 0),
        view.orthographic};
}

static bool place_key(Block *settings, const Scene *scene, const Value *track, Key *key) {
    const TableSettings *chosen = settings->object;
    Ray ray = ray_through(settings, scene, key->time, value_at(track, key->time));
    float distance = value_number_at(&chosen->distance, key->time);
    if (chosen->distance.form == VALUE_ABSENT)
        distance =
            glms_vec3_dot(glms_vec3_sub(chosen->plane.position, ray.origin), chosen->plane.normal) /
            glms_vec3_dot(ray.direction, chosen->plane.normal);
    key->value = glms_vec3_muladds(ray.direction, distance, ray.origin);
    return ((distance > 0 || ray.reaches_behind) && glms_vec3_norm(key->value) <= MOST_MAGNITUDE) ||
           block_error(settings, block_get(settings, "plane") ? "plane" : "pixels",
                       "in frame %.0f the tracked pixel does not show the plane; give another "
                       "`plane`, or a `distance`",
                       scene->first_frame +
                           key->time / scene_frame_seconds(&settings->loader->as_declared));
}

// The track belongs to the footage, but elements read their keys by their own clock.
static bool retime(Block *settings, Key *keys, int count) {
    const Clock *clock = &settings->loader->scene->clock;
    for (int i = 0; i < count; i++) {
        keys[i].time = clock->keys.form == VALUE_ABSENT
                           ? keys[i].time * value_number_at(&clock->scale, 0)
                           : value_number_at(&clock->keys, keys[i].time);
        if (i > 0 && keys[i].time < keys[i - 1].time)
            return block_error(
                settings, "pixels",
                "elements cannot follow a track in pixels while the scene's time runs backwards");
    }
    return true;
}

// While time stands still, the first key counts.
static int drop_repeats(Key *keys, int count) {
    int kept = 1;
    for (int i = 1; i < count; i++)
        if (keys[i].time > keys[kept - 1].time)
            keys[kept++] = keys[i];
    return kept;
}

Key *pixel_track_place(Block *settings, const Value *track, int *count) {
    const Loader *loader = settings->loader;
    const Scene *scene = scene_with_camera(settings);
    if (!scene)
        return NULL;
    double step = scene_frame_seconds(&loader->as_declared) / KEYS_A_FRAME;
    double first = floor(fmin(track->keys->time, 0) / step);
    double last = ceil(fmax(track->keys[track->count - 1].time, scene->duration) / step);
    Key *keys = source_new_keys(settings, last - first + 1);
    if (!keys)
        return NULL;
    *count = (int)(last - first + 1);
    for (int i = 0; i < *count; i++) {
        keys[i].time = (first + i) * step;
        if (!place_key(settings, scene, track, &keys[i]))
            return NULL;
    }
    if (!keys_keep_frame_time(loader) && !retime(settings, keys, *count))
        return NULL;
    *count = drop_repeats(keys, *count);
    return keys;
}
