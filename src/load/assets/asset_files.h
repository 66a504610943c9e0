// Finds and reads the files that a scene names.
#pragma once

#include "load/binding/loader.h"

char *resolve_path(Loader *loader, const char *written);
const char *locate_asset(Loader *loader, const char *written, GError **error);
GBytes *read_bytes(const char *path, GError **error);

// The content of a file that the scene names, if it is within the limit.
GBytes *read_asset(Loader *loader, const char *written, GError **error);
