// Finds the layer of an EXR that is its depth pass.
#pragma once

#include "image/exr/layers.h"

// `name` is the one that the user chose, or NULL. Fails if the names do not tell.
const ExrLayer *exr_layers_find_depth(const GArray *layers, const char *name, GError **error);
