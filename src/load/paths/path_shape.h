// Fills in all of a Path that follows from its source.
#pragma once

#include "load/paths/outline.h"
#include "load/yaml/document.h"
#include "scene/path.h"

// Centres text or a drawing, and scales it to the source's height and width.
bool path_from_figure(Arena *arena, Path *path, const Figure *figure, GError **error);

bool path_from_points(Arena *arena, Path *path, GError **error);
