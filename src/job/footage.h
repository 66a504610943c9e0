// The plate, the matte and the depth pass: a still, a file for each frame, or a video.
#pragma once

#include "base/pattern.h"
#include "image/video/playback.h"
#include "scene/scene.h"

typedef enum { FOOTAGE_PLATE, FOOTAGE_MATTE, FOOTAGE_DEPTH, FOOTAGE_COUNT } FootageRole;

// Hears of what looks wrong but can be rendered. Called from any thread that reads footage.
typedef struct {
    void (*warn)(const char *message, void *context);
    void *context;
} FootageObserver;

typedef struct {
    FootageRole role;
    const Scene *scene;
    const char *name; // as the scene has it; NULL when it has none
    Pattern pattern;
    guint64 file_digest; // of a still or a video
    Clip *clip;          // of a video that can be read
    GError *clip_error;  // of one that cannot
    MaskChannel channel; // of a matte
    FootageObserver observer;
} Footage;

// `scene` must outlive the result.
Footage footage_new(FootageRole role, const Scene *scene, FootageObserver observer);
void footage_clear(Footage *footage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Footage, footage_clear)

// "plate", "matte" or "depth pass".
const char *footage_noun(const Footage *footage);

static inline bool footage_is_sequence(const Footage *footage) {
    return footage->pattern.digits;
}

static inline bool footage_is_still(const Footage *footage) {
    return footage->name && !footage->pattern.digits && !footage->clip;
}

// The file that is nearest in time to a frame of the scene. The caller frees the result.
char *footage_path(const Footage *footage, int frame);

// Fails unless there is a file with something in it, or a frame of the video, for each frame.
bool footage_check(const Footage *footage, const GArray *frames, GError **error);

// A checksum of the frame's file and of how it is read; 0 if the scene has no such footage.
guint64 footage_digest(const Footage *footage, int frame);

// The step of reading a video that is quick only in rising order. Other footage needs none, and
// leaves *samples alone.
bool footage_decode(const Footage *footage, int frame, Playback *playback, GBytes **samples,
                    GError **error);

// A plate or a matte is no larger than the frame. `samples` are from footage_decode.
bool footage_read(const Footage *footage, int frame, GBytes *samples, Image *image, GError **error);
