// Draws frames on some threads while others encode the earlier ones.
#pragma once

#include "job/plan.h"

typedef struct Pipeline Pipeline;

// Opens the GL device, so call it before starting any thread.
Pipeline *pipeline_new(const Request *request, GError **error);
void pipeline_free(Pipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pipeline, pipeline_free)

// Some frames on their way to all of a plan's outputs. The plan and the frames must outlive it.
typedef struct Run Run;

Run *run_new(Pipeline *pipeline, Plan *plan, const GArray *frames, const Listener *listener);
void run_free(Run *run);

// Starts to draw a brief shot of a batch before its turn, with nothing written or reported.
// Returns how many such shots may be under way at once; 0 if this one was left alone.
int run_draw_ahead(Run *run);

// A run that is stopped fails with no message.
bool run_finish(Run *run, GError **error);
