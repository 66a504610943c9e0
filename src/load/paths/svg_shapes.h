// The lines of SVG's paths and basic shapes, in the element's own coordinates.
#pragma once

#include "load/paths/outline.h"
#include "load/paths/svg_document.h"

// Percentages are of `viewport`. An element that is no shape adds nothing.
bool svg_trace_shape(const SvgElement *element, Point viewport, Outline *outline, GError **error);
