// Reads the first picture of a TIFF. Grey and RGB are copied at their full depth. The rarer kinds,
// such as palettes and YCbCr, go through libtiff's own conversion to 8 bits.
#include "image/codecs/decoders.h"

#define IMATH_HALF_NO_LOOKUP_TABLE
#include <half.h>
#include <string.h>
#include <tiffio.h>

#include "image/profile.h"

enum { ALPHA = 3, ABSENT = -1, LONGEST_MESSAGE = 1024 };

typedef struct {
    const uint8_t *file;
    size_t size, place;
    char complaint[LONGEST_MESSAGE];
    bool has_lost_pixels;
    TIFF *tiff;
    uint16_t bits, samples, colors; // `colors` is 0 for the kinds that libtiff converts
    bool is_float, is_planar, is_premultiplied;
    int sources[4];                     // the sample for each of R, G, B and A, or ABSENT
    uint32_t block_width, block_height; // of a tile or a strip
} Reader;

static tmsize_t read_bytes(thandle_t context, void *bytes, tmsize_t size) {
    Reader *reader = context;
    size_t start = MIN(reader->place, reader->size);
    size_t count = MIN((size_t)size, reader->size - start);
    memcpy(bytes, reader->file + start, count);
    reader->place += count;
    return (tmsize_t)count;
}

static toff_t seek(thandle_t context, toff_t offset, int origin) {
    Reader *reader = context;
    size_t start = origin == SEEK_END ? reader->size : reader->place;
    return reader->place = offset + (origin == SEEK_SET ? 0 : start);
}

static toff_t measure(thandle_t context) {
    return ((const Reader *)context)->size;
}

static int leave_open(G_GNUC_UNUSED thandle_t context) {
    return 0;
}

// Keeps the first error in `complaint`.
G_GNUC_PRINTF(4, 0)
static int note_complaint(G_GNUC_UNUSED TIFF *tiff, void *complaint,
                          G_GNUC_UNUSED const char *module, const char *format, va_list values) {
    if (!*(char *)complaint)
        g_vsnprintf(complaint, LONGEST_MESSAGE, format, values);
    return true;
}

// libtiff passes on libjpeg's reports of lost pixels as warnings, and only as text.
G_GNUC_PRINTF(4, 0)
static int judge_warning(G_GNUC_UNUSED TIFF *tiff, void *context, const char *module,
                         const char *format, va_list values) {
    static const char corrupt[] = "Corrupt JPEG data: ";
    Reader *reader = context;
    if (g_strcmp0(module, "JPEGLib") != 0)
        return true;
    g_autofree char *message = g_strdup_vprintf(format, values);
    bool is_loss = g_str_has_prefix(message, "Premature end");
    if (g_str_has_prefix(message, corrupt))
        is_loss = !strstr(message, "extraneous") ||
                  g_ascii_strtoull(message + strlen(corrupt), NULL, 10) > JPEG_MOST_STRAY_BYTES;
    if (is_loss && !*reader->complaint)
        g_strlcpy(reader->complaint, message, sizeof reader->complaint);
    reader->has_lost_pixels |= is_loss;
    return true;
}

static bool fail(const Reader *reader, GError **error) {
    return error_set(error, STATUS_BAD_INPUT, "damaged or unsupported TIFF: %s",
                     *reader->complaint ? reader->complaint : "its pixels are incomplete");
}

static uint16_t short_field(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t long_field(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static void read_tags(TIFF *tiff, ImageTags *tags) {
    tags->orientation = short_field(tiff, TIFFTAG_ORIENTATION);
    float across = 0;
    float down = 0;
    TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &across);
    TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &down);
    image_tags_set_density(tags, across, down);
    uint32_t profile_size = 0;
    const void *profile = NULL;
    if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profile_size, &profile))
        tags->profile = g_bytes_new(profile, profile_size);
}

