#include "job/lettering.h"

#include <glib.h>
#include <stb_easy_font.h>

enum { MOST_STROKES = 1024 };

// As stb_easy_font writes them, four to a rectangle.
typedef struct {
    float x, y, z;
    guint8 color[4];
} FontVertex;

static char *printable(const char *text) {
    char *ascii = g_str_to_ascii(text, "C");
    for (char *letter = ascii; *letter; letter++)
        *letter = g_ascii_isprint(*letter) ? *letter : '?';
    return ascii;
}

int lettering_width(const char *text) {
    g_autofree char *ascii = printable(text);
    return stb_easy_font_width(ascii);
}

void lettering_draw(const char *text, PixelBox area, int scale,
                    void (*fill)(PixelBox box, void *context), void *context) {
    g_autofree char *ascii = printable(text);
    FontVertex corners[MOST_STROKES][4];
    int count = stb_easy_font_print(0, 1, ascii, NULL, corners, sizeof corners);
    for (int i = 0; i < count; i++)
        fill((PixelBox){area.left + (int)corners[i][0].x * scale,
                        area.top + (int)corners[i][0].y * scale,
                        MIN(area.left + (int)corners[i][2].x * scale, area.right),
                        MIN(area.top + (int)corners[i][2].y * scale, area.bottom)},
             context);
}
