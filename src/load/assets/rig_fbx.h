// The nodes of an FBX file and their keys, by way of assimp. Each take starts at time 0.
#pragma once

#include <assimp/scene.h>

#include "load/binding/loader.h"
#include "scene/rig.h"

// The aiNodes, each before its children. This is how an FBX file's nodes are numbered.
GPtrArray *model_list_nodes(const struct aiScene *model);

bool fbx_read_nodes(Loader *loader, const AssetFile *file, Rig *rig, GError **error);