static uint16_t count_colors(const Reader *reader) {
    bool is_whole = short_field(reader->tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT;
    if (!(is_whole && (reader->bits == 8 || reader->bits == 16)) &&
        !(reader->is_float && (reader->bits == 16 || reader->bits == 32)))
        return 0;
    switch (short_field(reader->tiff, TIFFTAG_PHOTOMETRIC)) {
    case PHOTOMETRIC_MINISBLACK:
        return 1;
    case PHOTOMETRIC_RGB:
        return reader->samples >= 3 ? 3 : 0;
    case PHOTOMETRIC_SEPARATED:
        return reader->samples == 4 && reader->bits == 8 ? 4 : 0;
    default:
        return 0;
    }
}

static void read_layout(Reader *reader, const Image *image) {
    TIFF *tiff = reader->tiff;
    reader->bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE);
    reader->samples = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL);
    reader->is_float = short_field(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP;
    reader->is_planar = short_field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    reader->colors = count_colors(reader);
    for (int i = 0; i < 4; i++)
        reader->sources[i] = i < reader->colors ? i : i == ALPHA ? ABSENT : 0;
    // An extra sample of no stated meaning is a saved selection or the like, and not alpha.
    uint16_t count = 0;
    const uint16_t *meanings = NULL;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &meanings);
    for (int i = count - 1; i >= 0; i--) {
        if (meanings[i] != EXTRASAMPLE_ASSOCALPHA && meanings[i] != EXTRASAMPLE_UNASSALPHA)
            continue;
        reader->sources[ALPHA] = MAX(reader->samples - count + i, 0);
        reader->is_premultiplied = meanings[i] == EXTRASAMPLE_ASSOCALPHA;
    }
    bool is_tiled = TIFFIsTiled(tiff);
    reader->block_width = is_tiled ? long_field(tiff, TIFFTAG_TILEWIDTH) : (uint32_t)image->width;
    reader->block_height = long_field(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
}

// Fills one component of `count` pixels from every `step`th sample.
static void copy_samples(const Reader *reader, const void *from, size_t step, size_t count,
                         void *pixels, int component) {
    if (reader->bits == 8)
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)pixels)[4 * i + component] = ((const uint8_t *)from)[i * step];
    else if (!reader->is_float)
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)pixels)[4 * i + component] = ((const uint16_t *)from)[i * step];
    else
        for (size_t i = 0; i < count; i++)
            ((float *)pixels)[4 * i + component] =
                reader->bits == 16 ? imath_half_to_float(((const uint16_t *)from)[i * step])
                                   : ((const float *)from)[i * step];
}

static bool read_block(const Reader *reader, uint32_t left, uint32_t top, uint16_t plane,
                       uint8_t *block, const Image *image) {
    TIFF *tiff = reader->tiff;
    tmsize_t size = TIFFIsTiled(tiff)
                        ? TIFFReadTile(tiff, block, left, top, 0, plane)
                        : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block, -1);
    size_t step = reader->is_planar ? 1 : reader->samples;
    size_t row_bytes = step * reader->block_width * reader->bits / 8;
    uint32_t rows = MIN(reader->block_height, (uint32_t)image->height - top);
    if (size < 0 || (size_t)size < rows * row_bytes)
        return false;
    for (uint32_t y = 0; y < rows; y++, block += row_bytes) {
        for (int component = 0; component < 4; component++) {
            int sample = reader->sources[component] - plane;
            if (sample >= 0 && (size_t)sample < step)
                copy_samples(reader, block + sample * reader->bits / 8, step,
                             MIN(reader->block_width, (uint32_t)image->width - left),
                             image_pixel(image, (int)left, (int)(top + y)), component);
        }
    }
    return true;
}

static bool read_blocks(const Reader *reader, size_t block_bytes, const Image *image) {
    g_autofree uint8_t *block = g_try_malloc0(block_bytes);
    int planes = reader->is_planar ? MAX(reader->colors, reader->sources[ALPHA] + 1) : 1;
    for (int plane = 0; plane < planes; plane++)
        for (uint64_t top = 0; top < (uint64_t)image->height; top += reader->block_height)
            for (uint64_t left = 0; left < (uint64_t)image->width; left += reader->block_width)
                if (!block || !read_block(reader, left, top, (uint16_t)plane, block, image))
                    return false;
    return true;
}

static bool read_converted(Reader *reader, const Image *image) {
    reader->is_premultiplied = true;
    if (!TIFFRGBAImageOK(reader->tiff, reader->complaint) ||
        !TIFFReadRGBAImageOriented(reader->tiff, (uint32_t)image->width, (uint32_t)image->height,
                                   image->pixels, short_field(reader->tiff, TIFFTAG_ORIENTATION),
                                   true))
        return false;
    uint32_t *pixels = image->pixels;
    for (size_t i = 0; i < image_pixel_count(image); i++)
        pixels[i] = GUINT32_TO_LE(pixels[i]);
    return true;
}

