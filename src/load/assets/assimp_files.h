// Lets assimp read files only as assets, so that side files have limits and are known to the scene.
#pragma once

#include <assimp/cfileio.h>

#include "load/binding/loader.h"

typedef struct {
    struct aiFileIO io; // for aiImportFileEx
    Loader *loader;
    const AssetFile *main; // served in place of what is on the disk
    GError *refusal;       // why the first file that is there could not be read
} AssimpFiles;

void assimp_files_init(AssimpFiles *files, Loader *loader, const AssetFile *main);
void assimp_files_clear(AssimpFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssimpFiles, assimp_files_clear)
