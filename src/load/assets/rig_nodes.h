// Reads the nodes of a glTF or FBX file, with their keys.
#pragma once

#include "load/binding/loader.h"
#include "scene/rig.h"

// Whether the name is that of a glTF or FBX file.
bool rig_is_named(const char *path);

// Reads a file once. `rounded_fps` is as in GltfClock.
const Rig *rig_load(Loader *loader, const char *path, double rounded_fps, GError **error);

// The node with this name or number. The error lists them.
int rig_find_node(const Rig *rig, const char *wanted, GError **error);
