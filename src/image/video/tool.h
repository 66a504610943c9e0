// Runs ffmpeg or ffprobe on a local video or sound, and reads what it prints.
#pragma once

#include <stdio.h>

#include "base/error.h"

// The descriptor on which the program may print a second stream.
#define TOOL_NOTES_DESCRIPTOR 3

typedef struct {
    GPid process; // 0 when none runs
    FILE *output, *notes;
    int log; // its standard error: a file in memory, which unlike a pipe never fills
} Tool;

// `before` is the program and the options of its input, and `after` the rest; spaces part the
// words.
bool tool_start(Tool *tool, const char *before, const char *path, const char *after,
                GError **error);

// The first line of what it has complained of, which may be empty. The caller frees it.
char *tool_complaint(const Tool *tool);

// For when all its output has been read. Returns whether it succeeded.
bool tool_wait(Tool *tool);

// Ends the program, if one runs.
void tool_stop(Tool *tool);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tool, tool_stop)
