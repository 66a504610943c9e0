// Joins what a camera's file says to what the scene says.
#pragma once

#include "load/assets/gltf.h"
#include "load/binding/block.h"

extern const char *const camera_program_names[];

// What the `file` of a camera's block is.
bool camera_has_chan(const Block *block);
bool camera_has_gltf(const Block *block);

// Whether the angle in a .chan file is to be taken as that of a sensor.
bool camera_has_chan_sensor(const Block *block);

// A shot that starts at 1 in Blender is often numbered from 1001 afterwards. Its camera then plays
// from the file's time 0.
bool camera_is_renumbered(Gltf *gltf, const char *wanted);

// Reads the block's `file` into its Camera, or reports why not.
void import_camera(Block *block);
