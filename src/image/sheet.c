#include "image/sheet.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#include "image/read.h"
#include "image/spread.h"
#include "image/whole_file.h"

enum { USUAL_FADE_PERCENT = 15 };

static const char RANGE_KEY[] = "vectorRange";

// Cells touch, as engines that play a flipbook divide the texture evenly.
struct Sheet {
    SheetLayout layout;
    int columns, rows;
    Image image;
    double range; // of vectors in whole numbers, as a share of a cell's sides; else 0
};

// Fills in all but the pixels.
static bool lay_out(Sheet *sheet, const SheetLayout *layout, GError **error) {
    const Image *cell = &layout->cell;
    int square = (int)ceil(sqrt((double)layout->count * cell->height / cell->width));
    *sheet =
        (Sheet){*layout, .columns = MIN(layout->columns ? layout->columns : square, layout->count)};
    sheet->rows = (layout->count - 1) / sheet->columns + 1;
    int64_t width = (int64_t)cell->width * sheet->columns;
    int64_t height = (int64_t)cell->height * sheet->rows;
    if (!image_check_size(width, height, error)) {
        g_prefix_error(error, "a sheet of %d frames of %dx%d is too large: ", layout->count,
                       cell->width, cell->height);
        return false;
    }
    bool is_light = layout->measure == MEASURE_LIGHT;
    sheet->image = (Image){(int)width, (int)height, is_light ? cell->type : SAMPLE_F32,
                           is_light ? cell->encoding : ENCODING_SCENE_LINEAR, NULL};
    return true;
}

Sheet *sheet_new(const SheetLayout *layout, GError **error) {
    g_autoptr(Sheet) sheet = g_new(Sheet, 1);
    if (!lay_out(sheet, layout, error) || !image_allocate(&sheet->image, error))
        return NULL;
    memset(sheet->image.pixels, 0, image_row_bytes(&sheet->image) * (size_t)sheet->image.height);
    return g_steal_pointer(&sheet);
}

void sheet_free(Sheet *sheet) {
    image_clear(&sheet->image);
    g_free(sheet);
}

static int cell_left(const Sheet *sheet, int index) {
    return index % sheet->columns * sheet->layout.cell.width;
}

static int cell_top(const Sheet *sheet, int index) {
    return index / sheet->columns * sheet->layout.cell.height;
}

// From a cell to the next. The last lasts as long as the one before it.
static double frames_after(const SheetLayout *layout, int index) {
    const int *numbers = layout->numbers + MAX(MIN(index, layout->count - 2), 0);
    return layout->count > 1 ? (double)numbers[1] - numbers[0] : 1;
}

static double mean_cell_rate(const SheetLayout *layout) {
    double frames = (double)layout->numbers[layout->count - 1] - layout->numbers[0];
    return layout->count > 1 ? layout->fps * (layout->count - 1) / frames : layout->fps;
}

// An engine moves a cell towards the next, however many frames lie between, and does so beyond its
// outline too.
static void prepare_motion(const SheetLayout *layout, int index, Image *cell) {
    float frames = (float)frames_after(layout, index);
    spread_values(cell, INT_MAX);
    for (size_t i = 0; i < image_pixel_count(cell); i++) {
        float *pixel = (float *)cell->pixels + 4 * i;
        pixel[0] *= frames;
        pixel[1] *= frames;
    }
}

void sheet_set(Sheet *sheet, int index, const Image *frame) {
    g_auto(Image) cell = *frame;
    cell.pixels = g_memdup2(frame->pixels, image_row_bytes(frame) * (size_t)frame->height);
    spread_color(&cell, INT_MAX);
    if (sheet->layout.measure == MEASURE_MOTION)
        prepare_motion(&sheet->layout, index, &cell);
    for (int y = 0; y < cell.height; y++)
        memcpy(image_pixel(&sheet->image, cell_left(sheet, index), cell_top(sheet, index) + y),
               image_row(&cell, y), image_row_bytes(&cell));
}

static EdgeCells cells_of(const Sheet *sheet) {
    return (EdgeCells){&sheet->image, sheet->layout.measure, sheet->layout.cell};
}

// Offsets are in pixels, which say nothing of how much shows.
void sheet_raise_edge_levels(const Sheet *sheet, EdgeLevels *levels) {
    EdgeCells cells = cells_of(sheet);
    if (cells.measure != MEASURE_OFFSET)
        edge_levels_raise(levels, &cells);
}

// All cells alike, as a fade that came and went would flicker.
void sheet_fade(Sheet *sheet, int percent, const EdgeLevels *of_all_sheets) {
    EdgeCells cells = cells_of(sheet);
    const EdgeLevels *levels = &EDGES_FULL;
    EdgeLevels own = {0};
    if (percent == SHEET_FADE_AUTO && cells.measure == MEASURE_OFFSET) {
        edge_levels_raise(&own, &cells);
        percent = edge_levels_are_visible(&own) ? USUAL_FADE_PERCENT : 0;
    } else if (percent == SHEET_FADE_AUTO) {
        levels = of_all_sheets;
        percent = edge_levels_are_visible(levels) ? USUAL_FADE_PERCENT : 0;
    }
    if (percent > 0)
        edge_fade_apply(&cells, levels,
                        (float)(MIN(cells.cell.width, cells.cell.height) * percent) / 100);
}

