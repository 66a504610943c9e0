// Small block letters, for captions and labels.
#pragma once

typedef struct {
    int left, top, right, bottom;
} Box;

enum { LETTER_HEIGHT = 10 }; // of a line, at scale 1

// Both spell the text in ASCII.
int lettering_width(const char *text);

// Calls `fill` for each rectangle of the text, cut off at the area's right and bottom.
void lettering_draw(const char *text, Box area, int scale, void (*fill)(Box box, void *context),
                    void *context);
