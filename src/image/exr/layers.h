// Groups the channels of an EXR into layers, and finds the layer that is its picture.
#pragma once

#include "image/exr/file.h"

enum { EXR_ALPHA = 3, EXR_NO_CHANNEL = -1 };

// The red, green, blue and alpha that share a prefix, such as "diffuse.", or a grey Y and its
// alpha. Any other channel is a grey layer of its own.
typedef struct {
    char *name; // unlike any other in the file
    int part;
    int channels[4]; // the part's channel for each of R, G, B and A, or EXR_NO_CHANNEL
    bool has_chroma; // Y comes with the colour differences RY and BY
    int likelihood;  // that it is the picture
} ExrLayer;

// The layers of all parts but deep ones, as ExrLayers.
GArray *exr_layers_list(const ExrFile *file);

// Fails if there is none, or if the names do not tell.
const ExrLayer *exr_layers_find_picture(const GArray *layers, GError **error);

// The two halves of a channel's name: "diffuse" and "R" for "diffuse.R". The caller frees the
// first.
char *exr_channel_prefix(const char *name);
const char *exr_channel_suffix(const char *name);