// Without the extension.
static char *stem_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return g_strndup(path, dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
}

char *sheet_description_path(const char *path) {
    g_autofree char *stem = stem_of(path);
    return g_strconcat(stem, ".json", NULL);
}

static json_t *describe_cell(const Sheet *sheet, int index) {
    int width = sheet->layout.cell.width;
    int height = sheet->layout.cell.height;
    return json_pack("{s{sisisisi} sb sb s{sisisisi} s{sisi} s{sfsf} sf}", "frame", "x",
                     cell_left(sheet, index), "y", cell_top(sheet, index), "w", width, "h", height,
                     "rotated", false, "trimmed", false, "spriteSourceSize", "x", 0, "y", 0, "w",
                     width, "h", height, "sourceSize", "w", width, "h", height, "pivot", "x", 0.5,
                     "y", 0.5, "duration",
                     1000 * frames_after(&sheet->layout, index) / sheet->layout.fps);
}

static char *describe(const Sheet *sheet) {
    const SheetLayout *layout = &sheet->layout;
    g_autofree char *file_name = g_filename_display_basename(layout->path);
    g_autofree char *animation = stem_of(file_name);
    g_autofree char *stem = g_utf8_make_valid(layout->name, -1);
    json_t *frames = json_object();
    json_t *order = json_array();
    for (int i = 0; i < layout->count; i++) {
        g_autofree char *name = g_strdup_printf("%s.%04d", stem, layout->numbers[i]);
        json_object_set_new(frames, name, describe_cell(sheet, i));
        json_array_append_new(order, json_string(name));
    }
    const Image *image = &sheet->image;
    Encoding encoding = layout->cell.encoding;
    bool is_premultiplied =
        layout->measure == MEASURE_LIGHT &&
        (encoding == ENCODING_PREMULTIPLIED || encoding == ENCODING_SCENE_LINEAR);
    json_t *meta = json_pack("{ss ss ss ss s{sisi} ss sf si si sb}", "app", "fulmen", "version",
                             FULMEN_VERSION, "image", file_name, "format", "RGBA8888", "size", "w",
                             image->width, "h", image->height, "scale", "1", "frameRate",
                             mean_cell_rate(layout), "columns", sheet->columns, "rows", sheet->rows,
                             "premultipliedAlpha", is_premultiplied);
    if (sheet->range > 0)
        json_object_set_new(meta, RANGE_KEY, json_real(sheet->range));
    json_auto_t *description =
        json_pack("{so s{so} so}", "frames", frames, "animations", animation, order, "meta", meta);
    return json_dumps(description, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
}

// Vectors fill the range of the levels.
static bool store_measurement(Sheet *sheet, GError **error) {
    const Image *cell = &sheet->layout.cell;
    Measure measure = sheet->layout.measure;
    Image levels = {sheet->image.width, sheet->image.height, cell->type, cell->encoding, NULL};
    if (!image_allocate(&levels, error))
        return false;
    if (measure_is_in_pixels(measure))
        sheet->range = fmaxf(measurement_reach(&sheet->image, cell->width, cell->height), 1e-6F);
    const float range[] = {(float)(sheet->range * cell->width),
                           (float)(sheet->range * cell->height)};
    measurement_store(measure, &sheet->image, range, &levels);
    image_clear(&sheet->image);
    sheet->image = levels;
    return true;
}

bool sheet_write(Sheet *sheet, const Format *format, const FileSettings *settings, GError **error) {
    if (sheet->image.encoding != sheet->layout.cell.encoding && !store_measurement(sheet, error))
        return false;
    g_autofree char *text = describe(sheet);
    g_autofree char *description_path = sheet_description_path(sheet->layout.path);
    FileLayer layer = {&sheet->image, .is_data = sheet->layout.measure != MEASURE_LIGHT};
    return whole_file_write(description_path, text, strlen(text), error) &&
           format_write(format, &(FileContent){&layer, 1, settings}, sheet->layout.path, error);
}

// The descriptions are compared as values, so a formatter may have been run on the file.
FrameState sheet_inspect_description(const SheetLayout *layout) {
    g_autofree char *path = sheet_description_path(layout->path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return FRAME_MISSING;
    g_autoptr(GBytes) file = image_read_bytes(path, NULL);
    json_auto_t *found = file ? json_loadb(g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                           JSON_DECODE_INT_AS_REAL, NULL)
                              : NULL;
    if (!found)
        return FRAME_BROKEN;
    // Only the pixels can tell it.
    json_object_del(json_object_get(found, "meta"), RANGE_KEY);
    Sheet sheet;
    g_autofree char *text = lay_out(&sheet, layout, NULL) ? describe(&sheet) : NULL;
    json_auto_t *wanted = text ? json_loads(text, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    return json_equal(found, wanted) ? FRAME_CURRENT : FRAME_STALE;
}
