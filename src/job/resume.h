// Tells what an earlier run has left on disk.
#pragma once

#include "image/inspect.h"
#include "job/plan.h"

// A hash of all that decides the bytes of an output's file: of `frame`'s, or of all frames' in a
// sheet. It leaves out the file's name, the other frames, and the device. The caller frees it.
char *resume_fingerprint(const Plan *plan, const Output *output, int frame);

// Whether the output's files hold a fingerprint.
bool resume_can_inspect(const Output *output);

// `frame` matters only for OUTPUT_FILES.
bool resume_is_current(const Plan *plan, const Output *output, int frame);

// *path becomes the file that the answer is about, such as a sheet's JSON. The caller frees it.
FrameState resume_inspect(const Plan *plan, const Output *output, int frame, char **path);

// The frames of this shard that must be drawn.
GArray *resume_pending_frames(const Plan *plan);

void resume_report_leftovers(const Plan *plan, const Listener *listener);
