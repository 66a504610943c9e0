#include "load/assets/mesh_file.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "scene/limits.h"

typedef struct aiScene Model;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, aiReleaseImport)

static vec3s vector_of(struct aiVector3D vector) {
    return (vec3s){{vector.x, vector.y, vector.z}};
}

static bool append_part(GArray *vertices, GArray *indices, const struct aiMesh *part) {
    uint32_t first = vertices->len;
    for (unsigned i = 0; i < part->mNumVertices; i++) {
        MeshVertex vertex = {.position = vector_of(part->mVertices[i]), .normal = {{0, 1, 0}}};
        if (!(glms_vec3_norm(vertex.position) <= MOST_MAGNITUDE))
            return false;
        vec3s normal = part->mNormals ? vector_of(part->mNormals[i]) : vertex.normal;
        if (isnormal(glms_vec3_norm(normal)))
            vertex.normal = glms_vec3_normalize(normal);
        g_array_append_val(vertices, vertex);
    }
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        for (int corner = 0; part->mFaces[i].mNumIndices == 3 && corner < 3; corner++) {
            uint32_t index = first + part->mFaces[i].mIndices[corner];
            g_array_append_val(indices, index);
        }
    }
    return true;
}

// A part counts once for each node that shows it. Counting stops once past the limit.
static void count_triangles(const Model *model, const struct aiNode *node, size_t *count) {
    for (unsigned i = 0; i < node->mNumMeshes && *count <= MOST_MESH_TRIANGLES; i++) {
        const struct aiMesh *part = model->mMeshes[node->mMeshes[i]];
        for (unsigned face = 0; face < part->mNumFaces; face++)
            *count += MAX(part->mFaces[face].mNumIndices, 2) - 2;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count_triangles(model, node->mChildren[i], count);
}

// The limit comes before the processing, which takes most of the time and memory.
static Model *import_triangles(const char *path, GError **error) {
    const Model *model = aiImportFile(path, aiProcess_ValidateDataStructure);
    size_t count = 0;
    if (model && model->mRootNode)
        count_triangles(model, model->mRootNode, &count);
    if (count > MOST_MESH_TRIANGLES) {
        aiReleaseImport(model);
        error_set(error, STATUS_BAD_INPUT, "'%s' passes the limit of %d triangles", path,
                  MOST_MESH_TRIANGLES);
        return NULL;
    }
    if (model) // which assimp releases if this fails
        model = aiApplyPostProcessing(
            model, aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_PreTransformVertices |
                       aiProcess_GenNormals | aiProcess_JoinIdenticalVertices);
    if (!model)
        error_set(error, STATUS_BAD_INPUT, "cannot read the mesh '%s': %s", path,
                  aiGetErrorString());
    return (Model *)model;
}

static bool gather(const char *path, GArray *vertices, GArray *indices, GError **error) {
    g_autoptr(Model) model = import_triangles(path, error);
    if (!model)
        return false;
    for (unsigned i = 0; i < model->mNumMeshes; i++)
        if (model->mMeshes[i]->mPrimitiveTypes & aiPrimitiveType_TRIANGLE &&
            !append_part(vertices, indices, model->mMeshes[i]))
            return error_set(error, STATUS_BAD_INPUT, "'%s' has a vertex out of range", path);
    return indices->len > 0 || error_set(error, STATUS_BAD_INPUT, "'%s' holds no triangles", path);
}

const Mesh *mesh_file_read(Arena *arena, const char *path, GError **error) {
    g_autoptr(GArray) vertices = g_array_new(false, false, sizeof(MeshVertex));
    g_autoptr(GArray) indices = g_array_new(false, false, sizeof(uint32_t));
    // assimp keeps its last error in a global.
    G_LOCK_DEFINE_STATIC(assimp);
    G_LOCK(assimp);
    bool valid = gather(path, vertices, indices, error);
    G_UNLOCK(assimp);
    if (!valid)
        return NULL;
    Mesh *mesh = arena_allocate(arena, 1, sizeof *mesh);
    mesh->vertex_count = (int)vertices->len;
    mesh->triangle_count = (int)indices->len / 3;
    mesh->vertices = arena_adopt(arena, g_array_steal(vertices, NULL));
    mesh->triangles = arena_adopt(arena, g_array_steal(indices, NULL));
    return mesh;
}
