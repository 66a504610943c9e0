// All that is decided about a shot before anything is drawn.
#pragma once

#include "effect/set/set_geometry.h"
#include "image/sheet.h"
#include "job/footage.h"
#include "job/outputs.h"

typedef struct {
    const Request *request;
    const Shot *shot;
    const Listener *listener; // hears of the files that the scene names
    Scene *scene;
    const SetGeometry *set; // NULL unless it was needed
    GArray *frames;         // ints, rising: those of all shards
    GArray *own_frames;     // those of this shard
    GArray *outputs;        // Outputs
    GArray *pictures;       // Pictures with no pixels: what is drawn for each frame
    Footage footage[FOOTAGE_COUNT];
} Plan;

// Loads the scene and checks the request against it. Needs no GL and writes nothing. Whether the
// footage has all its files is left to footage_check.
Plan *plan_new(const Request *request, const Shot *shot, const Listener *listener, GError **error);
Plan *plan_ref(Plan *plan);
void plan_unref(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_unref)

// For an OUTPUT_SHEET. The result points into the plan.
SheetLayout plan_sheet_layout(const Plan *plan, const Output *output);

static inline const Output *plan_output(const Plan *plan, guint index) {
    return &g_array_index(plan->outputs, Output, index);
}

static inline const Picture *plan_picture(const Plan *plan, int index) {
    return &g_array_index(plan->pictures, Picture, index);
}

// What to give sheet_fade.
int plan_sheet_fade(const Plan *plan, const Output *output);
