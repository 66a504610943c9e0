// Reads a camera from a glTF file.
#pragma once

#include "load/assets/gltf_animation.h"
#include "load/assets/imported_camera.h"

// `wanted` is the name of a node or of its camera, or else the node's number. It may be NULL if the
// file has only one camera.
bool gltf_read_camera(Gltf *gltf, const GltfClock *clock, const char *wanted,
                      ImportedCamera *camera, GError **error);
