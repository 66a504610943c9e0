#include "load/assets/rig_parts.h"

#include "load/assets/asset_files.h"
#include "load/assets/gltf.h"
#include "load/assets/mesh_file.h"
#include "load/assets/mesh_space.h"
#include "load/assets/rig_fbx.h"
#include "scene/limits.h"

typedef struct {
    const Rig *rig;
    const bool *taken;
} Wanted;

typedef struct {
    Arena *arena;
    const Rig *rig;
    GHashTable *nodes; // assimp's name -> RigNode
} Reading;

// A RigPart while it grows.
typedef struct {
    GArray *vertices, *indices, *bones, *morphs, *pulls, *first_pulls, *normals;
} Draft;

static Draft draft_new(void) {
    return (Draft){
        g_array_new(false, false, sizeof(MeshVertex)), g_array_new(false, false, sizeof(uint32_t)),
        g_array_new(false, false, sizeof(Bone)),       g_array_new(false, false, sizeof(Morph)),
        g_array_new(false, false, sizeof(BonePull)),   g_array_new(false, false, sizeof(uint32_t)),
        g_array_new(false, false, sizeof(vec3s))};
}

static void *keep(Arena *arena, GArray *array) {
    return arena_adopt(arena, g_array_free(array, false));
}

// Adds it to `parts` unless it is empty.
static void draft_finish(Arena *arena, const Draft *draft, int node, GArray *parts) {
    g_array_append_val(draft->first_pulls, draft->pulls->len);
    Mesh *mesh = arena_allocate(arena, 1, sizeof *mesh);
    *mesh = (Mesh){(int)draft->vertices->len, (int)draft->indices->len / 3,
                   .bends = draft->bones->len > 0};
    RigPart part = {mesh, mesh->bends ? NO_NODE : node, .bone_count = (int)draft->bones->len,
                    .morph_count = (int)draft->morphs->len};
    mesh->vertices = keep(arena, draft->vertices);
    mesh->triangles = keep(arena, draft->indices);
    part.normals = keep(arena, draft->normals);
    part.bones = keep(arena, draft->bones);
    part.morphs = keep(arena, draft->morphs);
    part.pulls = keep(arena, draft->pulls);
    part.first_pulls = keep(arena, draft->first_pulls);
    if (mesh->triangle_count > 0)
        g_array_append_val(parts, part);
}

// FNV-1a
static void stir(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
}

static bool is_pull(const struct aiMesh *mesh, const struct aiVertexWeight *pull) {
    return pull->mVertexId < mesh->mNumVertices && pull->mWeight > 0 && isfinite(pull->mWeight);
}

// For each vertex, the first that is always in the same place. FBX repeats one for each face.
static uint32_t *find_originals(const struct aiMesh *mesh) {
    g_autofree uint64_t *hashes = g_new(uint64_t, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        hashes[i] = 0xCBF29CE484222325U;
        stir(&hashes[i], &mesh->mVertices[i], sizeof *mesh->mVertices);
        for (unsigned k = 0; k < mesh->mNumAnimMeshes; k++)
            if (mesh->mAnimMeshes[k]->mVertices && i < mesh->mAnimMeshes[k]->mNumVertices)
                stir(&hashes[i], &mesh->mAnimMeshes[k]->mVertices[i], sizeof *mesh->mVertices);
    }
    for (unsigned bone = 0; bone < mesh->mNumBones; bone++)
        for (unsigned k = 0; k < mesh->mBones[bone]->mNumWeights; k++) {
            const struct aiVertexWeight *pull = &mesh->mBones[bone]->mWeights[k];
            if (is_pull(mesh, pull))
                stir(&hashes[pull->mVertexId], &(BonePull){bone, pull->mWeight}, sizeof(BonePull));
        }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    uint32_t *originals = g_new(uint32_t, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const uint64_t *first = g_hash_table_lookup(seen, &hashes[i]);
        originals[i] = first ? (uint32_t)(first - hashes) : i;
        if (!first)
            g_hash_table_add(seen, &hashes[i]);
    }
    return originals;
}

// One of assimp's meshes on its way into a draft.
typedef struct {
    const struct aiMesh *mesh;
    const uint32_t *originals;
    const uint32_t *indices; // of each vertex in the draft
} Source;

