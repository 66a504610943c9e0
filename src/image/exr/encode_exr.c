// OpenEXRCore writes the header and the table of chunks. The chunks are packed here: its ZIP is
// slow, and in 3.1.5 writes a corrupt chunk when packing saves exactly nothing.
#include "image/codecs/encoders.h"

#define IMATH_HALF_NO_LOOKUP_TABLE
#include <half.h>
#include <openexr.h>
#include <string.h>

#include "image/codecs/deflate.h"
#include "image/codecs/stamp.h"

enum { ZIP_CHUNK_ROWS = 16, LONGEST_LAYER_NAME = 240, BLOCK = 32 };

typedef struct {
    char *name;
    int layer, component;
    bool is_half;
} Channel;

static void clear_channel(void *channel) {
    g_free(((Channel *)channel)->name);
}

static int compare_channels(const void *a, const void *b) {
    return strcmp(((const Channel *)a)->name, ((const Channel *)b)->name);
}

// "NAME.", cut to what EXR allows and numbered if it is taken. The table owns the result.
static const char *layer_prefix(const char *name, GHashTable *taken) {
    const char *end = NULL;
    g_utf8_validate(name, (gssize)MIN(strlen(name), LONGEST_LAYER_NAME), &end);
    int length = (int)(end - name);
    char *prefix = g_strdup_printf("%.*s.", length, name);
    for (int number = 2; g_hash_table_contains(taken, prefix); number++) {
        g_free(prefix);
        prefix = g_strdup_printf("%.*s_%d.", length, name, number);
    }
    g_hash_table_add(taken, prefix);
    return prefix;
}

// In the order of their names, which is the order in the file.
static GArray *list_channels(const FileContent *content) {
    GArray *channels = g_array_new(false, false, sizeof(Channel));
    g_array_set_clear_func(channels, clear_channel);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < content->layer_count; i++) {
        const FileLayer *layer = &content->layers[i];
        const char *prefix =
            layer->name && !layer->is_depth ? layer_prefix(layer->name, taken) : "";
        const char *letters = layer->is_depth ? "Z" : "RGBA";
        for (int component = 0; letters[component]; component++) {
            Channel channel = {g_strdup_printf("%s%c", prefix, letters[component]), i, component,
                               !layer->is_depth && content->settings->depth != 32};
            g_array_append_val(channels, channel);
        }
    }
    g_array_sort(channels, compare_channels);
    return channels;
}

