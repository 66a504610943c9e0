#include "image/inspect.h"

#include <isa-l/crc.h>
#include <png.h>
#include <string.h>

#include "image/codecs/encoders.h"
#include "image/codecs/stamp.h"
#include "image/read.h"

// A chunk is its length, its type, the data, and a checksum of type and data.
enum { SIGNATURE_BYTES = 8, FIELD_BYTES = 4, CHUNK_OVERHEAD = 3 * FIELD_BYTES };

static char *walk_png(const uint8_t *file, size_t size, bool *is_whole) {
    static const char opening[] = "tEXt" PNG_FINGERPRINT_KEYWORD;
    char *fingerprint = NULL;
    for (size_t at = SIGNATURE_BYTES; size - at >= CHUNK_OVERHEAD && !*is_whole;) {
        size_t length = png_get_uint_32(file + at);
        const uint8_t *body = file + at + FIELD_BYTES;
        size_t body_size = FIELD_BYTES + length;
        if (length > size - at - CHUNK_OVERHEAD ||
            crc32_gzip_refl(0, body, body_size) != png_get_uint_32(body + body_size))
            break;
        if (!fingerprint && body_size >= sizeof opening &&
            memcmp(body, opening, sizeof opening) == 0)
            fingerprint =
                g_strndup((const char *)body + sizeof opening, body_size - sizeof opening);
        *is_whole = memcmp(body, "IEND", FIELD_BYTES) == 0;
        at += CHUNK_OVERHEAD + length;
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
