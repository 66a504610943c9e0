#include "image/codecs/decoders.h"

#include <stb_image.h>
#include <string.h>

// Left to read from memory, stb_image takes a cut TGA for a whole one and never returns from a cut
// HDR. So it is fed from here, where running out is noticed.
typedef struct {
    const char *next;
    size_t left;
    bool ran_out;
} Source;

static void skip_bytes(void *context, int count) {
    Source *source = context;
    size_t skipped = MIN((size_t)count, source->left);
    source->next += skipped;
    source->left -= skipped;
}

// Fills up with line ends, which unlike zeros let every one of stb's loops finish.
static int read_bytes(void *context, char *bytes, int count) {
    Source *source = context;
    size_t available = MIN((size_t)count, source->left);
    source->ran_out |= count > 0 && available == 0;
    memcpy(bytes, source->next, available);
    memset(bytes + available, '\n', (size_t)count - available);
    skip_bytes(source, count);
    return count;
}

static int has_ended(void *context) {
    return ((const Source *)context)->ran_out;
}

bool decode_with_stb(const void *file, size_t size, Image *image, GError **error) {
    int channels = 0;
    if (!stbi_info_from_memory(file, (int)size, &image->width, &image->height, &channels))
        return error_set(error, STATUS_BAD_INPUT,
                         "not a PNG, EXR, JPEG, TGA or Radiance HDR image");
    if (!image_check_size(image->width, image->height, error))
        return false;
    const stbi_io_callbacks input = {read_bytes, skip_bytes, has_ended};
    Source source = {file, size, false};
    if (stbi_is_hdr_from_memory(file, (int)size)) {
        image->type = SAMPLE_F32;
        image->encoding = ENCODING_SCENE_LINEAR;
        image->pixels = stbi_loadf_from_callbacks(&input, &source, &image->width, &image->height,
                                                  &channels, STBI_rgb_alpha);
    } else {
        image->type = SAMPLE_U8;
        image->encoding = ENCODING_DISPLAY;
        image->pixels = stbi_load_from_callbacks(&input, &source, &image->width, &image->height,
                                                 &channels, STBI_rgb_alpha);
    }
    return (image->pixels && !source.ran_out) ||
           error_set(error, STATUS_BAD_INPUT, "damaged image: %s",
                     source.ran_out ? "the file is cut short" : stbi_failure_reason());
}
