// The files that a scene names, and those that they name in turn, such as a glTF's .bin.
#pragma once

#include "load/binding/loader.h"

// Where a path that the scene holds leads. It lives as long as the scene.
const char *asset_path(Loader *loader, const char *written);

// Notes that the load depends on a path, whether or not anything is there.
void asset_note_tried(Loader *loader, const char *path);

// Reads a file once, if it is within the limit. The loader owns the result.
const AssetFile *asset_read(Loader *loader, const char *path, GError **error);
