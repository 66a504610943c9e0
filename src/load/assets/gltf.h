// The container of a glTF 2.0 file: its JSON, and the floats that accessors point to.
// assimp is of no use for cameras: it drops step and cubic interpolation, and what its field of
// view means changes from one release to the next.
#pragma once

#include <jansson.h>

#include "load/binding/loader.h"

typedef struct {
    Loader *loader;
    char *folder; // as the scene writes it
    json_t *root;
    GBytes *binary;      // of a .glb
    GHashTable *buffers; // a buffer's JSON -> its GBytes
} Gltf;

bool gltf_open(Gltf *gltf, Loader *loader, const char *written_path, GError **error);
void gltf_clear(Gltf *gltf);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gltf, gltf_clear)

// The entry of the top-level `list` that `owner[key]` indexes, or NULL.
json_t *gltf_follow(const Gltf *gltf, const json_t *owner, const char *key, const char *list);

// An accessor's elements of `width` floats, each as a vec4s.
GArray *gltf_read_floats(Gltf *gltf, const json_t *accessor, int width, GError **error);