static void add_morphs(const Reading *reading, const Draft *draft, const Source *source,
                       const RigNode *node) {
    const struct aiMesh *mesh = source->mesh;
    for (int k = 0; k < MIN((int)mesh->mNumAnimMeshes, node->weight_count); k++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[k];
        GArray *shifts = g_array_new(false, false, sizeof(MorphShift));
        unsigned count = target->mVertices ? MIN(mesh->mNumVertices, target->mNumVertices) : 0;
        for (unsigned i = 0; i < count; i++) {
            MorphShift shift = {source->indices[i],
                                glms_vec3_sub(vector_from_assimp(target->mVertices[i]),
                                              vector_from_assimp(mesh->mVertices[i]))};
            float length = glms_vec3_norm(shift.shift);
            if (source->originals[i] == i && length > 0 && length <= MOST_MAGNITUDE)
                g_array_append_val(shifts, shift);
        }
        Morph morph = {&node->weights[k], .shift_count = (int)shifts->len};
        morph.shifts = keep(reading->arena, shifts);
        g_array_append_val(draft->morphs, morph);
    }
}

typedef struct {
    uint32_t vertex;
    BonePull pull;
} LoosePull;

static int by_vertex(const void *first, const void *second) {
    return (int)((const LoosePull *)first)->vertex - (int)((const LoosePull *)second)->vertex;
}

// Adds the bones to the draft, and returns their pulls in the order of the vertices.
static GArray *add_bones(const Reading *reading, const Draft *draft, const Source *source) {
    const struct aiMesh *mesh = source->mesh;
    GArray *loose = g_array_new(false, false, sizeof(LoosePull));
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *read = mesh->mBones[i];
        const RigNode *node = g_hash_table_lookup(reading->nodes, read->mName.data);
        guint before = loose->len;
        for (unsigned k = 0; node && k < read->mNumWeights; k++) {
            const struct aiVertexWeight *pull = &read->mWeights[k];
            if (is_pull(mesh, pull) && source->originals[pull->mVertexId] == pull->mVertexId)
                g_array_append_vals(loose,
                                    &(LoosePull){source->indices[pull->mVertexId],
                                                 {draft->bones->len, pull->mWeight}},
                                    1);
        }
        if (loose->len > before) {
            Bone bone = {(int)(node - reading->rig->nodes),
                         matrix_from_assimp(&read->mOffsetMatrix)};
            g_array_append_val(draft->bones, bone);
        }
    }
    g_array_sort(loose, by_vertex);
    return loose;
}

// A vertex that no bone pulls goes with the mesh's own node.
static void add_pulls(const Reading *reading, const Draft *draft, const Source *source, int node) {
    BonePull own = {draft->bones->len, 1};
    Bone carrier = {node, glms_mat4_identity()};
    g_array_append_val(draft->bones, carrier);
    g_autoptr(GArray) all = add_bones(reading, draft, source);
    const LoosePull *loose = (void *)all->data;
    guint next = 0;
    for (uint32_t vertex = draft->first_pulls->len; vertex < draft->vertices->len; vertex++) {
        g_array_append_val(draft->first_pulls, draft->pulls->len);
        float sum = 0;
        for (guint i = next; i < all->len && loose[i].vertex == vertex; i++)
            sum += loose[i].pull.weight;
        if (sum == 0)
            g_array_append_val(draft->pulls, own);
        for (; next < all->len && loose[next].vertex == vertex; next++)
            g_array_append_vals(
                draft->pulls, &(BonePull){loose[next].pull.bone, loose[next].pull.weight / sum}, 1);
    }
}

static bool bends(const RigNode *node) {
    return node->is_skinned || node->weight_count > 0;
}

static vec3s normal_at(const struct aiMesh *mesh, unsigned vertex, mat3s transform) {
    if (!mesh->mNormals)
        return glms_vec3_zero();
    vec3s normal = glms_mat3_mulv(transform, vector_from_assimp(mesh->mNormals[vertex]));
    float length = glms_vec3_norm(normal);
    return isnormal(length) ? glms_vec3_divs(normal, length) : glms_vec3_zero();
}

