// Lines and labels in space, drawn over a picture with a dark edge so that they show on any ground.
#pragma once

#include "effect/camera/view.h"
#include "job/lettering.h"

typedef struct {
    // How the next lines are drawn.
    mat4s to_world;
    vec3s color; // as displayed, from 0 to 1
    float opacity;

    View view;
    int width, height;
    int scale;      // pixels in a line's width
    vec4s *ink;     // for each pixel, the colour that covers most and how much it does
    float *shade;   // and the cover of the edge
    GArray *labels; // written last, over all lines
} Overlay;

void overlay_init(Overlay *overlay, View view, const int size[2]);
void overlay_clear(Overlay *overlay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Overlay, overlay_clear)

vec3s overlay_to_eye(const Overlay *overlay, vec3s point);

void overlay_line(Overlay *overlay, vec3s from, vec3s to);

// These keep their size on the screen.
typedef enum { MARK_DOT, MARK_CROSS, MARK_DIAMOND } Mark;
void overlay_mark(Overlay *overlay, vec3s point, Mark mark);

// Beside the point, where no other label is. Without room there, it is left out.
void overlay_label(Overlay *overlay, vec3s point, const char *text);

// In the picture's bottom left corner.
void overlay_note(Overlay *overlay, const char *text);

// `area` is as large as the overlay, in an opaque image of 8 bits.
void overlay_apply(Overlay *overlay, const Image *image, PixelBox area);
