// Reads layers as the display window shows them. What lies outside the data window is empty.
#include "image/exr/decode_exr.h"

#include "image/codecs/decoders.h"
#include "image/codecs/deflate.h"
#include "image/exr/depth_channel.h"
#include "image/exr/lossy.h"
#include "image/exr/zip_steps.h"

typedef struct {
    ExrPart part;
    const ExrLayer *const *layers; // those of other parts are passed over
    int count;
    Image *images;
    exr_decode_pipeline_t pipeline;
    int chunk_x, chunk_y;
    exr_result_t (*decompress)(exr_decode_pipeline_t *pipeline); // the library's
} Reader;

static void place_samples(const Reader *reader, int channel, ExrSamples samples) {
    for (int i = 0; i < reader->count; i++) {
        const ExrLayer *layer = reader->layers[i];
        for (int component = 0; component < 4 && layer->part == reader->part.index; component++)
            if (layer->channels[component] == channel)
                exr_part_place(&reader->part, samples, &reader->images[i], component);
    }
}

static exr_result_t unpack_chunk(exr_decode_pipeline_t *pipeline) {
    const Reader *reader = pipeline->decoding_user_data;
    const uint8_t *next = pipeline->unpacked_buffer;
    for (int y = 0; y < pipeline->chunk.height; y++) {
        for (int i = 0; i < pipeline->channel_count; i++) {
            const exr_coding_channel_info_t *channel = &pipeline->channels[i];
            place_samples(reader, i,
                          (ExrSamples){next, (size_t)channel->bytes_per_element,
                                       (exr_pixel_type_t)channel->data_type, reader->chunk_x,
                                       reader->chunk_y + y, channel->width});
            next += (ptrdiff_t)channel->width * channel->bytes_per_element;
        }
    }
    return EXR_ERR_SUCCESS;
}

// Three times as fast as the library, which is left to say what is wrong with a damaged chunk.
static exr_result_t unzip_chunk(exr_decode_pipeline_t *pipeline) {
    const exr_chunk_info_t *chunk = &pipeline->chunk;
    g_autofree uint8_t *steps =
        chunk->packed_size < chunk->unpacked_size ? g_try_malloc(chunk->unpacked_size) : NULL;
    if (!steps ||
        !inflate_exactly(pipeline->packed_buffer, chunk->packed_size, steps, chunk->unpacked_size))
        return ((const Reader *)pipeline->decoding_user_data)->decompress(pipeline);
    zip_undo_steps(steps, chunk->unpacked_size, pipeline->unpacked_buffer);
    return EXR_ERR_SUCCESS;
}

static bool read_chunk(const exr_chunk_info_t *chunk, int x, int y, void *context) {
    Reader *reader = context;
    reader->chunk_x = x;
    reader->chunk_y = y;
    exr_const_context_t exr = reader->part.context;
    int part = reader->part.index;
    exr_decode_pipeline_t *pipeline = &reader->pipeline;
    // The library would hand over a buffer that is too short.
    if (reader->part.compression == EXR_COMPRESSION_NONE &&
        chunk->packed_size < chunk->unpacked_size)
        return false;
    if (pipeline->channels)
        return !exr_decoding_update(exr, part, chunk, pipeline) &&
               !exr_decoding_run(exr, part, pipeline);
    if (exr_decoding_initialize(exr, part, chunk, pipeline) ||
        exr_decoding_choose_default_routines(exr, part, pipeline))
        return false;
    pipeline->decoding_user_data = reader;
    pipeline->unpack_and_convert_fn = unpack_chunk;
    reader->decompress = pipeline->decompress_fn;
    if (reader->part.compression == EXR_COMPRESSION_ZIP ||
        reader->part.compression == EXR_COMPRESSION_ZIPS)
        pipeline->decompress_fn = unzip_chunk;
    return !exr_decoding_run(exr, part, pipeline);
}

static bool read_part(Reader *reader, ImageTags *tags, GError **error) {
    const ExrPart *part = &reader->part;
    bool is_lossy = exr_lossy_is_needed(part);
    for (int i = 0; i < reader->count; i++) {
        const ExrLayer *layer = reader->layers[i];
        if (layer->part != part->index)
            continue;
        tags[i] = part->tags;
        if (!exr_part_allocate(part, layer->channels[EXR_ALPHA] != EXR_NO_CHANNEL,
                               &reader->images[i], error) ||
            (is_lossy && !exr_lossy_read(part, layer, &reader->images[i], error)))
            return false;
    }
    if (is_lossy)
        return true;
    reader->pipeline = (exr_decode_pipeline_t)EXR_DECODE_PIPELINE_INITIALIZER;
    bool read = exr_part_visit_chunks(part, read_chunk, reader);
    exr_decoding_destroy(part->context, &reader->pipeline);
    return read || exr_file_fail(error);
}

static bool read_layers(const ExrFile *file, const ExrLayer *const *layers, int count,
                        Image *images, ImageTags *tags, GError **error) {
    Reader reader = {.layers = layers, .count = count, .images = images};
    for (int i = 0; i < count; i++)
        if (!images[i].pixels && (!exr_part_open(file, layers[i]->part, &reader.part, error) ||
                                  !read_part(&reader, tags, error)))
            return false;
    return true;
}

bool decode_exr(const void *bytes, size_t size, Image *image, ImageTags *tags, GError **error) {
    g_auto(ExrFile) file;
    if (!exr_file_open(&file, bytes, size, error))
        return false;
    g_autoptr(GArray) layers = exr_layers_list(&file);
    const ExrLayer *picture = exr_layers_find_picture(layers, error);
    return picture && read_layers(&file, &picture, 1, image, tags, error);
}

bool decode_exr_depth(const void *bytes, size_t size, const char *name, Image *image,
                      ImageTags *tags, GError **error) {
    g_auto(ExrFile) file;
    if (!exr_file_open(&file, bytes, size, error))
        return false;
    g_autoptr(GArray) layers = exr_layers_list(&file);
    const ExrLayer *depth = exr_layers_find_depth(layers, name, error);
    return depth && read_layers(&file, &depth, 1, image, tags, error);
}

GStrv decode_exr_layer_names(const void *bytes, size_t size) {
    g_auto(ExrFile) file;
    if (!exr_file_open(&file, bytes, size, NULL))
        return NULL;
    g_autoptr(GArray) layers = exr_layers_list(&file);
    const ExrLayer *picture = exr_layers_find_picture(layers, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < layers->len; i++)
        if (&g_array_index(layers, ExrLayer, i) != picture)
            g_strv_builder_add(names, g_array_index(layers, ExrLayer, i).name);
    return picture ? g_strv_builder_end(names) : NULL;
}

bool decode_exr_layers(const void *bytes, size_t size, const char *const *names, int count,
                       Image *images, ImageTags *tags, GError **error) {
    g_auto(ExrFile) file;
    if (!exr_file_open(&file, bytes, size, error))
        return false;
    g_autoptr(GArray) layers = exr_layers_list(&file);
    g_autofree const ExrLayer **wanted = g_new0(const ExrLayer *, count);
    for (int i = 0; i < count; i++) {
        for (guint j = 0; j < layers->len && !wanted[i]; j++)
            if (g_str_equal(g_array_index(layers, ExrLayer, j).name, names[i]))
                wanted[i] = &g_array_index(layers, ExrLayer, j);
        if (!wanted[i])
            return error_set(error, STATUS_BAD_INPUT, "the EXR has no layer '%s'", names[i]);
    }
    return read_layers(&file, wanted, count, images, tags, error);
}
