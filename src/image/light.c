#include "image/light.h"

#include <string.h>

#include "image/profile.h"
#include "image/resample.h"
#include "image/wide.h"

// A whole-number sample goes through its channel's table, and then through the matrix or, in the
// few cases where tables cannot stand for it, through the profile.
struct LightDecoder {
    const Image *stored;
    double gamma;
    Profile *profile;
    bool needs_profile, has_own_curves, has_matrix;
    mat3s matrix;
    float *tables[3];
};

static float decode_sample(const LightDecoder *decoder, int channel, float stored) {
    if (decoder->needs_profile)
        return stored;
    if (!decoder->has_own_curves)
        return color_decode_srgb(stored);
    return decoder->profile ? profile_curve(decoder->profile, channel, stored)
                            : powf(stored, (float)decoder->gamma);
}

// The many profiles of sRGB all differ a little. Their pictures should come through unchanged.
static bool has_srgb_curves(const Profile *profile) {
    for (int channel = 0; channel < 3; channel++) {
        for (int level = 0; level <= UINT8_MAX; level++) {
            float light = profile_curve(profile, channel, (float)level / UINT8_MAX);
            if (!(fabsf(color_encode_srgb(light) * UINT8_MAX - (float)level) < 0.5F))
                return false;
        }
    }
    return true;
}

static bool is_identity(const mat3s *matrix) {
    for (int i = 0; i < 9; i++)
        if (!(fabsf(matrix->raw[i / 3][i % 3] - (i % 4 == 0 ? 1.0F : 0)) < 0.002F))
            return false;
    return true;
}

static bool follow_profile(LightDecoder *decoder, GBytes *bytes, GError **error) {
    decoder->profile = profile_open(bytes, error);
    if (!decoder->profile)
        return false;
    decoder->needs_profile =
        decoder->stored->type == SAMPLE_F32 || !profile_has_curves(decoder->profile);
    if (!decoder->needs_profile) {
        decoder->has_own_curves = !has_srgb_curves(decoder->profile);
        decoder->matrix = profile_matrix(decoder->profile);
    }
    return true;
}

static bool follow_tags(LightDecoder *decoder, const ImageTags *tags, GError **error) {
    if (tags->profile)
        return follow_profile(decoder, tags->profile, error);
    decoder->gamma = tags->gamma;
    decoder->has_own_curves = tags->gamma > 0;
    return !tags->has_chromaticities ||
           color_conversion(&tags->chromaticities, color_chromaticities(COLOR_REC709),
                            &decoder->matrix) ||
           error_set(error, STATUS_BAD_INPUT, "its chromaticities describe no colour space");
}

static void fill_tables(LightDecoder *decoder) {
    unsigned white = image_white(decoder->stored);
    bool channels_differ = decoder->profile && decoder->has_own_curves;
    float *table = g_new(float, (channels_differ ? 3 : 1) * (white + 1));
    decoder->tables[0] = decoder->tables[1] = decoder->tables[2] = table;
    for (int channel = 0; channel < (channels_differ ? 3 : 1); channel++) {
        decoder->tables[channel] = table;
        for (unsigned level = 0; level <= white; level++)
            *table++ = decode_sample(decoder, channel, (float)level / (float)white);
    }
}

LightDecoder *light_decoder_new(const Image *stored, const ImageTags *tags, GError **error) {
    g_autoptr(LightDecoder) decoder = g_new(LightDecoder, 1);
    *decoder = (LightDecoder){.stored = stored, .matrix = glms_mat3_identity()};
    if (!follow_tags(decoder, tags, error))
        return NULL;
    decoder->has_matrix = !is_identity(&decoder->matrix);
    if (stored->type != SAMPLE_F32)
        fill_tables(decoder);
    return g_steal_pointer(&decoder);
}

LightDecoder *light_decoder_new_plain(const Image *stored) {
    return light_decoder_new(stored, &(ImageTags){0}, NULL);
}

void light_decoder_free(LightDecoder *decoder) {
    g_clear_pointer(&decoder->profile, profile_free);
    g_free(decoder->tables[0]);
    g_free(decoder);
}

bool light_decoder_is_plain(const LightDecoder *decoder) {
    return !decoder->needs_profile && !decoder->has_own_curves && !decoder->has_matrix;
}

INLINED vec4s look_up(const LightDecoder *decoder, const Image *image, size_t pixel) {
    size_t i = 4 * pixel;
    vec4s light = {{decoder->tables[0][image_level(image, i)],
                    decoder->tables[1][image_level(image, i + 1)],
                    decoder->tables[2][image_level(image, i + 2)], 1}};
    if (image_level(image, i + 3) != image_white(image)) {
        float alpha = (float)image_level(image, i + 3) / (float)image_white(image);
        light = glms_vec4_scale(light, image->encoding == ENCODING_PREMULTIPLIED ? 1 : alpha);
        light.w = alpha;
    }
    return light;
}

// `type` is a constant where this is called, which takes the choice out of the loop.
INLINED void look_up_row(const LightDecoder *decoder, SampleType type, int y, float *restrict row) {
    const Image *stored = decoder->stored;
    const Image line = {stored->width, 1, type, stored->encoding, image_row(stored, y)};
    for (size_t x = 0; x < (size_t)line.width; x++)
        memcpy(row + 4 * x, look_up(decoder, &line, x).raw, sizeof(vec4s));
}

vec4s light_decoder_pixel(const LightDecoder *decoder, size_t pixel) {
    const Image *stored = decoder->stored;
    return stored->type == SAMPLE_F32 ? ((const vec4s *)stored->pixels)[pixel]
                                      : look_up(decoder, stored, pixel);
}

// A profile describes straight colour.
static void apply_profile(const Profile *profile, float *row, size_t width) {
    for (size_t i = 0; i < 4 * width; i++)
        if (i % 4 != 3 && row[i | 3] > 0)
            row[i] /= row[i | 3];
    profile_convert(profile, row, width);
    for (size_t i = 0; i < 4 * width; i++)
        if (i % 4 != 3 && row[i | 3] > 0)
            row[i] *= row[i | 3];
}

void light_decoder_read(const LightDecoder *decoder, int y, float *row) {
    const Image *stored = decoder->stored;
    if (stored->type == SAMPLE_U8)
        look_up_row(decoder, SAMPLE_U8, y, row);
    else if (stored->type == SAMPLE_U16)
        look_up_row(decoder, SAMPLE_U16, y, row);
    else if (row != image_row(stored, y))
        memcpy(row, image_row(stored, y), image_row_bytes(stored));
    if (decoder->needs_profile)
        apply_profile(decoder->profile, row, (size_t)stored->width);
    if (decoder->has_matrix)
        color_convert_pixels(&decoder->matrix, row, (size_t)stored->width);
}

static void read_row(const void *decoder, int y, float *row) {
    light_decoder_read(decoder, y, row);
}

bool light_decoder_resample(const LightDecoder *decoder, int width, int height, Image *image,
                            GError **error) {
    const Image *stored = decoder->stored;
    return resample(&(RowSource){stored->width, stored->height, read_row, decoder}, width, height,
                    image, error);
}
