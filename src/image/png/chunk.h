// A chunk of a PNG file is its length, its type, the data, and a checksum of type and data.
#pragma once

#include <isa-l/crc.h>
#include <png.h>
#include <stdbool.h>
#include <string.h>

enum { PNG_FIELD_BYTES = 4, PNG_CHUNK_OVERHEAD = 3 * PNG_FIELD_BYTES };

typedef struct {
    const uint8_t *type, *data;
    size_t length;
} PngChunk;

// Moves past the chunk. Fails where there is no whole one with the right checksum.
static inline bool png_take_chunk(const uint8_t **next, const uint8_t *end, PngChunk *chunk) {
    size_t left = (size_t)(end - *next);
    if (left < PNG_CHUNK_OVERHEAD || png_get_uint_32(*next) > left - PNG_CHUNK_OVERHEAD)
        return false;
    const uint8_t *type = *next + PNG_FIELD_BYTES;
    *chunk = (PngChunk){type, type + PNG_FIELD_BYTES, png_get_uint_32(*next)};
    *next += PNG_CHUNK_OVERHEAD + chunk->length;
    return crc32_gzip_refl(0, type, PNG_FIELD_BYTES + chunk->length) ==
           png_get_uint_32(chunk->data + chunk->length);
}

static inline bool png_chunk_is(const PngChunk *chunk, const char *type) {
    return memcmp(chunk->type, type, PNG_FIELD_BYTES) == 0;
}
