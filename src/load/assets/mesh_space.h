// The units and axes that a mesh file declares.
#pragma once

#include <assimp/scene.h>

#include "load/binding/loader.h"

mat4s matrix_from_assimp(const struct aiMatrix4x4 *matrix);

static inline vec3s vector_from_assimp(struct aiVector3D vector) {
    return (vec3s){{vector.x, vector.y, vector.z}};
}

// The transform of the model's root node, into metres with Y up where the file says what it uses.
bool mesh_root_transform(const struct aiScene *model, const AssetFile *file, mat4s *transform,
                         GError **error);
