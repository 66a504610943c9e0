#include "render/particles/life_change.h"

#include <glib.h>

enum { PROBES_PER_STEP = 8, PROBES = PROBES_PER_STEP * LIFE_CHANGE_STEPS };

bool life_changes(const Emitter *emitter) {
    return emitter->size_over_life.count + emitter->color_over_life.count +
               emitter->temperature_over_life.count + emitter->intensity_over_life.count +
               emitter->opacity_over_life.count + emitter->color_end.count >
           0;
}

static float largest(vec3s vector) {
    return glms_vec3_max(glms_vec3_abs(vector));
}

// The light changes as the curve to the power of `power`.
static void add_curve(vec4s steps[LIFE_CHANGE_STEPS], const Value *curve, float power,
                      bool is_size) {
    if (curve->form != VALUE_KEYS)
        return;
    vec3s values[PROBES + 1];
    float mean = FLT_MIN;
    for (int i = 0; i <= PROBES; i++) {
        values[i] = value_at(curve, (double)i / PROBES);
        mean += largest(values[i]) / PROBES;
    }
    for (int i = 0; i < PROBES; i++) {
        float change = largest(glms_vec3_sub(values[i + 1], values[i]));
        // The last of a fade is a large change in proportion, but too faint to matter.
        float level = (largest(values[i]) + largest(values[i + 1]) + mean) / 2;
        steps[i / PROBES_PER_STEP].z += power * change / level;
        steps[i / PROBES_PER_STEP].w += is_size ? change : 0;
    }
}

void life_change_measure(const Emitter *emitter, vec4s steps[LIFE_CHANGE_STEPS]) {
    float shift = emitter->color_end.form == VALUE_ABSENT ? 0 : 1.0F / LIFE_CHANGE_STEPS;
    for (int i = 0; i < LIFE_CHANGE_STEPS; i++)
        steps[i] = (vec4s){{0, 0, shift, 0}};
    add_curve(steps, &emitter->size_over_life, 2, true);
    add_curve(steps, &emitter->color_over_life, 1, false);
    add_curve(steps, &emitter->temperature_over_life, 2, false);
    add_curve(steps, &emitter->intensity_over_life, 1, false);
    add_curve(steps, &emitter->opacity_over_life, 1, false);
    for (int i = 1; i < LIFE_CHANGE_STEPS; i++) {
        steps[i].x = steps[i - 1].x + steps[i - 1].z;
        steps[i].y = steps[i - 1].y + steps[i - 1].w;
    }
}
