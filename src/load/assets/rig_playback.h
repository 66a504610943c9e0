// Joins a glTF or FBX file's nodes to the scene's time, by the clock that its camera has too.
#pragma once

#include "load/assets/rig_parts.h"
#include "load/binding/block.h"

typedef struct {
    const char *path;
    const Rig *rig;
    int node;           // or NO_NODE, if the block names none
    double time_offset; // the file's time when the scene's is 0
    const bool *taken;  // for parts: whether each node's meshes are among them
} Playback;

// For a block with the fields `node` and `time_offset`, whose `file_field` names the file.
// A wrong `node` is reported, and leaves `error` unset.
bool playback_open(Block *block, const char *file_field, Playback *playback, GError **error);

// Whether the block takes only a part of its file, with `node` or `except`.
bool playback_is_partial(const Block *block);

// The same as playback_open, and the parts that the block takes. It gives NULL also where the whole
// file serves, as no part is chosen and no mesh moves.
const RigParts *playback_open_parts(Block *block, const char *file_field, Playback *playback,
                                    GError **error);
