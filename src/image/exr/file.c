#include "image/exr/file.h"

#include <string.h>

#include "image/halves.h"
#include "image/primaries.h"

enum { BLOCK = 32 };

static int64_t fetch(G_GNUC_UNUSED exr_const_context_t exr, void *context, void *bytes,
                     uint64_t size, uint64_t offset,
                     G_GNUC_UNUSED exr_stream_error_func_ptr_t report) {
    const ExrFile *file = context;
    if (offset > file->size)
        return -1;
    size = MIN(size, file->size - offset);
    memcpy(bytes, file->bytes + offset, size);
    return (int64_t)size;
}

static int64_t measure(G_GNUC_UNUSED exr_const_context_t exr, void *context) {
    return (int64_t)((const ExrFile *)context)->size;
}

// The handler is given no pointer of ours while a file is being opened.
static _Thread_local char complaint[256];

static void note_complaint(G_GNUC_UNUSED exr_const_context_t exr, G_GNUC_UNUSED exr_result_t code,
                           const char *message) {
    if (!complaint[0])
        g_strlcpy(complaint, message, sizeof complaint);
}

exr_context_initializer_t exr_file_setup(void) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = note_complaint;
    complaint[0] = '\0';
    return setup;
}

bool exr_file_fail(GError **error) {
    return error_set(error, STATUS_BAD_INPUT, "damaged or unsupported EXR: %s",
                     complaint[0] ? complaint : "its pixels cannot be unpacked");
}

bool exr_file_open(ExrFile *file, const void *bytes, size_t size, GError **error) {
    *file = (ExrFile){bytes, size, NULL};
    exr_context_initializer_t setup = exr_file_setup();
    setup.user_data = file;
    setup.read_fn = fetch;
    setup.size_fn = measure;
    return !exr_start_read(&file->context, "image", &setup) || exr_file_fail(error);
}

void exr_file_clear(ExrFile *file) {
    exr_finish(&file->context);
}

static int64_t width_of(const exr_attr_box2i_t *window) {
    return (int64_t)window->max.x - window->min.x + 1;
}

static int64_t height_of(const exr_attr_box2i_t *window) {
    return (int64_t)window->max.y - window->min.y + 1;
}

// All parts share one colour space, and some programs state it in the first only.
static const exr_attribute_t *find_color_tag(const ExrPart *part, const char *name,
                                             exr_attribute_type_t type) {
    const exr_attribute_t *found = NULL;
    if (exr_get_attribute_by_name(part->context, part->index, name, &found) &&
        exr_get_attribute_by_name(part->context, 0, name, &found))
        return NULL;
    return found->type == type ? found : NULL;
}

static void read_tags(ExrPart *part) {
    float aspect = 0;
    exr_get_pixel_aspect_ratio(part->context, part->index, &aspect);
    part->tags.pixel_aspect = aspect;
    const exr_attribute_t *name = find_color_tag(part, "colorInteropID", EXR_ATTR_STRING);
    const exr_attribute_t *stated = find_color_tag(part, "chromaticities", EXR_ATTR_CHROMATICITIES);
    const Chromaticities *named = name ? primaries_of_interop_id(name->string->str) : NULL;
    part->tags.has_chromaticities = named || stated;
    if (named)
        part->tags.chromaticities = *named;
    else if (stated)
        memcpy(&part->tags.chromaticities, stated->chromaticities, sizeof(Chromaticities));
}

static bool check_chunk_size(const ExrPart *part, GError **error) {
    double pixel_bytes = 0;
    for (int i = 0; i < part->channels->num_channels; i++)
        pixel_bytes += part->channels->entries[i].pixel_type == EXR_PIXEL_HALF ? 2 : 4;
    if (pixel_bytes * part->chunk_width * part->chunk_height <= IMAGE_MAX_BLOCK_BYTES)
        return true;
    return error_set(error, STATUS_BAD_INPUT, "a chunk of the EXR is past the limit of %d MB",
                     IMAGE_MAX_BLOCK_BYTES >> 20);
}

