#include "gpu/buffer.h"

static size_t texel_bytes(GLenum format) {
    return format == GL_R8I ? 1 : format == GL_R32I ? 4 : format == GL_RG32I ? 8 : TEXEL_BYTES;
}

static size_t driver_limit(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return (size_t)limit;
}

// llvmpipe compiles a shader again for a buffer whose size is a power of two, and for one whose
// size has a second byte of 0, which it takes for a count of mipmaps.
static size_t usual_size(size_t bytes) {
    while (__builtin_popcountll(bytes) == 1 || (bytes & 0xff00) == 0)
        bytes += 256;
    return bytes;
}

bool buffer_reserve(Gpu *gpu, Buffer *buffer, size_t bytes) {
    if (gpu->error || (buffer->name && bytes <= buffer->capacity))
        return false;
    // Shaders address bytes with signed 32-bit numbers.
    size_t most = MIN(driver_limit(GL_MAX_TEXTURE_BUFFER_SIZE) * texel_bytes(buffer->format),
                      (size_t)G_MAXINT32 + 1 - TEXEL_BYTES);
    if (bytes > most) {
        gpu_fail(gpu, STATUS_NO_OPENGL,
                 "the frame needs a buffer of %zu MB, and OpenGL's largest here is %zu MB",
                 bytes >> 20, most >> 20);
        return false;
    }
    // One that grows is likely to grow again.
    size_t spare = buffer->name ? bytes / 4 / TEXEL_BYTES * TEXEL_BYTES : 0;
    size_t capacity = MIN(usual_size(bytes + spare), most);
    buffer_clear(buffer);
    glCreateBuffers(1, &buffer->name);
    glNamedBufferData(buffer->name, (GLsizeiptr)capacity, NULL, GL_DYNAMIC_COPY);
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &buffer->texture);
    glTextureBuffer(buffer->texture, buffer->format, buffer->name);
    buffer->capacity = gpu_check(gpu) ? capacity : 0;
    return true;
}

void buffer_grow(Gpu *gpu, Buffer *buffer, size_t bytes, size_t kept_bytes) {
    if (bytes <= buffer->capacity)
        return;
    Buffer larger = {.format = buffer->format};
    buffer_reserve(gpu, &larger, MAX(bytes, buffer->capacity / TEXEL_BYTES * 5 / 4 * TEXEL_BYTES));
    if (kept_bytes > 0 && !gpu->error)
        glCopyNamedBufferSubData(buffer->name, larger.name, 0, 0, (GLsizeiptr)kept_bytes);
    buffer_clear(buffer);
    *buffer = larger;
}

void buffer_upload(Gpu *gpu, Buffer *buffer, const void *data, size_t bytes) {
    buffer_reserve(gpu, buffer, bytes);
    if (!gpu->error)
        glNamedBufferSubData(buffer->name, 0, (GLsizeiptr)bytes, data);
}

void buffer_zero(Gpu *gpu, Buffer *buffer, size_t offset, size_t bytes) {
    if (!gpu->error)
        glClearNamedBufferSubData(buffer->name, GL_R8UI, (GLintptr)offset, (GLsizeiptr)bytes,
                                  GL_RED_INTEGER, GL_UNSIGNED_BYTE, &(GLubyte){0});
}

void buffer_clear(Buffer *buffer) {
    glDeleteTextures(1, &buffer->texture);
    glDeleteBuffers(1, &buffer->name);
    *buffer = (Buffer){.format = buffer->format};
}

static void *map(Gpu *gpu, Buffer *buffer, size_t bytes, GLbitfield access) {
    if (gpu->error)
        return NULL;
    void *data = glMapNamedBufferRange(buffer->name, 0, (GLsizeiptr)MAX(bytes, 1), access);
    if (!data && gpu_check(gpu))
        gpu_fail(gpu, STATUS_NO_OPENGL, "the OpenGL driver cannot map a buffer");
    return data;
}

