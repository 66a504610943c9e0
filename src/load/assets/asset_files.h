// The files that a scene names, and those that they name in turn, such as a glTF's .bin.
#pragma once

#include "load/binding/loader.h"

// Stands for the folder of the presets, whose files are in the program.
extern const char PRESETS_OWN_FOLDER[];

// Where a path leads, from the folder of the scene file that says it. It lives as long as the
// scene.
const char *asset_path(Loader *loader, const Node *written);

// The same for every way to a name in a folder. A file that is a link keeps its own name, since the
// paths in it start from the link's folder. The caller frees it.
char *asset_identity(const char *path);

// Notes that the load depends on a path, whether or not anything is there.
void asset_note_tried(Loader *loader, const char *path);

// Reads a file once, if it is within the limit. The loader owns the result.
const AssetFile *asset_read(Loader *loader, const char *path, GError **error);

// Reads an effect's scene file, whose bytes the fingerprint leaves out.
const AssetFile *asset_read_scene(Loader *loader, const char *path, GError **error);

// Notes that the load depends on a file of any size, which another program reads.
bool asset_note_used(Loader *loader, const char *path, GError **error);

// Makes something of a file once for each `purpose`, and gives that, or the same error, from then
// on.
typedef const void *AssetMaker(Loader *loader, const char *path, const void *settings,
                               GError **error);
const void *asset_make_once(Loader *loader, const char *path, const char *purpose, AssetMaker *make,
                            const void *settings, GError **error);
