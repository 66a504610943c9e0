#include "load/assets/camera_timing.h"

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

static TrackSpan span_of_motion(const ImportedCamera *camera, const GltfClock *clock) {
    TrackSpan span = NO_MOTION;
    for (int i = 0; i < camera->joint_count; i++)
        span_include_joint(&span, &camera->joints[i]);
    span = (TrackSpan){span.first - clock->offset, span.last - clock->offset};
    include_lens(&span, &camera->fov);
    include_lens(&span, &camera->height);
    return span;
}

bool motion_misses_scene(const Scene *scene, TrackSpan keys, double offset) {
    double margin = 1e-4; // keys that only touch it move nothing
    return keys.first <= keys.last &&
           (keys.first - offset > scene->duration - margin || keys.last - offset < margin);
}

bool camera_misses_scene(const Scene *scene, const ImportedCamera *camera, const GltfClock *clock) {
    return motion_misses_scene(scene, span_of_motion(camera, clock), 0);
}

void warn_of_renumbering(Block *block, const char *field, const char *path, double offset) {
    block_warn(
        block, field,
        "%s has no keys at the scene's frame numbers, so it plays from Blender's frame "
        "0; set `time_offset` to %.6g to start at its frame 1, or to %.7g to keep the numbers",
        path, scene_frame_seconds(&block->loader->as_declared), offset);
}

// The file holds its times as floats.
static bool is_whole(double frame) {
    return fabs(remainder(frame, 1)) < 0.01 + 32 * FLT_EPSILON * fabs(frame);
}

void camera_check_gltf_timing(Block *block, const char *path, const ImportedCamera *camera,
                              const GltfClock *clock) {
    const Loader *loader = block->loader;
    TrackSpan keys = span_of_motion(camera, clock);
    if (keys.first > keys.last || !block_trusts(block, NAMES("time_offset")))
        return;
    double frame_seconds = scene_frame_seconds(&loader->as_declared);
    double first = frame_at(loader->scene, frame_seconds, keys.first);
    double last = frame_at(loader->scene, frame_seconds, keys.last);
    g_autofree char *where =
        g_strdup_printf("at %.5g fps the camera in %s moves from frame %.7g to %.7g",
                        1 / frame_seconds, path, round(first * 100) / 100, round(last * 100) / 100);
    bool misses = camera_misses_scene(loader->scene, camera, clock);
    if (misses && block_get(block, "time_offset"))
        block_warn(block, "time_offset", "%s, so it stands still in all the scene's frames", where);
    else if (misses)
        block_error(block, "file",
                    "%s, which is in none of the scene's frames; %sset `time_offset` to %.7g, "
                    "where it begins",
                    where,
                    clock->counts_frames ? "give the scene Blender's `fps` and `first_frame`, or "
                                         : "",
                    keys.first + clock->offset);
    else if (clock->counts_frames && !(is_whole(first) && is_whole(last)))
        block_warn(block, "file", "%s, which are not whole frames; is `fps` the same as Blender's?",
                   where);
}
