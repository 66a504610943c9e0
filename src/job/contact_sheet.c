#include "job/contact_sheet.h"

#include <math.h>

enum {
    LARGEST_SIDE = 1920,
    MARGIN = 4,
    CAPTION_HEIGHT = 20,
    TEXT_SCALE = 2,
    // Greys. Cells are not black, so that dark smoke shows.
    GROUND = 56,
    CELL_GROUND = 20,
    INK = 220,
};

static int column_count(int count, int columns) {
    return columns ? MIN(columns, count) : (int)ceil(sqrt(count));
}

void contact_sheet_cell_size(const int frame_size[2], int count, int columns, int cell_size[2]) {
    double longest = MAX(frame_size[0], frame_size[1]);
    double scale = fmin(1, LARGEST_SIDE / longest / column_count(count, columns));
    for (int axis = 0; axis < 2; axis++)
        cell_size[axis] = (int)fmax(1, round(frame_size[axis] * scale));
}

static void fill(const Image *image, PixelBox box, guint8 grey) {
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            guint8 *pixel = image_pixel(image, x, y);
            pixel[0] = pixel[1] = pixel[2] = grey;
            pixel[3] = G_MAXUINT8;
        }
    }
}

bool contact_sheet_init(ContactSheet *sheet, const Image *cell, int count, int columns,
                        GError **error) {
    sheet->columns = column_count(count, columns);
    int rows = (count + sheet->columns - 1) / sheet->columns;
    sheet->image = (Image){MARGIN + sheet->columns * (cell->width + MARGIN),
                           MARGIN + rows * (cell->height + CAPTION_HEIGHT + MARGIN), SAMPLE_U8,
                           ENCODING_FLATTENED, NULL};
    if (!image_allocate(&sheet->image, error))
        return false;
    fill(&sheet->image, (PixelBox){0, 0, sheet->image.width, sheet->image.height}, GROUND);
    return true;
}

static void fill_with_ink(PixelBox box, void *image) {
    fill(image, box, INK);
}

PixelBox contact_sheet_set(ContactSheet *sheet, int index, const Image *frame,
                           const char *caption) {
    int left = MARGIN + index % sheet->columns * (frame->width + MARGIN);
    int top = MARGIN + index / sheet->columns * (frame->height + CAPTION_HEIGHT + MARGIN);
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            const guint8 *source = image_pixel(frame, x, y);
            guint8 *target = image_pixel(&sheet->image, left + x, top + y);
            int ground = CELL_GROUND * (G_MAXUINT8 - source[3]) + G_MAXUINT8 / 2;
            for (int channel = 0; channel < 3; channel++)
                target[channel] = (guint8)((source[channel] * source[3] + ground) / G_MAXUINT8);
        }
    }
    PixelBox cell = {left, top, left + frame->width, top + frame->height};
    lettering_draw(caption, (PixelBox){left, cell.bottom, cell.right, cell.bottom + CAPTION_HEIGHT},
                   lettering_width(caption) * TEXT_SCALE > frame->width ? 1 : TEXT_SCALE,
                   fill_with_ink, &sheet->image);
    return cell;
}