static void premultiply(const Image *image) {
    float *samples = image->pixels;
    for (size_t i = 0; i < 4 * image_pixel_count(image); i++)
        samples[i] *= i % 4 == ALPHA ? 1 : samples[i | ALPHA];
}

// TIFF multiplies the encoded values by alpha, so that must be undone before they are decoded.
static void straighten(const Image *image) {
    unsigned white = image_white(image);
    for (size_t i = 0; i < 4 * image_pixel_count(image); i++) {
        unsigned alpha = image_level(image, i | ALPHA);
        if (i % 4 == ALPHA || alpha == 0 || alpha == white)
            continue;
        unsigned level = MIN((image_level(image, i) * white + alpha / 2) / alpha, white);
        if (image->type == SAMPLE_U8)
            ((uint8_t *)image->pixels)[i] = (uint8_t)level;
        else
            ((uint16_t *)image->pixels)[i] = (uint16_t)level;
    }
}

static bool allocate_opaque(const Reader *reader, Image *image, GError **error) {
    bool is_deep = reader->colors && reader->bits > 8;
    image->type = !is_deep ? SAMPLE_U8 : reader->is_float ? SAMPLE_F32 : SAMPLE_U16;
    image->encoding = image->type == SAMPLE_F32 ? ENCODING_SCENE_LINEAR : ENCODING_DISPLAY;
    if (!image_allocate(image, error))
        return false;
    if (image->type != SAMPLE_F32)
        memset(image->pixels, UINT8_MAX, image_pixel_count(image) * image_pixel_bytes(image));
    else
        for (size_t i = 0; i < image_pixel_count(image); i++)
            ((float *)image->pixels)[4 * i + ALPHA] = 1;
    return true;
}

static bool read_picture(Reader *reader, Image *image, ImageTags *tags, GError **error) {
    TIFF *tiff = reader->tiff;
    uint32_t width = long_field(tiff, TIFFTAG_IMAGEWIDTH);
    uint32_t height = long_field(tiff, TIFFTAG_IMAGELENGTH);
    if (!image_check_size(width, height, error))
        return false;
    // libtiff's conversion of Lab comes out too bright.
    uint16_t kind = short_field(tiff, TIFFTAG_PHOTOMETRIC);
    if (kind == PHOTOMETRIC_CIELAB || kind == PHOTOMETRIC_ICCLAB || kind == PHOTOMETRIC_ITULAB)
        return error_set(error, STATUS_BAD_INPUT,
                         "a TIFF in Lab colour is not read; save it as RGB");
    *image = (Image){.width = (int)width, .height = (int)height};
    read_layout(reader, image);
    uint64_t block_bytes = TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
    if (block_bytes > IMAGE_MAX_BLOCK_BYTES)
        return error_set(error, STATUS_BAD_INPUT,
                         "a strip or tile of the TIFF is past the limit of %d MB",
                         IMAGE_MAX_BLOCK_BYTES >> 20);
    if (!allocate_opaque(reader, image, error))
        return false;
    read_tags(tiff, tags);
    if (!(reader->colors ? read_blocks(reader, block_bytes, image)
                         : read_converted(reader, image)) ||
        reader->has_lost_pixels)
        return fail(reader, error);
    if (image->type == SAMPLE_F32 && !reader->is_premultiplied && reader->sources[ALPHA] != ABSENT)
        premultiply(image);
    else if (image->type != SAMPLE_F32 && reader->is_premultiplied)
        straighten(image);
    if (kind != PHOTOMETRIC_SEPARATED)
        return true;
    g_autoptr(GBytes) printer = g_steal_pointer(&tags->profile);
    return !reader->colors || profile_convert_inks(printer, image, error);
}

bool decode_tiff(const void *file, size_t size, Image *image, ImageTags *tags, GError **error) {
    Reader reader = {.file = file, .size = size};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, IMAGE_MAX_BLOCK_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_complaint, reader.complaint);
    TIFFOpenOptionsSetWarningHandlerExtR(options, judge_warning, &reader);
    // The file is opened to be read, so the function for writing is never called.
    reader.tiff = TIFFClientOpenExt("the file", "rm", &reader, read_bytes, read_bytes, seek,
                                    leave_open, measure, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!reader.tiff)
        return fail(&reader, error);
    bool decoded = read_picture(&reader, image, tags, error);
    TIFFClose(reader.tiff);
    return decoded;
}
