#include "load/assets/mesh_file.h"

#include <assimp/postprocess.h>

#include "load/assets/assimp_files.h"
#include "load/assets/gltf.h"
#include "load/assets/mesh_space.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

// assimp keeps its last error in a global.
G_LOCK_DEFINE_STATIC(assimp);

// One showing of a part. assimp could place the parts itself, but it drops transforms that are
// within a hundredth of none, and leaves mirrored parts inside out.
typedef struct {
    const struct aiMesh *part;
    mat4s transform;
} PlacedPart;

typedef struct {
    GArray *vertices, *indices;
    bool is_animated;
} Triangles;

typedef struct {
    bool for_rig;     // it need hold no triangles, and its vertices are left as they are
    bool is_animated; // what was found
} Import;

static bool has_surface(const struct aiMesh *part) {
    return part->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON);
}

// A part counts once for each node that shows it. Counting stops once past the limit.
static void count_triangles(const Model *model, const struct aiNode *node, size_t *count) {
    for (unsigned i = 0; i < node->mNumMeshes && *count <= MOST_MESH_TRIANGLES; i++) {
        const struct aiMesh *part = model->mMeshes[node->mMeshes[i]];
        for (unsigned face = 0; has_surface(part) && face < part->mNumFaces; face++)
            *count += MAX(part->mFaces[face].mNumIndices, 3) - 2;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count_triangles(model, node->mChildren[i], count);
}

// Joining takes assimp a time of the vertices times the bones' weights, so the bones are hidden.
static const Model *prepare_shading(const Model *model) {
    g_autofree unsigned *bone_counts = g_new(unsigned, model->mNumMeshes);
    unsigned count = model->mNumMeshes;
    for (unsigned i = 0; i < count; i++) {
        bone_counts[i] = model->mMeshes[i]->mNumBones;
        model->mMeshes[i]->mNumBones = 0;
    }
    model = aiApplyPostProcessing(model, aiProcess_GenNormals | aiProcess_JoinIdenticalVertices);
    for (unsigned i = 0; model && i < count; i++)
        model->mMeshes[i]->mNumBones = bone_counts[i];
    return model;
}

// The limit comes before the processing, which takes most of the time and memory.
static Model *import_triangles(Loader *loader, const AssetFile *file, Import *import,
                               GError **error) {
    g_auto(AssimpFiles) files;
    assimp_files_init(&files, loader, file);
    // The validation refuses an STL file for one empty solid, and STL has no indices to get wrong.
    unsigned checks =
        spelling_has_extension(file->path, ".stl") ? 0 : aiProcess_ValidateDataStructure;
    const Model *model = aiImportFileEx(file->path, checks, &files.io);
    size_t count = 0;
    if (model && model->mRootNode)
        count_triangles(model, model->mRootNode, &count);
    if (model && ((count == 0 && !import->for_rig) || count > MOST_MESH_TRIANGLES)) {
        aiReleaseImport(model);
        if (count == 0)
            error_set(error, STATUS_BAD_INPUT, "it holds no triangles");
        else
            error_set(error, STATUS_BAD_INPUT, "it passes the limit of %s triangles",
                      spelling_words(MOST_MESH_TRIANGLES).text);
        return NULL;
    }
    import->is_animated |= model && model->mNumAnimations > 0;
    if (model) // which assimp releases if this fails
        model = aiApplyPostProcessing(model, aiProcess_Triangulate);
    if (model && !import->for_rig)
        model = prepare_shading(model);
    if (!model && files.refusal)
        error_set(error, STATUS_BAD_INPUT, "%s", files.refusal->message);
    else if (!model && spelling_has_extension(file->path, ".blend"))
        error_set(error, STATUS_BAD_INPUT, "export it from Blender first, as glTF (.glb) or FBX");
    else if (!model)
        error_set(error, STATUS_BAD_INPUT, "it is damaged, cut short or of an unknown format: %s",
                  aiGetErrorString());
    return (Model *)model;
}

// assimp gets a glTF file only once its nodes are checked and its indices are integers.
static Model *import_gltf(Loader *loader, const AssetFile *file, Import *import, GError **error) {
    g_auto(Gltf) gltf;
    if (!gltf_open(&gltf, loader, file, error))
        return NULL;
    const json_t *nodes = json_object_get(gltf.root, "nodes");
    for (size_t i = 0; import->for_rig && i < json_array_size(nodes); i++)
        json_object_set_new(json_array_get(nodes, i), "name", json_sprintf("%zu", i));
    import->is_animated = json_array_size(json_object_get(gltf.root, "animations")) > 0;
    json_object_del(gltf.root, "animations"); // not needed, and assimp refuses some
    g_autoptr(GBytes) bytes = gltf_pack(&gltf);
    AssetFile checked = {.path = file->path};
    checked.content = g_bytes_get_data(bytes, &checked.size);
    return import_triangles(loader, &checked, import, error);
}

static void place_parts(const Model *model, const struct aiNode *node, mat4s transform,
                        GArray *placements) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        PlacedPart placement = {model->mMeshes[node->mMeshes[i]], transform};
        if (has_surface(placement.part))
            g_array_append_val(placements, placement);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        place_parts(model, child,
                    glms_mat4_mul(transform, matrix_from_assimp(&child->mTransformation)),
                    placements);
    }
}

static int compare_materials(const void *first, const void *second) {
    return (int)((const PlacedPart *)first)->part->mMaterialIndex -
           (int)((const PlacedPart *)second)->part->mMaterialIndex;
}

