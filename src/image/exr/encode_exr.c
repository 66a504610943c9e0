// OpenEXRCore writes the header and the table of chunks. The chunks are packed by us: its ZIP is
// slow, and in 3.1.5 writes a corrupt chunk when packing saves exactly nothing.
#include "image/codecs/encoders.h"

#include <openexr.h>
#include <string.h>

#include "image/codecs/stamp.h"
#include "image/exr/chunks.h"

enum { LONGEST_LAYER_NAME = 240 };

static void clear_channel(void *channel) {
    g_free(((ExrChannel *)channel)->name);
}

static int compare_channels(const void *a, const void *b) {
    return strcmp(((const ExrChannel *)a)->name, ((const ExrChannel *)b)->name);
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
    GArray *channels = g_array_new(false, false, sizeof(ExrChannel));
    g_array_set_clear_func(channels, clear_channel);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < content->layer_count; i++) {
        const FileLayer *layer = &content->layers[i];
        const char *prefix =
            layer->name && !layer->is_depth ? layer_prefix(layer->name, taken) : "";
        const char *letters = layer->is_depth ? "Z" : "RGBA";
        for (int component = 0; letters[component]; component++) {
            ExrChannel channel = {g_strdup_printf("%s%c", prefix, letters[component]), i, component,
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
        const ExrChannel *channel = &g_array_index(channels, ExrChannel, i);
        failed = exr_add_channel(exr, part, channel->name,
                                 channel->is_half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    }
    return !failed && !exr_write_header(exr);
}

static bool write_chunks(exr_context_t exr, const FileContent *content, const GArray *channels) {
    g_autoptr(ChunkPacker) packer = chunk_packer_new(content, channels);
    bool written = packer;
    for (int top = 0; top < content->layers[0].image->height && written; top += ZIP_CHUNK_ROWS) {
        size_t size = 0;
        const uint8_t *chunk = chunk_packer_pack(packer, top, &size);
        written = !exr_write_scanline_chunk(exr, 0, top, chunk, size);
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
    stamp_seal_and_write(file, stream);
    return true;
}
