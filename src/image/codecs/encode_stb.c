// JPEG, TGA and Radiance HDR come from stb_image_write; a stamp is then let into each header.
#include "image/codecs/encoders.h"

#include <stb_image_write.h>
#include <string.h>

#include "image/codecs/stamp.h"

// Above 90, stb keeps colour at full resolution, which small sparks need.
enum { DEFAULT_JPEG_QUALITY = 92, CHANNELS = 4 };

static void append(void *file, void *bytes, int size) {
    // A JPEG arrives one byte at a time.
    if (size == 1)
        g_string_append_c((GString *)file, *(char *)bytes);
    else
        g_string_append_len(file, bytes, size);
}

static bool seal_and_write(GString *file, FILE *stream) {
    stamp_seal(file);
    (void)fwrite(file->str, 1, file->len, stream);
    return true;
}

static bool fail(GError **error) {
    return error_set(error, STATUS_WRITE_FAILED, "not enough memory to encode the image");
}

bool encode_jpeg(const FileContent *content, FILE *stream, GError **error) {
    const Image *image = content->layers[0].image;
    int quality = content->settings->quality ? content->settings->quality : DEFAULT_JPEG_QUALITY;
    g_autoptr(GString) file = g_string_new(NULL);
    if (!stbi_write_jpg_to_func(append, file, image->width, image->height, CHANNELS, image->pixels,
                                quality))
        return fail(error);
    const gssize end_of_jfif_segment = 20;
    g_autofree char *stamp = stamp_new(content->settings->fingerprint);
    const uint8_t comment_segment[] = {0xff, 0xfe, 0, (uint8_t)(strlen(stamp) + 2)};
    g_string_insert(file, end_of_jfif_segment, stamp);
    g_string_insert_len(file, end_of_jfif_segment, (const char *)comment_segment,
                        sizeof comment_segment);
    return seal_and_write(file, stream);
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
    return seal_and_write(file, stream);
}

bool encode_hdr(const FileContent *content, FILE *stream, GError **error) {
    const Image *image = content->layers[0].image;
    g_autoptr(GString) file = g_string_new(NULL);
    if (!stbi_write_hdr_to_func(append, file, image->width, image->height, CHANNELS, image->pixels))
        return fail(error);
    g_autofree char *stamp = stamp_new(content->settings->fingerprint);
    g_autofree char *comment = g_strdup_printf("# %s\n", stamp);
    g_string_insert(file, (gssize)strlen("#?RADIANCE\n"), comment);
    return seal_and_write(file, stream);
}
