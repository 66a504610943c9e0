#include "image/exr/chunks.h"

#include "image/codecs/deflate.h"
#include "image/exr/quick_zip.h"
#include "image/exr/zip_steps.h"
#include "image/halves.h"

// Pixels that are packed together, or skipped together if they are empty.
enum { GROUP = 64, MOST_GROUPS = IMAGE_MAX_SIDE / GROUP };
enum { SAMPLED_ROW_STEP = 17 };

// One row of a layer, as the file holds it.
typedef struct {
    int layer, y;
    int filled[MOST_GROUPS][2]; // from and to which pixel it is not empty
    int filled_count;
    // Only the filled parts are kept. The padding keeps the four from sharing sets of the cache.
    union {
        uint16_t halves[4][IMAGE_MAX_SIDE + GROUP];
        uint32_t floats[4][IMAGE_MAX_SIDE + GROUP];
    };
} Row;

struct ChunkPacker {
    const FileContent *content;
    const GArray *channels;
    int width, height;
    mat3s from_rec709;
    Row row;
    uint8_t *raw, *packed, *scratch;
    QuickZip zip;
};

static const ExrChannel *channel_at(const ChunkPacker *packer, guint index) {
    return &g_array_index(packer->channels, ExrChannel, index);
}

static size_t sample_bytes(const ExrChannel *channel) {
    return channel->is_half ? sizeof(uint16_t) : sizeof(float);
}

static const uint8_t *samples_at(const Row *row, const ExrChannel *channel, int x) {
    return channel->is_half ? (const uint8_t *)&row->halves[channel->component][x]
                            : (const uint8_t *)&row->floats[channel->component][x];
}

WIDE static void split_group(const void *restrict pixels, SampleType type, bool to_halves, size_t x,
                             Row *restrict row) {
    const uint16_t *halves = pixels;
    const float *floats = pixels;
    if (type == SAMPLE_F16)
        for (size_t i = 0; i < GROUP; i++)
#pragma GCC unroll 4
            for (size_t j = 0; j < 4; j++)
                row->halves[j][x + i] = GUINT16_TO_LE(halves[4 * i + j]);
    else if (to_halves)
        for (size_t i = 0; i < GROUP; i++)
#pragma GCC unroll 4
            for (size_t j = 0; j < 4; j++)
                row->halves[j][x + i] = GUINT16_TO_LE((uint16_t)half_of_float(floats[4 * i + j]));
    else
        for (size_t i = 0; i < GROUP; i++)
#pragma GCC unroll 4
            for (size_t j = 0; j < 4; j++)
                row->floats[j][x + i] = GUINT32_TO_LE(bits_of_float(floats[4 * i + j]));
}

// Returns whether the packer held the row of that channel's layer already.
static bool fetch_row(ChunkPacker *packer, const ExrChannel *channel, int y) {
    static const float nothing[4 * GROUP];
    Row *row = &packer->row;
    if (row->layer == channel->layer && row->y == y)
        return true;
    row->layer = channel->layer;
    row->y = y;
    row->filled_count = 0;
    const FileLayer *layer = &packer->content->layers[channel->layer];
    bool converts = packer->content->settings->color_space != COLOR_REC709 && !layer->is_data;
    void *copy = memset(g_alloca(sizeof nothing), 0, sizeof nothing);
    for (int x = 0; x < packer->width; x += GROUP) {
        const void *pixels = image_pixel(layer->image, x, y);
        int count = MIN(GROUP, packer->width - x);
        size_t size = (size_t)count * image_pixel_bytes(layer->image);
        if (memcmp(pixels, nothing, size) == 0)
            continue;
        if (row->filled_count == 0 || row->filled[row->filled_count - 1][1] != x)
            row->filled[row->filled_count++][0] = x;
        row->filled[row->filled_count - 1][1] = x + count;
        if (converts || count < GROUP)
            pixels = memcpy(copy, pixels, size);
        if (converts)
            color_convert_pixels(&packer->from_rec709, copy, (size_t)count);
        split_group(pixels, layer->image->type, channel->is_half, (size_t)x, row);
    }
    return false;
}

// Returns the size of what it wrote.
static size_t pack_line(ChunkPacker *packer, const ExrChannel *channel, int y, uint8_t *out) {
    const Row *row = &packer->row;
    size_t bytes = sample_bytes(channel);
    fetch_row(packer, channel, y);
    memset(out, 0, (size_t)packer->width * bytes);
    for (const int(*part)[2] = row->filled; part < row->filled + row->filled_count; part++)
        memcpy(out + (size_t)(*part)[0] * bytes, samples_at(row, channel, (*part)[0]),
               (size_t)((*part)[1] - (*part)[0]) * bytes);
    return (size_t)packer->width * bytes;
}

