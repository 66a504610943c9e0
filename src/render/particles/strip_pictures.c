#include "render/particles/strip_pictures.h"

#include "base/color.h"
#include "image/light.h"

// A larger picture is shrunk. docs/beams.md states these.
enum { MOST_LENGTH = 2048, MOST_WIDTH = 512, MOST_PICTURE_TEXELS = 1 << 18 };
enum { MOST_TEXELS = 1 << 25 };

// What a whole channel adds up to. Sums beyond it wrap, and their differences stay exact.
static const double GREATEST_SUM = 1 << 30;

// One texel of one channel, and the sums of what comes before it.
typedef struct {
    uint32_t before, above, left, own;
} Sums;

void strip_pictures_init(StripPictures *pictures) {
    *pictures = (StripPictures){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                g_array_new(false, false, sizeof(Sums)),
                                {.format = GL_RGBA32UI}};
}

void strip_pictures_clear(StripPictures *pictures) {
    g_clear_pointer(&pictures->known, g_hash_table_unref);
    g_clear_pointer(&pictures->texels, g_array_unref);
    buffer_clear(&pictures->buffer);
}

static float channel_at(const Image *image, size_t pixel, int channel) {
    return fminf(fmaxf(((const vec4s *)image->pixels)[pixel].raw[channel], 0),
                 channel == 3 ? 1 : 65504);
}

static void sum_channel(Sums *sums, const Image *image, int channel, int columns, double unit) {
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < columns; x++, sums++) {
            size_t pixel = (size_t)y * (size_t)image->width + (size_t)(x % image->width);
            *sums = (Sums){.before = x > 0 ? sums[-1].before + sums[-1].above : 0,
                           .above = y > 0 ? sums[-columns].above + sums[-columns].own : 0,
                           .left = x > 0 ? sums[-1].left + sums[-1].own : 0,
                           .own = (uint32_t)(channel_at(image, pixel, channel) / unit + 0.5)};
        }
}

// One that repeats is there twice, so that no rectangle need be cut in two.
static StripPicture sum_picture(GArray *texels, const Image *image, bool repeats) {
    double totals[4] = {0};
    bool is_grey = true;
    for (size_t i = 0; i < image_pixel_count(image); i++)
        for (int channel = 0; channel < 4; channel++) {
            totals[channel] += channel_at(image, i, channel);
            is_grey &= channel_at(image, i, channel) == channel_at(image, i, 0);
        }
    double unit =
        fmax(fmax(fmax(totals[0], totals[1]), fmax(totals[2], totals[3])), 1e-9) / GREATEST_SUM;
    StripPicture picture = {texels->len,
                            (uint32_t)image->width | (uint32_t)image->height << STRIP_WIDTH_SHIFT |
                                (repeats ? STRIP_REPEATS : 0) | (is_grey ? 0 : STRIP_IN_COLOR),
                            .unit = (float)unit};
    for (int channel = 0; channel < 4; channel++)
        picture.mean.raw[channel] = (float)(totals[channel] / (double)image_pixel_count(image));
    int columns = image->width * (repeats ? 2 : 1);
    for (int channel = 0; channel < (is_grey ? 1 : 4) && texels->len <= MOST_TEXELS; channel++) {
        guint first = texels->len;
        g_array_set_size(texels, first + (guint)(columns * image->height));
        sum_channel(&g_array_index(texels, Sums, first), image, channel, columns, unit);
    }
    return picture;
}

static Image shrunk_light(const Image *image, float hue) {
    int length = MIN(image->width, MOST_LENGTH);
    int width = MIN(image->height, MOST_WIDTH);
    double scale = fmin(sqrt((double)MOST_PICTURE_TEXELS / length / width), 1);
    g_autoptr(LightDecoder) decoder = light_decoder_new_plain(image);
    Image light;
    if (!light_decoder_resample(decoder, (int)(length * scale), (int)(width * scale), &light, NULL))
        g_error("not enough memory for a strip's picture");
    vec4s *pixels = light.pixels;
    for (size_t i = 0; i < image_pixel_count(&light); i++)
        pixels[i] = glms_vec4(color_turn_hue(glms_vec3(pixels[i]), hue), pixels[i].w);
    return light;
}

// Takes the key and the image.
static const StripPicture *keep(StripPictures *pictures, char *key, Image image, bool repeats) {
    StripPicture *picture = g_new(StripPicture, 1);
    *picture = sum_picture(pictures->texels, &image, repeats);
    image_clear(&image);
    g_hash_table_insert(pictures->known, key, picture);
    return picture;
}

StripPicture strip_pictures_add(StripPictures *pictures, const StripLook *strip, float hue) {
    bool repeats = strip->tile > 0 || strip->scroll != 0;
    g_autofree char *key =
        g_strdup_printf("%p %d %d %a", (const void *)strip->image,
                        strip->image ? 0 : (int)strip->sprite, repeats, strip->image ? hue : 0);
    const StripPicture *known = g_hash_table_lookup(pictures->known, key);
    if (known)
        return *known;
    return *keep(pictures, g_steal_pointer(&key),
                 strip->image ? shrunk_light(strip->image, hue) : strip_art_paint(strip->sprite),
                 repeats);
}

StripPicture strip_pictures_add_flare(StripPictures *pictures, FlarePicture picture) {
    g_autofree char *key = g_strdup_printf("flare %d", (int)picture);
    const StripPicture *known = g_hash_table_lookup(pictures->known, key);
    return known ? *known : *keep(pictures, g_steal_pointer(&key), flare_art_paint(picture), false);
}

void strip_pictures_upload(Gpu *gpu, StripPictures *pictures) {
    GArray *texels = pictures->texels;
    if (texels->len > MOST_TEXELS)
        gpu_fail(gpu, STATUS_BAD_INPUT,
                 "the pictures of the trails and beams need over %d MB; use fewer or smaller ones",
                 MOST_TEXELS / (1 << 20) * TEXEL_BYTES);
    if (texels->len == 0 || gpu->error)
        return;
    buffer_upload(gpu, &pictures->buffer, texels->data, texels->len * sizeof(Sums));
    buffer_bind_fetch(&pictures->buffer, FETCH_STRIPS);
    g_clear_pointer(&pictures->texels, g_array_unref);
}
