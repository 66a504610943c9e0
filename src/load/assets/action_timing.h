// When the actions in an FBX file from Blender play. The file does not hold their frame numbers,
// only their lengths and the pose of the frame that it was exported on.
#pragma once

#include "load/binding/block.h"
#include "scene/rig.h"

typedef struct {
    RigNode *node; // with the action's keys
    mat4s saved;   // its place in its parent, as the file has it without them
} MovedNode;

// Gives each of the MovedNodes the action.
void action_assign(Arena *arena, const char *name, double fps, const GArray *moved);

// The file's time when the scene's is 0, for the nodes that `used` marks. Where the file does not
// tell, it is a guess, with a warning at `field`.
double action_time_offset(Block *block, const char *field, const char *path, const Rig *rig,
                          const bool *used);
