#include "load/data/cloud_points.h"

#include "base/color.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

const char *const cloud_number_names[POINT_NUMBERS][4] = {{"x"},
                                                          {"y"},
                                                          {"z"},
                                                          {"red", "r", "diffuse_red"},
                                                          {"green", "g", "diffuse_green"},
                                                          {"blue", "b", "diffuse_blue"}};

bool cloud_points_add(CloudPoints *points, const double numbers[POINT_NUMBERS], GError **error) {
    vec3s parts[2];
    for (int i = 0; i < POINT_NUMBERS; i++) {
        if (i < PLACE_NUMBERS && isnan(numbers[i]))
            return true;
        if (fabs(numbers[i]) > MOST_MAGNITUDE)
            return error_set(error, STATUS_BAD_INPUT, "the number %g is out of range", numbers[i]);
        parts[i / 3].raw[i % 3] = (float)numbers[i];
    }
    if (points->positions->len == MOST_CLOUD_POINTS)
        return error_set(error, STATUS_BAD_INPUT, "it passes the limit of %s points",
                         spelling_words(MOST_CLOUD_POINTS).text);
    g_array_append_val(points->positions, parts[0]);
    g_array_append_val(points->colors, parts[1]);
    points->has_colors |= !isnan(parts[1].x);
    return true;
}

static float white_of(const float *levels, size_t count) {
    float brightest = 0;
    for (size_t i = 0; i < count; i++)
        brightest = fmaxf(brightest, levels[i]);
    // Filters leave floats a little above 1.
    if (brightest < 2)
        return 1;
    return brightest <= 255 ? 255 : 65535;
}

const PointCloud *cloud_points_finish(CloudPoints *points, Arena *arena) {
    PointCloud *cloud = arena_allocate(arena, 1, sizeof *cloud);
    cloud->count = (int)points->positions->len;
    cloud->positions = arena_adopt(arena, g_array_steal(points->positions, NULL));
    if (!points->has_colors)
        return cloud;
    size_t count = 3 * (size_t)cloud->count;
    float *levels = arena_adopt(arena, g_array_steal(points->colors, NULL));
    float white = points->white > 0 ? points->white : white_of(levels, count);
    for (size_t i = 0; i < count; i++)
        levels[i] = isnan(levels[i]) ? 1 : color_decode_srgb(glm_clamp_zo(levels[i] / white));
    cloud->colors = (const vec3s *)levels;
    return cloud;
}
