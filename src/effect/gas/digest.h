// Names a step by all that led to it.
#pragma once

#include <glib.h>

typedef struct {
    guint8 bytes[16];
} Digest;

static inline GChecksum *digest_begin(void) {
    return g_checksum_new(G_CHECKSUM_MD5);
}

// Frees the checksum.
static inline Digest digest_end(GChecksum *checksum) {
    Digest digest;
    gsize size = sizeof digest.bytes;
    g_checksum_get_digest(checksum, digest.bytes, &size);
    g_checksum_free(checksum);
    return digest;
}
