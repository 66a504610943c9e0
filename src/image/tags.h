// What a file says about its pixels. All zeros is what a file with no tags means.
#pragma once

#include "base/color.h"
#include "image/image.h"

typedef struct {
    GBytes *profile; // ICC; with one, the next three are not used
    bool has_chromaticities;
    Chromaticities chromaticities;
    double gamma;        // light is the stored value to this power; 0 for the sRGB curve
    int orientation;     // 1 to 8, as EXIF and TIFF number them
    double pixel_aspect; // a pixel's width over its height
} ImageTags;

static inline void image_tags_clear(ImageTags *tags) {
    g_clear_pointer(&tags->profile, g_bytes_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ImageTags, image_tags_clear)

// For the formats that state pixels per unit of length, across and down. 0 means unknown.
static inline void image_tags_set_density(ImageTags *tags, double across, double down) {
    tags->pixel_aspect = across > 0 && down > 0 ? down / across : 0;
}
