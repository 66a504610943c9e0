#include "base/color.h"

#include <string.h>

float color_decode_srgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

float color_encode_srgb(float light) {
    return light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

static double lobe(double nanometres, double peak, double width_below, double width_above) {
    double distance = (nanometres - peak) / (nanometres < peak ? width_below : width_above);
    return exp(-distance * distance / 2);
}

// Planck's law against the CIE 1931 observer, in the fit of Wyman, Sloan and Shirley (2013).
vec3s color_of_temperature(float kelvin) {
    const double second_radiation_constant = 1.4388e7; // nanometre kelvins
    double x = 0;
    double y = 0;
    double z = 0;
    for (int wave = 380; wave <= 780; wave += 10) {
        double power =
            pow(wave, -5) / expm1(second_radiation_constant / (wave * fmax(kelvin, 500)));
        x += power * (1.056 * lobe(wave, 599.8, 37.9, 31.0) + 0.362 * lobe(wave, 442, 16, 26.7) -
                      0.065 * lobe(wave, 501.1, 20.4, 26.2));
        y +=
            power * (0.821 * lobe(wave, 568.8, 46.9, 40.5) + 0.286 * lobe(wave, 530.9, 16.3, 31.1));
        z += power * (1.217 * lobe(wave, 437, 11.8, 36) + 0.681 * lobe(wave, 459, 26, 13.8));
    }
    double red = 3.2406 * x - 1.5372 * y - 0.4986 * z;
    double green = fmax(-0.9689 * x + 1.8758 * y + 0.0415 * z, 0);
    double blue = fmax(0.0557 * x - 0.2040 * y + 1.0570 * z, 0);
    double strongest = fmax(red, fmax(green, blue));
    return (vec3s){
        {(float)(red / strongest), (float)(green / strongest), (float)(blue / strongest)}};
}

const Chromaticities *color_chromaticities(ColorSpace space) {
    static const Chromaticities spaces[] = {
        [COLOR_REC709] = {{0.64F, 0.33F}, {0.30F, 0.60F}, {0.15F, 0.06F}, {0.3127F, 0.3290F}},
        [COLOR_ACESCG] = {{0.713F, 0.293F},
                          {0.165F, 0.83F},
                          {0.128F, 0.044F},
                          {0.32168F, 0.33767F}},
        [COLOR_ACES2065_1] = {{0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}, {0.32168F, 0.33767F}},
    };
    return &spaces[space];
}

static vec3s xyz_of(const float xy[2]) {
    return (vec3s){{xy[0], xy[1], 1 - xy[0] - xy[1]}};
}

static vec3s white_of(const Chromaticities *space) {
    return glms_vec3_divs(xyz_of(space->white), space->white[1]);
}

static mat3s diagonal(vec3s values) {
    return (mat3s){{{values.x, 0, 0}, {0, values.y, 0}, {0, 0, values.z}}};
}

static mat3s to_xyz(const Chromaticities *space) {
    mat3s primaries = {.col = {xyz_of(space->red), xyz_of(space->green), xyz_of(space->blue)}};
    vec3s strengths = glms_mat3_mulv(glms_mat3_inv(primaries), white_of(space));
    return glms_mat3_mul(primaries, diagonal(strengths));
}

static mat3s adapt_white(vec3s from, vec3s to) {
    const mat3s to_cones = {
        {{0.8951F, -0.7502F, 0.0389F}, {0.2664F, 1.7135F, -0.0685F}, {-0.1614F, 0.0367F, 1.0296F}}};
    vec3s gains = glms_vec3_div(glms_mat3_mulv(to_cones, to), glms_mat3_mulv(to_cones, from));
    return glms_mat3_mul(glms_mat3_inv(to_cones), glms_mat3_mul(diagonal(gains), to_cones));
}

// The "white" of CIE XYZ only scales its axes. It says nothing of the light in the picture.
static bool is_xyz(const Chromaticities *space) {
    return space->red[0] == 1 && space->green[1] == 1 && space->blue[0] == 0 && space->blue[1] == 0;
}

bool color_conversion(const Chromaticities *from, const Chromaticities *to, mat3s *matrix) {
    mat3s xyz = to_xyz(from);
    if (!is_xyz(from))
        xyz = glms_mat3_mul(adapt_white(white_of(from), white_of(to)), xyz);
    *matrix = glms_mat3_mul(glms_mat3_inv(to_xyz(to)), xyz);
    float volume = fabsf(glms_mat3_det(*matrix));
    return volume > 1e-3F && volume < 1e3F;
}

void color_convert_pixels(const mat3s *matrix, float *pixels, size_t count) {
    vec4s red = glms_vec4(matrix->col[0], 0);
    vec4s green = glms_vec4(matrix->col[1], 0);
    vec4s blue = glms_vec4(matrix->col[2], 0);
    for (float *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        vec4s color = glms_vec4_muladds(green, pixel[1], glms_vec4_scale(red, pixel[0]));
        color = glms_vec4_muladds(blue, pixel[2], color);
        memcpy(pixel, color.raw, 3 * sizeof(float));
    }
}

vec3s color_turn_hue(vec3s color, float degrees) {
    float most = glms_vec3_max(color);
    float chroma = most - glms_vec3_min(color);
    if (degrees == 0 || !(chroma > 0))
        return color;
    int top = most == color.r ? 0 : most == color.g ? 1 : 2;
    float sixths = (color.raw[(top + 1) % 3] - color.raw[(top + 2) % 3]) / chroma + 2 * (float)top +
                   degrees / 60;
    for (int channel = 0; channel < 3; channel++) {
        float place = 5 - 2 * (float)channel + sixths;
        place -= 6 * floorf(place / 6);
        color.raw[channel] = most - chroma * glm_clamp_zo(fminf(place, 4 - place));
    }
    return color;
}
