#include "image/codecs/encoders.h"

#include <setjmp.h>
#include <string.h>

#include <jpeglib.h>

#include "image/codecs/stamp.h"

// Small sparks need their colour at full resolution.
enum { DEFAULT_QUALITY = 92, BEST_QUALITY_WITH_HALF_COLOR = 90, GROWTH_BYTES = 1 << 16 };

typedef struct {
    struct jpeg_compress_struct jpeg; // first, since the callbacks are given its address
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    GString *file;
} Writer;

static void stop_writing(j_common_ptr jpeg) {
    longjmp(((Writer *)jpeg)->escape, 1);
}

static boolean grow_file(j_compress_ptr jpeg) {
    GString *file = ((Writer *)jpeg)->file;
    size_t full = file->len;
    g_string_set_size(file, full + GROWTH_BYTES);
    jpeg->dest->next_output_byte = (JOCTET *)file->str + full;
    jpeg->dest->free_in_buffer = GROWTH_BYTES;
    return TRUE;
}

static void begin_file(j_compress_ptr jpeg) {
    grow_file(jpeg);
}

static void end_file(j_compress_ptr jpeg) {
    GString *file = ((Writer *)jpeg)->file;
    g_string_truncate(file, file->len - jpeg->dest->free_in_buffer);
}

static bool compress(Writer *writer, const Image *image, int quality, const char *stamp) {
    if (setjmp(writer->escape))
        return false;
    j_compress_ptr jpeg = &writer->jpeg;
    jpeg_create_compress(jpeg);
    jpeg->dest = &writer->destination;
    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    if (quality > BEST_QUALITY_WITH_HALF_COLOR)
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)stamp, (unsigned)strlen(stamp));
    while (jpeg->next_scanline < jpeg->image_height)
        jpeg_write_scanlines(jpeg, &(JSAMPROW){image_row(image, (int)jpeg->next_scanline)}, 1);
    jpeg_finish_compress(jpeg);
    return true;
}

bool encode_jpeg(const FileContent *content, FILE *stream, GError **error) {
    const FileSettings *settings = content->settings;
    g_autoptr(GString) file = g_string_new(NULL);
    g_autofree char *stamp = stamp_new(settings->fingerprint);
    Writer writer = {.destination = {.init_destination = begin_file,
                                     .empty_output_buffer = grow_file,
                                     .term_destination = end_file},
                     .file = file};
    writer.jpeg.err = jpeg_std_error(&writer.errors);
    writer.errors.error_exit = stop_writing;
    bool encoded = compress(&writer, content->layers[0].image,
                            settings->quality ? settings->quality : DEFAULT_QUALITY, stamp);
    jpeg_destroy_compress(&writer.jpeg);
    if (!encoded)
        return error_set(error, STATUS_WRITE_FAILED, "not enough memory to encode a JPEG");
    stamp_seal_and_write(file, stream);
    return true;
}
