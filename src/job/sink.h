// An output while it is being written.
#pragma once

#include "job/plan.h"

typedef struct Sink Sink;

// A frame that has been drawn.
typedef struct {
    int index; // among the frames that this run draws
    int number;
    Picture *pictures; // as the plan lists them
    GBytes *encoded;   // for the stream, between sink_store and sink_append
} DrawnFrame;

Sink *sink_open(const Plan *plan, const Output *output, const Listener *listener, GError **error);

// The work that may be done in any order, by several threads at once.
bool sink_store(Sink *sink, DrawnFrame *frame, GError **error);

// The rest of a frame's work: in order, by one thread at a time.
bool sink_append(Sink *sink, DrawnFrame *frame, GError **error);

// All the sinks of one shot, since its sheets fade alike.
bool sinks_finish(const GPtrArray *sinks, GError **error);

// Leaves no trace of a video or a sheet that was not finished.
void sink_free(Sink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)
