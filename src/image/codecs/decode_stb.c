// TGA and Radiance HDR.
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

// Returns how many numbers follow `key` in the text, up to `most`.
static int read_numbers(const char *header, const char *key, float *numbers, int most) {
    const char *found = strstr(header, key);
    const char *next = found ? found + strlen(key) : "";
    for (int count = 0; count < most; count++) {
        char *end = NULL;
        numbers[count] = (float)g_ascii_strtod(next, &end);
        if (end == next)
            return count;
        next = end;
    }
    return most;
}

// stb_image skips these lines of a Radiance header, which ends with an empty line.
static void read_radiance_tags(const char *file, size_t size, ImageTags *tags) {
    const char *end = memmem(file, size, "\n\n", 2);
    g_autofree char *header = g_strndup(file, end ? (size_t)(end - file) : 0);
    float numbers[8];
    if (read_numbers(header, "\nPIXASPECT=", numbers, 1) && numbers[0] > 0)
        tags->pixel_aspect = 1 / numbers[0]; // Radiance states height over width
    tags->has_chromaticities = read_numbers(header, "\nPRIMARIES=", numbers, 8) == 8;
    if (tags->has_chromaticities)
        memcpy(&tags->chromaticities, numbers, sizeof numbers);
}

bool decode_with_stb(const void *file, size_t size, Image *image, ImageTags *tags, GError **error) {
    int channels = 0;
    if (!stbi_info_from_memory(file, (int)size, &image->width, &image->height, &channels))
        return error_set(error, STATUS_BAD_INPUT,
                         "not a PNG, EXR, JPEG, TIFF, WebP, TGA or Radiance HDR image");
    if (!image_check_size(image->width, image->height, error))
        return false;
    const stbi_io_callbacks input = {read_bytes, skip_bytes, has_ended};
    Source source = {file, size, false};
    if (stbi_is_hdr_from_memory(file, (int)size)) {
        read_radiance_tags(file, size, tags);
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