static size_t pack_raw(ChunkPacker *packer, int top, int bottom) {
    size_t size = 0;
    for (int y = top; y < bottom; y++)
        for (guint i = 0; i < packer->channels->len; i++)
            size += pack_line(packer, channel_at(packer, i), y, packer->raw + size);
    return size;
}

static void zip_row(ChunkPacker *packer, int y) {
    const Row *row = &packer->row;
    for (guint i = 0; i < packer->channels->len; i++) {
        const ExrChannel *channel = channel_at(packer, i);
        size_t bytes = sample_bytes(channel);
        bool follows_own_layer = fetch_row(packer, channel, y) && i > 0;
        int done = 0;
        for (const int(*part)[2] = row->filled; part < row->filled + row->filled_count; part++) {
            int from = (*part)[0];
            quick_zip_add_zeros(&packer->zip, (size_t)(from - done) * bytes);
            done = (*part)[1];
            quick_zip_add(&packer->zip, samples_at(row, channel, from),
                          (size_t)(done - from) * bytes, (size_t)from * bytes,
                          follows_own_layer ? (size_t)packer->width * bytes : 0);
        }
        quick_zip_add_zeros(&packer->zip, (size_t)(packer->width - done) * bytes);
    }
}

static size_t zip_quickly(ChunkPacker *packer, int top, int bottom) {
    const ExrChannel *last = channel_at(packer, packer->channels->len - 1);
    size_t size = pack_line(packer, last, bottom - 1, packer->raw);
    quick_zip_begin(&packer->zip, packer->raw[size - 2], packer->packed, packer->scratch);
    for (int y = top; y < bottom; y++)
        zip_row(packer, y);
    return quick_zip_end(&packer->zip, packer->packed, packer->scratch);
}

// Returns 0 if it saves nothing.
static size_t zip_tightly(ChunkPacker *packer, int top, int bottom) {
    size_t size = pack_raw(packer, top, bottom);
    zip_take_steps(packer->raw, size, packer->scratch);
    return deflate_tightly(packer->scratch, size, packer->packed, size - 1);
}

static size_t raw_bytes(const ChunkPacker *packer, int rows) {
    size_t bytes = 0;
    for (guint i = 0; i < packer->channels->len; i++)
        bytes += sample_bytes(channel_at(packer, i));
    return bytes * (size_t)packer->width * (size_t)rows;
}

const uint8_t *chunk_packer_pack(ChunkPacker *packer, int top, size_t *size) {
    int bottom = MIN(top + ZIP_CHUNK_ROWS, packer->height);
    *size = (packer->content->settings->smallest ? zip_tightly : zip_quickly)(packer, top, bottom);
    // Readers take a chunk that is no smaller than its pixels to be stored raw.
    if (*size > 0 && *size < raw_bytes(packer, bottom - top))
        return packer->packed;
    *size = pack_raw(packer, top, bottom);
    return packer->raw;
}

ChunkPacker *chunk_packer_new(const FileContent *content, const GArray *channels) {
    g_autoptr(ChunkPacker) packer = g_new(ChunkPacker, 1);
    packer->content = content;
    packer->channels = channels;
    packer->width = content->layers[0].image->width;
    packer->height = content->layers[0].image->height;
    packer->row.layer = packer->row.y = -1;
    color_conversion(color_chromaticities(COLOR_REC709),
                     color_chromaticities(content->settings->color_space), &packer->from_rec709);
    size_t size = raw_bytes(packer, ZIP_CHUNK_ROWS);
    packer->raw = g_try_malloc(size);
    packer->packed = g_try_malloc(quick_zip_capacity(size));
    packer->scratch = g_try_malloc(quick_zip_capacity(size));
    if (!packer->raw || !packer->packed || !packer->scratch)
        return NULL;
    quick_zip_begin_sample(&packer->zip);
    for (int y = packer->height % SAMPLED_ROW_STEP / 2; y < packer->height; y += SAMPLED_ROW_STEP)
        zip_row(packer, y);
    quick_zip_end_sample(&packer->zip);
    return g_steal_pointer(&packer);
}

void chunk_packer_free(ChunkPacker *packer) {
    g_free(packer->raw);
    g_free(packer->packed);
    g_free(packer->scratch);
    g_free(packer);
}
