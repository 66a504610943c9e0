#include "image/codecs/decoders.h"

#include <png.h>
#include <string.h>

#include "image/codecs/encoders.h"
#include "image/codecs/exif.h"
#include "image/png/chunk.h"
#include "image/png/quick_rows.h"
#include "image/primaries.h"

typedef struct {
    const uint8_t *next;
    size_t left;
    bool has_damaged_profile;
    GError **error;
} Source;

static void stop_reading(png_structp png, const char *message) {
    const Source *source = png_get_error_ptr(png);
    error_set(source->error, STATUS_BAD_INPUT, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

// libpng drops a damaged profile with only a warning. It also drops sound ones that are common and
// do no harm: a second one, and one for RGB that was left on a grey picture.
static void judge_warning(png_structp png, const char *message) {
    Source *source = png_get_error_ptr(png);
    source->has_damaged_profile |= g_str_has_prefix(message, "iCCP: ") &&
                                   !strstr(message, "too many profiles") &&
                                   !strstr(message, "not permitted on grayscale");
}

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
    else if (((const Source *)png_get_error_ptr(png))->has_damaged_profile)
        tags->profile = g_bytes_new_static("", 1); // refused wherever colour matters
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

// The chunk cICP, with the numbers of ITU-T H.273, comes before all other colour tags. Programs
// disagree on what the curves of video mean on a screen, so those are left to the other tags.
static bool read_color_codes(png_structp png, png_infop info, ImageTags *tags, GError **error) {
    enum { PRIMARIES, CURVE, MATRIX, IS_FULL_RANGE, CODE_COUNT };
    enum { LINEAR = 8, SRGB = 13, PQ = 16, HLG = 18 };
    png_unknown_chunkp chunk = NULL;
    if (!png_get_unknown_chunks(png, info, &chunk) || chunk->size != CODE_COUNT)
        return true;
    int curve = chunk->data[CURVE];
    if (curve == PQ || curve == HLG || !chunk->data[IS_FULL_RANGE])
        return tags->profile ||
               error_set(error, STATUS_BAD_INPUT,
                         "a PNG in PQ, HLG or video range is not read; convert it to EXR or sRGB");
    const Chromaticities *space = primaries_of_code(chunk->data[PRIMARIES]);
    if (space && (curve == LINEAR || curve == SRGB)) {
        g_clear_pointer(&tags->profile, g_bytes_unref);
        tags->gamma = curve == LINEAR ? 1 : 0;
    }
    if (space) {
        tags->has_chromaticities = true;
        tags->chromaticities = *space;
    }
    return true;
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

// libpng has read as far as the type of the first IDAT.
static bool read_quickly(png_structp png, png_infop info, const Image *image) {
    const Source *source = png_get_io_ptr(png);
    const size_t head_bytes = 2 * (size_t)PNG_FIELD_BYTES;
    int channels = png_get_channels(png, info);
    return channels >= 3 && png_get_interlace_type(png, info) == PNG_INTERLACE_NONE &&
           !png_get_valid(png, info, PNG_INFO_tRNS) &&
           png_read_rows_quickly(source->next - head_bytes, source->left + head_bytes, channels,
                                 image);
}

static bool read_as_rgba(png_structp png, png_infop info, Image *image, GError **error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "cICP", 1);
    png_read_info(png, info);
    *image = (Image){.width = (int)png_get_image_width(png, info),
                     .height = (int)png_get_image_height(png, info),
                     .type = png_get_bit_depth(png, info) == 16 ? SAMPLE_U16 : SAMPLE_U8,
                     .encoding = find_encoding(png, info)};
    if (!image_check_size(image->width, image->height, error) || !image_allocate(image, error))
        return false;
    if (read_quickly(png, info, image))
        return true;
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
    Source source = {file, size, .error = error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, stop_reading, judge_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    bool decoded = info ? read_or_catch(png, info, image, error)
                        : error_set(error, STATUS_BAD_INPUT, "not enough memory");
    if (decoded)
        read_tags(png, info, tags);
    decoded = decoded && read_color_codes(png, info, tags, error);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
