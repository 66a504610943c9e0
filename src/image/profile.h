// ICC colour profiles, by way of Little CMS.
#pragma once

#include "base/vector.h"
#include "image/image.h"

typedef struct Profile Profile;

// Fails on a profile that is damaged, or is for neither RGB nor grey.
Profile *profile_open(GBytes *bytes, GError **error);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

// From stored values to linear Rec. 709, for `count` RGBA pixels whose alpha is straight.
void profile_convert(const Profile *profile, float *pixels, size_t count);

// Most profiles are a curve for each channel and then a matrix, which are far quicker to apply.
bool profile_has_curves(const Profile *profile);
float profile_curve(const Profile *profile, int channel, float stored);
mat3s profile_matrix(const Profile *profile);

// Turns 8-bit cyan, magenta, yellow and black, 0 for no ink, into opaque sRGB. `bytes` is the
// printer's profile, or NULL for ideal inks.
bool profile_convert_inks(GBytes *bytes, Image *image, GError **error);
