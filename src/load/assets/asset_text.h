// An asset's bytes as lines of text.
#pragma once

#include "load/binding/loader.h"

// As UTF-8, without a byte order mark. The caller frees it.
char *asset_text(const AssetFile *file, GError **error);

// Moves `*text` to the next line, and returns the length of the one that it passed.
size_t text_pass_line(const char **text);
