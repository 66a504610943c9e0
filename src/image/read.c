#include "image/read.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "image/codecs/decode.h"
#include "image/exr/decode_exr.h"
#include "image/halves.h"
#include "image/light.h"
#include "image/orient.h"
#include "image/resample.h"

enum { BLOCK = 64 };

GBytes *image_read_bytes(const char *path, GError **error) {
    struct stat status;
    const char *problem = NULL;
    g_autoptr(GError) cause = NULL;
    char *bytes = NULL;
    size_t size = 0;
    if (stat(path, &status) != 0)
        problem = g_strerror(errno);
    else if (!S_ISREG(status.st_mode))
        problem = "not a regular file";
    else if (status.st_size > INT_MAX)
        problem = "the file is past the limit of 2 GB";
    else if (!g_file_get_contents(path, &bytes, &size, &cause))
        problem = cause->message;
    else
        return g_bytes_new_take(bytes, size);
    error_set(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, problem);
    return NULL;
}

// Makes `image` from an upright picture, whose pixels it may take. `size` is what it should be.
typedef bool Conversion(Image *stored, const ImageTags *tags, const int size[2], Image *image,
                        GError **error);

static bool has_size(const Image *image, const int size[2]) {
    return image->width == size[0] && image->height == size[1];
}

static bool hand_over(Image *stored, Image *image) {
    *image = *stored;
    stored->pixels = NULL;
    return true;
}

static bool decode_light(Image *stored, const LightDecoder *decoder, const int size[2],
                         Image *image, GError **error) {
    if (stored->type != SAMPLE_F32 || !has_size(stored, size))
        return light_decoder_resample(decoder, size[0], size[1], image, error);
    for (int y = 0; y < stored->height; y++)
        light_decoder_read(decoder, y, image_row(stored, y));
    return hand_over(stored, image);
}

INLINED void make_samples_finite(float *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        samples[i] = fabsf(samples[i]) <= FLT_MAX ? samples[i] : samples[i] > 0 ? LARGEST_HALF : 0;
}

// One bad sample in a plate would otherwise spread through filtering and glow.
WIDE static void make_finite(Image *image) {
    size_t count = image->type == SAMPLE_F32 ? 4 * image_pixel_count(image) : 0;
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK)
        make_samples_finite((float *)image->pixels + i, BLOCK);
    make_samples_finite((float *)image->pixels + i, count - i);
}

static bool to_compact_light(Image *stored, const ImageTags *tags, const int size[2], Image *image,
                             GError **error) {
    make_finite(stored);
    g_autoptr(LightDecoder) decoder = light_decoder_new(stored, tags, error);
    if (decoder && has_size(stored, size) && light_decoder_is_plain(decoder))
        return hand_over(stored, image);
    return decoder && decode_light(stored, decoder, size, image, error);
}

static bool resample_mask(Mask mask, const int size[2], Image *image, GError **error) {
    return resample(&(RowSource){mask.stored->width, mask.stored->height, mask_read, &mask},
                    size[0], size[1], image, error);
}

static bool to_compact_mask(Image *stored, G_GNUC_UNUSED const ImageTags *tags, const int size[2],
                            Image *image, GError **error) {
    return has_size(stored, size) ? hand_over(stored, image)
                                  : resample_mask(mask_of(stored, MASK_AUTO), size, image, error);
}

