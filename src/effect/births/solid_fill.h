// Places for a burst that must show a filled path as a solid: a lattice inside it, and a close row
// along its outline, which makes the edge crisp.
#pragma once

#include <glib.h>

#include "scene/path.h"

// Appends vec3s to both: about `count` of them, and at least one. The path must have an inside.
void solid_fill(const Path *path, int count, GArray *places, GArray *colors);
