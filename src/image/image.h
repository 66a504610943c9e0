// Pixels in memory: RGBA, top row first, rows packed tightly.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// In the machine's byte order. Halves are only for frames on their way to an EXR file.
typedef enum { SAMPLE_U8, SAMPLE_U16, SAMPLE_F32, SAMPLE_F16 } SampleType;

// What the four numbers of a pixel mean.
typedef enum {
    ENCODING_DISPLAY,       // sRGB, straight alpha that suits blending of encoded values
    ENCODING_LINEAR_ALPHA,  // sRGB, straight alpha that suits blending of light
    ENCODING_PREMULTIPLIED, // sRGB of the picture over black, and true coverage
    ENCODING_FLATTENED,     // sRGB of the picture over black, and alpha 1
    ENCODING_SCENE_LINEAR,  // premultiplied light with no tone map; floats only
} Encoding;

typedef struct {
    int width, height;
    SampleType type;
    Encoding encoding;
    void *pixels;
} Image;

static inline size_t image_pixel_bytes(const Image *image) {
    return image->type == SAMPLE_F16 ? 8 : (size_t)4 << image->type;
}

static inline size_t image_row_bytes(const Image *image) {
    return (size_t)image->width * image_pixel_bytes(image);
}

static inline void *image_row(const Image *image, int y) {
    return (uint8_t *)image->pixels + (size_t)y * image_row_bytes(image);
}

static inline void *image_pixel(const Image *image, int x, int y) {
    return (uint8_t *)image_row(image, y) + (size_t)x * image_pixel_bytes(image);
}

static inline size_t image_pixel_count(const Image *image) {
    return (size_t)image->width * (size_t)image->height;
}

// A sample of a SAMPLE_U8 or SAMPLE_U16 image, counted from the first pixel's red.
static inline unsigned image_level(const Image *image, size_t index) {
    return image->type == SAMPLE_U8 ? ((const uint8_t *)image->pixels)[index]
                                    : ((const uint16_t *)image->pixels)[index];
}

// The highest level of such an image.
static inline unsigned image_white(const Image *image) {
    return image->type == SAMPLE_U8 ? UINT8_MAX : UINT16_MAX;
}

// A sample of any image, with 1 for white.
static inline float image_sample(const Image *image, size_t index) {
    return image->type == SAMPLE_F32 ? ((const float *)image->pixels)[index]
                                     : (float)image_level(image, index) / (float)image_white(image);
}

enum { IMAGE_MAX_SIDE = 16384, IMAGE_MAX_PIXELS = 8192 * 8192 };

// Refuses a size past those limits, or with no pixels.
bool image_check_size(int64_t width, int64_t height, GError **error);

// The most that a reader unpacks at once, whatever a file's header asks for.
enum { IMAGE_MAX_BLOCK_BYTES = 1 << 30 };

// Allocates `pixels` for the size and type that are already filled in.
bool image_allocate(Image *image, GError **error);

// The same for a picture that may stay mostly empty. It starts so, and only the parts that are
// written to take up memory.
bool image_allocate_sparse(Image *image, GError **error);

void image_clear(Image *image);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Image, image_clear)
