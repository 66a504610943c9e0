// The one colour that stands for an SVG paint.
#pragma once

#include "base/vector.h"
#include "load/paths/svg_document.h"

// In linear light. A gradient gives its mean, and a pattern or what cannot be read gives grey.
// Adds what it read of other elements to *bytes.
vec3s svg_color(const SvgDocument *document, const char *paint, size_t *bytes);
