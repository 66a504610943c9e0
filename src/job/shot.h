// A shot is one scene with one choice of each varied value.
#pragma once

#include "job/job.h"

enum { MOST_SHOTS = 100000 };

typedef struct {
    const char *path;
    GBytes *text;       // NULL if the file could not be read
    GError *read_error; // and why
    int index;          // among the job's shots
    char *label;
    GPtrArray *overrides;  // ends with NULL
    GHashTable *variables; // what {name}, {shot} and the varied {PATH}s stand for
    GHashTable *warnings;  // those that were given
} Shot;

// Every scene with every combination of the variations, as `Shot *`.
GPtrArray *shots_new(const Request *request, GError **error);

// Fills in the event's scene and shot. Listeners hear one event at a time.
void shot_notify(const Shot *shot, const Listener *listener, Event event);

// Sends an EVENT_WARNING, unless the shot has had that one. Any thread may call it.
void shot_warn(const Shot *shot, const Listener *listener, const char *message);
