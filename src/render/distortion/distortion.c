#include "render/distortion/distortion.h"

#include "image/spread.h"
#include "render/distortion/bend.h"

void distortion_clear(Distortion *distortion) {
    crop_clear(&distortion->offsets);
    crop_clear(&distortion->whole);
    crop_clear(&distortion->front);
    crop_clear(&distortion->own_front);
    depth_map_clear(&distortion->depth);
    canvas_clear(&distortion->spare);
    image_clear(&distortion->backdrop);
    image_clear(&distortion->plate);
    *distortion = (Distortion){0};
}

static bool is_empty(BlockRange blocks) {
    return blocks.left > blocks.right;
}

static BlockRange all_blocks(const Canvas *canvas) {
    return (BlockRange){0, 0, canvas->columns - 1, canvas->rows - 1};
}

static bool copy_canvas(const Distortion *distortion, Crop *crop, BlockRange blocks,
                        const Image *matte) {
    Canvas *canvas = distortion->passes->canvas;
    const float *light =
        buffer_map_to_read(distortion->passes->gpu, &canvas->light, canvas_bytes(canvas));
    if (!light)
        return false;
    crop_copy(crop, &(DrawnCanvas){canvas, light, matte, distortion->frame->threads}, blocks);
    buffer_unmap(&canvas->light);
    return true;
}

// In blocks.
static int reach_of(const Crop *offsets) {
    Floats longest = splat(0);
    for (size_t i = 0; i < (size_t)offsets->width * (size_t)offsets->height; i++)
        longest = greater(magnitude(offsets->pixels[i]), longest);
    return (int)fminf(fmaxf(longest[0], longest[1]), LONGEST_CANVAS_SIDE) / BLOCK_SIDE + 1;
}

void distortion_begin(Distortion *distortion, Passes *passes, const Frame *frame) {
    distortion->passes = passes;
    distortion->frame = frame;
    distortion->has_front = false;
    passes_draw(passes, LAYER_DISTORTION, NULL);
    BlockRange blocks = lit_blocks(passes->canvas, all_blocks(passes->canvas));
    distortion->blocks = NO_BLOCKS;
    if (is_empty(blocks) || !copy_canvas(distortion, &distortion->offsets, blocks, frame->matte))
        return;
    int reach = distortion->reach = reach_of(&distortion->offsets);
    distortion->blocks = blocks;
    distortion->sources = blocks_in_both(all_blocks(passes->canvas),
                                         (BlockRange){blocks.left - reach, blocks.top - reach,
                                                      blocks.right + reach, blocks.bottom + reach});
}

// A depth for each block, from the sums of a crop of the depth layer. Further from the distortion
// than it reaches, all is hidden, which spares drawing it.
static void find_depths(const Distortion *distortion, const Crop *sums, Image *depths) {
    vec4s *blocks = depths->pixels;
    for (int y = sums->top; y < sums->top + sums->height; y++)
        for (int x = sums->left; x < sums->left + sums->width; x++) {
            vec4s *block = &blocks[y / BLOCK_SIDE * depths->width + x / BLOCK_SIDE];
            block->r += (*crop_pixel(sums, x, y))[GREEN];
            block->a += (*crop_pixel(sums, x, y))[BLUE];
        }
    for (size_t i = 0; i < image_pixel_count(depths); i++)
        blocks[i].r = blocks[i].a > 0 ? MAX(blocks[i].r / blocks[i].a, FLT_MIN) : FLT_MIN;
    spread_values(depths, 2 * distortion->reach);
}

static bool draw_depth(Distortion *distortion) {
    Passes *passes = distortion->passes;
    const Canvas *canvas = passes->canvas;
    passes_draw_distortion_depth(passes);
    if (!copy_canvas(distortion, &distortion->front, distortion->blocks, NULL))
        return false;
    g_auto(Image) depths = {canvas->columns, canvas->rows, SAMPLE_F32, ENCODING_SCENE_LINEAR,
                            g_new0(vec4s, (size_t)canvas->columns * (size_t)canvas->rows)};
    find_depths(distortion, &distortion->front, &depths);
    View view = shutter_view(&passes->shutter, 0.5);
    DepthSource source = {&depths, DEPTH_PLANAR, 1,
                          .size = {{(float)canvas->width, (float)canvas->height}}};
    depth_map_fill(&distortion->depth, &source, &view);
    return true;
}

