// The lines and the filled inside of an SVG drawing.
#pragma once

#include "load/paths/outline.h"

// `part` is the id or the name of the one layer, group or shape to take, or NULL for all.
// *warning gets what had to be left out, if anything, for the caller to free.
bool svg_figure(const char *bytes, size_t size, const char *part, Figure *figure, char **warning,
                GError **error);