// Returns false, and leaves the vector as it is, if it has no direction.
static bool make_unit(vec3s *vector) {
    float length = glms_vec3_norm(*vector);
    if (isnormal(length))
        *vector = glms_vec3_scale(*vector, 1 / length);
    return isnormal(length);
}

static vec3s face_normal(const MeshVertex corners[3]) {
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1].position, corners[0].position),
                                   glms_vec3_sub(corners[2].position, corners[0].position));
    return make_unit(&normal) ? normal : (vec3s){{0, 1, 0}};
}

static bool append_part(Triangles *triangles, const PlacedPart *placement) {
    const struct aiMesh *part = placement->part;
    mat3s linear = glms_mat4_pick3(placement->transform);
    mat3s for_normals = glms_mat3_transpose(glms_mat3_inv(linear));
    bool mirrors = glms_mat3_det(linear) < 0;
    // For each vertex of the part, 1 + its index in the whole, or 0 before its first use.
    g_autofree uint32_t *shared = g_new0(uint32_t, part->mNumVertices);
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        if (face->mNumIndices != 3)
            continue;
        const unsigned own[3] = {face->mIndices[0], face->mIndices[mirrors ? 2 : 1],
                                 face->mIndices[mirrors ? 1 : 2]};
        MeshVertex corners[3] = {0};
        for (int i = 0; i < 3; i++) {
            corners[i].position = glms_mat4_mulv3(placement->transform,
                                                  vector_from_assimp(part->mVertices[own[i]]), 1);
            if (!(glms_vec3_norm(corners[i].position) <= MOST_MAGNITUDE))
                return false;
            if (part->mNormals)
                corners[i].normal =
                    glms_mat3_mulv(for_normals, vector_from_assimp(part->mNormals[own[i]]));
        }
        for (int i = 0; i < 3; i++) {
            // Many STL files hold zeros for normals.
            bool has_normal = make_unit(&corners[i].normal);
            if (!has_normal)
                corners[i].normal = face_normal(corners);
            if (!has_normal || !shared[own[i]]) {
                g_array_append_val(triangles->vertices, corners[i]);
                shared[own[i]] = triangles->vertices->len;
            }
            uint32_t index = shared[own[i]] - 1;
            g_array_append_val(triangles->indices, index);
        }
    }
    return true;
}

// assimp takes a line feed at the start of binary data for the rest of a CRLF, and may then abort.
// So the header is given a real one.
static Model *import_ply(Loader *loader, const AssetFile *file, Import *import, GError **error) {
    const char *end = strstr(file->content, "\nend_header\n\n");
    if (!end)
        return import_triangles(loader, file, import, error);
    g_autoptr(GString) text = g_string_new_len(file->content, (gssize)file->size);
    g_string_insert_c(text, end + strlen("\nend_header") - file->content, '\r');
    return import_triangles(
        loader, &(AssetFile){.path = file->path, .content = text->str, .size = text->len}, import,
        error);
}

static Model *import_model(Loader *loader, const AssetFile *file, Import *import, GError **error) {
    G_LOCK(assimp);
    Model *model = (gltf_is_named(file->path) ? import_gltf
                    : spelling_has_extension(file->path, ".ply")
                        ? import_ply
                        : import_triangles)(loader, file, import, error);
    G_UNLOCK(assimp);
    return model;
}

Model *mesh_file_import(Loader *loader, const AssetFile *file, GError **error) {
    return import_model(loader, file, &(Import){.for_rig = true}, error);
}

static bool gather(Loader *loader, const AssetFile *file, Triangles *triangles, GError **error) {
    Import import = {0};
    g_autoptr(Model) model = import_model(loader, file, &import, error);
    triangles->is_animated = import.is_animated;
    mat4s root;
    if (!model || !mesh_root_transform(model, file, &root, error))
        return false;
    g_autoptr(GArray) placements = g_array_new(false, false, sizeof(PlacedPart));
    place_parts(model, model->mRootNode, root, placements);
    // The order of the triangles decides where on a mesh each particle is born.
    g_array_sort(placements, compare_materials);
    for (guint i = 0; i < placements->len; i++)
        if (!append_part(triangles, &g_array_index(placements, PlacedPart, i)))
            return error_set(error, STATUS_BAD_INPUT, "it has a vertex out of range");
    return triangles->indices->len > 0 ||
           error_set(error, STATUS_BAD_INPUT, "its faces have no area");
}

const Mesh *mesh_file_read(Loader *loader, const AssetFile *file, GError **error) {
    g_autoptr(GArray) vertices = g_array_new(false, false, sizeof(MeshVertex));
    g_autoptr(GArray) indices = g_array_new(false, false, sizeof(uint32_t));
    Triangles triangles = {vertices, .indices = indices};
    if (!gather(loader, file, &triangles, error)) {
        g_prefix_error(error, "cannot read the mesh '%s': ", file->path);
        return NULL;
    }
    Mesh *mesh = arena_allocate(loader->kept, 1, sizeof *mesh);
    mesh->is_animated = triangles.is_animated;
    mesh->vertex_count = (int)vertices->len;
    mesh->triangle_count = (int)indices->len / 3;
    mesh->vertices = arena_adopt(loader->kept, g_array_steal(vertices, NULL));
    mesh->triangles = arena_adopt(loader->kept, g_array_steal(indices, NULL));
    return mesh;
}
