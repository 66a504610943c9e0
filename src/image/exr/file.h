// An EXR in memory, as OpenEXRCore reads it. A file has parts, and a part has chunks of pixels.
#pragma once

#include <openexr.h>

#include "image/tags.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    exr_context_t context;
} ExrFile;

// `file` must stay where it is, and be cleared even on failure.
bool exr_file_open(ExrFile *file, const void *bytes, size_t size, GError **error);
void exr_file_clear(ExrFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExrFile, exr_file_clear)

// Has the library's complaints about a context kept for exr_file_fail, which reports the first.
exr_context_initializer_t exr_file_setup(void);
bool exr_file_fail(GError **error);

typedef struct {
    const ExrFile *file;
    exr_const_context_t context;
    int index;
    const exr_attr_chlist_t *channels;
    exr_attr_box2i_t data, display; // the pixels that are stored, and those that are the picture
    int width, height;              // of `data`
    exr_compression_t compression;
    bool is_tiled;
    int32_t chunk_width, chunk_height;
    ImageTags tags;
} ExrPart;

// Fails on a part that is past the limits.
bool exr_part_open(const ExrFile *file, int index, ExrPart *part, GError **error);

// Allocates an empty picture of the display window's size, opaque unless it `has_alpha`.
bool exr_part_allocate(const ExrPart *part, bool has_alpha, Image *image, GError **error);

// Calls `visit` for each chunk of the largest level, with its corner in the data window.
typedef bool ExrChunkVisitor(const exr_chunk_info_t *chunk, int x, int y, void *context);
bool exr_part_visit_chunks(const ExrPart *part, ExrChunkVisitor *visit, void *context);

// Some of a row of one channel, little-endian.
typedef struct {
    const uint8_t *first;
    size_t step; // bytes from one sample to the next
    exr_pixel_type_t type;
    int x, y, count; // in the data window
} ExrSamples;

// Copies those that lie in the display window to one component of the picture.
void exr_part_place(const ExrPart *part, ExrSamples samples, const Image *image, int component);
