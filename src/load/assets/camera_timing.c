#include "load/assets/camera_timing.h"

#include "load/assets/key_rate.h"

static double frame_at(const Scene *scene, double frame_seconds, double time) {
    return scene->first_frame + time / frame_seconds;
}

double camera_chan_frame_seconds(const Block *block) {
    const Origin *origin = block_get(block, "file")->place.origin;
    return scene_frame_seconds(origin->is_override ? &block->loader->as_declared
                                                   : &block->loader->as_saved);
}

void camera_check_chan_timing(Block *block, const char *path, double frame_seconds,
                              const CameraTrack *track) {
    const Scene *scene = block->loader->scene;
    if (track->count < 2)
        return;
    TrackSpan keys = {track->samples[0].time, track->samples[track->count - 1].time};
    double first = frame_at(scene, frame_seconds, keys.first);
    double last = frame_at(scene, frame_seconds, keys.last);
    double last_needed = ceil(frame_at(scene, frame_seconds, scene->duration) - 1e-3) - 1;
    double declared_seconds = scene_frame_seconds(&block->loader->as_declared);
    if (keys.first > scene->duration || keys.last < 0)
        block_error(block, "file",
                    "%s holds none of the scene's frames; set `first_frame` to %.0f, where it "
                    "begins",
                    path, first);
    else if (first > scene->first_frame + 0.5 || last < last_needed - 0.5)
        block_warn(block, "file",
                   "%s holds frames %.0f-%.0f, but the scene has %d-%.0f; in the others the "
                   "camera stands still",
                   path, first, last, scene->first_frame, last_needed);
    if (frame_seconds != declared_seconds && (scene->plate || scene->matte))
        block_warn(
            block, "file",
            "%s stays at the scene file's %.5g fps, but the footage is at %.5g; use --fps to "
            "retime both, or write `fps` in the scene file",
            path, 1 / frame_seconds, 1 / declared_seconds);
}

static void include(TrackSpan *span, double from, double to) {
    *span = (TrackSpan){fmin(span->first, from), fmax(span->last, to)};
}

static void include_lens(TrackSpan *span, const Value *lens) {
    for (int i = 1; i < lens->count; i++)
        if (lens->keys[i].value.x != lens->keys[0].value.x)
            include(span, lens->keys[0].time, lens->keys[lens->count - 1].time);
}

TrackSpan camera_motion(const ImportedCamera *camera, const GltfClock *clock) {
    TrackSpan span = NO_MOTION;
    include_lens(&span, &camera->fov);
    include_lens(&span, &camera->height);
    span = (TrackSpan){span.first + clock->offset, span.last + clock->offset};
    for (int i = 0; i < camera->joint_count; i++)
        span_include_joint(&span, &camera->joints[i]);
    return span;
}

bool motion_misses_scene(const Scene *scene, TrackSpan keys, double offset) {
    double margin = 1e-4; // keys that only touch it move nothing
    return keys.first <= keys.last &&
           (keys.first - offset > scene->duration - margin || keys.last - offset < margin);
}

double declared_frame_count(const Loader *loader) {
    return ceil(loader->scene->duration / scene_frame_seconds(&loader->as_declared) - 1e-3);
}

// A shot in Blender begins at frame 1, unless it has keys before that.
bool clock_renumber(const Loader *loader, TrackSpan keys, GltfClock *clock) {
    double frame_seconds = scene_frame_seconds(&loader->as_declared);
    double offset = keys.first > 0.99 * frame_seconds ? frame_seconds : 0;
    if (!clock->counts_frames || !motion_misses_scene(loader->scene, keys, clock->offset) ||
        motion_misses_scene(loader->scene, keys, offset))
        return false;
    clock->offset = offset;
    return true;
}

