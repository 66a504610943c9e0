// zlib streams: quick ones from ISA-L, small ones from libdeflate.
#pragma once

#include <isa-l/igzip_lib.h>
#include <stdbool.h>
#include <stddef.h>

// ISA-L's state and the memory that it works in.
typedef struct {
    struct isal_zstream stream;
    uint8_t work[ISAL_DEF_LVL1_DEFAULT];
} QuickDeflate;

// Each returns the stream's size, or 0 if it does not fit in `capacity`.
size_t deflate_quickly(QuickDeflate *deflate, const void *data, size_t size, void *out,
                       size_t capacity);
size_t deflate_tightly(const void *data, size_t size, void *out, size_t capacity);

// Fails unless `packed` is a sound stream of just `size` bytes.
bool inflate_exactly(const void *packed, size_t packed_size, void *out, size_t size);
