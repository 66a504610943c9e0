// Whether an imported camera's keys meet the scene's frames. Outside its keys a camera stands
// still, and so looks right but for never moving.
#pragma once

#include "load/assets/gltf_animation.h"
#include "load/assets/imported_camera.h"
#include "load/binding/block.h"

// The time between the frames of a .chan file. One that the scene file names keeps that file's
// rate.
double camera_chan_frame_seconds(const Block *block);

void camera_check_chan_timing(Block *block, const char *path, double frame_seconds,
                              const CameraTrack *track);

// Whether keys move something, but not during the scene. `offset` is their time when its is 0.
bool motion_misses_scene(const Scene *scene, TrackSpan keys, double offset);

// The scene's frames before any --fps, which are those that a file was made for.
double declared_frame_count(const Loader *loader);

// In the file's time.
TrackSpan camera_motion(const ImportedCamera *camera, const GltfClock *clock);

// If keys from Blender miss the scene's frame numbers, but meet the scene when they play from the
// start, this makes them do so, and returns true.
bool clock_renumber(const Loader *loader, TrackSpan keys, GltfClock *clock);

// Says that it did, unless the keys run from frame 1 for just as many frames as the scene has.
void warn_of_renumbering(Block *block, const char *field, const char *path, TrackSpan keys,
                         const GltfClock *clock);

// These two are for a track from Blender, which may be NULL.

// The start of a message, if its keys were made at another rate than the scene's; or NULL.
char *describe_other_rate(const Loader *loader, const char *path, const CameraTrack *track);

void warn_of_keys_between_frames(Block *block, const char *field, const char *path,
                                 const CameraTrack *track);

void camera_check_gltf_timing(Block *block, const char *path, const ImportedCamera *camera,
                              const GltfClock *clock);
