// Packs a frame's layers into the ZIP chunks of an EXR file.
#pragma once

#include "image/format.h"

enum { ZIP_CHUNK_ROWS = 16 };

typedef struct {
    char *name;
    int layer, component;
    bool is_half;
} ExrChannel;

typedef struct ChunkPacker ChunkPacker;

// `channels` are in the file's order. NULL for lack of memory.
ChunkPacker *chunk_packer_new(const FileContent *content, const GArray *channels);
void chunk_packer_free(ChunkPacker *packer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChunkPacker, chunk_packer_free)

// The chunk that starts at row `top`. It lasts until the next call.
const uint8_t *chunk_packer_pack(ChunkPacker *packer, int top, size_t *size);