// For an image of whole numbers.
WIDE static bool is_opaque(const Image *image) {
    const uint8_t *bytes = image->pixels;
    size_t size = image_pixel_count(image) * image_pixel_bytes(image);
    uint16_t shared[BLOCK / 2]; // the bits that every block has
    memset(shared, UINT8_MAX, sizeof shared);
    size_t done = 0;
    for (; done + BLOCK <= size; done += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            ((uint8_t *)shared)[i] &= bytes[done + i];
    for (size_t i = 0; done + i < size; i++)
        ((uint8_t *)shared)[i] &= bytes[done + i];
    Image sum = {.type = image->type, .pixels = shared};
    for (size_t i = 0; i < BLOCK / image_pixel_bytes(image); i++)
        if (image_level(&sum, 4 * i + 3) != image_white(image))
            return false;
    return true;
}

static bool to_plate(Image *stored, const ImageTags *tags, const int size[2], Image *image,
                     GError **error) {
    make_finite(stored);
    g_autoptr(LightDecoder) decoder = light_decoder_new(stored, tags, error);
    if (!decoder)
        return false;
    if (stored->type != SAMPLE_U8 || !has_size(stored, size) || !light_decoder_is_plain(decoder) ||
        !is_opaque(stored))
        return decode_light(stored, decoder, size, image, error);
    stored->encoding = ENCODING_FLATTENED;
    return hand_over(stored, image);
}

// In place, as the result is half as large.
static void encode_with_straight_alpha(Image *image) {
    for (size_t i = 0; i < image_pixel_count(image); i++) {
        vec4s light;
        memcpy(&light, (const vec4s *)image->pixels + i, sizeof light);
        uint16_t levels[4];
        for (int channel = 0; channel < 4; channel++) {
            float value = channel == 3 ? light.w : color_encode_srgb(light.raw[channel] / light.w);
            levels[channel] = (uint16_t)lrintf(value > 0 ? MIN(value, 1) * UINT16_MAX : 0);
        }
        memcpy((uint16_t *)image->pixels + 4 * i, levels, sizeof levels);
    }
    image->type = SAMPLE_U16;
    image->encoding = ENCODING_DISPLAY;
}

static bool to_standard(Image *stored, const ImageTags *tags, const int size[2], Image *image,
                        GError **error) {
    g_autoptr(LightDecoder) decoder = light_decoder_new(stored, tags, error);
    if (!decoder)
        return false;
    if (has_size(stored, size) && light_decoder_is_plain(decoder))
        return hand_over(stored, image);
    // Such alpha blends encoded values, which a picture of light cannot say.
    bool has_display_alpha = stored->encoding == ENCODING_DISPLAY && !is_opaque(stored);
    if (!decode_light(stored, decoder, size, image, error))
        return false;
    if (has_display_alpha)
        encode_with_straight_alpha(image);
    return true;
}

// Pixels become square by stretching, which loses no detail.
static bool find_square_size(const Image *stored, double aspect, int size[2], GError **error) {
    // Densities are rounded to whole dots a metre or an inch.
    if (!(aspect > 0) || fabs(aspect - 1) < 0.005)
        aspect = 1;
    size[0] = (int)fmin(round(stored->width * fmax(aspect, 1)), INT_MAX);
    size[1] = (int)fmin(round(stored->height / fmin(aspect, 1)), INT_MAX);
    if (image_check_size(size[0], size[1], error))
        return true;
    g_prefix_error(error, "with its pixel aspect of %g, ", aspect);
    return false;
}

// The result has square pixels.
static bool convert(Image *stored, ImageTags *tags, Conversion *conversion, Image *image,
                    GError **error) {
    int size[2];
    *image = (Image){0};
    return orient_upright(stored, tags, error) &&
           find_square_size(stored, tags->pixel_aspect, size, error) &&
           conversion(stored, tags, size, image, error);
}

static bool blame(const char *path, GError **error) {
    g_prefix_error(error, "cannot read %s: ", path);
    return false;
}

static bool read_stored(const char *path, Image *stored, ImageTags *tags, GError **error) {
    g_autoptr(GBytes) file = image_read_bytes(path, error);
    return file && (decode_picture(file, stored, tags, error) || blame(path, error));
}

static bool read_and_convert(const char *path, Conversion *conversion, Image *image,
                             GError **error) {
    g_auto(Image) stored = {0};
    g_auto(ImageTags) tags = {0};
    *image = (Image){0};
    return read_stored(path, &stored, &tags, error) &&
           (convert(&stored, &tags, conversion, image, error) || blame(path, error));
}

bool image_decode(GBytes *file, Image *image, GError **error) {
    g_auto(Image) stored = {0};
    g_auto(ImageTags) tags = {0};
    *image = (Image){0};
    return decode_picture(file, &stored, &tags, error) &&
           convert(&stored, &tags, to_standard, image, error);
}

bool image_read(const char *path, Image *image, GError **error) {
    return read_and_convert(path, to_standard, image, error);
}

bool image_read_light(const char *path, Image *image, GError **error) {
    return read_and_convert(path, to_compact_light, image, error);
}

bool image_read_mask(const char *path, Image *image, GError **error) {
    return read_and_convert(path, to_compact_mask, image, error);
}

static double aspect_of(const Image *stored, const ImageTags *tags) {
    return (tags->pixel_aspect > 0 ? tags->pixel_aspect : 1) * stored->width / stored->height;
}

bool image_fit_footage(Image *stored, ImageTags *tags, const int frame[2],
                       const MaskChannel *channel, Image *image, double *aspect, GError **error) {
    *image = (Image){0};
    if (!orient_upright(stored, tags, error))
        return false;
    *aspect = aspect_of(stored, tags);
    int size[2] = {MIN(stored->width, frame[0]), MIN(stored->height, frame[1])};
    return channel ? resample_mask(mask_of(stored, *channel), size, image, error)
                   : to_plate(stored, tags, size, image, error);
}

static bool read_footage(const char *path, const int frame[2], const MaskChannel *channel,
                         Image *image, double *aspect, GError **error) {
    g_auto(Image) stored = {0};
    g_auto(ImageTags) tags = {0};
    *image = (Image){0};
    return read_stored(path, &stored, &tags, error) &&
           (image_fit_footage(&stored, &tags, frame, channel, image, aspect, error) ||
            blame(path, error));
}

bool image_read_plate(const char *path, const int size[2], Image *image, double *aspect,
                      GError **error) {
    return read_footage(path, size, NULL, image, aspect, error);
}

bool image_read_matte(const char *path, const int size[2], MaskChannel channel, Image *image,
                      double *aspect, GError **error) {
    return read_footage(path, size, &channel, image, aspect, error);
}

static bool has_colors(const Image *image) {
    const vec4s *pixels = image->pixels;
    for (size_t i = 0; i < image_pixel_count(image); i++)
        if (pixels[i].g > 0 && pixels[i].g != pixels[i].r)
            return true;
    return false;
}

static bool decode_depth(GBytes *file, const char *channel, Image *stored, ImageTags *tags,
                         GError **error) {
    size_t size = 0;
    const void *bytes = g_bytes_get_data(file, &size);
    if (size < strlen(EXR_SIGNATURE) || memcmp(bytes, EXR_SIGNATURE, strlen(EXR_SIGNATURE)) != 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "a depth pass must be an EXR file, as no other holds distances");
    return decode_exr_depth(bytes, size, channel, stored, tags, error) &&
           (!has_colors(stored) ||
            error_set(error, STATUS_BAD_INPUT,
                      "it holds colours and no depth; render it with a Z pass"));
}

bool image_read_depth(const char *path, const char *channel, Image *image, double *aspect,
                      GError **error) {
    g_auto(Image) stored = {0};
    g_auto(ImageTags) tags = {0};
    *image = (Image){0};
    g_autoptr(GBytes) file = image_read_bytes(path, error);
    if (!file)
        return false;
    if (!decode_depth(file, channel, &stored, &tags, error))
        return blame(path, error);
    *aspect = aspect_of(&stored, &tags);
    return hand_over(&stored, image);
}

MaskChannel image_find_mask_channel(const char *path) {
    g_auto(Image) stored = {0};
    g_auto(ImageTags) tags = {0};
    return read_stored(path, &stored, &tags, NULL) ? mask_find_channel(&stored) : MASK_AUTO;
}

GStrv image_layer_names(GBytes *file) {
    return decode_exr_layer_names(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

bool image_decode_layers(GBytes *file, const char *const *names, int count, Image *images,
                         GError **error) {
    g_autofree ImageTags *tags = g_new0(ImageTags, count); // an EXR has no profile to free
    if (!decode_exr_layers(g_bytes_get_data(file, NULL), g_bytes_get_size(file), names, count,
                           images, tags, error))
        return false;
    for (int i = 0; i < count; i++) {
        g_auto(Image) stored = images[i];
        images[i] = (Image){0};
        if (!convert(&stored, &tags[i], to_standard, &images[i], error))
            return false;
    }
    return true;
}