bool exr_part_open(const ExrFile *file, int index, ExrPart *part, GError **error) {
    exr_const_context_t exr = file->context;
    *part = (ExrPart){.file = file, .context = exr, .index = index};
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    if (exr_get_storage(exr, index, &storage) || exr_get_channels(exr, index, &part->channels) ||
        exr_get_compression(exr, index, &part->compression) ||
        exr_get_data_window(exr, index, &part->data) ||
        exr_get_display_window(exr, index, &part->display))
        return exr_file_fail(error);
    if (!image_check_size(width_of(&part->data), height_of(&part->data), error) ||
        !image_check_size(width_of(&part->display), height_of(&part->display), error))
        return false;
    part->width = part->chunk_width = (int)width_of(&part->data);
    part->height = (int)height_of(&part->data);
    part->is_tiled = storage == EXR_STORAGE_TILED;
    if (part->is_tiled
            ? exr_get_tile_sizes(exr, index, 0, 0, &part->chunk_width, &part->chunk_height)
            : exr_get_scanlines_per_chunk(exr, index, &part->chunk_height))
        return exr_file_fail(error);
    read_tags(part);
    return check_chunk_size(part, error);
}

bool exr_part_allocate(const ExrPart *part, bool has_alpha, Image *image, GError **error) {
    *image = (Image){(int)width_of(&part->display), (int)height_of(&part->display), SAMPLE_F32,
                     ENCODING_SCENE_LINEAR, NULL};
    if (!image_allocate(image, error))
        return false;
    const float empty[4] = {0, 0, 0, has_alpha ? 0 : 1};
    for (size_t i = 0; i < image_pixel_count(image); i++)
        memcpy((float *)image->pixels + 4 * i, empty, sizeof empty);
    return true;
}

bool exr_part_visit_chunks(const ExrPart *part, ExrChunkVisitor *visit, void *context) {
    for (int y = 0; y < part->height; y += part->chunk_height) {
        for (int x = 0; x < part->width; x += part->chunk_width) {
            exr_chunk_info_t chunk;
            if (part->is_tiled
                    ? exr_read_tile_chunk_info(part->context, part->index, x / part->chunk_width,
                                               y / part->chunk_height, 0, 0, &chunk)
                    : exr_read_scanline_chunk_info(part->context, part->index, part->data.min.y + y,
                                                   &chunk))
                return false;
            if (!visit(&chunk, x, y, context))
                return false;
        }
    }
    return true;
}

INLINED float read_sample(const uint8_t *bytes, exr_pixel_type_t type) {
    if (type == EXR_PIXEL_HALF) {
        uint16_t half = 0;
        memcpy(&half, bytes, sizeof half);
        return float_of_half(GUINT16_FROM_LE(half));
    }
    uint32_t bits = 0;
    memcpy(&bits, bytes, sizeof bits);
    return type == EXR_PIXEL_FLOAT ? float_of_bits(GUINT32_FROM_LE(bits))
                                   : (float)GUINT32_FROM_LE(bits);
}

INLINED void place_halves(const uint8_t *restrict halves, int component, float *restrict pixels) {
    float samples[BLOCK];
    for (size_t i = 0; i < BLOCK; i++)
        samples[i] = read_sample(halves + 2 * i, EXR_PIXEL_HALF);
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i++)
        pixels[4 * i + (size_t)component] = samples[i];
}

WIDE void exr_part_place(const ExrPart *part, ExrSamples samples, const Image *image,
                         int component) {
    int64_t left = (int64_t)part->data.min.x + samples.x - part->display.min.x;
    int64_t y = (int64_t)part->data.min.y + samples.y - part->display.min.y;
    if (y < 0 || y >= image->height)
        return;
    float *row = image_row(image, (int)y);
    int64_t end = MIN(left + samples.count, image->width);
    int64_t x = MAX(left, 0);
    for (; samples.type == EXR_PIXEL_HALF && samples.step == 2 && x + BLOCK <= end; x += BLOCK)
        place_halves(samples.first + 2 * (x - left), component, row + 4 * x);
    for (; x < end; x++)
        row[4 * x + component] =
            read_sample(samples.first + (size_t)(x - left) * samples.step, samples.type);
}
