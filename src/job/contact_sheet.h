// Small frames in a grid on a dark ground, each with a caption.
#pragma once

#include "image/image.h"
#include "job/lettering.h"

// The size at which `count` frames together are about as large as one. `columns` may be 0.
void contact_sheet_cell_size(const int frame_size[2], int count, int columns, int cell_size[2]);

typedef struct {
    Image image; // 8 bits, opaque; its owner clears it
    int columns;
} ContactSheet;

bool contact_sheet_init(ContactSheet *sheet, const Image *cell, int count, int columns,
                        GError **error);

// `frame` has 8 bits and ENCODING_DISPLAY. Different cells may be set from different threads.
// Returns where it lies on the sheet.
PixelBox contact_sheet_set(ContactSheet *sheet, int index, const Image *frame, const char *caption);
