#include "image/primaries.h"

#include <glib.h>

#define D65 0.3127F, 0.329F
static const Chromaticities rec2020 = {{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}, {D65}};
static const Chromaticities display_p3 = {{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}, {D65}};
static const Chromaticities adobe_rgb = {{0.64F, 0.33F}, {0.21F, 0.71F}, {0.15F, 0.06F}, {D65}};
static const Chromaticities pal = {{0.64F, 0.33F}, {0.29F, 0.6F}, {0.15F, 0.06F}, {D65}};
static const Chromaticities smpte_c = {{0.63F, 0.34F}, {0.31F, 0.595F}, {0.155F, 0.07F}, {D65}};
#undef D65

const Chromaticities *primaries_of_interop_id(const char *id) {
    const struct {
        const char *prefix; // "scene" or "display" follows
        const Chromaticities *space;
    } spaces[] = {{"lin_rec709_", color_chromaticities(COLOR_REC709)},
                  {"lin_ap1_", color_chromaticities(COLOR_ACESCG)},
                  {"lin_ap0_", color_chromaticities(COLOR_ACES2065_1)},
                  {"lin_p3d65_", &display_p3},
                  {"lin_rec2020_", &rec2020},
                  {"lin_adobergb_", &adobe_rgb}};
    for (size_t i = 0; id && i < G_N_ELEMENTS(spaces); i++)
        if (g_str_has_prefix(id, spaces[i].prefix))
            return spaces[i].space;
    return NULL;
}

const Chromaticities *primaries_of_code(int code) {
    enum { REC709 = 1, REC2020 = 9, DISPLAY_P3 = 12 };
    switch (code) {
    case REC709:
        return color_chromaticities(COLOR_REC709);
    case REC2020:
        return &rec2020;
    case DISPLAY_P3:
        return &display_p3;
    default:
        return NULL;
    }
}

const Chromaticities *primaries_of_video(const char *name) {
    static const struct {
        const char *name;
        const Chromaticities *space;
    } spaces[] = {{"bt2020", &rec2020},
                  {"smpte432", &display_p3},
                  {"bt470bg", &pal},
                  {"smpte170m", &smpte_c},
                  {"smpte240m", &smpte_c}};
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++)
        if (g_str_equal(name, spaces[i].name))
            return spaces[i].space;
    return NULL;
}
