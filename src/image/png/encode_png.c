// libpng writes the header. The pixels go to faster deflates; docs/measurements.md has figures.
#include "image/codecs/encoders.h"

#include <isa-l/crc.h>
#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "image/codecs/deflate.h"
#include "image/deflate/match_coder.h"
#include "image/deflate/run_coder.h"
#include "image/png/png_filter.h"

enum { CHUNK_BYTES = 128 * 1024, SAMPLE_BYTES = 256 * 1024, SAMPLED_ROWS = 24, STRIP_ROWS = 3 };

static void stop_writing(png_structp png, G_GNUC_UNUSED const char *message) {
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    (void)fwrite(bytes, 1, size, png_get_io_ptr(png));
}

static void add_text(png_structp png, png_infop info, const char *keyword, const char *text) {
    png_text chunk = {.compression = PNG_TEXT_COMPRESSION_NONE,
                      .key = (png_charp)keyword,
                      .text = (png_charp)text};
    png_set_text(png, info, &chunk, 1);
}

static bool describe(png_structp png, png_infop info, const Image *image, const char *fingerprint) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8 << image->type,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (fingerprint)
        add_text(png, info, PNG_FINGERPRINT_KEYWORD, fingerprint);
    if (image->encoding == ENCODING_PREMULTIPLIED)
        add_text(png, info, PNG_PREMULTIPLIED_KEYWORD, "true");
    png_write_info(png, info);
    return true;
}

static bool write_header(const Image *image, const char *fingerprint, FILE *stream) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, stop_writing, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, stream, write_bytes, NULL);
    bool written = info && describe(png, info, image, fingerprint);
    png_destroy_write_struct(&png, &info);
    return written;
}

// png_write_chunk would do, but for its slow checksum.
static void write_chunk(const char type[4], const void *data, size_t size, FILE *stream) {
    uint32_t length = GUINT32_TO_BE((uint32_t)size);
    uint32_t check = crc32_gzip_refl(crc32_gzip_refl(0, (const uint8_t *)type, 4), data, size);
    check = GUINT32_TO_BE(check);
    (void)fwrite(&length, sizeof length, 1, stream);
    (void)fwrite(type, 4, 1, stream);
    (void)fwrite(data, 1, size, stream);
    (void)fwrite(&check, sizeof check, 1, stream);
}

typedef struct {
    RunCoder runs;
    MatchCoder matches;
    uint8_t line[MOST_LINE_BYTES];
    uint8_t chunk[CHUNK_BYTES + MATCH_CODER_MOST_BYTES];
} Workspace;

// Kept by each thread, as fresh memory costs a page fault every 4 kB.
static Workspace *thread_workspace(void) {
    static GPrivate key = G_PRIVATE_INIT(g_free);
    if (!g_private_get(&key))
        g_private_set(&key, g_new0(Workspace, 1));
    return g_private_get(&key);
}

// Tries both coders on a few strips of rows, and leaves the run coder trained. A whole frame has
// more matches than its sample: a twelfth saved here is about a third saved there.
static bool is_grainy(Workspace *work, const Image *image) {
    size_t line_bytes = png_line_bytes(image);
    int rows = MIN(MIN(SAMPLED_ROWS, image->height), (int)(SAMPLE_BYTES / line_bytes));
    int strips = (rows + STRIP_ROWS - 1) / STRIP_ROWS;
    BitWriter writer = {.next = work->chunk};
    size_t with_matches = 0;
    match_coder_begin(&work->matches);
    run_coder_reset(&work->runs);
    for (int i = 0; i < rows; i++) {
        int skipped = (image->height - rows) * (2 * (i / STRIP_ROWS) + 1) / (2 * strips);
        png_filter_rows(image, FILTER_UP_UNLESS_EMPTY, skipped + i, 1, work->line);
        run_coder_add(&work->runs, work->line, line_bytes, NULL);
        match_coder_add(&work->matches, work->line, line_bytes, &writer);
        if (i + 1 == rows)
            match_coder_end(&work->matches, &writer);
        with_matches += (size_t)(writer.next - work->chunk);
        writer.next = work->chunk;
    }
    size_t with_runs = run_coder_fit(&work->runs);
    // In a photograph matches save a fifth, and take six times as long.
    bool is_photograph = with_matches > (size_t)rows * line_bytes / 6;
    return with_runs <= with_matches + with_matches / (is_photograph ? 3 : 12);
}

static void write_coded(Workspace *work, BitWriter *writer, FILE *stream) {
    write_chunk("IDAT", work->chunk, (size_t)(writer->next - work->chunk), stream);
    writer->next = work->chunk;
}

static void write_pixels_quickly(const Image *image, FILE *stream) {
    Workspace *work = thread_workspace();
    bool by_runs = is_grainy(work, image);
    size_t line_bytes = png_line_bytes(image);
    BitWriter writer = {.next = work->chunk};
    uint32_t adler = 1;
    bits_begin_stream(&writer);
    if (by_runs) {
        run_coder_prepare(&work->runs);
        huffman_begin_block(&work->runs.huffman, &writer);
    } else {
        match_coder_begin(&work->matches);
    }
    for (int y = 0; y < image->height; y++) {
        png_filter_rows(image, FILTER_UP_UNLESS_EMPTY, y, 1, work->line);
        adler = libdeflate_adler32(adler, work->line, line_bytes);
        if (by_runs)
            run_coder_add(&work->runs, work->line, line_bytes, &writer);
        else
            match_coder_add(&work->matches, work->line, line_bytes, &writer);
        if (writer.next - work->chunk >= CHUNK_BYTES)
            write_coded(work, &writer, stream);
    }
    if (by_runs)
        huffman_end_block(&work->runs.huffman, &writer);
    else
        match_coder_end(&work->matches, &writer);
    bits_end_stream(&writer, adler);
    write_coded(work, &writer, stream);
}

// The quick deflate ranks the filters much as the tight one would, in a hundredth of the time.
static bool write_pixels_tightly(const Image *image, FILE *stream) {
    size_t size = png_line_bytes(image) * (size_t)image->height;
    size_t capacity = size + size / 8 + 1024;
    g_autofree uint8_t *lines = g_try_malloc(size);
    g_autofree uint8_t *packed = g_try_malloc(capacity);
    if (!lines || !packed)
        return false;
    g_autofree QuickDeflate *deflate = g_new0(QuickDeflate, 1);
    PngFilter best = FILTER_NONE;
    size_t least = SIZE_MAX;
    for (PngFilter filter = FILTER_NONE; filter <= FILTER_EACH_ROWS_BEST; filter++) {
        png_filter_rows(image, filter, 0, image->height, lines);
        size_t trial = deflate_quickly(deflate, lines, size, packed, capacity);
        if (trial < least) {
            least = trial;
            best = filter;
        }
    }
    png_filter_rows(image, best, 0, image->height, lines);
    size_t packed_size = deflate_tightly(lines, size, packed, capacity);
    write_chunk("IDAT", packed, packed_size, stream);
    return packed_size > 0;
}

bool encode_png(const FileContent *content, FILE *stream, GError **error) {
    const Image *image = content->layers[0].image;
    bool encoded = write_header(image, content->settings->fingerprint, stream);
    if (encoded && content->settings->smallest)
        encoded = write_pixels_tightly(image, stream);
    else if (encoded)
        write_pixels_quickly(image, stream);
    write_chunk("IEND", "", 0, stream);
    return encoded || error_set(error, STATUS_WRITE_FAILED, "not enough memory to encode a PNG");
}
