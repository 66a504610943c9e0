#include "render/distortion/bend.h"

#include "render/post/curves.h"
#include "render/post/row_jobs.h"

// Four neighbouring pixels, and how far a place is from the first towards the last.
typedef struct {
    size_t first, across, below;
    float right, down;
} Neighbours;

// Whole numbers are the centres of pixels. The edge pixels go on beyond the picture.
SHARED Neighbours neighbours_at(float x, float y, int width, int height) {
    Floats place =
        lesser(greater((Floats){x, y}, splat(0)), (Floats){(float)width - 1, (float)height - 1});
    int left = (int)place[0];
    int top = (int)place[1];
    return (Neighbours){(size_t)top * (size_t)width + (size_t)left, left + 1 < width,
                        top + 1 < height ? (size_t)width : 0, place[0] - (float)left,
                        place[1] - (float)top};
}

SHARED Floats blended(Neighbours at, Floats first, Floats across, Floats below, Floats last) {
    Floats upper = first + (across - first) * at.right;
    return upper + (below + (last - below) * at.right - upper) * at.down;
}

SHARED Floats between(const Floats *pixels, Neighbours at) {
    pixels += at.first;
    return blended(at, pixels[0], pixels[at.across], pixels[at.below],
                   pixels[at.below + at.across]);
}

SHARED bool is_still(Floats offset) {
    return offset[0] == 0 && offset[1] == 0;
}

// Where the front hides what would be seen, the pixel keeps what is behind it already.
SHARED Floats bent_pixel(const Bending *bending, int x, int y) {
    const Crop *whole = bending->whole;
    Floats offset = *crop_pixel(bending->offsets, x, y);
    Floats own = *crop_pixel(whole, x, y);
    if (is_still(offset))
        return own;
    Neighbours source =
        neighbours_at((float)(x - whole->left) + offset[0], (float)(y - whole->top) - offset[1],
                      whole->width, whole->height);
    Floats shown = between(whole->pixels, source);
    if (!lanes_in(shown + own != 0))
        return own;
    Floats front = *crop_pixel(bending->front, x, y);
    Floats behind = shown - between(bending->front->pixels, source);
    float open = 1 - saturated((*crop_pixel(bending->cover, x, y))[ALPHA]);
    float hidden = saturated(between(bending->cover->pixels, source)[ALPHA]);
    return greater(front + behind * open + (own - front) * hidden, splat(0));
}

typedef struct {
    Canvas *canvas;
    float *light;
    const Bending *bending;
} CanvasJob;

static void bend_block(const CanvasJob *job, int left, int top) {
    const Canvas *canvas = job->canvas;
    uint8_t *flags = &canvas->flags[top / BLOCK_SIDE * canvas->columns + left / BLOCK_SIDE];
    Floats pixels[BLOCK_SIDE][BLOCK_SIDE];
    Flags is_lit = {0};
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (int x = 0; x < BLOCK_SIDE; x++) {
            pixels[y][x] = bent_pixel(job->bending, left + x, top + y);
            is_lit |= pixels[y][x] > 0;
        }
    *flags = lanes_in(is_lit) ? BLOCK_LIT : 0;
    size_t channels = 3 + canvas->has_coverage;
    for (int y = 0; y < BLOCK_SIDE && *flags; y++) {
        Floats *row =
            (Floats *)(job->light +
                       ((size_t)(top + y) * (size_t)canvas->width + (size_t)left) * channels);
        Square by_channel = transposed(pixels[y]);
        for (size_t channel = 0; channel < channels; channel++)
            row[channel] = by_channel.at[channel];
    }
}

static void bend_block_rows(const void *context, int first, int end) {
    const CanvasJob *job = context;
    const Crop *offsets = job->bending->offsets;
    for (int row = first; row < end; row++)
        for (int x = 0; x < offsets->width; x += BLOCK_SIDE)
            bend_block(job, offsets->left + x, offsets->top + row * BLOCK_SIDE);
}

void bend_canvas(Canvas *canvas, float *light, const Bending *bending, int threads) {
    const Crop *offsets = bending->offsets;
    CanvasJob job = {canvas, .bending = bending};
    job.light = light;
    run_row_jobs(bend_block_rows, &job, offsets->height / BLOCK_SIDE, offsets->width * BLOCK_SIDE,
                 threads);
}

