#include "image/inspect.h"

#include <string.h>

#include "image/codecs/encoders.h"
#include "image/codecs/stamp.h"
#include "image/png/chunk.h"
#include "image/read.h"

enum { SIGNATURE_BYTES = 8 };

static char *walk_png(const uint8_t *file, size_t size, bool *is_whole) {
    static const char keyword[] = PNG_FINGERPRINT_KEYWORD;
    char *fingerprint = NULL;
    const uint8_t *next = file + SIGNATURE_BYTES;
    for (PngChunk chunk; !*is_whole && png_take_chunk(&next, file + size, &chunk);) {
        if (!fingerprint && png_chunk_is(&chunk, "tEXt") && chunk.length >= sizeof keyword &&
            memcmp(chunk.data, keyword, sizeof keyword) == 0)
            fingerprint =
                g_strndup((const char *)chunk.data + sizeof keyword, chunk.length - sizeof keyword);
        *is_whole = png_chunk_is(&chunk, "IEND");
    }
    return fingerprint;
}

static char *read_fingerprint(GBytes *file, bool *is_whole) {
    size_t size = 0;
    const void *bytes = g_bytes_get_data(file, &size);
    if (size < SIGNATURE_BYTES)
        return NULL;
    if (png_sig_cmp(bytes, 0, SIGNATURE_BYTES) == 0)
        return walk_png(bytes, size, is_whole);
    char *fingerprint = stamp_read(bytes, size, is_whole);
    if (!fingerprint) {
        g_auto(Image) foreign = {0};
        *is_whole = image_decode(file, &foreign, NULL);
    }
    return fingerprint;
}

FrameState inspect_frame(const char *path, const char *fingerprint) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return FRAME_MISSING;
    g_autoptr(GBytes) file = image_read_bytes(path, NULL);
    bool is_whole = false;
    g_autofree char *found = file ? read_fingerprint(file, &is_whole) : NULL;
    if (!is_whole)
        return FRAME_BROKEN;
    return found && strcmp(found, fingerprint) == 0 ? FRAME_CURRENT : FRAME_STALE;
}
