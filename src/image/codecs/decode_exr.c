// Reads the first part of an EXR, as its display window shows it.
#include "image/codecs/decoders.h"

#define IMATH_HALF_NO_LOOKUP_TABLE
#include <half.h>
#include <openexr.h>
#include <string.h>

enum { ALPHA = 3, ABSENT = -1 };

typedef struct {
    const uint8_t *file;
    size_t size;
    exr_context_t exr;
    exr_attr_box2i_t data, display;
    int sources[4]; // the file's channel for each of R, G, B and A, or ABSENT
    Image *image;
    int64_t chunk_x, chunk_y; // in the image, of the chunk that is being decoded
} Reader;

static int64_t fetch(G_GNUC_UNUSED exr_const_context_t exr, void *context, void *bytes,
                     uint64_t size, uint64_t offset,
                     G_GNUC_UNUSED exr_stream_error_func_ptr_t report) {
    const Reader *reader = context;
    if (offset > reader->size)
        return -1;
    size = MIN(size, reader->size - offset);
    memcpy(bytes, reader->file + offset, size);
    return (int64_t)size;
}

static int64_t measure(G_GNUC_UNUSED exr_const_context_t exr, void *context) {
    return (int64_t)((const Reader *)context)->size;
}

// The handler is given no pointer of ours while a file is being opened.
static _Thread_local char complaint[256];

static void note_complaint(G_GNUC_UNUSED exr_const_context_t exr, G_GNUC_UNUSED exr_result_t code,
                           const char *message) {
    if (!complaint[0])
        g_strlcpy(complaint, message, sizeof complaint);
}

static bool fail(GError **error) {
    return error_set(error, STATUS_BAD_INPUT, "damaged or unsupported EXR: %s", complaint);
}

static int find_channel(const exr_attr_chlist_t *list, const char *name) {
    for (int i = 0; i < list->num_channels; i++)
        if (strcmp(list->entries[i].name.str, name) == 0)
            return i;
    return ABSENT;
}

static bool check_packing(const Reader *reader, const exr_attr_chlist_t *list, GError **error) {
    exr_compression_t packing = EXR_COMPRESSION_NONE;
    exr_get_compression(reader->exr, 0, &packing);
    bool is_b44 = packing == EXR_COMPRESSION_B44 || packing == EXR_COMPRESSION_B44A;
    for (int i = 0; i < list->num_channels; i++) {
        const exr_attr_chlist_entry_t *channel = &list->entries[i];
        if (channel->x_sampling != 1 || channel->y_sampling != 1)
            return error_set(error, STATUS_BAD_INPUT, "the EXR has subsampled channels");
        // OpenEXRCore 3.1 returns wrong pixels for these, and no error.
        if (is_b44 && channel->pixel_type != EXR_PIXEL_HALF)
            return error_set(error, STATUS_BAD_INPUT,
                             "the EXR has 32-bit channels under B44 compression; save it with ZIP");
    }
    return true;
}

static bool choose_channels(Reader *reader, GError **error) {
    const exr_attr_chlist_t *list = NULL;
    if (exr_get_channels(reader->exr, 0, &list))
        return fail(error);
    if (!check_packing(reader, list, error))
        return false;
    static const char *const names[] = {"R", "G", "B", "A"};
    for (int i = 0; i < 4; i++)
        reader->sources[i] = find_channel(list, names[i]);
    if (reader->sources[0] != ABSENT)
        return true;
    int grey = list->num_channels == 1 ? 0 : find_channel(list, "Y");
    reader->sources[0] = reader->sources[1] = reader->sources[2] = grey;
    return grey != ABSENT || error_set(error, STATUS_BAD_INPUT, "the EXR has no channel R or Y");
}

static int64_t span(int32_t min, int32_t max) {
    return (int64_t)max - min + 1;
}

static bool check_window(const exr_attr_box2i_t *window, GError **error) {
    return image_check_size(span(window->min.x, window->max.x), span(window->min.y, window->max.y),
                            error);
}

// What lies outside the data window is empty.
static bool start_image(Reader *reader, GError **error) {
    if (exr_get_data_window(reader->exr, 0, &reader->data) ||
        exr_get_display_window(reader->exr, 0, &reader->display))
        return fail(error);
    if (!check_window(&reader->data, error) || !check_window(&reader->display, error))
        return false;
    Image *image = reader->image;
    *image = (Image){.width = (int)span(reader->display.min.x, reader->display.max.x),
                     .height = (int)span(reader->display.min.y, reader->display.max.y),
                     .type = SAMPLE_F32,
                     .encoding = ENCODING_SCENE_LINEAR};
    if (!image_allocate(image, error))
        return false;
    const float empty[4] = {0, 0, 0, reader->sources[ALPHA] == ABSENT ? 1 : 0};
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        memcpy((float *)image->pixels + 4 * i, empty, sizeof empty);
    return true;
}

