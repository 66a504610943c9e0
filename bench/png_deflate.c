// Times our PNG encoder against the general deflates of ISA-L and libdeflate, on the same frames.
// Usage: png_deflate FRAME.png...
#include <libdeflate.h>
#include <math.h>
#include <time.h>

#include "image/codecs/deflate.h"
#include "image/format.h"
#include "image/png/png_filter.h"
#include "image/read.h"

enum { REPEATS = 5 };

typedef struct {
    const Image *frame;
    uint8_t *lines, *packed;
    size_t size, capacity;
} Work;

// Each returns the size of its result. The libraries get the rows that our coders get, and are
// spared the file's header, checksums and copy.
static size_t by_fulmen(const Work *work) {
    FILE *stream = fmemopen(work->packed, work->capacity, "w");
    FileContent content = {&(FileLayer){.image = work->frame}, 1, &(FileSettings){0}};
    format_named("png", NULL)->encode(&content, stream, NULL);
    size_t size = (size_t)ftell(stream);
    (void)fclose(stream);
    return size;
}

static size_t by_isal(const Work *work) {
    static QuickDeflate deflate;
    png_filter_rows(work->frame, FILTER_UP_UNLESS_EMPTY, 0, work->frame->height, work->lines);
    return deflate_quickly(&deflate, work->lines, work->size, work->packed, work->capacity);
}

// Row by row, the filtered bytes stay in the cache.
static size_t by_isal_in_rows(const Work *work, uint32_t level) {
    static QuickDeflate deflate;
    struct isal_zstream *stream = &deflate.stream;
    isal_deflate_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = level;
    stream->level_buf = deflate.work;
    stream->level_buf_size = sizeof deflate.work;
    stream->next_out = work->packed;
    stream->avail_out = (uint32_t)work->capacity;
    for (int y = 0; y < work->frame->height; y++) {
        png_filter_rows(work->frame, FILTER_UP_UNLESS_EMPTY, y, 1, work->lines);
        stream->next_in = work->lines;
        stream->avail_in = (uint32_t)png_line_bytes(work->frame);
        stream->end_of_stream = y + 1 == work->frame->height;
        isal_deflate(stream);
    }
    return stream->total_out;
}

static size_t by_isal_0_in_rows(const Work *work) {
    return by_isal_in_rows(work, 0);
}

static size_t by_isal_1_in_rows(const Work *work) {
    return by_isal_in_rows(work, 1);
}

static size_t by_libdeflate(const Work *work) {
    static struct libdeflate_compressor *compressor;
    if (!compressor)
        compressor = libdeflate_alloc_compressor(1);
    png_filter_rows(work->frame, FILTER_UP_UNLESS_EMPTY, 0, work->frame->height, work->lines);
    return libdeflate_zlib_compress(compressor, work->lines, work->size, work->packed,
                                    work->capacity);
}

typedef struct {
    const char *name;
    size_t (*encode)(const Work *work);
    double seconds, bytes;
} Contender;

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void measure(Contender *contender, const Work *work) {
    double least = INFINITY;
    size_t bytes = 0;
    for (int i = 0; i < REPEATS; i++) {
        double start = cpu_seconds();
        bytes = contender->encode(work);
        least = fmin(least, cpu_seconds() - start);
    }
    contender->seconds += least;
    contender->bytes += (double)bytes;
}

int main(int argc, char **argv) {
    Contender contenders[] = {
        {"fulmen", .encode = by_fulmen},
        {"ISA-L, level 0, row by row", .encode = by_isal_0_in_rows},
        {"ISA-L, level 1, row by row", .encode = by_isal_1_in_rows},
        {"ISA-L, level 1, whole frame", .encode = by_isal},
        {"libdeflate, level 1", .encode = by_libdeflate},
    };
    const Contender *end = contenders + G_N_ELEMENTS(contenders);
    for (int i = 1; i < argc; i++) {
        g_auto(Image) frame = {0};
        g_autoptr(GError) error = NULL;
        if (!image_read(argv[i], &frame, &error)) {
            (void)fprintf(stderr, "%s\n", error->message);
            return STATUS_BAD_INPUT;
        }
        size_t size = png_line_bytes(&frame) * (size_t)frame.height;
        size_t capacity = 2 * size + 1024;
        g_autofree uint8_t *lines = g_malloc(size);
        g_autofree uint8_t *packed = g_malloc(capacity);
        for (Contender *contender = contenders; contender < end; contender++)
            measure(contender, &(Work){&frame, lines, packed, size, capacity});
    }
    printf("| Deflate | CPU ms a frame | kB a frame |\n| --- | --- | --- |\n");
    for (const Contender *contender = contenders; contender < end; contender++)
        printf("| %s | %.2f | %.0f |\n", contender->name, 1e3 * contender->seconds / (argc - 1),
               contender->bytes / 1e3 / (argc - 1));
    return STATUS_DONE;
}
