// All that is decided about a shot before anything is drawn.
#pragma once

#include "base/pattern.h"
#include "image/format.h"
#include "job/shot.h"

typedef enum {
    OUTPUT_FILES,
    OUTPUT_STREAM,
    OUTPUT_VIDEO,
    OUTPUT_SHEET,
    OUTPUT_CONTACT_SHEET,
} OutputType;

typedef struct {
    OutputType type;
    Pattern pattern; // only OUTPUT_FILES may have a frame mark
    const Format *format;
    FileSettings settings; // with no fingerprint
    Image image;           // what the format wants to be given; no pixels
    GArray *pictures;      // ints that index the plan's; several only for layers in one file
} Output;

typedef bool FootageReader(const char *path, Image *image, GError **error);

// A plate or a matte.
typedef struct {
    const char *noun;
    FootageReader *read;
    Pattern pattern; // `before` is NULL when the scene has none
    guint64 still_digest;
} Footage;

enum { FOOTAGE_PLATE, FOOTAGE_MATTE, FOOTAGE_COUNT };

typedef struct {
    const Request *request;
    const Shot *shot;
    Scene *scene;
    GArray *frames;     // ints, rising: those of all shards
    GArray *own_frames; // those of this shard
    GArray *outputs;    // Outputs
    GArray *pictures;   // Pictures with no pixels: what is drawn for each frame
    Footage footage[FOOTAGE_COUNT];
} Plan;

// Loads the scene and checks the request against it. Needs no GL and writes nothing.
Plan *plan_new(const Request *request, const Shot *shot, GError **error);
Plan *plan_ref(Plan *plan);
void plan_unref(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_unref)

static inline const Output *plan_output(const Plan *plan, guint index) {
    return &g_array_index(plan->outputs, Output, index);
}

static inline const Picture *plan_picture(const Plan *plan, int index) {
    return &g_array_index(plan->pictures, Picture, index);
}
