// Small block letters, for captions and labels.
#pragma once

typedef struct {
    int left, top, right, bottom;
} PixelBox;

enum { LETTER_HEIGHT = 10 }; // of a line, at scale 1

// Both spell the text in ASCII.
int lettering_width(const char *text);

// Calls `fill` for each rectangle of the text, cut off at the area's right and bottom.
void lettering_draw(const char *text, PixelBox area, int scale,
                    void (*fill)(PixelBox box, void *context), void *context);