static bool write_header(exr_context_t exr, const FileContent *content, const GArray *channels) {
    const Image *image = content->layers[0].image;
    const FileSettings *settings = content->settings;
    exr_attr_chromaticities_t primaries;
    memcpy(&primaries, color_chromaticities(settings->color_space), sizeof primaries);
    exr_attr_rational_t fps = {settings->fps_numerator, (uint32_t)settings->fps_denominator};
    g_autofree char *stamp = stamp_new(settings->fingerprint);
    int part = 0;
    bool failed = exr_set_longname_support(exr, content->layer_count > 1) ||
                  exr_add_part(exr, NULL, EXR_STORAGE_SCANLINE, &part) ||
                  exr_initialize_required_attr_simple(exr, part, image->width, image->height,
                                                      EXR_COMPRESSION_ZIP) ||
                  exr_attr_set_chromaticities(exr, part, "chromaticities", &primaries) ||
                  (fps.num && exr_attr_set_rational(exr, part, "framesPerSecond", &fps)) ||
                  exr_attr_set_string(exr, part, "fulmen", stamp);
    for (guint i = 0; i < channels->len && !failed; i++) {
        const Channel *channel = &g_array_index(channels, Channel, i);
        failed = exr_add_channel(exr, part, channel->name,
                                 channel->is_half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    }
    return !failed && !exr_write_header(exr);
}

// Returns the end of what it wrote.
static uint8_t *pack_row(const Channel *channel, const float *row, int width, uint8_t *out) {
    const float *sample = row + channel->component;
    const float *end = sample + (size_t)width * 4;
    if (channel->is_half) {
        for (; sample < end; sample += 4, out += sizeof(uint16_t)) {
            float value = CLAMP(*sample, -(float)HALF_MAX, (float)HALF_MAX);
            uint16_t half = GUINT16_TO_LE(imath_float_to_half(value));
            memcpy(out, &half, sizeof half);
        }
        return out;
    }
    for (; sample < end; sample += 4, out += sizeof(uint32_t)) {
        uint32_t bits = 0;
        memcpy(&bits, sample, sizeof bits);
        bits = GUINT32_TO_LE(bits);
        memcpy(out, &bits, sizeof bits);
    }
    return out;
}

// One row of a layer at a time, in the file's colour space.
typedef struct {
    const FileContent *content;
    mat3s from_rec709;
    float *converted;
    int layer, y; // what `converted` holds
} Rows;

static const float *fetch_row(Rows *rows, int layer, int y) {
    const FileLayer *source = &rows->content->layers[layer];
    if (rows->content->settings->color_space == COLOR_REC709 || source->is_data)
        return image_row(source->image, y);
    if (rows->layer != layer || rows->y != y) {
        memcpy(rows->converted, image_row(source->image, y), image_row_bytes(source->image));
        color_convert_pixels(&rows->from_rec709, rows->converted, (size_t)source->image->width);
        rows->layer = layer;
        rows->y = y;
    }
    return rows->converted;
}

static uint8_t *pack_channels(Rows *rows, const GArray *channels, int y, uint8_t *out) {
    int width = rows->content->layers[0].image->width;
    for (guint i = 0; i < channels->len; i++) {
        const Channel *channel = &g_array_index(channels, Channel, i);
        out = pack_row(channel, fetch_row(rows, channel->layer, y), width, out);
    }
    return out;
}

static inline void split_span(const uint8_t *restrict pairs, size_t count, uint8_t *restrict even,
                              uint8_t *restrict odd) {
    for (size_t i = 0; i < count; i++) {
        even[i] = (uint8_t)(pairs[2 * i] - (pairs - 2)[2 * i] + 128);
        odd[i] = (uint8_t)(pairs[2 * i + 1] - (pairs - 2)[2 * i + 1] + 128);
    }
}

// What EXR's ZIP deflates: the even bytes, then the odd ones, each as a step from the one before.
static void split_and_subtract(const uint8_t *raw, size_t size, uint8_t *out) {
    size_t pairs = size / 2;
    out[0] = raw[0];
    out[pairs] = (uint8_t)(raw[1] - raw[size - 2] + 128);
    size_t i = 1;
    for (; i + BLOCK <= pairs; i += BLOCK)
        split_span(raw + 2 * i, BLOCK, out + i, out + pairs + i);
    split_span(raw + 2 * i, pairs - i, out + i, out + pairs + i);
}

static bool write_chunks(exr_context_t exr, const FileContent *content, const GArray *channels) {
    const Image *image = content->layers[0].image;
    size_t capacity = (size_t)image->width * channels->len * sizeof(float) * ZIP_CHUNK_ROWS;
    g_autofree uint8_t *raw = g_try_malloc0(capacity);
    g_autofree uint8_t *steps = g_try_malloc(capacity);
    g_autofree uint8_t *packed = g_try_malloc(capacity);
    g_autofree QuickDeflate *deflate = g_new0(QuickDeflate, 1);
    g_autofree float *converted = g_malloc(image_row_bytes(image));
    Rows rows = {.content = content, .converted = converted, .y = -1};
    color_conversion(color_chromaticities(COLOR_REC709),
                     color_chromaticities(content->settings->color_space), &rows.from_rec709);
    bool written = raw && steps && packed;
    for (int top = 0; top < image->height && written; top += ZIP_CHUNK_ROWS) {
        uint8_t *end = raw;
        for (int y = top; y < MIN(top + ZIP_CHUNK_ROWS, image->height); y++)
            end = pack_channels(&rows, channels, y, end);
        size_t size = (size_t)(end - raw);
        split_and_subtract(raw, size, steps);
        // Readers take a chunk that is no smaller than its pixels to be stored raw.
        size_t packed_size = content->settings->smallest
                                 ? deflate_tightly(steps, size, packed, size - 1)
                                 : deflate_quickly(deflate, steps, size, packed, size - 1);
        written = !exr_write_scanline_chunk(exr, 0, top, packed_size ? packed : raw,
                                            packed_size ? packed_size : size);
    }
    return written;
}

static int64_t store(G_GNUC_UNUSED exr_const_context_t exr, void *destination, const void *bytes,
                     uint64_t size, uint64_t offset,
                     G_GNUC_UNUSED exr_stream_error_func_ptr_t report) {
    GString *file = destination;
    g_string_set_size(file, MAX(file->len, offset + size));
    memcpy(file->str + offset, bytes, size);
    return (int64_t)size;
}

bool encode_exr(const FileContent *content, FILE *stream, GError **error) {
    g_autoptr(GArray) channels = list_channels(content);
    g_autoptr(GString) file = g_string_new(NULL);
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = file;
    setup.write_fn = store;
    exr_context_t exr = NULL;
    bool encoded = !exr_start_write(&exr, "frame", EXR_WRITE_FILE_DIRECTLY, &setup) &&
                   write_header(exr, content, channels) && write_chunks(exr, content, channels);
    if (exr_finish(&exr) || !encoded)
        return error_set(error, STATUS_WRITE_FAILED, "not enough memory to encode an EXR");
    stamp_seal(file);
    (void)fwrite(file->str, 1, file->len, stream);
    return true;
}
