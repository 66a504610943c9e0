// Reads a file's meshes as the parts that its nodes move.
#pragma once

#include "load/binding/loader.h"
#include "scene/rig.h"

typedef struct {
    const RigPart *parts;
    int count;
} RigParts;

// Those of the nodes that `taken` marks. What stands still is one part.
// Their vertices have no normals.
const RigParts *rig_parts_load(Loader *loader, const char *path, const Rig *rig, const bool *taken,
                               GError **error);
