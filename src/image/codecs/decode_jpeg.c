#include "image/codecs/decoders.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "image/codecs/exif.h"
#include "image/profile.h"

// Each scan of a progressive file costs a pass over the picture, however few bytes it takes.
enum { MOST_SCANS = 100 };
enum { EXIF_MARKER = JPEG_APP0 + 1, PROFILE_MARKER = JPEG_APP0 + 2, WHOLE_MARKER = 0xffff };

typedef struct {
    struct jpeg_decompress_struct jpeg; // first, since the callbacks are given its address
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    const uint8_t *file;
    GError **error;
} Reader;

static void stop_reading(j_common_ptr jpeg) {
    Reader *reader = (Reader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    error_set(reader->error, STATUS_BAD_INPUT, "damaged or unsupported JPEG: %s", message);
    longjmp(reader->escape, 1);
}

// Whether the bytes that libjpeg has just skipped held pixels. Padding repeats one value.
static bool skipped_pixels(const Reader *reader) {
    const uint8_t *end = reader->jpeg.src->next_input_byte;
    ptrdiff_t count = MIN(reader->errors.msg_parm.i[0], end - reader->file);
    int changes = 0;
    for (ptrdiff_t i = 1; i < count; i++)
        changes += end[-i] != end[-i - 1];
    return reader->jpeg.input_scan_number > 0 && changes > JPEG_MOST_STRAY_BYTES;
}

// libjpeg only warns of lost pixels, and paints them grey or in the wrong place.
static void judge_message(j_common_ptr jpeg, G_GNUC_UNUSED int level) {
    int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_ARITH_BAD_CODE || code == JWRN_MUST_RESYNC || code == JWRN_BOGUS_ICC ||
        (code == JWRN_EXTRANEOUS_DATA && skipped_pixels((const Reader *)jpeg)))
        stop_reading(jpeg);
}

static void count_scans(j_common_ptr jpeg) {
    Reader *reader = (Reader *)jpeg;
    if (reader->jpeg.input_scan_number <= MOST_SCANS)
        return;
    error_set(reader->error, STATUS_BAD_INPUT, "the JPEG is past the limit of %d scans",
              MOST_SCANS);
    longjmp(reader->escape, 1);
}

static void read_tags(j_decompress_ptr jpeg, ImageTags *tags) {
    image_tags_set_density(tags, jpeg->X_density, jpeg->Y_density);
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->marker == EXIF_MARKER && marker->data_length > sizeof EXIF_OPENING &&
            memcmp(marker->data, EXIF_OPENING, sizeof EXIF_OPENING) == 0)
            exif_read_tags(marker->data, marker->data_length, tags);
    JOCTET *profile = NULL;
    unsigned profile_size = 0;
    if (jpeg_read_icc_profile(jpeg, &profile, &profile_size))
        tags->profile = g_bytes_new_take(profile, profile_size);
}

// JPEG files hold 255 for no ink.
static bool convert_inks(Image *image, ImageTags *tags, GError **error) {
    uint8_t *samples = image->pixels;
    for (size_t i = 0; i < 4 * image_pixel_count(image); i++)
        samples[i] = UINT8_MAX - samples[i];
    g_autoptr(GBytes) profile = g_steal_pointer(&tags->profile);
    return profile_convert_inks(profile, image, error);
}

static bool read_as_rgba(Reader *reader, const void *file, size_t size, Image *image,
                         ImageTags *tags) {
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, file, size);
    jpeg_save_markers(jpeg, EXIF_MARKER, WHOLE_MARKER);
    jpeg_save_markers(jpeg, PROFILE_MARKER, WHOLE_MARKER);
    jpeg_read_header(jpeg, true);
    read_tags(jpeg, tags);
    *image =
        (Image){(int)jpeg->image_width, (int)jpeg->image_height, SAMPLE_U8, ENCODING_DISPLAY, NULL};
    if (!image_check_size(image->width, image->height, reader->error) ||
        !image_allocate(image, reader->error))
        return false;
    bool has_inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){image_row(image, (int)jpeg->output_scanline)}, 1);
    jpeg_finish_decompress(jpeg);
    return !has_inks || convert_inks(image, tags, reader->error);
}

static bool read_or_catch(Reader *reader, const void *file, size_t size, Image *image,
                          ImageTags *tags) {
    if (setjmp(reader->escape))
        return false;
    return read_as_rgba(reader, file, size, image, tags);
}

bool decode_jpeg(const void *file, size_t size, Image *image, ImageTags *tags, GError **error) {
    Reader reader = {.progress.progress_monitor = count_scans, .file = file, .error = error};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = stop_reading;
    reader.errors.emit_message = judge_message;
    bool decoded = read_or_catch(&reader, file, size, image, tags);
    jpeg_destroy_decompress(&reader.jpeg);
    return decoded;
}
