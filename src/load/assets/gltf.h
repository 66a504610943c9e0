// The container of a glTF 2.0 file: its JSON, its tree of nodes, and the numbers of its accessors.
// assimp is of no use for cameras: it drops step and cubic interpolation, and what its field of
// view means changes from one release to the next.
#pragma once

#include <jansson.h>

#include "load/binding/loader.h"

enum { GLTF_NONE = -1 };

typedef struct {
    Loader *loader;
    const AssetFile *file;
    json_t *root;         // with whole numbers as integers, and buffers' names unescaped
    size_t after_json;    // where a .glb's further chunks begin; 0 in a .gltf
    int *parents;         // of each node, or GLTF_NONE
    GHashTable *buffers;  // a buffer's JSON -> its GBytes
    GHashTable *samplers; // the JSON pointer to what is animated -> its sampler; NULL until needed
} Gltf;

// Whether the name ends in .gltf or .glb.
bool gltf_is_named(const char *path);

// `gltf` must be cleared even after a failure.
bool gltf_open(Gltf *gltf, Loader *loader, const AssetFile *file, GError **error);
void gltf_clear(Gltf *gltf);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gltf, gltf_clear)

// The file again, with `root` as it now is.
GBytes *gltf_pack(const Gltf *gltf);

// The text of `owner[key]`; empty if there is none.
const char *gltf_text(const json_t *owner, const char *key);

// The entry of `list` that `index` gives, or NULL.
json_t *gltf_entry(const json_t *list, const json_t *index);

// The entry of the top-level `list` that `owner[key]` indexes, or NULL.
json_t *gltf_follow(const Gltf *gltf, const json_t *owner, const char *key, const char *list);

// An accessor's elements of `width` numbers, each as a vec4s.
GArray *gltf_read_accessor(Gltf *gltf, const json_t *accessor, int width, GError **error);
