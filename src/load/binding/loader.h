// The state of one scene_load, which all that binds a field shares.
#pragma once

#include "load/binding/field.h"
#include "load/path_observer.h"
#include "scene/scene.h"

typedef struct {
    const char *path;
    const char *content; // with a null byte after it
    size_t size;
    const char *digest;
} AssetFile;

struct Loader {
    Arena *kept;    // lives as long as the scene
    Arena *scratch; // lives until it is loaded
    Problems *problems;
    const char *folder;
    PathObserver paths_tried;
    const Node *root;   // with the overrides applied
    const Scene *scene; // as far as it is bound
    Scene as_saved;     // only the size and the frame rate, before any override
    Scene as_declared;  // only the frame rate, after the overrides but before --fps

    bool within_kind;       // a kind is being checked, which need not be complete
    GHashTable *points;     // name -> Value
    GHashTable *kinds;      // name -> the kind's map, or NULL if it holds a mistake
    GHashTable *elements;   // a named struct -> its Block
    GHashTable *defaults;   // YAML text -> Node
    GHashTable *values;     // Node -> what it was bound to, as many emitters may share it
    GHashTable *relevance;  // a key's Node -> how often it applied
    GHashTable *assets;     // type and path -> what was made of the file
    GHashTable *files;      // path -> AssetFile
    GHashTable *identities; // pointer -> the text that stands for it in the fingerprint
    const Mesh *primitives[MESH_FILE];
    GPtrArray *asset_paths; // of `files`, in the order of reading
    int suggestions;        // made among the names that the user chose
};

void loader_init(Loader *loader, Arena *kept, const char *folder);
void loader_clear(Loader *loader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)

// Says what stands for a pointer in the fingerprint. `identity` must outlive the loading.
void loader_identify(Loader *loader, const void *pointer, const char *identity);

// Adds bytes to what stands for a pointer.
void loader_identify_content(Loader *loader, const void *pointer, const void *bytes, size_t size);

// A field's default as a node, or NULL if `text` is.
const Node *loader_default(Loader *loader, const char *text);

// The block that a named struct, such as an emitter, was bound from.
static inline Block *loader_block(Loader *loader, const void *element) {
    return g_hash_table_lookup(loader->elements, element);
}