typedef struct {
    const Image *plate, *bent;
    const Crop *offsets;
    vec2s step;   // the canvas's pixels in one of the plate's
    vec2s corner; // the centre of its first, in the offsets
    float light_of_level[UINT8_MAX + 1];
} PlateJob;

// A plate of bytes is opaque sRGB, and is blended as light.
SHARED Floats light_of_bytes(const PlateJob *job, size_t pixel) {
    const uint8_t *levels = (const uint8_t *)job->plate->pixels + 4 * pixel;
    const float *lights = job->light_of_level;
    return (Floats){lights[levels[RED]], lights[levels[GREEN]], lights[levels[BLUE]], 1};
}

SHARED Floats plate_between(const PlateJob *job, Neighbours at) {
    if (job->plate->type != SAMPLE_U8)
        return between(job->plate->pixels, at);
    return blended(at, light_of_bytes(job, at.first), light_of_bytes(job, at.first + at.across),
                   light_of_bytes(job, at.first + at.below),
                   light_of_bytes(job, at.first + at.below + at.across));
}

WIDE static void encode_lights(const float *restrict lights, uint8_t *restrict levels) {
    for (int i = 0; i < 4 * STRIP; i++)
        levels[i] = (uint8_t)(int32_t)(srgb_level(lights[i], UINT8_MAX) + 0.5F);
}

static void bend_plate_strip(const PlateJob *job, int left, int count, int y) {
    const Image *plate = job->plate;
    const Crop *field = job->offsets;
    float row = job->corner.y + (float)y * job->step.y;
    bool is_same_size = job->step.x == 1 && job->step.y == 1;
    Floats offsets[STRIP];
    bool bends = false;
    for (int i = 0; i < count; i++) {
        float column = job->corner.x + (float)(left + i) * job->step.x;
        offsets[i] =
            is_same_size
                ? field->pixels[(ptrdiff_t)row * field->width + (ptrdiff_t)column]
                : between(field->pixels, neighbours_at(column, row, field->width, field->height)) /
                      (Floats){job->step.x, job->step.y, 1, 1};
        bends |= !is_still(offsets[i]);
    }
    if (!bends)
        return;
    Floats lights[STRIP] = {0};
    for (int i = 0; i < count; i++)
        lights[i] = plate_between(job, neighbours_at((float)(left + i) + offsets[i][0],
                                                     (float)y - offsets[i][1], plate->width,
                                                     plate->height));
    uint8_t levels[4 * STRIP];
    if (plate->type == SAMPLE_U8)
        encode_lights((const float *)lights, levels);
    memcpy(image_pixel(job->bent, left, y), plate->type == SAMPLE_U8 ? (void *)levels : lights,
           (size_t)count * image_pixel_bytes(plate));
}

static void bend_plate_rows(const void *context, int top, int bottom) {
    const PlateJob *job = context;
    const Image *plate = job->plate;
    const Crop *offsets = job->offsets;
    memcpy(image_row(job->bent, top), image_row(plate, top),
           (size_t)(bottom - top) * image_row_bytes(plate));
    int first = MAX((int)ceilf(-job->corner.x / job->step.x), 0);
    int end = MIN((int)floorf(((float)offsets->width - 1 - job->corner.x) / job->step.x) + 1,
                  plate->width);
    for (int y = top; y < bottom; y++) {
        float row = job->corner.y + (float)y * job->step.y;
        for (int x = first; x < end && row >= 0 && row <= (float)offsets->height - 1; x += STRIP)
            bend_plate_strip(job, x, MIN(STRIP, end - x), y);
    }
}

void bend_plate(const Image *plate, const Image *bent, const Canvas *canvas, const Crop *offsets,
                int threads) {
    PlateJob job = {plate, bent, offsets,
                    .step = {{(float)canvas->picture_width / (float)plate->width,
                              (float)canvas->picture_height / (float)plate->height}}};
    job.corner = (vec2s){{(float)(canvas->margin - offsets->left) + (job.step.x - 1) / 2,
                          (float)(canvas->margin - offsets->top) + (job.step.y - 1) / 2}};
    for (int level = 0; level <= UINT8_MAX; level++)
        job.light_of_level[level] = srgb_light((float)level / UINT8_MAX);
    run_row_jobs(bend_plate_rows, &job, plate->height, plate->width, threads);
}
