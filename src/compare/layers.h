// Compares the layers that two EXR files hold besides their pictures.
#pragma once

#include "compare/difference.h"

// Says which layers are lost, new or changed; NULL if none is, or if either file is no EXR.
// Also returns NULL, and sets *error, when a layer cannot be read.
char *layers_complaint(GBytes *expected, GBytes *actual, const Image *picture,
                       const Tolerance *tolerance, GError **error);