static float read_sample(const uint8_t *samples, int64_t index, int type) {
    if (type == EXR_PIXEL_HALF) {
        uint16_t half = 0;
        memcpy(&half, samples + 2 * index, sizeof half);
        return imath_half_to_float(GUINT16_FROM_LE(half));
    }
    imath_half_uif_t sample;
    memcpy(&sample, samples + 4 * index, sizeof sample);
    sample.i = GUINT32_FROM_LE(sample.i);
    return type == EXR_PIXEL_FLOAT ? sample.f : (float)sample.i;
}

static void copy_row(const Reader *reader, const exr_coding_channel_info_t *channel,
                     const uint8_t *samples, int64_t y, int component) {
    if (y < 0 || y >= reader->image->height)
        return;
    float *row = (float *)image_row(reader->image, (int)y) + component;
    int64_t end = MIN(reader->chunk_x + channel->width, reader->image->width);
    for (int64_t x = MAX(reader->chunk_x, 0); x < end; x++)
        row[4 * x] = read_sample(samples, x - reader->chunk_x, channel->data_type);
}

static exr_result_t unpack_chunk(exr_decode_pipeline_t *pipeline) {
    const Reader *reader = pipeline->decoding_user_data;
    const uint8_t *samples = pipeline->unpacked_buffer;
    for (int y = 0; y < pipeline->chunk.height; y++) {
        for (int i = 0; i < pipeline->channel_count; i++) {
            const exr_coding_channel_info_t *channel = &pipeline->channels[i];
            for (int component = 0; component < 4; component++)
                if (reader->sources[component] == i)
                    copy_row(reader, channel, samples, reader->chunk_y + y, component);
            samples += (ptrdiff_t)channel->width * channel->bytes_per_element;
        }
    }
    return EXR_ERR_SUCCESS;
}

static bool read_chunk(Reader *reader, const exr_chunk_info_t *chunk,
                       exr_decode_pipeline_t *pipeline) {
    if (pipeline->channels)
        return !exr_decoding_update(reader->exr, 0, chunk, pipeline) &&
               !exr_decoding_run(reader->exr, 0, pipeline);
    if (exr_decoding_initialize(reader->exr, 0, chunk, pipeline) ||
        exr_decoding_choose_default_routines(reader->exr, 0, pipeline))
        return false;
    pipeline->decoding_user_data = reader;
    pipeline->unpack_and_convert_fn = unpack_chunk;
    return !exr_decoding_run(reader->exr, 0, pipeline);
}

static bool read_chunks(Reader *reader, bool is_tiled, exr_decode_pipeline_t *pipeline) {
    const exr_attr_box2i_t *data = &reader->data;
    int32_t chunk_width = IMAGE_MAX_SIDE;
    int32_t chunk_height = 0;
    if (is_tiled ? exr_get_tile_sizes(reader->exr, 0, 0, 0, &chunk_width, &chunk_height)
                 : exr_get_scanlines_per_chunk(reader->exr, 0, &chunk_height))
        return false;
    for (int y = 0; y < span(data->min.y, data->max.y); y += chunk_height) {
        for (int x = 0; x < span(data->min.x, data->max.x); x += chunk_width) {
            exr_chunk_info_t chunk;
            reader->chunk_x = (int64_t)data->min.x + x - reader->display.min.x;
            reader->chunk_y = (int64_t)data->min.y + y - reader->display.min.y;
            if (is_tiled ? exr_read_tile_chunk_info(reader->exr, 0, x / chunk_width,
                                                    y / chunk_height, 0, 0, &chunk)
                         : exr_read_scanline_chunk_info(reader->exr, 0, data->min.y + y, &chunk))
                return false;
            if (!read_chunk(reader, &chunk, pipeline))
                return false;
        }
    }
    return true;
}

static bool read_part(Reader *reader, GError **error) {
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    if (exr_get_storage(reader->exr, 0, &storage))
        return fail(error);
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return error_set(error, STATUS_BAD_INPUT, "a deep EXR is not read");
    if (!choose_channels(reader, error) || !start_image(reader, error))
        return false;
    exr_decode_pipeline_t pipeline = EXR_DECODE_PIPELINE_INITIALIZER;
    bool read = read_chunks(reader, storage == EXR_STORAGE_TILED, &pipeline);
    exr_decoding_destroy(reader->exr, &pipeline);
    return read || fail(error);
}

bool decode_exr(const void *file, size_t size, Image *image, GError **error) {
    Reader reader = {.file = file, .size = size, .image = image};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = &reader;
    setup.read_fn = fetch;
    setup.size_fn = measure;
    setup.error_handler_fn = note_complaint;
    complaint[0] = '\0';
    bool decoded =
        exr_start_read(&reader.exr, "image", &setup) ? fail(error) : read_part(&reader, error);
    exr_finish(&reader.exr);
    return decoded;
}
