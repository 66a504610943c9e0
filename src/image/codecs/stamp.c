#include "image/codecs/stamp.h"

#include <isa-l/crc.h>
#include <string.h>

#define OPENING "fulmen frame crc32="
enum { CHECKSUM_DIGITS = 8 };

char *stamp_new(const char *fingerprint) {
    return g_strdup_printf(OPENING "%0*d %s;", CHECKSUM_DIGITS, 0, fingerprint ? fingerprint : "");
}

// Returns the offset of the checksum, or 0.
static size_t find_checksum(const char *file, size_t size) {
    const char *opening = memmem(file, size, OPENING, strlen(OPENING));
    size_t offset = opening ? (size_t)(opening - file) + strlen(OPENING) : 0;
    return offset + CHECKSUM_DIGITS < size ? offset : 0;
}

static char *checksum_around(const char *file, size_t size, size_t offset) {
    const uint8_t *bytes = (const uint8_t *)file;
    size_t after = offset + CHECKSUM_DIGITS;
    uint32_t sum = crc32_gzip_refl(crc32_gzip_refl(0, bytes, offset), bytes + after, size - after);
    return g_strdup_printf("%0*x", CHECKSUM_DIGITS, sum);
}

void stamp_seal_and_write(GString *file, FILE *stream) {
    size_t offset = find_checksum(file->str, file->len);
    g_autofree char *checksum = checksum_around(file->str, file->len, offset);
    g_string_overwrite(file, offset, checksum);
    (void)fwrite(file->str, 1, file->len, stream);
}

char *stamp_read(const char *file, size_t size, bool *is_whole) {
    size_t offset = find_checksum(file, size);
    size_t start = offset + CHECKSUM_DIGITS + 1;
    const char *end = offset ? memchr(file + start, ';', size - start) : NULL;
    if (!end)
        return NULL;
    g_autofree char *checksum = checksum_around(file, size, offset);
    *is_whole = memcmp(file + offset, checksum, CHECKSUM_DIGITS) == 0;
    return g_strndup(file + start, (size_t)(end - file) - start);
}