static bool draw_front(Distortion *distortion, Layer layer, const char *name, Crop *front) {
    Passes *passes = distortion->passes;
    set_use_map(&passes->set, MAP_OF_DISTORTION, &distortion->depth);
    passes_draw(passes, layer, name);
    set_use_map(&passes->set, MAP_OF_DISTORTION, NULL);
    return copy_canvas(distortion, front, distortion->sources, NULL);
}

// An element's layer needs the whole front too, as its own has no alpha for what else covers.
static const Crop *find_front(Distortion *distortion, Layer layer, const char *name) {
    if (!distortion->has_front)
        distortion->has_front =
            draw_depth(distortion) && draw_front(distortion, LAYER_ALL, NULL, &distortion->front);
    if (!distortion->has_front)
        return NULL;
    if (layer == LAYER_ALL)
        return &distortion->front;
    return draw_front(distortion, layer, name, &distortion->own_front) ? &distortion->own_front
                                                                       : NULL;
}

static void swap_canvases(Canvas *first, Canvas *second) {
    Canvas kept = *first;
    *first = *second;
    *second = kept;
}

void distortion_bend_layer(Distortion *distortion) {
    Passes *passes = distortion->passes;
    Canvas *canvas = passes->canvas;
    if (is_empty(distortion->blocks) || is_empty(lit_blocks(canvas, distortion->sources)) ||
        !copy_canvas(distortion, &distortion->whole, distortion->sources, NULL))
        return;
    if (!distortion->spare.flags) {
        canvas_init(&distortion->spare);
        canvas_resize(passes->gpu, &distortion->spare, passes->stage.scene->size,
                      canvas->has_coverage);
    }
    swap_canvases(canvas, &distortion->spare);
    const Crop *front = find_front(distortion, passes->layer, passes->layer_name);
    swap_canvases(canvas, &distortion->spare);
    float *light = buffer_map_to_change(passes->gpu, &canvas->light, canvas_bytes(canvas));
    if (!light)
        return;
    if (front)
        bend_canvas(canvas, light,
                    &(Bending){&distortion->offsets, &distortion->whole, front, &distortion->front},
                    distortion->frame->threads);
    buffer_unmap(&canvas->light);
}

// Keeps the pixels' memory from frame to frame.
static void reshape(Image *image, Image shape) {
    shape.pixels = g_realloc_n(image->pixels, (size_t)shape.height, image_row_bytes(&shape));
    *image = shape;
}

// What the holdouts catch is laid on the plate first, so that its pattern bends too.
static void catch_on_plate(Distortion *distortion, const DrawnCanvas *drawn,
                           FinishSettings *settings) {
    reshape(&distortion->backdrop,
            (Image){drawn->canvas->picture_width, drawn->canvas->picture_height, SAMPLE_F32,
                    ENCODING_SCENE_LINEAR, NULL});
    FinishSettings alone = *settings;
    alone.light = false;
    alone.glow = NULL;
    finish_image(drawn, &alone, &distortion->backdrop);
    settings->plate = &distortion->backdrop;
    settings->background = false;
    settings->catch_use = CATCH_NOTHING;
}

void distortion_bend_backdrop(Distortion *distortion, const DrawnCanvas *drawn,
                              FinishSettings *settings) {
    if (is_empty(distortion->blocks))
        return;
    if (settings->catch_use == CATCH_ON_BACKDROP)
        catch_on_plate(distortion, drawn, settings);
    if (!settings->plate)
        return;
    reshape(&distortion->plate, *settings->plate);
    bend_plate(settings->plate, &distortion->plate, drawn->canvas, &distortion->offsets,
               drawn->threads);
    settings->plate = &distortion->plate;
}
