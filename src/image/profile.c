#include "image/profile.h"

#include <lcms2.h>

#include "base/color.h"

struct Profile {
    cmsHPROFILE source;
    cmsHTRANSFORM transform;
    const cmsToneCurve *curves[3]; // the source owns them; NULL if it works by tables
};

static bool refuse(GError **error) {
    return error_set(error, STATUS_BAD_INPUT,
                     "its ICC colour profile is damaged, or does not fit its channels");
}

static cmsHPROFILE open_bytes(GBytes *bytes) {
    return cmsOpenProfileFromMem(g_bytes_get_data(bytes, NULL),
                                 (cmsUInt32Number)g_bytes_get_size(bytes));
}

static cmsCIExyY to_xyy(const float xy[2]) {
    return (cmsCIExyY){xy[0], xy[1], 1};
}

static cmsHPROFILE rec709_with_curve(cmsToneCurve *curve) {
    const Chromaticities *space = color_chromaticities(COLOR_REC709);
    cmsCIExyY white = to_xyy(space->white);
    cmsCIExyYTRIPLE primaries = {to_xyy(space->red), to_xyy(space->green), to_xyy(space->blue)};
    return curve ? cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){curve, curve, curve})
                 : NULL;
}

// Grey pictures are read as RGB, so their profile must become one too.
static cmsHPROFILE open_as_rgb(GBytes *bytes) {
    cmsHPROFILE profile = open_bytes(bytes);
    if (!profile || cmsGetColorSpace(profile) != cmsSigGrayData)
        return profile;
    cmsHPROFILE rgb = rec709_with_curve(cmsReadTag(profile, cmsSigGrayTRCTag));
    cmsCloseProfile(profile);
    return rgb;
}

static cmsHTRANSFORM transform_to_light(cmsHPROFILE source) {
    cmsToneCurve *straight = cmsBuildGamma(NULL, 1);
    cmsHPROFILE light = rec709_with_curve(straight);
    cmsHTRANSFORM transform = cmsCreateTransform(source, TYPE_RGBA_FLT, light, TYPE_RGBA_FLT,
                                                 INTENT_RELATIVE_COLORIMETRIC, 0);
    cmsCloseProfile(light);
    cmsFreeToneCurve(straight);
    return transform;
}

Profile *profile_open(GBytes *bytes, GError **error) {
    g_autoptr(Profile) profile = g_new0(Profile, 1);
    profile->source = open_as_rgb(bytes);
    profile->transform = profile->source ? transform_to_light(profile->source) : NULL;
    if (!profile->transform) {
        refuse(error);
        return NULL;
    }
    const cmsTagSignature tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    if (cmsIsMatrixShaper(profile->source) && !cmsIsTag(profile->source, cmsSigAToB0Tag))
        for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
            profile->curves[i] = cmsReadTag(profile->source, tags[i]);
    return g_steal_pointer(&profile);
}

void profile_free(Profile *profile) {
    g_clear_pointer(&profile->transform, cmsDeleteTransform);
    g_clear_pointer(&profile->source, cmsCloseProfile);
    g_free(profile);
}

void profile_convert(const Profile *profile, float *pixels, size_t count) {
    cmsDoTransform(profile->transform, pixels, pixels, (cmsUInt32Number)count);
}

bool profile_has_curves(const Profile *profile) {
    return profile->curves[0] && profile->curves[1] && profile->curves[2];
}

float profile_curve(const Profile *profile, int channel, float stored) {
    return cmsEvalToneCurveFloat(profile->curves[channel], stored);
}

// Each column is what one channel adds to black, which some curves lift above 0.
mat3s profile_matrix(const Profile *profile) {
    vec4s probes[] = {{{1, 0, 0, 1}}, {{0, 1, 0, 1}}, {{0, 0, 1, 1}}, {{0, 0, 0, 1}}};
    profile_convert(profile, probes->raw, G_N_ELEMENTS(probes));
    mat3s matrix;
    for (int i = 0; i < 3; i++)
        matrix.col[i] = glms_vec3_divs(glms_vec3(glms_vec4_sub(probes[i], probes[3])),
                                       profile_curve(profile, i, 1) - profile_curve(profile, i, 0));
    return matrix;
}

static bool convert_inks_by_profile(GBytes *bytes, Image *image) {
    cmsHPROFILE printer = open_bytes(bytes);
    if (!printer)
        return false;
    cmsHPROFILE screen = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        cmsCreateTransform(printer, TYPE_CMYK_8, screen, TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                           cmsFLAGS_BLACKPOINTCOMPENSATION);
    cmsCloseProfile(printer);
    cmsCloseProfile(screen);
    if (!transform)
        return false;
    cmsDoTransform(transform, image->pixels, image->pixels,
                   (cmsUInt32Number)image_pixel_count(image));
    cmsDeleteTransform(transform);
    return true;
}

bool profile_convert_inks(GBytes *bytes, Image *image, GError **error) {
    if (bytes && !convert_inks_by_profile(bytes, image))
        return refuse(error);
    uint8_t *pixel = image->pixels;
    for (size_t i = 0; i < image_pixel_count(image); i++, pixel += 4) {
        for (int channel = 0; channel < 3 && !bytes; channel++)
            pixel[channel] = (uint8_t)(((255 - pixel[channel]) * (255 - pixel[3]) + 127) / 255);
        pixel[3] = UINT8_MAX;
    }
    return true;
}
