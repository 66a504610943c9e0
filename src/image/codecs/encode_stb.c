// TGA and Radiance HDR come from stb_image_write; a stamp is then let into each header.
#include "image/codecs/encoders.h"

#include <stb_image_write.h>
#include <string.h>

#include "image/codecs/stamp.h"

enum { CHANNELS = 4 };

static void append(void *file, void *bytes, int size) {
    g_string_append_len(file, bytes, size);
}

static bool fail(GError **error) {
    return error_set(error, STATUS_WRITE_FAILED, "not enough memory to encode the image");
}

bool encode_tga(const FileContent *content, FILE *stream, GError **error) {
    const Image *image = content->layers[0].image;
    g_autoptr(GString) file = g_string_new(NULL);
    if (!stbi_write_tga_to_func(append, file, image->width, image->height, CHANNELS, image->pixels))
        return fail(error);
    // The image ID follows the header, whose first byte is its length.
    const gssize end_of_header = 18;
    g_autofree char *stamp = stamp_new(content->settings->fingerprint);
    g_string_insert(file, end_of_header, stamp);
    file->str[0] = (char)strlen(stamp);
    stamp_seal_and_write(file, stream);
    return true;
}

bool encode_hdr(const FileContent *content, FILE *stream, GError **error) {
    const Image *image = content->layers[0].image;
    g_autoptr(GString) file = g_string_new(NULL);
    if (!stbi_write_hdr_to_func(append, file, image->width, image->height, CHANNELS, image->pixels))
        return fail(error);
    g_autofree char *stamp = stamp_new(content->settings->fingerprint);
    g_autofree char *comment = g_strdup_printf("# %s\n", stamp);
    g_string_insert(file, (gssize)strlen("#?RADIANCE\n"), comment);
    stamp_seal_and_write(file, stream);
    return true;
}
