// A mesh shape that is part of a glTF or FBX file, or that plays its animation.
#pragma once

#include "load/binding/block.h"

// For a shape's block, once its `file` is bound.
void rig_shape_take(Block *block);