void warn_of_renumbering(Block *block, const char *field, const char *path, TrackSpan keys,
                         const GltfClock *clock) {
    const Loader *loader = block->loader;
    double frame_seconds = scene_frame_seconds(&loader->as_declared);
    bool fills_scene = fabs(keys.first / frame_seconds - 1) < 0.01 &&
                       fabs(keys.last / frame_seconds - declared_frame_count(loader)) < 0.01;
    if (!fills_scene)
        block_warn(
            block, field,
            "%s has no keys at the scene's frame numbers, so it plays from Blender's frame "
            "%.0f; set `time_offset` to %.6g if that is right, or to %.7g to keep the numbers",
            path, clock->offset / frame_seconds, clock->offset,
            loader->scene->first_frame * frame_seconds);
}

char *describe_other_rate(const Loader *loader, const char *path, const CameraTrack *track) {
    if (!track)
        return NULL;
    double fps = 1 / scene_frame_seconds(&loader->as_declared);
    double rate = keys_frame_rate(track, fps);
    // Blender 3.4 writes 23.976 as 24.
    if (rate == 0 || fabs(rate - fps) < 1e-6 || rate == round(fps))
        return NULL;
    return g_strdup_printf("%s has keys at %.5g fps, on Blender's frames %.0f to %.0f, but the "
                           "scene has %.5g fps",
                           path, rate, track->samples->time * rate,
                           track->samples[track->count - 1].time * rate, fps);
}

void warn_of_keys_between_frames(Block *block, const char *field, const char *path,
                                 const CameraTrack *track) {
    double fps = 1 / scene_frame_seconds(&block->loader->as_declared);
    if (!track || keys_are_on_frames(track, fps))
        return;
    g_autofree char *other_rate = describe_other_rate(block->loader, path, track);
    if (other_rate)
        block_warn(block, field,
                   "%s, so they fall between its frames and drift against the footage; give the "
                   "scene Blender's `fps`",
                   other_rate);
    else if (!keys_are_on_frames(track, round(fps)))
        block_warn(
            block, field,
            "at %.5g fps the keys in %s fall between frames; is `fps` the same as Blender's?", fps,
            path);
}

static void report_miss(Block *block, const char *path, TrackSpan keys, const GltfClock *clock) {
    const Loader *loader = block->loader;
    double frame_seconds = scene_frame_seconds(&loader->as_declared);
    double first = frame_at(loader->scene, frame_seconds, keys.first - clock->offset);
    double last = frame_at(loader->scene, frame_seconds, keys.last - clock->offset);
    g_autofree char *where =
        g_strdup_printf("at %.5g fps the camera in %s moves from frame %.7g to %.7g",
                        1 / frame_seconds, path, round(first * 100) / 100, round(last * 100) / 100);
    if (block_get(block, "time_offset"))
        block_warn(block, "time_offset", "%s, so it stands still in all the scene's frames", where);
    else
        block_error(block, "file",
                    "%s, which is in none of the scene's frames; %sset `time_offset` to %.7g, "
                    "where it begins",
                    where,
                    clock->counts_frames ? "give the scene Blender's `fps` and `first_frame`, or "
                                         : "",
                    keys.first);
}

void camera_check_gltf_timing(Block *block, const char *path, const ImportedCamera *camera,
                              const GltfClock *clock) {
    if (!block_trusts(block, NAMES("time_offset")))
        return;
    const CameraTrack *track = NULL;
    for (int i = 0; clock->counts_frames && i < camera->joint_count; i++)
        track = track_with_most_keys(track, &camera->joints[i]);
    TrackSpan keys = camera_motion(camera, clock);
    g_autofree char *other_rate = describe_other_rate(block->loader, path, track);
    if (!motion_misses_scene(block->loader->scene, keys, clock->offset))
        warn_of_keys_between_frames(block, "file", path, track);
    else if (other_rate && !block_get(block, "time_offset"))
        block_error(block, "file",
                    "%s, so the camera moves in none of its frames; give the scene Blender's `fps` "
                    "and `first_frame`",
                    other_rate);
    else
        report_miss(block, path, keys, clock);
}
