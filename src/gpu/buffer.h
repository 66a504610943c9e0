// Buffers that shaders write as storage and read as buffer textures: on llvmpipe that is twice as
// fast as images one way and three times as fast as storage the other.
#pragma once

#include "gpu/program.h"

enum { TEXEL_BYTES = 16 };
// Every driver takes a storage block of 128 MB, at a multiple of 256 bytes. Some take no more.
enum { WINDOW_ALIGNMENT = 256, MOST_WINDOW_BYTES = (1 << 27) - WINDOW_ALIGNMENT };

// Starts zeroed but for `format`: GL_RGBA32F, GL_RGBA32UI, GL_RGBA32I, GL_RG32I, GL_R32I or GL_R8I.
typedef struct {
    GLenum format;
    GLuint name, texture;
    size_t capacity; // bytes
} Buffer;

// Makes room for `bytes`. Returns true if that lost the content.
bool buffer_reserve(Gpu *gpu, Buffer *buffer, size_t bytes);
void buffer_grow(Gpu *gpu, Buffer *buffer, size_t bytes, size_t kept_bytes);
void buffer_upload(Gpu *gpu, Buffer *buffer, const void *data, size_t bytes);
void buffer_zero(Gpu *gpu, Buffer *buffer, size_t offset, size_t bytes);
void buffer_clear(Buffer *buffer);

// These give NULL after a failure; anything else must be unmapped before the next GL work.
const void *buffer_map_to_read(Gpu *gpu, Buffer *buffer, size_t bytes);
void *buffer_map_to_write(Gpu *gpu, Buffer *buffer, size_t bytes);
void *buffer_map_to_change(Gpu *gpu, Buffer *buffer, size_t bytes);
void buffer_unmap(Buffer *buffer);

// Uploads a uniform block and binds it.
void buffer_give_block(Gpu *gpu, Buffer *buffer, int binding, const void *block, size_t bytes);

void buffer_bind_fetch(const Buffer *buffer, int unit);

// Lets shaders store to `bytes` of the buffer from `offset` on, which they address through
// in_window(). More than MOST_WINDOW_BYTES is a failure: such work takes several dispatches.
void buffer_bind_window(Gpu *gpu, const Buffer *buffer, int binding, size_t offset, size_t bytes);

// For a buffer that fits one window.
void buffer_bind_store(Gpu *gpu, const Buffer *buffer, int binding);

typedef struct {
    GLuint name;
    GLenum format;
    int width, height, layers;
} Texture;

// A 2D texture, clamped and filtered. Returns true if it is new, with no
// content yet.
bool texture_reserve(Gpu *gpu, Texture *texture, GLenum format, int width, int height);
// The same for an array texture, which is not filtered.
bool texture_reserve_array(Gpu *gpu, Texture *texture, GLenum format, int width, int height,
                           int layers);
// And for a 3D texture, which is.
bool texture_reserve_volume(Gpu *gpu, Texture *texture, GLenum format, const int size[3]);
void texture_clear(Texture *texture);
