// Reads a file's meshes as the parts that its nodes move.
#pragma once

#include "load/binding/loader.h"
#include "scene/rig.h"

typedef struct {
    const RigPart *parts;
    int count;
} RigParts;

// Those of `top` and the nodes within it, or with NO_NODE of all. What stands still is one part.
// Their vertices have no normals.
const RigParts *rig_parts_load(Loader *loader, const char *path, const Rig *rig, int top,
                               GError **error);
