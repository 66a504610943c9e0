// The outlines of text, as Pango lays it out in one font.
#pragma once

#include "load/paths/font.h"
#include "load/paths/outline.h"

// `font_name` is for messages.
bool text_figure(const PathSource *source, const Font *font, const char *font_name, Figure *figure,
                 GError **error);
