// The state of one scene_load, which all that binds a field shares. The scene inside an effect has
// a Loader of its own.
#pragma once

#include "load/binding/field.h"
#include "load/binding/route.h"
#include "load/path_observer.h"
#include "scene/scene.h"

typedef struct {
    const char *path;
    const char *content; // with a null byte after it
    size_t size;
    const char *digest;
} AssetFile;

typedef struct {
    double from, to;
} TimeRange;

// What all the scenes of one load have used up.
typedef struct {
    int suggestions; // made among the names that the user chose
    int64_t values;  // bound in inner scenes, or copied by overrides
    int64_t path_points;
    int64_t source_keys; // made from tables, sounds and wiggles
    bool gave_up;        // effects passed a limit, so no more of them are loaded
} Spent;

struct Loader {
    // Shared by all the scenes of one load.
    Arena *kept;    // lives as long as the scene
    Arena *scratch; // lives until it is loaded
    Problems *problems;
    PathObserver paths_tried;
    Spent *spent;
    GHashTable *elements;     // a named struct -> its Block
    GHashTable *defaults;     // YAML text -> Node
    GHashTable *values;       // Node -> what it was bound to, as many emitters may share it
    GHashTable *assets;       // type and path -> what was made of the file
    GHashTable *files;        // path -> AssetFile
    GHashTable *identities;   // pointer -> the text that stands for it in the fingerprint
    GHashTable *documents;    // identity -> a parsed file or preset
    GHashTable *inner_scenes; // document, overrides and seed -> what was made of them
    const Mesh **primitives;  // by MeshType
    GPtrArray *asset_paths;   // of all files, in the order of reading

    // This scene's own.
    const Loader *holder;       // NULL for the outermost scene
    const Inclusion *inclusion; // likewise
    const Origin *origin;       // its file; a node from any other is an override
    const char *identity;       // the same for all spellings of the file's path
    const Node *root;           // with the overrides applied
    const Scene *scene;         // as far as it is bound
    Scene as_saved;             // only the size, the frame rate and the seed, before any override
    Scene as_declared; // only the frame rate, after the overrides but before --fps; and an inner
                       // scene's own first frame
    const Scene
        *with_camera;        // the scene with its camera bound early, for tracks in pixels; or NULL
    TimeRange reached;       // the times that an inner scene is shown at
    const Route *route;      // to the field that is being bound
    bool within_kind;        // a kind is being checked, which need not be complete
    const Node *points_node; // the field `points`, or NULL
    GHashTable *paths;       // name -> Path
    GHashTable *points;      // name -> Value
    GHashTable *kinds;       // name -> the kind's map, or NULL if it holds a mistake
    GHashTable *relevance;   // a key's Node -> how often it applied
    int parts;               // its effects so far, with the emitters, bolts and effects inside them
    int height;              // the levels of effects within it
};

void loader_init(Loader *loader, Arena *kept);
void loader_clear(Loader *loader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)

// The loader of a scene inside the holder's. After loader_leave, only its shared part may be used.
Loader *loader_enter(const Loader *holder, const Inclusion *inclusion, const char *identity);
void loader_leave(Loader *inner);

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
