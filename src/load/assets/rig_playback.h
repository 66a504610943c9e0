// Joins a glTF or FBX file's nodes to the scene's time, by the clock that its camera has too.
#pragma once

#include "load/binding/block.h"
#include "scene/rig.h"

typedef struct {
    const char *path;
    const Rig *rig;
    int node;           // or NO_NODE, if the block names none
    double time_offset; // the file's time when the scene's is 0
} Playback;

// For a block with the fields `node` and `time_offset`, whose `file_field` names the file.
// A wrong `node` is reported, and leaves `error` unset.
bool playback_open(Block *block, const char *file_field, Playback *playback, GError **error);
