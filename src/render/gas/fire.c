#include "render/gas/fire.h"

#include "base/color.h"

// Of opaque gas with a heat of 1.
static const float FULL_LIGHT = 1;
// The temperature of gas without heat, as a share of the look's. It is far above that of air, as
// the eye and a camera see fire over a narrow range of temperatures only.
static const float COLDEST = 0.35F;
enum { ROWS_A_COLOR = 16 };

static float heat_of(int row) {
    return (float)row / ROWS_A_HEAT;
}

static vec3s color_of(const GasLook *look, int row) {
    return color_of_temperature(look->temperature * glm_lerp(COLDEST, 1, heat_of(row)));
}

// Stefan and Boltzmann's fourth power, less what is too dim to see.
static float brightness_of(float heat) {
    float above = fmaxf(heat - LEAST_GLOWING_HEAT, 0) / (1 - LEAST_GLOWING_HEAT);
    float warmth = glm_lerp(COLDEST, 1, heat);
    return FULL_LIGHT * warmth * warmth * warmth * warmth * fminf(above, 1) * fminf(above, 1);
}

static void find_colors(FireTable *table, const GasLook *look) {
    table->temperature = look->temperature;
    table->colors[0] = color_of(look, 0);
    for (int first = 0; first + ROWS_A_COLOR < FIRE_ROWS; first += ROWS_A_COLOR) {
        vec3s next = color_of(look, first + ROWS_A_COLOR);
        for (int i = 1; i <= ROWS_A_COLOR; i++)
            table->colors[first + i] =
                glms_vec3_lerp(table->colors[first], next, (float)i / ROWS_A_COLOR);
    }
}

void fire_table_update(FireTable *table, const GasLook *look, double time) {
    bool is_black_body = look->fire_color.form == VALUE_ABSENT;
    if (is_black_body && table->temperature != look->temperature)
        find_colors(table, look);
    vec3s color = value_at(&look->fire_color, time);
    float intensity = fmaxf(value_number_at(&look->intensity, time), 0);
    for (int row = 0; row < FIRE_ROWS; row++)
        table->rows[row] = glms_vec4(glms_vec3_scale(is_black_body ? table->colors[row] : color,
                                                     intensity * brightness_of(heat_of(row))),
                                     0);
}
