// The state of one scene_load, which the files of this folder share.
#pragma once

#include "load/binding/field.h"
#include "scene/scene.h"

struct Loader {
    Arena *kept;    // lives as long as the scene
    Arena *scratch; // lives until it is loaded
    Problems *problems;
    const char *folder;
    const Scene *scene; // as far as it is bound
    Scene as_saved;     // only the size and the frame rate, before any override

    bool partial;           // a kind is being checked, which need not be complete
    GHashTable *points;     // name -> Value
    GHashTable *particles;  // name -> the kind's map, or NULL if it holds a mistake
    GHashTable *elements;   // a named struct -> its Block
    GHashTable *defaults;   // YAML text -> Node
    GHashTable *values;     // Node -> what it was bound to, as many emitters may share it
    GHashTable *relevance;  // a key's Node -> how often it applied
    GHashTable *assets;     // type and path -> what was read
    GHashTable *identities; // pointer -> the text that stands for it in the fingerprint
    const Mesh *primitives[MESH_FILE];
    GPtrArray *asset_paths;
    int suggestions; // made among the names that the user chose
};

void loader_init(Loader *loader, Arena *kept, const char *folder);
void loader_clear(Loader *loader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)

// Says what stands for a pointer in the fingerprint. `identity` must outlive the loading.
void loader_identify(Loader *loader, const void *pointer, const char *identity);

// Adds bytes to what stands for a pointer.
void loader_identify_content(Loader *loader, const void *pointer, const void *bytes, size_t size);

// The block that a named struct, such as an emitter, was bound from.
static inline Block *loader_block(Loader *loader, const void *element) {
    return g_hash_table_lookup(loader->elements, element);
}

// The content of a file that the scene names, if it is within the limit.
GBytes *read_asset(Loader *loader, const char *written, GError **error);

// Reports a word that is none of `words`, and returns false.
bool refuse_word(Loader *loader, const Field *field, const Node *node, const char *const *words);

// Reports "'FIELD' must be WANTED, not WHAT WAS WRITTEN" and returns false.
bool loader_expected(Loader *loader, const Field *field, const Node *node, const char *wanted);

// Reports "unknown NOUN 'NAME'", with the closest of the words, and returns false.
bool loader_unknown(Loader *loader, const Node *name, const char *noun, const char *suggestion);

// The key of `names` that is closest to `typed`, or NULL.
const char *loader_closest(Loader *loader, GHashTable *names, const char *typed);

// A field's default as a node, or NULL if `text` is.
const Node *parse_default(Loader *loader, const char *text);

// The entry that the user wrote for a name such as "shape.radius", or NULL.
const Entry *written_entry(const Node *map, const char *name);

// Binds a map to a struct. `place` is where mistakes of the whole block are reported.
Block bind_block(Loader *loader, const Table *table, const Node *node, Place place, void *object);

// A number within the field's range.
bool read_number(Loader *loader, const Field *field, const Node *node, double *number);

// The `bind` of every type that has a `read`.
bool bind_quantity(Loader *loader, const Field *field, const Node *node, void *member);

// Whether a node can be bound to the field's table.
bool expect_block(Loader *loader, const Field *field, const Node *node);

// Whether a node is a map of names within the field's limit; a blank is an empty one.
bool expect_names(Loader *loader, const Field *field, const Node *node);

// `shape: sphere` as `shape: {type: sphere}`; any other node is returned as it is.
const Node *expand_shorthand(Loader *loader, const Table *table, const Node *node);

// The fields of `over` on top of those of `under`; nested blocks and maps of names merge too.
const Node *merge_blocks(Loader *loader, const Table *table, const Node *under, const Node *over);

// Refuses the written fields that cannot matter, unless that hangs on a doubtful one.
void check_relevance(const Block *block);
void report_irrelevant_fields(Loader *loader);

// Returns the root with "PATH=VALUE" applied; the tree that was passed is left as it is.
const Node *apply_override(Loader *loader, const Node *root, const char *assignment, int rank);

void link_emitters(Loader *loader, const Scene *scene);
void check_particle_budget(Loader *loader, const Scene *scene);
void check_bolt_budget(Loader *loader, const Scene *scene);

char *compute_fingerprint(Loader *loader, const Scene *scene);
