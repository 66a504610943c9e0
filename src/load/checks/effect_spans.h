// What to tell the user about what never ends, or never shows.
#pragma once

#include "load/checks/reach.h"

// For an effect whose copies a loop has piled up without end. `name` is in full. Returns false.
bool report_endless_copies(Block *block, const char *name);

// For an effect of the outermost scene; `inside` is the reach of the scene that it places.
void warn_if_unseen(Block *block, const Reach *shot, const Reach *inside);

// For the emitters, bolts and gases of the outermost scene.
void warn_of_late_starts(Loader *loader, const Reach *shot);
