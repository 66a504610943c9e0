// The kinds of output file. Everything here may be called from several threads at once.
#pragma once

#include <stdio.h>

#include "base/color.h"
#include "image/image.h"

// What the user asked for. All zeros asks for each format's defaults.
typedef struct {
    int depth;              // bits a sample: 8, 16 or 32. A format with one depth pays it no heed
    Encoding alpha;         // ENCODING_DISPLAY, ENCODING_LINEAR_ALPHA or ENCODING_PREMULTIPLIED
    bool smallest;          // spend time to make PNG and EXR files small
    int quality;            // 1 to 100, for JPEG, MP4 and WebM
    ColorSpace color_space; // for EXR
    int fps_numerator, fps_denominator;
    const char *fingerprint; // at most 128 letters and digits, kept in the file; or NULL
} FileSettings;

// One of the pictures of a file. They share a size, and but for depth a type and an encoding.
typedef struct {
    const Image *image;
    const char *name; // NULL for the full picture, which comes first
    bool is_depth;    // stored as the one channel Z; `name` is not used
    bool is_data;     // its numbers are not light, so no colour space applies
} FileLayer;

typedef struct {
    const FileLayer *layers;
    int layer_count; // 1 unless the format holds layers
    const FileSettings *settings;
} FileContent;

typedef struct {
    const char *name; // also its extension
    const char *other_extension;
    int depths[3]; // the default first, then the others; 0 where there are no more
    bool has_alpha;
    bool is_linear;
    bool holds_layers;
    bool has_color_space;
    bool has_quality;
    bool is_video; // written through image/video/video.h, and `encode` is NULL
    // Errors of the stream itself are left for the caller to find.
    bool (*encode)(const FileContent *content, FILE *stream, GError **error);
} Format;

// By name, in any letter case: png, exr, jpg, tga, hdr, raw, mov, webm, mp4, gif or apng.
const Format *format_named(const char *name, GError **error);
const Format *format_for_path(const char *path, GError **error);

// Sets the type and encoding that the format wants to be given. Fails on a depth that it lacks.
bool format_describe(const Format *format, const FileSettings *settings, Image *image,
                     GError **error);

GBytes *format_encode(const Format *format, const FileContent *content, GError **error);

// Creates the folders on the way. The name appears only once the file is whole.
bool format_write(const Format *format, const FileContent *content, const char *path,
                  GError **error);
