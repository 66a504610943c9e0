#include "render/distortion/bend.h"

#include "render/post/curves.h"
#include "render/post/row_jobs.h"

typedef struct {
    Canvas *canvas;
    float *light;
    const Bending *bending;
} CanvasJob;

static bool is_still(vec4s offset) {
    return offset.x == 0 && offset.y == 0;
}

// Where the front hides what would be seen, the pixel keeps what is behind it already.
static vec4s bent_pixel(const Bending *bending, int x, int y) {
    const Crop *whole = bending->whole;
    vec4s offset = *crop_pixel(bending->offsets, x, y);
    vec4s own = *crop_pixel(whole, x, y);
    if (is_still(offset))
        return own;
    Neighbours source =
        neighbours_at((float)(x - whole->left) + offset.x, (float)(y - whole->top) - offset.y,
                      whole->width, whole->height);
    vec4s front = *crop_pixel(bending->front, x, y);
    vec4s behind = glms_vec4_sub(pixels_between(whole->pixels, &source),
                                 pixels_between(bending->front->pixels, &source));
    float open = 1 - saturated(crop_pixel(bending->cover, x, y)->a);
    float hidden = saturated(pixels_between(bending->cover->pixels, &source).a);
    vec4s bent = glms_vec4_muladds(glms_vec4_sub(own, front), hidden,
                                   glms_vec4_muladds(behind, open, front));
    return glms_vec4_maxv(bent, glms_vec4_zero());
}

static void bend_block(const CanvasJob *job, int left, int top) {
    const Canvas *canvas = job->canvas;
    int channels = 3 + canvas->has_coverage;
    bool is_lit = false;
    for (int y = top; y < top + BLOCK_SIDE; y++) {
        float *row = job->light + ((ptrdiff_t)y * canvas->width + left) * channels;
        for (int i = 0; i < BLOCK_SIDE; i++) {
            vec4s pixel = bent_pixel(job->bending, left + i, y);
            is_lit |= glms_vec4_max(pixel) > 0;
            for (int channel = 0; channel < channels; channel++)
                row[channel * BLOCK_SIDE + i] = pixel.raw[channel];
        }
    }
    if (is_lit)
        canvas->flags[top / BLOCK_SIDE * canvas->columns + left / BLOCK_SIDE] |= BLOCK_LIT;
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
static void blend_bytes(const PlateJob *job, const Neighbours *source, uint8_t *pixel) {
    vec4s lights[4];
    for (int i = 0; i < 4; i++) {
        const uint8_t *levels = (const uint8_t *)job->plate->pixels + 4 * source->pixels[i];
        lights[i] = (vec4s){{job->light_of_level[levels[0]], job->light_of_level[levels[1]],
                             job->light_of_level[levels[2]]}};
    }
    vec4s light = blend_neighbours(source, lights);
    int32_t levels[4];
    for (int channel = 0; channel < 4; channel++)
        levels[channel] = (int32_t)(srgb_level(light.raw[channel], UINT8_MAX) + 0.5F);
    for (int channel = 0; channel < COLORS; channel++)
        pixel[channel] = (uint8_t)levels[channel];
}

static void bend_plate_rows(const void *context, int top, int bottom) {
    const PlateJob *job = context;
    const Image *plate = job->plate;
    const Crop *offsets = job->offsets;
    memcpy(image_row(job->bent, top), image_row(plate, top),
           (size_t)(bottom - top) * image_row_bytes(plate));
    int first = MAX((int)ceilf(-job->corner.x / job->step.x), 0);
    int last = MIN((int)floorf(((float)offsets->width - 1 - job->corner.x) / job->step.x),
                   plate->width - 1);
    for (int y = top; y < bottom; y++) {
        float row = job->corner.y + (float)y * job->step.y;
        for (int x = first; x <= last && row >= 0 && row <= (float)offsets->height - 1; x++) {
            Neighbours here = neighbours_at(job->corner.x + (float)x * job->step.x, row,
                                            offsets->width, offsets->height);
            vec4s offset = here.right + here.down == 0 ? offsets->pixels[here.pixels[0]]
                                                       : pixels_between(offsets->pixels, &here);
            if (is_still(offset))
                continue;
            Neighbours source =
                neighbours_at((float)x + offset.x / job->step.x, (float)y - offset.y / job->step.y,
                              plate->width, plate->height);
            if (plate->type == SAMPLE_U8)
                blend_bytes(job, &source, image_pixel(job->bent, x, y));
            else
                *(vec4s *)image_pixel(job->bent, x, y) = pixels_between(plate->pixels, &source);
        }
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
