// Joins what a camera's file says to what the scene says.
#pragma once

#include "load/assets/gltf.h"
#include "load/binding/block.h"
#include "scene/track.h"

extern const char *const camera_program_names[];

// What the `file` of a camera's block is.
bool camera_has_chan(const Block *block);
bool camera_has_gltf(const Block *block);

// Whether the angle in a .chan file is to be taken as that of a sensor.
bool camera_has_chan_sensor(const Block *block);

// When a camera moves, in the file's time. One that cannot be read does not.
TrackSpan camera_gltf_motion(Gltf *gltf, const char *wanted);

// Reads the block's `file` into its Camera, or reports why not.
void import_camera(Block *block);