static void add_mesh(const Reading *reading, const Draft *draft, const struct aiMesh *mesh,
                     int node, mat4s transform) {
    g_autofree uint32_t *originals = find_originals(mesh);
    g_autofree uint32_t *indices = g_new0(uint32_t, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        indices[i] = originals[i] == i ? draft->vertices->len : indices[originals[i]];
        MeshVertex vertex = {
            .position = glms_mat4_mulv3(transform, vector_from_assimp(mesh->mVertices[i]), 1)};
        if (originals[i] == i)
            g_array_append_val(draft->vertices, vertex);
    }
    mat3s for_normals = glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(transform)));
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (int i = 0; face->mNumIndices == 3 && i < 3; i++) {
            g_array_append_val(draft->indices, indices[face->mIndices[i]]);
            vec3s normal = normal_at(mesh, face->mIndices[i], for_normals);
            g_array_append_val(draft->normals, normal);
        }
    if (bends(&reading->rig->nodes[node])) {
        Source source = {mesh, originals, indices};
        add_morphs(reading, draft, &source, &reading->rig->nodes[node]);
        add_pulls(reading, draft, &source, node);
    }
}

// The RigNode of each of assimp's nodes, or NULL. mesh_file_import names glTF's by their numbers.
static const RigNode *rig_node_of(const Rig *rig, bool is_gltf, const GPtrArray *list,
                                  guint index) {
    guint64 number = index;
    const struct aiNode *read = list->pdata[index];
    bool is_known =
        !is_gltf || g_ascii_string_to_unsigned(read->mName.data, 10, 0, G_MAXINT, &number, NULL);
    return is_known && number < (guint64)rig->node_count ? &rig->nodes[number] : NULL;
}

static void gather_parts(Arena *arena, const Model *model, bool is_gltf, const Wanted *wanted,
                         GArray *parts) {
    const Rig *rig = wanted->rig;
    g_autoptr(GPtrArray) list = model_list_nodes(model);
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < list->len; i++)
        g_hash_table_insert(nodes, ((struct aiNode *)list->pdata[i])->mName.data,
                            (void *)rig_node_of(rig, is_gltf, list, i));
    Reading reading = {arena, rig, nodes};
    Draft still = draft_new();
    for (guint i = 0; i < list->len; i++) {
        const struct aiNode *read = list->pdata[i];
        const RigNode *own = rig_node_of(rig, is_gltf, list, i);
        if (!own || read->mNumMeshes == 0)
            continue;
        int node = (int)(own - rig->nodes);
        if (!wanted->taken[node])
            continue;
        bool is_apart = bends(own) || rig_moves_mesh(rig, node);
        Draft draft = is_apart ? draft_new() : still;
        for (unsigned k = 0; k < read->mNumMeshes; k++)
            add_mesh(&reading, &draft, model->mMeshes[read->mMeshes[k]], node,
                     is_apart ? glms_mat4_identity() : rig_place(rig, node, 0));
        if (is_apart)
            draft_finish(arena, &draft, node, parts);
    }
    draft_finish(arena, &still, NO_NODE, parts);
}

static const void *read_parts(Loader *loader, const char *path, const void *wanted,
                              GError **error) {
    const AssetFile *file = asset_read(loader, path, error);
    g_autoptr(Model) model = file ? mesh_file_import(loader, file, error) : NULL;
    if (!model)
        return NULL;
    GArray *found = g_array_new(false, false, sizeof(RigPart));
    gather_parts(loader->kept, model, gltf_is_named(path), wanted, found);
    RigParts *parts = arena_allocate(loader->kept, 1, sizeof *parts);
    parts->count = (int)found->len;
    parts->parts = keep(loader->kept, found);
    return parts;
}

const RigParts *rig_parts_load(Loader *loader, const char *path, const Rig *rig, const bool *taken,
                               GError **error) {
    g_autofree char *choice = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)taken,
                                                          (gsize)rig->node_count);
    g_autofree char *purpose = g_strdup_printf("parts %p %s", (const void *)rig, choice);
    return asset_make_once(loader, path, purpose, read_parts, &(Wanted){rig, taken}, error);
}
