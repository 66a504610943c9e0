#include "image/codecs/decoders.h"

#include <png.h>
#include <string.h>

#include "image/codecs/encoders.h"
#include "image/codecs/exif.h"

typedef struct {
    const uint8_t *next;
    size_t left;
} Source;

static void stop_reading(png_structp png, const char *message) {
    error_set(png_get_error_ptr(png), STATUS_BAD_INPUT, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message) {}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    Source *source = png_get_io_ptr(png);
    if (size > source->left)
        png_error(png, "the file is cut short");
    memcpy(bytes, source->next, size);
    source->next += size;
    source->left -= size;
}

static Encoding find_encoding(png_structp png, png_infop info) {
    png_textp texts = NULL;
    int count = png_get_text(png, info, &texts, NULL);
    for (int i = 0; i < count; i++)
        if (strcmp(texts[i].key, PNG_PREMULTIPLIED_KEYWORD) == 0)
            return ENCODING_PREMULTIPLIED;
    return ENCODING_DISPLAY;
}

static void read_color_tags(png_structp png, png_infop info, ImageTags *tags) {
    png_bytep profile = NULL;
    png_uint_32 profile_size = 0;
    if (png_get_iCCP(png, info, &(png_charp){NULL}, &(int){0}, &profile, &profile_size))
        tags->profile = g_bytes_new(profile, profile_size);
    if (png_get_valid(png, info, PNG_INFO_sRGB))
        return;
    // A gamma of 2.2 is how programs say sRGB to readers that know no other tag.
    double encoding_gamma = 0;
    if (png_get_gAMA(png, info, &encoding_gamma) && encoding_gamma > 0)
        tags->gamma = fabs(1 / encoding_gamma - 2.2) < 0.025 ? 0 : 1 / encoding_gamma;
    double xy[8];
    if (!png_get_cHRM(png, info, &xy[6], &xy[7], &xy[0], &xy[1], &xy[2], &xy[3], &xy[4], &xy[5]))
        return;
    tags->has_chromaticities = true;
    tags->chromaticities =
        (Chromaticities){{xy[0], xy[1]}, {xy[2], xy[3]}, {xy[4], xy[5]}, {xy[6], xy[7]}};
}

static void read_tags(png_structp png, png_infop info, ImageTags *tags) {
    png_bytep exif = NULL;
    png_uint_32 exif_size = 0;
    if (png_get_eXIf_1(png, info, &exif_size, &exif))
        exif_read_tags(exif, exif_size, tags);
    png_uint_32 across = 0;
    png_uint_32 down = 0;
    png_get_pHYs(png, info, &across, &down, NULL);
    image_tags_set_density(tags, across, down);
    read_color_tags(png, info, tags);
}

static bool read_as_rgba(png_structp png, png_infop info, Image *image, GError **error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    *image = (Image){.width = (int)png_get_image_width(png, info),
                     .height = (int)png_get_image_height(png, info),
                     .type = png_get_bit_depth(png, info) == 16 ? SAMPLE_U16 : SAMPLE_U8,
                     .encoding = find_encoding(png, info)};
    if (!image_check_size(image->width, image->height, error) || !image_allocate(image, error))
        return false;
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, image_row(image, y), NULL);
    png_read_end(png, info);
    return true;
}

static bool read_or_catch(png_structp png, png_infop info, Image *image, GError **error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_as_rgba(png, info, image, error);
}

bool decode_png(const void *file, size_t size, Image *image, ImageTags *tags, GError **error) {
    Source source = {file, size};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)error, stop_reading, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    bool decoded = info ? read_or_catch(png, info, image, error)
                        : error_set(error, STATUS_BAD_INPUT, "not enough memory");
    if (decoded)
        read_tags(png, info, tags);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
