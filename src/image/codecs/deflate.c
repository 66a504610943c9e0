#include "image/codecs/deflate.h"

#include <glib.h>
#include <libdeflate.h>

enum { TIGHT_LEVEL = 10 };

size_t deflate_quickly(QuickDeflate *deflate, const void *data, size_t size, void *out,
                       size_t capacity) {
    struct isal_zstream *stream = &deflate->stream;
    isal_deflate_stateless_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 1;
    stream->level_buf = deflate->work;
    stream->level_buf_size = sizeof deflate->work;
    stream->next_in = (uint8_t *)data;
    stream->avail_in = (uint32_t)size;
    stream->next_out = out;
    stream->avail_out = (uint32_t)capacity;
    stream->end_of_stream = 1;
    return isal_deflate_stateless(stream) == COMP_OK ? stream->total_out : 0;
}

size_t deflate_tightly(const void *data, size_t size, void *out, size_t capacity) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(TIGHT_LEVEL);
    size_t packed =
        compressor ? libdeflate_zlib_compress(compressor, data, size, out, capacity) : 0;
    libdeflate_free_compressor(compressor);
    return packed;
}

bool inflate_exactly(const void *packed, size_t packed_size, void *out, size_t size) {
    g_autofree struct inflate_state *state = g_new(struct inflate_state, 1);
    isal_inflate_init(state);
    state->crc_flag = ISAL_ZLIB;
    state->next_in = (uint8_t *)packed;
    state->avail_in = (uint32_t)packed_size;
    state->next_out = out;
    state->avail_out = (uint32_t)size;
    return isal_inflate_stateless(state) == ISAL_DECOMP_OK && state->avail_out == 0;
}
