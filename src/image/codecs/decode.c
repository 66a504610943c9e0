#include "image/codecs/decode.h"

#include <string.h>

#include "image/codecs/decoders.h"

typedef struct {
    const char *extension;
    const char *signature; // its first bytes
    Decoder *decode;
} Reader;

// TGA has no signature, so the last row takes whatever is left.
static const Reader readers[] = {
    {"png", "\x89PNG", decode_png},   {"exr", EXR_SIGNATURE, decode_exr},
    {"jpg", "\xff\xd8", decode_jpeg}, {"jpeg", "\xff\xd8", decode_jpeg},
    {"tif", "II", decode_tiff},       {"tiff", "MM", decode_tiff},
    {"webp", "RIFF", decode_webp},    {"hdr", "#?", decode_with_stb},
    {"tga", "", decode_with_stb},
};

bool decode_picture(GBytes *file, Image *image, ImageTags *tags, GError **error) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    if (size == 0)
        return error_set(error, STATUS_BAD_INPUT, "the file is empty");
    const Reader *reader = readers;
    while (size < strlen(reader->signature) ||
           memcmp(bytes, reader->signature, strlen(reader->signature)) != 0)
        reader++;
    return reader->decode(bytes, size, image, tags, error);
}

bool decode_knows_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(readers); i++)
        if (g_ascii_strcasecmp(dot + 1, readers[i].extension) == 0)
            return true;
    return false;
}
