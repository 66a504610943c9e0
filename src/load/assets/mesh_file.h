// Reads the triangles of any format that assimp knows.
#pragma once

#include <assimp/cimport.h>

#include "load/binding/loader.h"

typedef struct aiScene Model;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, aiReleaseImport)

// All of the file's objects as one mesh, each where the file places it.
const Mesh *mesh_file_read(Loader *loader, const AssetFile *file, GError **error);

// A glTF or FBX file as triangles with their bones and morph targets. A glTF file's nodes are named
// by their numbers, and its keys are left out.
Model *mesh_file_import(Loader *loader, const AssetFile *file, GError **error);
