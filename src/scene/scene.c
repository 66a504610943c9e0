#include "scene/scene.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool scene_has_solid(const Scene *scene) {
    for (int i = 0; i < scene->holdout_count; i++)
        if (scene->holdouts[i].solid)
            return true;
    return false;
}

static int compare_with_holdout(const void *name, const void *holdout) {
    return strcmp(name, ((const Holdout *)holdout)->name);
}

const Holdout *scene_find_holdout(const Scene *scene, const char *name) {
    if (scene->holdout_count == 0)
        return NULL;
    return bsearch(name, scene->holdouts, (size_t)scene->holdout_count, sizeof(Holdout),
                   compare_with_holdout);
}

bool *scene_choose_holdouts(const Scene *scene, HoldoutChoice choice) {
    bool *chosen = g_new(bool, (size_t)scene->holdout_count + 1);
    for (int i = 0; i < scene->holdout_count; i++)
        chosen[i] = scene->holdouts[i].solid && choice.count == 0;
    for (int i = 0; i < choice.count; i++) {
        const Holdout *holdout = scene_find_holdout(scene, choice.names[i]);
        if (holdout)
            chosen[holdout - scene->holdouts] = holdout->solid;
    }
    return chosen;
}

int scene_frame_count(const Scene *scene) {
    // 0.1 s at 30 frames a second comes to a hair above 3.
    double frames = scene->duration / scene_frame_seconds(scene) * (1 - 1e-12);
    return (int)fmin(ceil(frames), INT_MAX);
}

double scene_frame_time(const Scene *scene, int frame) {
    int64_t index = (int64_t)frame - scene->first_frame;
    int count = scene_frame_count(scene);
    if (scene->loop)
        index = (index % count + count) % count;
    return (double)index * scene->fps.denominator / scene->fps.numerator;
}

double loop_gain(const Value *keys, double period) {
    return (double)value_number_at(keys, period) - value_number_at(keys, 0);
}

double elements_period(const Scene *scene) {
    double period = scene_period(scene);
    if (period == 0)
        return 0;
    const Clock *clock = &scene->clock;
    return fabs(clock->keys.form == VALUE_KEYS ? loop_gain(&clock->keys, period)
                                               : period * value_number_at(&clock->scale, 0));
}

bool scene_has_catcher(const Scene *scene) {
    for (int i = 0; i < scene->holdout_count; i++)
        if (scene->holdouts[i].catches)
            return true;
    return false;
}

bool scene_has_set_shade(const Scene *scene) {
    for (int i = 0; i < scene->holdout_count; i++)
        if (scene->holdouts[i].shades)
            return scene->light.shadows;
    return false;
}

bool *scene_shading_holdouts(const Scene *scene) {
    bool *shading = g_new(bool, (size_t)scene->holdout_count);
    for (int i = 0; i < scene->holdout_count; i++)
        shading[i] = scene->holdouts[i].shades;
    return shading;
}
