// Renders scenes to files, or checks the files of an earlier run.
#pragma once

#include <stdatomic.h>
#include <stdio.h>

#include "base/color.h"
#include "effect/lightning/lightning.h"
#include "render/renderer.h"

// What the user asks for. Lists end with NULL. Zero and NULL mean the default.
typedef struct {
    const char *const *scenes; // paths; "-" is standard input
    GPtrArray *overrides;      // "PATH=VALUE" each; owned
    const char *fps;           // the rate to render at, while footage and cameras keep their time
    const char *seeds;         // a range of them
    const char *const *variations; // "PATH=A,B,C" each
    const char *frames;
    int shard, shard_count; // `shard` counts from 1

    // Name patterns, which may hold {name}, {shot}, {seed}, {layer} and a varied {PATH}.
    const char *const *outputs; // "-" is `stream`
    const char *const *sheets;
    const char *const *other_files; // plain paths that the caller will write, such as reports
    FILE *stream;
    const char *stream_format;
    const char *const *layers; // names, or "all", "effect", "glow" and "depth"; commas separate
    int depth;                 // bits a sample
    Encoding alpha;
    ColorSpace color_space;
    int quality, columns;
    bool has_sheet_fade;
    int sheet_fade;    // a percentage of a cell's shorter side
    int contact_cells; // makes each output a contact sheet of at most this many frames
    bool guides;       // draws on its cells what cannot be seen
    bool smallest, skip_existing, report_strokes;

    const char *device;
    Rasteriser rasteriser;
    int threads;
    const char *gas_cache;   // the folder for checkpoints, or "off"
    int gas_cache_size;      // megabytes
    const atomic_bool *stop; // once it is set, the job ends soon and leaves only whole files
} Request;

void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static inline bool request_is_stopped(const Request *request) {
    return request->stop && *request->stop;
}

typedef enum {
    EVENT_INPUT,      // `path` is an asset, plate or matte of the shot; it need not exist
    EVENT_START,      // a shot begins; `total` frames will be rendered and `done` are skipped
    EVENT_STROKE,     // `stroke` of the bolt `element` shows first in `frame`
    EVENT_SIMULATING, // a frame has waited a while for the gas `element`: `done` of `total` steps
    EVENT_FILE,       // `path` is whole; it holds `frame`, unless `whole_shot`
    EVENT_FRAME,      // `frame` is in all outputs; it is number `done` of `total`
    EVENT_FAULT,      // from job_verify: `path` is `fault`
    EVENT_LEFTOVER,   // `path` fits the pattern, but its `frame` is not one of the scene's
    EVENT_FINISH,     // the shot is complete; the counts are those of its start
    EVENT_VERIFIED,   // `done` of the shot's `total` files are current
    EVENT_WARNING,    // `message` tells of what looks wrong; the shot goes on
    EVENT_ERROR,      // the shot has failed with `error`; the others go on
} EventType;

// A shot is a scene, or one variation of it.
typedef struct {
    EventType type;
    const char *scene; // the path as it was given
    const char *shot;  // the scene file's stem, and the varied values: "storm_3"
    const char *path;
    int frame, done, total;
    bool whole_shot;
    const char *fault; // "missing", "broken" or "stale"
    const char *element;
    const Stroke *stroke;
    const char *message;
    const GError *error;
} Event;

// Called from any thread, but for one event at a time. What an event points to is only lent.
typedef struct {
    void (*notify)(const Event *event, void *context);
    void *context;
} Listener;

// When shots fail, each gets an EVENT_ERROR, and *error has their highest status and no message.
// It opens the GL device, so call it before starting any thread.
bool job_render(const Request *request, const Listener *listener, GError **error);

// Fails in the same way, with STATUS_DIFFERENT if there was an EVENT_FAULT. Needs no GL.
bool job_verify(const Request *request, const Listener *listener, GError **error);
