// Along an axis, places are whole numbers: an old pixel is as long as the new size, and a new
// pixel as long as the old size.
#include "image/resample.h"

#include <string.h>

#include "base/vector.h"

// The share of new pixel `to` that old pixel `from` covers, times the old size.
static float overlap(int from, int old_size, int to, int new_size) {
    return (float)(MIN((from + 1) * new_size, (to + 1) * old_size) -
                   MAX(from * new_size, to * old_size));
}

static void resample_row(const vec4s *row, int old_width, vec4s *out, int width) {
    float scale = 1 / (float)old_width;
    for (int x = 0, from = 0; x < width; x++) {
        vec4s sum = glms_vec4_zero();
        for (; from * width < (x + 1) * old_width; from++)
            sum = glms_vec4_muladds(row[from], overlap(from, old_width, x, width) * scale, sum);
        from -= from * width > (x + 1) * old_width; // it reaches into the next pixel too
        out[x] = sum;
    }
}

static void resample_rows(const RowSource *source, const Image *image) {
    g_autofree vec4s *row = g_new(vec4s, source->width);
    g_autofree vec4s *sums = g_new(vec4s, source->width);
    int rows_read = 0;
    for (int y = 0; y < image->height; y++) {
        memset(sums, 0, (size_t)source->width * sizeof *sums);
        for (int from = y * source->height / image->height;
             from * image->height < (y + 1) * source->height; from++) {
            if (from == rows_read)
                source->read(source->context, rows_read++, row->raw);
            float share = overlap(from, source->height, y, image->height) / (float)source->height;
            for (int x = 0; x < source->width; x++)
                sums[x] = glms_vec4_muladds(row[x], share, sums[x]);
        }
        resample_row(sums, source->width, image_row(image, y), image->width);
    }
}

bool resample(const RowSource *source, int width, int height, Image *image, GError **error) {
    *image = (Image){width, height, SAMPLE_F32, ENCODING_SCENE_LINEAR, NULL};
    if (!image_allocate(image, error))
        return false;
    if (width != source->width || height != source->height)
        resample_rows(source, image);
    else
        for (int y = 0; y < height; y++)
            source->read(source->context, y, image_row(image, y));
    return true;
}