const void *buffer_map_to_read(Gpu *gpu, Buffer *buffer, size_t bytes) {
    return map(gpu, buffer, bytes, GL_MAP_READ_BIT);
}

void *buffer_map_to_write(Gpu *gpu, Buffer *buffer, size_t bytes) {
    buffer_reserve(gpu, buffer, bytes);
    return map(gpu, buffer, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
}

void *buffer_map_to_change(Gpu *gpu, Buffer *buffer, size_t bytes) {
    return map(gpu, buffer, bytes, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
}

void buffer_unmap(Buffer *buffer) {
    glUnmapNamedBuffer(buffer->name);
}

void buffer_give_block(Gpu *gpu, Buffer *buffer, int binding, const void *block, size_t bytes) {
    buffer_upload(gpu, buffer, block, bytes);
    glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)binding, buffer->name);
}

void buffer_bind_fetch(const Buffer *buffer, int unit) {
    glBindTextureUnit((GLuint)unit, buffer->texture);
}

void buffer_bind_window(Gpu *gpu, const Buffer *buffer, int binding, size_t offset, size_t bytes) {
    if (bytes > MOST_WINDOW_BYTES)
        gpu_fail(gpu, STATUS_NO_OPENGL, "a pass stores %zu MB at once, past OpenGL's limit",
                 bytes >> 20);
    if (gpu->error || bytes == 0)
        return;
    size_t start = offset / WINDOW_ALIGNMENT * WINDOW_ALIGNMENT;
    gpu->window_starts[binding] = (GLint)(start / TEXEL_BYTES);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, (GLuint)binding, buffer->name, (GLintptr)start,
                      (GLsizeiptr)(offset + bytes - start));
}

void buffer_bind_store(Gpu *gpu, const Buffer *buffer, int binding) {
    buffer_bind_window(gpu, buffer, binding, 0, buffer->capacity);
}

// No layers make a plain texture.
static bool reserve_texture(Gpu *gpu, Texture *texture, GLenum target, GLenum format, int width,
                            int height, int layers) {
    if (gpu->error || (texture->format == format && texture->width == width &&
                       texture->height == height && texture->layers == layers))
        return false;
    size_t most = driver_limit(GL_MAX_TEXTURE_SIZE);
    if ((size_t)MAX(width, height) > most) {
        gpu_fail(gpu, STATUS_NO_OPENGL,
                 "the frame needs a texture of %dx%d, and OpenGL's largest here is %zux%zu", width,
                 height, most, most);
        return false;
    }
    texture_clear(texture);
    glCreateTextures(target, 1, &texture->name);
    if (layers)
        glTextureStorage3D(texture->name, 1, format, width, height, layers);
    else
        glTextureStorage2D(texture->name, 1, format, width, height);
    GLint filter = target == GL_TEXTURE_2D_ARRAY ? GL_NEAREST : GL_LINEAR;
    glTextureParameteri(texture->name, GL_TEXTURE_MIN_FILTER, filter);
    glTextureParameteri(texture->name, GL_TEXTURE_MAG_FILTER, filter);
    glTextureParameteri(texture->name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture->name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture->name, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    if (!gpu_check(gpu))
        return false;
    *texture = (Texture){texture->name, format, width, height, layers};
    return true;
}

bool texture_reserve_array(Gpu *gpu, Texture *texture, GLenum format, int width, int height,
                           int layers) {
    return reserve_texture(gpu, texture, layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, format,
                           width, height, layers);
}

bool texture_reserve_volume(Gpu *gpu, Texture *texture, GLenum format, const int size[3]) {
    return reserve_texture(gpu, texture, GL_TEXTURE_3D, format, size[0], size[1], size[2]);
}

bool texture_reserve(Gpu *gpu, Texture *texture, GLenum format, int width, int height) {
    return texture_reserve_array(gpu, texture, format, width, height, 0);
}

void texture_clear(Texture *texture) {
    glDeleteTextures(1, &texture->name);
    *texture = (Texture){0};
}
