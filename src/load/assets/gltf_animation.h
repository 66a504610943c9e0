// What moves in a glTF file, and when.
#pragma once

#include "load/assets/gltf.h"

// How the file's time lies against the scene's.
typedef struct {
    double offset; // the file's time when the scene's is 0
    // If keys lie on whole frames at this rate, they are meant for the scene's frames; or 0.
    double rounded_fps;
    bool counts_frames; // the file's time is Blender's frame number over the frame rate
} GltfClock;

// The clock for a scene that says nothing of it.
GltfClock gltf_default_clock(const Gltf *gltf);

// Reads the keys of the property that a JSON pointer names, such as "/nodes/3/rotation", whose
// values have `width` numbers. `track` is left as it is if nothing animates the property.
bool gltf_read_track(Gltf *gltf, const GltfClock *clock, const char *pointer, int width,
                     CameraTrack *track, GError **error);

// The same for the weights of a node's morph targets.
bool gltf_read_weights(Gltf *gltf, const GltfClock *clock, int node, CameraTrack *tracks, int count,
                       GError **error);

// A node's place within its parent.
bool gltf_read_joint(Gltf *gltf, const GltfClock *clock, int node, CameraJoint *joint,
                     GError **error);
