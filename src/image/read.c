#include "image/read.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/color.h"
#include "image/codecs/decoders.h"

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

bool image_decode(GBytes *file, Image *image, GError **error) {
    size_t size = 0;
    const void *bytes = g_bytes_get_data(file, &size);
    *image = (Image){0};
    bool decoded = false;
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        decoded = decode_png(bytes, size, image, error);
    else if (size >= 4 && memcmp(bytes, "v/1\x01", 4) == 0)
        decoded = decode_exr(bytes, size, image, error);
    else
        decoded = decode_with_stb(bytes, size, image, error);
    if (!decoded)
        image_clear(image);
    return decoded;
}

bool image_read(const char *path, Image *image, GError **error) {
    g_autoptr(GBytes) file = image_read_bytes(path, error);
    if (!file)
        return false;
    if (image_decode(file, image, error))
        return true;
    g_prefix_error(error, "cannot read %s: ", path);
    return false;
}

// One bad sample in a plate would otherwise spread through filtering and glow.
static void make_finite(Image *image) {
    const float brightest = 65504;
    float *samples = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height * 4; i++)
        if (!isfinite(samples[i]))
            samples[i] = samples[i] > 0 ? brightest : 0;
}

static void decode_and_premultiply(const Image *stored, Image *light) {
    int largest = stored->type == SAMPLE_U8 ? UINT8_MAX : UINT16_MAX;
    g_autofree float *decoded = g_new(float, largest + 1);
    for (int code = 0; code <= largest; code++)
        decoded[code] = color_decode_srgb((float)code / (float)largest);
    float *out = light->pixels;
    for (size_t i = 0; i < (size_t)stored->width * (size_t)stored->height * 4; i += 4) {
        float alpha = (float)image_code(stored, i + 3) / (float)largest;
        float weight = stored->encoding == ENCODING_PREMULTIPLIED ? 1 : alpha;
        for (size_t channel = i; channel < i + 3; channel++)
            out[channel] = decoded[image_code(stored, channel)] * weight;
        out[i + 3] = alpha;
    }
}

static bool take_as_light(Image *stored, Image *image, GError **error) {
    *image = (Image){stored->width, stored->height, SAMPLE_F32, ENCODING_SCENE_LINEAR, NULL};
    if (stored->type == SAMPLE_F32) {
        image->pixels = g_steal_pointer(&stored->pixels);
        make_finite(image);
        return true;
    }
    if (!image_allocate(image, error))
        return false;
    decode_and_premultiply(stored, image);
    return true;
}

bool image_read_light(const char *path, Image *image, GError **error) {
    g_auto(Image) stored = {0};
    return image_read(path, &stored, error) && take_as_light(&stored, image, error);
}

static bool is_opaque_bytes(const Image *image) {
    const uint8_t *bytes = image->pixels;
    bool opaque = image->type == SAMPLE_U8;
    for (size_t i = 0; opaque && i < (size_t)image->width * (size_t)image->height; i++)
        opaque = bytes[4 * i + 3] == UINT8_MAX;
    return opaque;
}

bool image_read_plate(const char *path, Image *image, GError **error) {
    g_auto(Image) stored = {0};
    if (!image_read(path, &stored, error))
        return false;
    if (!is_opaque_bytes(&stored))
        return take_as_light(&stored, image, error);
    *image = stored;
    image->encoding = ENCODING_FLATTENED;
    stored.pixels = NULL;
    return true;
}

static float stored_sample(const Image *image, size_t index) {
    if (image->type == SAMPLE_F32)
        return ((const float *)image->pixels)[index];
    return (float)image_code(image, index) / (image->type == SAMPLE_U8 ? UINT8_MAX : UINT16_MAX);
}

static float stored_grey(const Image *image, size_t pixel) {
    return (stored_sample(image, 4 * pixel) + stored_sample(image, 4 * pixel + 1) +
            stored_sample(image, 4 * pixel + 2)) /
           3;
}

// Rotoscoping tools draw the shape in alpha alone and leave the colour black.
static bool has_only_alpha(const Image *image) {
    bool any_clear = false;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        if (stored_grey(image, i) > 0)
            return false;
        any_clear |= stored_sample(image, 4 * i + 3) < 1;
    }
    return any_clear;
}

bool image_read_mask(const char *path, Image *image, GError **error) {
    g_auto(Image) stored = {0};
    if (!image_read(path, &stored, error))
        return false;
    *image = (Image){stored.width, stored.height, SAMPLE_F32, ENCODING_SCENE_LINEAR, NULL};
    if (!image_allocate(image, error))
        return false;
    bool only_alpha = has_only_alpha(&stored);
    bool is_straight = stored.encoding == ENCODING_DISPLAY;
    float *out = image->pixels;
    for (size_t i = 0; i < (size_t)stored.width * (size_t)stored.height; i++, out += 4) {
        float alpha = stored_sample(&stored, 4 * i + 3);
        float share = only_alpha ? alpha : stored_grey(&stored, i) * (is_straight ? alpha : 1);
        out[0] = out[1] = out[2] = out[3] = share > 0 ? MIN(share, 1) : 0; // also for a NaN
    }
    return true;
}
