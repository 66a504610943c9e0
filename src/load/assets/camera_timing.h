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

// Says that a file plays from its time 0, and not from `offset`.
void warn_of_renumbering(Block *block, const char *field, const char *path, double offset);

// Whether the camera moves, but not during the scene.
bool camera_misses_scene(const Scene *scene, const ImportedCamera *camera, const GltfClock *clock);

void camera_check_gltf_timing(Block *block, const char *path, const ImportedCamera *camera,
                              const GltfClock *clock);
