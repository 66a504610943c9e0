// From the request's name patterns to a shot's outputs.
#pragma once

#include "base/pattern.h"
#include "image/format.h"
#include "job/shot.h"

typedef enum {
    OUTPUT_FILES,
    OUTPUT_STREAM,
    OUTPUT_VIDEO,
    OUTPUT_SHEET,
    OUTPUT_CONTACT_SHEET,
} OutputType;

typedef struct {
    OutputType type;
    Pattern pattern; // only OUTPUT_FILES may have a frame mark
    const Format *format;
    FileSettings settings; // with no fingerprint
    Image image;           // what the format wants to be given; no pixels
    GArray *pictures;      // ints that index the shot's; several only for layers in one file
} Output;

// Returns the Outputs, and adds the Pictures that they need to `pictures`.
GArray *outputs_choose(const Request *request, const Shot *shot, const Scene *scene,
                       guint frame_count, GArray *pictures, GError **error);
