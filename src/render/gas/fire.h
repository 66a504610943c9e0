// The light of a gas by its heat.
#pragma once

#include "scene/gas_look.h"
#include "shaders/shared.h"

#include "shaders/gas/layouts.h"

enum { FIRE_ROWS = MOST_HEAT * ROWS_A_HEAT + 1 };

// Below this heat nothing shines.
static const float LEAST_GLOWING_HEAT = 0.25F;

typedef struct {
    float temperature; // that `colors` were made for
    vec3s colors[FIRE_ROWS];
    vec4s rows[FIRE_ROWS]; // the light of opaque gas
} FireTable;

// Starts zeroed.
void fire_table_update(FireTable *table, const GasLook *look, double time);

static inline vec4s fire_table_at(const FireTable *table, float heat) {
    return table->rows[(int)((heat < MOST_HEAT ? heat : MOST_HEAT) * ROWS_A_HEAT + 0.5F)];
}
